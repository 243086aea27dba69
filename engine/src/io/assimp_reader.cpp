#if RAYPICK_WITH_ASSIMP

#include "io/assimp_repairs.hpp"
#include "io/files.hpp"
#include "io/primitives.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"
#include "io/weld.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/io/utf8.hpp>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace raypick::io {
namespace {

/// Gives Assimp the repaired model, and of the files that the model names, only plain ones within the limit.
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

/// No post-processing is asked for: it would lose the file's polygons and vertex numbers.
const aiScene& import_scene(Assimp::Importer& importer, const std::filesystem::path& path, const Stage& stage,
                            Warnings& warnings) {
    std::string bytes = read_file(path, limits::model_file_bytes, stage.slice(0, 0.2));
    const std::string name = to_utf8(path).append(repair_for_assimp(extension_of(path), bytes, warnings));
    stage.reach(0.3);
    auto folder = std::make_unique<ModelFolder>(name, std::move(bytes));
    // Otherwise a file of bones alone gets made-up triangles.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Otherwise the version of Assimp decides which way an FBX model stands. Those before 5.4 lack the macro.
    importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
    importer.SetIOHandler(folder.get());
    const aiScene* scene = importer.ReadFile(name, 0);
    importer.SetIOHandler(nullptr); // hands `folder` back
    if (scene == nullptr || scene->mRootNode == nullptr) {
        constexpr std::size_t longest = 300;
        throw Error{fmt::format("it cannot be read as {}: {}", extension_of(path),
                                trimmed(std::string_view{importer.GetErrorString()}.substr(0, longest)))};
    }
    return *scene;
}

Primitives primitives_of(const aiMesh& mesh) {
    if (mesh.mFaces == nullptr || mesh.mNumFaces == 0)
        return point_cloud(mesh.mNumVertices);
    Primitives result;
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        const std::span indices{face.mIndices, face.mIndices == nullptr ? 0 : face.mNumIndices};
        auto& list = indices.size() == 1   ? result.points
                     : indices.size() == 2 ? result.segment_ends
                                           : result.corners;
        for (const unsigned index : indices) {
            if (index >= mesh.mNumVertices)
                throw Error{fmt::format("face {} names vertex {}, but there are only {}, counted from 0",
                                        &face - mesh.mFaces, index, mesh.mNumVertices)};
            list.push_back(index);
        }
        // A line or point among the faces holds its number, as a polygon with no corners.
        result.polygon_sizes.push_back(indices.size() < 3 ? 0 : face.mNumIndices);
    }
    return result;
}

struct FormatTraits {
    /// The reader keeps the file's vertex numbers. The others give each corner a vertex of its own.
    bool indexed = false;
    bool linear_colors = false;
    /// Otherwise the reader makes one up.
    bool has_materials = true;
};

FormatTraits traits_of(std::string_view extension) {
    if (extension == "gltf" || extension == "glb" || extension == "vrm")
        return {.indexed = true, .linear_colors = true};
    if (extension == "ply" || extension == "off")
        return {.indexed = true, .has_materials = false};
    return {.has_materials = extension != "stl"};
}

std::vector<Part> shapes_of(const aiMesh& mesh, FormatTraits format, const BuildOptions& options) {
    if (mesh.mVertices == nullptr)
        return {};
    Primitives primitives = primitives_of(mesh);
    std::vector<Vec3f> vertices;
    vertices.reserve(mesh.mNumVertices);
    for (const aiVector3D& vertex : std::span{mesh.mVertices, mesh.mNumVertices})
        vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    if (!format.indexed) {
        const std::vector<std::uint32_t> numbers = weld(vertices);
        for (auto* list : {&primitives.corners, &primitives.segment_ends, &primitives.points})
            for (std::uint32_t& index : *list)
                index = numbers[index];
    }
    return make_parts(std::move(primitives), vertices, Numbering::keep, options);
}

std::optional<aiColor4D> stated_color(const aiScene& scene, const aiMesh& mesh, FormatTraits format) {
    if (mesh.HasVertexColors(0)) {
        Vec3 sum(0);
        for (const aiColor4D& color : std::span{mesh.mColors[0], mesh.mNumVertices})
            sum += Vec3(color.r, color.g, color.b);
        const Vec3f mean(sum / static_cast<double>(mesh.mNumVertices));
        return aiColor4D{mean.x, mean.y, mean.z, 1};
    }
    if (!format.has_materials || mesh.mMaterialIndex >= scene.mNumMaterials)
        return std::nullopt;
    const aiMaterial* material = scene.mMaterials[mesh.mMaterialIndex];
    aiString name;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    aiColor4D color;
    if (name == aiString{AI_DEFAULT_MATERIAL_NAME} ||
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) != aiReturn_SUCCESS)
        return std::nullopt;
    return color;
}

