#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/gltf_1_reader.hpp"

#include "geometry/math.hpp"
#include "io/import/assimp/assimp_scene.hpp"
#include "io/import/binary.hpp"
#include "io/import/gltf/gltf_file.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace raypick::io {
namespace {

constexpr std::string_view gltf_1_advice =
    R"(convert it to glTF 2.0, as "gltf-pipeline -i old.gltf -o new.glb" does)";

Transform gltf_1_matrix(GltfValue numbers) {
    Transform transform =
        Transform::from_array(numbers.numbers_or({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}).data());
    // Exporters leave rounding in the last row.
    for (int column = 0; column < 4; ++column)
        transform.matrix[column][3] = column == 3 ? 1 : 0;
    return transform;
}

/// Its objects are members that are named by their ids, and Assimp gives its nodes those names.
struct Gltf1File {
    GltfValue root;
    std::filesystem::path folder;
    /// What follows the JSON in a binary file.
    std::string_view body;

    /// Returns the matrix that each joint applies before its own.
    [[nodiscard]] std::vector<Transform> inverse_binds(GltfValue skin) const {
        const GltfValue accessor = root["accessors"].required(skin.required("inverseBindMatrices").text());
        const GltfValue view = root["bufferViews"].required(accessor.required("bufferView").text());
        const std::string_view id = view.required("buffer").text();
        const std::string buffer =
            id.ends_with("binary_glTF")
                ? std::string{body}
                : read_uri(folder, root["buffers"].required(id).required("uri").text());
        std::uint64_t offset = std::uint64_t{view["byteOffset"].whole()} + accessor["byteOffset"].whole();
        std::array<double, 16> numbers{};
        constexpr ScalarType stored{};
        if (offset + std::uint64_t{skin["jointNames"].size()} * numbers.size() * stored.bytes > buffer.size())
            throw Error{"a skin's matrices lie past the end of their buffer"};
        const Transform shape = gltf_1_matrix(skin["bindShapeMatrix"]);
        std::vector<Transform> matrices(skin["jointNames"].size());
        for (Transform& matrix : matrices) {
            for (double& number : numbers) {
                number = stored.read(&buffer[static_cast<std::size_t>(offset)]);
                offset += stored.bytes;
            }
            matrix = Transform::from_array(numbers) * shape;
        }
        return matrices;
    }
};

/// Assimp would apply the translation first and the rotation last, and round them to float.
Transform gltf_1_placement(GltfValue node) {
    if (node["matrix"])
        return gltf_1_matrix(node["matrix"]);
    const std::vector<double> t = node["translation"].numbers_or({0, 0, 0});
    const std::vector<double> r = node["rotation"].numbers_or({0, 0, 0, 1});
    const std::vector<double> s = node["scale"].numbers_or({1, 1, 1});
    return Transform::from_trs({t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]});
}

/// Whether a joint's matrix puts a node's meshes where the node's own matrix does, to within rounding.
bool is_in_bind_pose(const ImportedModel& model, std::uint32_t node, const Transform& own,
                     const Transform& joint) {
    Box box{Vec3(detail::infinity), Vec3(-detail::infinity)};
    double shift = 0;
    for (const MeshUse& use : model.nodes[node].meshes)
        if (const auto& vertices = model.meshes[use.mesh].vertices)
            for (const Vec3& position : vertices->positions) {
                const Vec3 bound{own.matrix * Vec4{position, 1}};
                box = {detail::lower(box.min, bound), detail::upper(box.max, bound)};
                shift = std::max(shift, detail::norm(Vec3{joint.matrix * Vec4{position, 1}} - bound));
            }
    return shift <= std::max(0.0, detail::largest(box.max - box.min) / 1000);
}

void refuse_posed_skins(const Gltf1File& file, const ImportedModel& model) {
    const std::vector<Transform> to_model = model_transforms(model.nodes);
    // Several skeletons may use one name, and each of those joints is checked.
    std::multimap<std::string_view, std::uint32_t> joints;
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node)
        joints.emplace(file.root["nodes"][model.nodes[node].name]["jointName"].text(), node);
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
        const GltfValue id = file.root["nodes"][model.nodes[node].name]["skin"];
        if (!id)
            continue;
        const GltfValue skin = file.root["skins"].required(id.text());
        const std::vector<Transform> inverse_binds = file.inverse_binds(skin);
        auto inverse_bind = inverse_binds.begin();
        for (const GltfValue name : skin["jointNames"].items()) {
            const auto [first, last] = joints.equal_range(name.text());
            const auto moves_skin = [&](const auto& joint) {
                return !is_in_bind_pose(model, node, to_model[node], to_model[joint.second] * *inverse_bind);
            };
            if (first == last || std::any_of(first, last, moves_skin))
                throw Error{fmt::format("its joints move its skin out of the bind pose, and raypick does not "
                                        "read skins in this version; {}",
                                        gltf_1_advice)};
            ++inverse_bind;
        }
    }
}

} // namespace

ImportedModel read_gltf_1(const std::filesystem::path& path, std::string_view bytes) {
    // Assimp's JSON parser takes a byte order mark for damage.
    bytes = without_byte_order_mark(bytes);
    constexpr std::size_t header = 20;
    const bool is_binary = bytes.starts_with("glTF") && bytes.size() >= header;
    const std::string_view text =
        is_binary ? bytes.substr(header, static_cast<std::size_t>(unsigned_from(bytes.substr(12, 4))))
                  : bytes;
    const GltfJson json{parse_json(as_valid_utf8(text.substr(0, text.find('\0'))))};
    const Gltf1File file{GltfValue{json}, path.parent_path(),
                         is_binary ? bytes.substr(header + text.size()) : ""};
    for (const GltfValue used : file.root["extensionsUsed"].items())
        if (used.text() == "CESIUM_RTC" || used.text() == "WEB3D_quantized_attributes")
            throw Error{
                fmt::format("it uses {}, which raypick does not read; {}", used.text(), gltf_1_advice)};

    Assimp::Importer importer;
    ImportedModel model = import_model(import_scene(importer, path, bytes),
                                       {Numbering::keep, ColorSpace::linear}, images_beside(path));
    // Assimp makes up a root where the scene has several.
    const bool has_own_root = file.root["scenes"][file.root["scene"].text()]["nodes"].size() == 1;
    for (ImportedNode& node : model.nodes)
        if (const GltfValue stated = file.root["nodes"][node.name]; stated && (node.parent || has_own_root))
            node.state.placement = gltf_1_placement(stated);
    refuse_posed_skins(file, model);
    // Exporters write an empty "animations" where there are none.
    if (text.find(R"("channels")") != std::string_view::npos)
        model.animations.push_back(
            {.refusal = fmt::format("raypick reads only the still pose of glTF 1.0; {}", gltf_1_advice)});
    return model;
}

} // namespace raypick::io

#endif
