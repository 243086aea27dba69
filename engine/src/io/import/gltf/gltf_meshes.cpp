#include "io/import/gltf/gltf_meshes.hpp"

#include "io/import/gltf/draco.hpp"
#include "io/import/gltf/gltf_splats.hpp"
#include "io/import/text_lines.hpp"

#include <algorithm>

namespace raypick::io {
namespace {

/// Reads the attributes of one primitive, from Draco or from its accessors.
class VertexReader {
public:
    VertexReader(const Attributes& attributes, Accessors& accessors, DecodedAttributes decoded)
        : attributes_{&attributes}, accessors_{&accessors}, decoded_{std::move(decoded)} {}

    ImportedVertices read(const std::vector<Attributes>& targets, Targets form) {
        ImportedVertices vertices{.color_space = ColorSpace::linear};
        const Elements positions = take("POSITION");
        count_ = positions.size();
        check("POSITION", positions, 3, 3);
        vertices.positions.reserve(count_);
        for (std::size_t i = 0; i < count_; ++i)
            vertices.positions.emplace_back(positions[i][0], positions[i][1], positions[i][2]);
        read_uvs(vertices);
        if (has("COLOR_0")) {
            const Elements colors = take("COLOR_0");
            check("COLOR_0", colors, 3, 4);
            for (std::size_t i = 0; i < count_; ++i)
                vertices.colors.emplace_back(colors[i][0], colors[i][1], colors[i][2],
                                             colors.width == 4 ? colors[i][3] : 1);
        }
        read_influences(vertices);
        for (const Attributes& target : targets)
            if (form == Targets::dense || !read_sparse_target(target, vertices))
                read_dense_target(target, vertices);
        if (!vertices.morph_vertices.empty())
            vertices.morph_vertices.resize(vertices.morph_targets.size());
        return vertices;
    }

private:
    [[nodiscard]] bool has(const std::string& name) const { return attributes_->contains(name); }

    Elements take(const std::string& name) {
        if (!has(name))
            throw Error{fmt::format("it has no {}", name)};
        return decoded_.contains(name) ? std::move(decoded_[name]) : accessors_->read(attributes_->at(name));
    }

    void check(std::string_view name, const Elements& elements, std::size_t least_width,
               std::size_t most_width) const {
        if (elements.width < least_width || elements.width > most_width)
            throw Error{fmt::format("{} cannot have {} components", name, elements.width)};
        if (elements.size() < count_)
            throw Error{
                fmt::format("{} has {} elements, but there are {} vertices", name, elements.size(), count_)};
    }

    void read_uvs(ImportedVertices& vertices) {
        constexpr std::size_t most_sets = 32;
        for (std::size_t set = 0; set < most_sets; ++set) {
            const std::string name = "TEXCOORD_" + std::to_string(set);
            if (!has(name))
                continue;
            const Elements uvs = take(name);
            check(name, uvs, 2, 4);
            vertices.uv_sets.resize(set + 1);
            for (std::size_t i = 0; i < count_; ++i)
                vertices.uv_sets[set].emplace_back(uvs[i][0], uvs[i][1]);
        }
    }

    void read_influences(ImportedVertices& vertices) {
        std::size_t sets = 0;
        while (has("JOINTS_" + std::to_string(sets)))
            ++sets;
        const std::size_t width = 4 * sets;
        accessors_->spend(std::uint64_t{width} * count_);
        vertices.joints.resize(width * count_);
        vertices.weights.resize(width * count_);
        for (std::size_t set = 0; set < sets; ++set) {
            const Elements joints = take("JOINTS_" + std::to_string(set));
            const Elements weights = take("WEIGHTS_" + std::to_string(set));
            check("JOINTS", joints, 4, 4);
            check("WEIGHTS", weights, 4, 4);
            for (std::size_t i = 0; i < 4 * count_; ++i) {
                const std::size_t slot = i / 4 * width + 4 * set + i % 4;
                vertices.joints[slot] = to_index(joints.numbers[i]);
                vertices.weights[slot] = static_cast<float>(weights.numbers[i]);
            }
        }
        // The specification forbids a vertex with no weight. Viewers give it to its first joint.
        for (auto first = vertices.weights.begin(); first != vertices.weights.end(); first += width)
            if (std::all_of(first, first + width, [](float weight) { return weight == 0; }))
                *first = 1;
    }

    static std::vector<Vec3f> offsets_from(const Elements& elements, std::size_t count) {
        std::vector<Vec3f> offsets(count);
        for (std::size_t i = 0; i < count; ++i)
            offsets[i] = {elements[i][0], elements[i][1], elements[i][2]};
        return offsets;
    }

    void read_dense_target(const Attributes& target, ImportedVertices& vertices) {
        accessors_->spend(count_);
        const Elements elements = target.contains("POSITION") ? accessors_->read(target.at("POSITION"))
                                                              : Elements{std::vector<double>(3 * count_), 3};
        check("a morph target", elements, 3, 3);
        vertices.morph_targets.push_back(offsets_from(elements, count_));
    }

    /// Returns false for a target that the file does not store so.
    bool read_sparse_target(const Attributes& target, ImportedVertices& vertices) {
        std::optional<SparseElements> sparse = target.contains("POSITION")
                                                   ? accessors_->read_sparse(target.at("POSITION"))
                                                   : SparseElements{{}, {{}, 3}};
        if (!sparse || sparse->values.width != 3 ||
            (!sparse->places.empty() && sparse->places.back() >= count_))
            return false;
        vertices.morph_vertices.resize(vertices.morph_targets.size());
        vertices.morph_targets.push_back(offsets_from(sparse->values, sparse->places.size()));
        vertices.morph_vertices.emplace_back(std::move(sparse->places));
        return true;
    }

