#if RAYPICK_WITH_ASSIMP

#include "io/files.hpp"
#include "io/import/assimp/assimp_animation.hpp"
#include "io/import/assimp/assimp_matrix.hpp"
#include "io/import/assimp/fbx_repairs.hpp"
#include "io/import/formats.hpp"
#include "io/import/materials.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/io/utf8.hpp>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

namespace raypick::io {
namespace {

/// Gives Assimp the model from memory, and of the files that the model names, only plain ones within the
/// limit.
class ModelFolder : public Assimp::IOSystem {
public:
    ModelFolder(std::string model, std::string bytes) : model_{std::move(model)}, bytes_{std::move(bytes)} {}

    bool Exists(const char* file) const override { return file == model_ || is_readable(file); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        if (file == model_)
            return new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                              bytes_.size()};
        const std::string_view given = file;
        // The model's own folder is no URI.
        const std::string_view folder = std::string_view{model_}.substr(0, model_.find_last_of("/\\") + 1);
        const std::string name =
            is_readable(file) || !given.starts_with(folder)
                ? file
                : std::string{folder} + without_percent_escapes(given.substr(folder.size()));
        return is_readable(name.c_str()) ? disk_.Open(name.c_str(), mode) : nullptr;
    }

private:
    static bool is_readable(const char* file) {
        try {
            check_plain_file(from_utf8(file), limits::model_file_bytes);
            return true;
        } catch (const std::runtime_error&) {
            return false;
        }
    }

    Assimp::DefaultIOSystem disk_;
    std::string model_;
    std::string bytes_;
};

/// A COLLADA skin may leave out its bind shape matrix. Assimp 5.2 then takes zeros, not the identity, and
/// loses every inverse bind matrix. So each skin gets the identity first, which its own replaces.
std::string with_bind_shapes(std::string_view xml) {
    std::string repaired;
    for (std::size_t skin = 0, end = 0; (skin = xml.find("<skin ")) != std::string_view::npos &&
                                        (end = xml.find('>', skin)) != std::string_view::npos;
         xml.remove_prefix(end + 1))
        repaired.append(xml.substr(0, end + 1))
            .append("<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>");
    return repaired.append(xml);
}

/// No post-processing is asked for: it would lose the file's polygons and vertex numbers.
const aiScene& import_scene(Assimp::Importer& importer, const std::filesystem::path& path,
                            const LoadStep& step) {
    std::string bytes = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    const std::string name = to_utf8(path);
    // Its JSON parser takes a byte order mark for damage.
    if (extension_of(path) == "gltf")
        bytes.erase(0, bytes.size() - without_byte_order_mark(bytes).size());
    if (extension_of(path) == "dae")
        bytes = with_bind_shapes(bytes);
    step.report(0.3);
    auto folder = std::make_unique<ModelFolder>(name, std::move(bytes));
    // Otherwise a file of bones alone gets made-up triangles.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetIOHandler(folder.get());
    const aiScene* scene = importer.ReadFile(name, 0);
    importer.SetIOHandler(nullptr); // hands `folder` back
    if (scene == nullptr || scene->mRootNode == nullptr) {
        constexpr std::size_t longest = 300;
        throw Error{fmt::format("it cannot be read as {}: {}", extension_of(path),
                                trimmed(std::string_view{importer.GetErrorString()}.substr(0, longest)))};
    }
    if (extension_of(path) == "fbx")
        repair_fbx(*scene);
    return *scene;
}

/// What differs between Assimp's readers.
struct FormatTraits {
    /// The glTF reader keeps the file's vertex numbers. The others give each corner a vertex of its own.
    Numbering numbering = Numbering::weld;
    ColorSpace color_space = ColorSpace::srgb;
    /// Whether its bones and animations are known to come out right.
    bool poses = false;
};

FormatTraits traits_of(std::string_view extension) {
    if (extension == "gltf" || extension == "glb" || extension == "vrm")
        return {Numbering::keep, ColorSpace::linear};
    return {.poses = extension == "fbx" || extension == "dae" || extension == "zae" || extension == "xml"};
}

ImportedMesh import_mesh(const aiScene& scene, const aiMesh* mesh, FormatTraits format) {
    if (mesh == nullptr || mesh->mVertices == nullptr)
        return {};
    ImportedVertices vertices{.color_space = format.color_space};
    vertices.uv_sets.resize(mesh->HasTextureCoords(0) ? 1 : 0);
    for (unsigned i = 0; i < mesh->mNumVertices; ++i) {
        vertices.positions.emplace_back(mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z);
        if (const aiVector3D* uvs = mesh->mTextureCoords[0])
            vertices.uv_sets[0].emplace_back(uvs[i].x, uvs[i].y);
        if (const aiColor4D* colors = mesh->mColors[0])
            vertices.colors.emplace_back(colors[i].r, colors[i].g, colors[i].b, 1);
    }
    if (format.poses)
        import_bone_weights(*mesh, vertices);
    const std::span faces{mesh->mFaces, mesh->mFaces == nullptr ? 0 : mesh->mNumFaces};
    Primitives primitives = Primitives::point_cloud(faces.empty() ? mesh->mNumVertices : 0);
    for (const aiFace& face : faces)
        primitives.add_face({face.mIndices, face.mIndices == nullptr ? 0 : face.mNumIndices},
                            mesh->mNumVertices);
    return {std::make_shared<const ImportedVertices>(std::move(vertices)), std::move(primitives),
            format.numbering,
            mesh->mMaterialIndex < scene.mNumMaterials ? std::optional{mesh->mMaterialIndex} : std::nullopt,
            mesh->mName.C_Str()};
}

ImportedImage import_image(const aiScene& scene, const std::string& name,
                           const std::filesystem::path& folder) {
    const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr)
        return texture_file(folder, name);
    // A height of 0 marks the bytes of an image file. The few formats with raw texels get a warning.
    return {in_quotes(name),
            [bytes = std::string{reinterpret_cast<const char*>(embedded->pcData),
                                 embedded->mHeight == 0 ? embedded->mWidth : 0}] { return bytes; }};
}