std::optional<Color> color_of(const aiScene& scene, const aiMesh& mesh, FormatTraits format) {
    const auto stated = stated_color(scene, mesh, format);
    if (!stated)
        return std::nullopt;
    const auto channel = [&](double value) {
        // The sRGB transfer function, IEC 61966-2-1.
        if (format.linear_colors && value < 1)
            value = value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
        return value > 0 ? std::min(value, 1.0) : 0;
    };
    const Color color{channel(stated->r), channel(stated->g), channel(stated->b)};
    // Pure white and black stand for "see the texture", or for nothing said.
    return color == Color{1, 1, 1} || color == Color{} ? std::nullopt : std::optional{color};
}

/// Assimp's matrices are stored by rows.
Transform transform_of(const aiNode& node) {
    std::array<double, 16> numbers{};
    for (unsigned i = 0; i < numbers.size(); ++i) {
        numbers[i] = node.mTransformation[i % 4][i / 4];
        if (!std::isfinite(numbers[i]))
            throw Error{fmt::format("the transform of node {} is not finite", in_quotes(node.mName.C_Str()))};
    }
    // Readers that invert a matrix leave rounding in its last row.
    numbers[3] = numbers[7] = numbers[11] = 0;
    numbers[15] = 1;
    return Transform::from_array(numbers);
}

/// The node's, unless that is one that Assimp made up, such as "<STL_BINARY>" or "nodes[3]".
std::string part_name(const aiNode& node, const aiMesh& mesh) {
    const std::string_view name = node.mName.C_Str();
    const bool made_up = name.empty() || name.starts_with('<') || name.starts_with("nodes[");
    return made_up ? mesh.mName.C_Str() : std::string{name};
}

struct SharedMesh {
    std::vector<Part> shapes;
    std::optional<Color> color;
};

Model place_meshes(const aiScene& scene, const std::vector<SharedMesh>& meshes) {
    Model model;
    std::vector<std::pair<const aiNode*, Transform>> pending{{scene.mRootNode, {}}};
    while (!pending.empty()) {
        const aiNode& node = *pending.back().first;
        const Transform transform = pending.back().second * transform_of(node);
        pending.pop_back();
        for (const unsigned mesh : std::span{node.mMeshes, node.mNumMeshes}) {
            if (mesh >= meshes.size())
                throw Error{
                    fmt::format("node {} names a mesh that is not there", in_quotes(node.mName.C_Str()))};
            for (const Part& part : meshes[mesh].shapes) {
                model.parts.push_back(
                    {part.shape, transform * part.transform, part_name(node, *scene.mMeshes[mesh])});
                model.colors.push_back(meshes[mesh].color);
            }
            check_part_count(model.parts.size());
        }
        for (unsigned child = node.mNumChildren; child > 0; --child)
            if (node.mChildren[child - 1] != nullptr) // the RAW reader leaves gaps
                pending.emplace_back(node.mChildren[child - 1], transform);
    }
    return model;
}

/// Assimp holds vertices and node transforms in float, whatever the file has.
void warn_of_lost_digits(Model& model) {
    const auto box = bounds(Object{model.parts});
    if (!box)
        return;
    double reach = 0;
    double width = 0;
    for (int axis = 0; axis < 3; ++axis) {
        reach = std::max({reach, std::abs(box->min[axis]), std::abs(box->max[axis])});
        width = std::max(width, box->max[axis] - box->min[axis]);
    }
    // By then two of float's seven digits go on saying where the model is.
    if (reach > 100 * width && std::isfinite(reach))
        model.warnings.push_back(fmt::format(
            "it lies {:.7g} from the origin, where this format is read in single precision, in steps "
            "of {:.2g}; OBJ keeps every digit",
            reach, std::ldexp(1.0, std::ilogb(reach) - 23)));
}

} // namespace

bool assimp_reads(const std::string& extension) {
    return Assimp::Importer{}.IsExtensionSupported("." + extension);
}

Model read_with_assimp(const std::filesystem::path& path, const Stage& stage) {
    Assimp::Importer importer;
    Warnings warnings;
    const aiScene& scene = import_scene(importer, path, stage.slice(0, 0.6), warnings);
    const FormatTraits format = traits_of(extension_of(path));
    const Stage building = stage.slice(0.6, 1);
    std::vector<SharedMesh> meshes;
    for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
        building.reach(meshes.size(), scene.mNumMeshes);
        meshes.push_back(mesh == nullptr ? SharedMesh{}
                                         : SharedMesh{shapes_of(*mesh, format, stage.build()),
                                                      color_of(scene, *mesh, format)});
    }
    Model model = place_meshes(scene, meshes);
    model.warnings = std::move(warnings);
    warn_of_lost_digits(model);
    return model;
}

} // namespace raypick::io

#endif