    const Attributes* attributes_;
    Accessors* accessors_;
    DecodedAttributes decoded_;
    std::size_t count_ = 0;
};

/// In the order of their numbers in a file.
enum class GltfMode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

GltfMode mode_of(GltfValue primitive) {
    const std::uint32_t mode = primitive["mode"].whole(static_cast<std::uint32_t>(GltfMode::triangles));
    if (mode > static_cast<std::uint32_t>(GltfMode::triangle_fan))
        throw Error{fmt::format("{} is not a mode", mode)};
    return static_cast<GltfMode>(mode);
}

/// Unrolls strips, fans and loops. Indices left over after the last whole primitive are ignored, as on a GPU.
Primitives unrolled(GltfMode mode, const std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    Primitives result;
    const std::size_t count = indices.size();
    const auto add = [&](auto... places) { result.add_face(std::array{indices[places]...}, vertex_count); };
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t odd = i % 2;
        if (mode == GltfMode::points)
            add(i);
        else if (mode == GltfMode::lines ? odd == 1 : mode <= GltfMode::line_strip && i > 0)
            add(i - 1, i);
        else if (mode == GltfMode::triangles && i % 3 == 2)
            add(i - 2, i - 1, i);
        else if (mode == GltfMode::triangle_strip && i >= 2)
            add(i - 2 + odd, i - 1 - odd, i);
        else if (mode == GltfMode::triangle_fan && i >= 2)
            add(std::size_t{0}, i - 1, i);
    }
    if (mode == GltfMode::line_loop && count > 1)
        add(count - 1, std::size_t{0});
    return result;
}

} // namespace

ImportedMesh GltfMeshes::read_primitive(GltfValue primitive) {
    if (is_splat_primitive(primitive))
        return {.splats = read_gltf_splats(*file_, primitive, *accessors_, model_->warnings, step_)};
    const Attributes attributes = primitive.required("attributes").named_indices();
    // The specification has such a primitive skipped.
    if (!attributes.contains("POSITION"))
        return {};
    std::vector<Attributes> targets;
    for (const GltfValue target : primitive["targets"].items())
        targets.push_back(target.named_indices());
    std::optional<DracoPrimitive> draco = decode_draco(*file_, primitive, *accessors_);
    const GltfMode mode = draco ? GltfMode::triangles : mode_of(primitive);
    const bool is_wire = mode < GltfMode::triangles;
    const Targets allowed = is_wire || targets.empty() ? Targets::dense : Targets::sparse;
    std::shared_ptr<const ImportedVertices>& vertices = vertices_[{attributes, targets, allowed}];
    if (!vertices || draco) {
        const std::uint64_t offsets =
            std::uint64_t{targets.size()} * count_of(file_->accessor(attributes.at("POSITION")));
        const bool fits = offsets <= dense_allowance_;
        dense_allowance_ -= fits ? offsets : 0;
        VertexReader reader{attributes, *accessors_,
                            draco ? std::move(draco->attributes) : DecodedAttributes{}};
        vertices =
            std::make_shared<const ImportedVertices>(reader.read(targets, fits ? Targets::dense : allowed));
    }

    const std::size_t vertex_count = vertices->positions.size();
    std::vector<std::uint32_t> indices;
    if (draco) {
        indices = std::move(draco->indices);
    } else if (primitive["indices"]) {
        const Elements stated = accessors_->read(primitive["indices"].whole());
        indices.resize(stated.numbers.size());
        std::ranges::transform(stated.numbers, indices.begin(), to_index);
    } else {
        accessors_->spend(vertex_count);
        indices = Primitives::point_cloud(vertex_count).points;
    }
    // Lines that are posed cannot share their vertices.
    if (is_wire && mode != GltfMode::points && !(vertices->joints.empty() && targets.empty()))
        accessors_->spend(vertex_count);
    ImportedMesh mesh{vertices, unrolled(mode, indices, vertex_count)};
    if (primitive["material"])
        mesh.material = checked_index(primitive["material"].whole(), model_->materials.size(), "material");
    return mesh;
}

const std::vector<std::uint32_t>& GltfMeshes::primitives_of(std::uint32_t index) {
    const GltfValue mesh = (*file_)["meshes"].at(index, "mesh");
    const GltfValue stated = mesh["primitives"];
    std::vector<std::uint32_t>& primitives = meshes_[index];
    for (auto i = static_cast<std::uint32_t>(primitives.size()); i < stated.size(); ++i) {
        ImportedMesh read = at_place([&] { return fmt::format("mesh {}, primitive {}", index, i); },
                                     [&] { return read_primitive(stated.at(i, "primitive")); });
        // A scene file's path to a part holds this name where the part's node has none.
        read.name = mesh["name"].text();
        if (read.name.empty())
            read.name = fmt::format("meshes[{}]", index);
        if (stated.size() > 1)
            read.name += fmt::format("-{}", i);
        primitives.push_back(static_cast<std::uint32_t>(model_->meshes.size()));
        model_->meshes.push_back(std::move(read));
    }
    return primitives;
}

} // namespace raypick::io
