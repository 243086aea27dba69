#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/assimp_scene.hpp"

#include "geometry/math.hpp"
#include "io/files.hpp"
#include "io/import/assimp/assimp_materials.hpp"
#include "io/import/assimp/assimp_skins.hpp"
#include "io/import/materials.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/io/utf8.hpp>

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <memory>

namespace raypick::io {
namespace {

/// Gives Assimp the model from memory, and of the files that the model names, only plain ones within the
/// limit.
class ModelFolder : public Assimp::IOSystem {
public:
    ModelFolder(std::string model, std::string_view bytes) : model_{std::move(model)}, bytes_{bytes} {}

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
    std::string_view bytes_;
};

ImportedMesh import_mesh(const aiScene& scene, const aiMesh* mesh, FormatTraits format) {
    if (mesh == nullptr || mesh->mVertices == nullptr)
        return {};
    ImportedVertices vertices{.color_space = format.color_space};
    // Assimp 6 leaves gaps among the sets, where earlier versions close them.
    for (const aiVector3D* uvs : mesh->mTextureCoords)
        if (uvs != nullptr)
            std::transform(uvs, uvs + mesh->mNumVertices, std::back_inserter(vertices.uv_sets.emplace_back()),
                           [](const aiVector3D& uv) { return Vec2f{uv.x, uv.y}; });
    for (unsigned i = 0; i < mesh->mNumVertices; ++i) {
        vertices.positions.emplace_back(mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z);
        if (const aiColor4D* colors = mesh->mColors[0])
            vertices.colors.emplace_back(colors[i].r, colors[i].g, colors[i].b, 1);
    }
    if (format.skins)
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
        // Assimp makes up a root, and names such as "<3DSRoot>".
        const std::string name = stated->mName.C_Str();
        ImportedNode node{name.starts_with('<') ? "" : name,
                          parent,
                          {transform_of(stated->mTransformation, stated->mName)},
                          {},
                          parent ? NodeRole::ordinary : NodeRole::helper};
        for (const unsigned mesh : std::span{stated->mMeshes, stated->mNumMeshes}) {
            if (mesh >= scene.mNumMeshes)
                throw Error{fmt::format("node {} names a mesh that is not there", in_quotes(name))};
            node.meshes.push_back({mesh});
        }
        nodes.push_back(std::move(node));
    }
    return nodes;
}

} // namespace

const aiScene& import_scene(Assimp::Importer& importer, const std::filesystem::path& path,
                            std::string_view bytes) {
    const std::string name = to_utf8(path);
    auto folder = std::make_unique<ModelFolder>(name, bytes);
    // Otherwise a file of bones alone gets made-up triangles.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetIOHandler(folder.get());
    // No post-processing is asked for: it would lose the file's polygons and vertex numbers.
    const aiScene* scene = importer.ReadFile(name, 0);
    importer.SetIOHandler(nullptr); // hands `folder` back
    if (scene == nullptr || scene->mRootNode == nullptr) {
        constexpr std::size_t longest = 300;
        throw Error{fmt::format("it cannot be read as {}: {}", extension_of(path),
                                trimmed(std::string_view{importer.GetErrorString()}.substr(0, longest)))};
    }
    return *scene;
}

ImageFinder images_beside(const std::filesystem::path& model) {
    return [folder = model.parent_path()](const std::string& name) { return texture_file(folder, name); };
}

ImportedModel import_model(const aiScene& scene, FormatTraits format, const ImageFinder& find_image) {
    ImportedModel model;
    for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes})
        model.meshes.push_back(import_mesh(scene, mesh, format));
    model.nodes = import_nodes(scene);
    import_materials(scene, format, find_image, model);
    return model;
}

Transform transform_of(const aiMatrix4x4& matrix, const aiString& node) {
    Transform transform;
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            transform.matrix[column][row] = matrix[row][column];
    if (!detail::is_finite(transform.matrix))
        throw Error{fmt::format("the transform of node {} is not finite", in_quotes(node.C_Str()))};
    return transform;
}

std::vector<Transform> model_transforms(const std::vector<ImportedNode>& nodes) {
    std::vector<Transform> all;
    all.reserve(nodes.size());
    for (const ImportedNode& node : nodes)
        all.push_back((node.parent ? all[*node.parent] : Transform{}) * to_transform(node.state.placement));
    return all;
}

} // namespace raypick::io

#endif