void import_materials(const aiScene& scene, const std::filesystem::path& folder, FormatTraits format,
                      ImportedModel& model) {
    std::map<std::string, std::uint32_t> images;
    for (const aiMaterial* stated : std::span{scene.mMaterials, scene.mNumMaterials}) {
        ImportedMaterial& result = model.materials.emplace_back();
        aiString name;
        aiGetMaterialString(stated, AI_MATKEY_NAME, &name);
        if (name != aiString{AI_DEFAULT_MATERIAL_NAME})
            result.name = name.C_Str();
        if (aiColor4D color; name != aiString{AI_DEFAULT_MATERIAL_NAME} &&
                             aiGetMaterialColor(stated, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS)
            result.flat_color = as_flat_color(to_srgb({color.r, color.g, color.b}, format.color_space));
        if (int two_sided = 0;
            aiGetMaterialInteger(stated, AI_MATKEY_TWOSIDED, &two_sided) == aiReturn_SUCCESS)
            result.material.double_sided = two_sided != 0;
        if (aiString file;
            aiGetMaterialTexture(stated, aiTextureType_DIFFUSE, 0, &file) == aiReturn_SUCCESS &&
            file.length > 0) {
            const auto [image, is_new] =
                images.try_emplace(file.C_Str(), static_cast<std::uint32_t>(model.images.size()));
            if (is_new)
                model.images.push_back(import_image(scene, image->first, folder));
            result.image = image->second;
            result.material.texture.emplace();
        }
    }
}

std::vector<ImportedNode> import_nodes(const aiScene& scene) {
    std::vector<ImportedNode> nodes;
    std::vector<std::pair<const aiNode*, std::optional<std::uint32_t>>> pending{
        {scene.mRootNode, std::nullopt}};
    while (!pending.empty()) {
        const auto [stated, parent] = pending.back();
        pending.pop_back();
        for (unsigned child = stated->mNumChildren; child > 0; --child)
            if (stated->mChildren[child - 1] != nullptr) // the RAW reader leaves gaps
                pending.emplace_back(stated->mChildren[child - 1], static_cast<std::uint32_t>(nodes.size()));
        // Assimp makes up a root, names such as "<3DSRoot>", and a node for each of FBX's pivots.
        const std::string name = stated->mName.C_Str();
        const bool is_helper = !parent || name.find("$AssimpFbx$") != std::string::npos;
        ImportedNode node{name.starts_with('<') ? "" : name,
                          parent,
                          {transform_of(stated->mTransformation, stated->mName)},
                          {},
                          is_helper ? NodeRole::helper : NodeRole::ordinary};
        for (const unsigned mesh : std::span{stated->mMeshes, stated->mNumMeshes}) {
            if (mesh >= scene.mNumMeshes)
                throw Error{fmt::format("node {} names a mesh that is not there", in_quotes(name))};
            node.meshes.push_back({mesh});
        }
        nodes.push_back(std::move(node));
    }
    return nodes;
}

void warn_of_lost_poses(const aiScene& scene, FormatTraits format, Warnings& warnings) {
    const auto any_mesh = [&](unsigned aiMesh::* count) {
        return std::ranges::any_of(std::span{scene.mMeshes, scene.mNumMeshes},
                                   [&](const aiMesh* mesh) { return mesh != nullptr && mesh->*count > 0; });
    };
    if (!format.poses && (scene.mNumAnimations > 0 || any_mesh(&aiMesh::mNumBones)))
        warnings.emplace_back(
            "its bones and animations are left out; those of glTF 2.0, FBX and COLLADA are read");
    if (any_mesh(&aiMesh::mNumAnimMeshes))
        warnings.emplace_back("its blend shapes are left out; those of glTF 2.0 are read");
}

} // namespace

bool assimp_reads(const std::string& extension) {
    return Assimp::Importer{}.IsExtensionSupported("." + extension);
}

ImportedModel read_with_assimp(const std::filesystem::path& path, const LoadStep& step) {
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, path, step);
    const FormatTraits format = traits_of(extension_of(path));
    ImportedModel model{.single_precision = true};
    for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes})
        model.meshes.push_back(import_mesh(scene, mesh, format));
    model.nodes = import_nodes(scene);
    import_materials(scene, path.parent_path(), format, model);
    if (format.poses)
        import_skins_and_animations(scene, model);
    warn_of_lost_poses(scene, format, model.warnings);
    return model;
}

} // namespace raypick::io

#endif
