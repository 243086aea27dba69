/// Reads the formats that stay with Assimp, and refuses what it is known to get wrong in them.
#if RAYPICK_WITH_ASSIMP

#include "io/files.hpp"
#include "io/import/assimp/assimp_scene.hpp"
#include "io/import/assimp/assimp_skins.hpp"
#include "io/import/assimp/collada_reader.hpp"
#include "io/import/assimp/gltf_1_reader.hpp"
#include "io/import/assimp/ifc_reader.hpp"
#include "io/import/assimp/lost_digits.hpp"
#include "io/import/formats.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io {
namespace {

/// Assimp does not turn a 3DS camera or spotlight towards its target, so what hangs from one is misplaced.
void refuse_meshes_on_cameras(const aiScene& scene, const ImportedModel& model) {
    std::vector<bool> is_aimed;
    for (const ImportedNode& node : model.nodes) {
        const auto is_it = [&](const auto* thing) { return node.name == thing->mName.C_Str(); };
        if (node.parent && is_aimed[*node.parent] && !node.meshes.empty())
            throw Error{fmt::format("the mesh {} is linked to a camera or a light, which raypick does not "
                                    "follow in this format; unlink it, or convert it to glTF 2.0",
                                    in_quotes(node.name))};
        is_aimed.push_back((node.parent && is_aimed[*node.parent]) ||
                           std::ranges::any_of(std::span{scene.mCameras, scene.mNumCameras}, is_it) ||
                           std::ranges::any_of(std::span{scene.mLights, scene.mNumLights}, is_it));
    }
}

void refuse_applied_morphs(const aiScene& scene) {
    for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes})
        if (mesh != nullptr &&
            std::ranges::any_of(std::span{mesh->mAnimMeshes, mesh->mNumAnimMeshes},
                                [](const aiAnimMesh* shape) { return shape->mWeight != 0; }))
            throw Error{"its morph targets change its still pose, and raypick does not read them in this "
                        "format; convert it to glTF 2.0"};
}

ImportedModel read_still_pose(const std::filesystem::path& path, std::string_view bytes) {
    const bool is_3ds = extension_of(path) == "3ds" || extension_of(path) == "prj";
    // DirectX's bones may stand in a pose of their own. The other formats' still pose is their bind pose.
    const FormatTraits format{.skins = extension_of(path) == "x", .opacity_maps = is_3ds};
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, path, bytes);
    ImportedModel model = import_model(scene, format, images_beside(path));
    if (is_3ds)
        refuse_meshes_on_cameras(scene, model);
    refuse_applied_morphs(scene);
    if (format.skins)
        import_skins(scene, model);
    refuse_lost_digits(model, bytes);
    for (const aiAnimation* animation : std::span{scene.mAnimations, scene.mNumAnimations})
        model.animations.push_back(
            {.name = animation->mName.C_Str(),
             .refusal = "raypick reads only the still pose of this format; convert it to glTF 2.0"});
    return model;
}

} // namespace

bool assimp_reads(const std::string& extension) {
    return Assimp::Importer{}.IsExtensionSupported("." + extension);
}

ImportedModel read_with_assimp(const std::filesystem::path& path, const LoadStep& step) {
    std::string bytes = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    step.report(0.3);
    const std::string extension = extension_of(path);
    // Where several of its readers share an extension, Assimp goes by the start of the file.
    const auto starts_like = [&](std::string_view mark) {
        constexpr std::size_t header = 1024;
        return std::string_view{bytes}.substr(0, header).find(mark) != std::string_view::npos;
    };
    if (extension == "gltf" || extension == "glb" || extension == "vrm")
        return read_gltf_1(path, bytes);
    if (extension == "zae")
        return collada::read_archive(path, std::move(bytes));
    if (extension == "dae" || starts_like("<COLLADA"))
        return collada::read(path, bytes, images_beside(path));
    if (extension == "ifczip")
        return ifc::read_archive(path, bytes);
    if (extension == "ifc" || starts_like("ISO-10303-21"))
        return ifc::read(path, bytes);
    return read_still_pose(path, bytes);
}

} // namespace raypick::io

#endif
