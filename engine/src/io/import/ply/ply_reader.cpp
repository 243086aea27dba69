#include "io/import/formats.hpp"
#include "io/import/ply/ply_splats.hpp"
#include "io/import/vertex_numbering.hpp"

#include <algorithm>

namespace raypick::io {
namespace {

/// The slots of a vertex's values.
enum class PlySlot { x, y, z, red, green, blue, u, v };

void assign_vertex_properties(PlyElement& element) {
    using enum PlySlot;
    constexpr std::array<std::pair<std::string_view, PlySlot>, 18> slots{{{"x", x},
                                                                          {"y", y},
                                                                          {"z", z},
                                                                          {"red", red},
                                                                          {"green", green},
                                                                          {"blue", blue},
                                                                          {"r", red},
                                                                          {"g", green},
                                                                          {"b", blue},
                                                                          {"diffuse_red", red},
                                                                          {"diffuse_green", green},
                                                                          {"diffuse_blue", blue},
                                                                          {"u", u},
                                                                          {"v", v},
                                                                          {"s", u},
                                                                          {"t", v},
                                                                          {"texture_u", u},
                                                                          {"texture_v", v}}};
    for (const auto& [name, slot] : slots)
        element.assign(name,
                       slot <= z ? PlyUse::coordinate : (slot <= blue ? PlyUse::color : PlyUse::attribute),
                       static_cast<std::size_t>(slot));
}

void assign_mesh_properties(PlyElement& element) {
    if (element.name == "vertex")
        return assign_vertex_properties(element);
    // A range grid says only which pixel of a scanner saw each vertex.
    for (PlyProperty& property : element.properties)
        if (property.count_type
                ? element.name != "range_grid" && property.name.starts_with("vertex_ind")
                : element.name == "edge" && (property.name == "vertex1" || property.name == "vertex2"))
            property.use = PlyUse::index;
}

bool has_slot(const PlyElement& element, PlySlot slot) {
    return std::ranges::any_of(element.properties, [&](const PlyProperty& property) {
        return property.use != PlyUse::none && property.use != PlyUse::index &&
               property.slot == static_cast<std::size_t>(slot);
    });
}

void check_ply_element(const PlyElement& element) {
    // `PlyFile` refuses an element that has no properties.
    if (element.count == 0 || element.properties.empty())
        return;
    for (const char* axis : {"x", "y", "z"})
        if (element.name == "vertex" && element.find(axis) == nullptr)
            throw Error{fmt::format("its vertices have no property \"{}\"", axis)};
    const bool has_indices = std::ranges::count(element.properties, PlyUse::index, &PlyProperty::use) > 0;
    if (element.name == "face" && !has_indices)
        throw Error{"its faces have no list \"vertex_indices\""};
    if (element.name == "tristrips")
        throw Error{"it holds triangle strips, which are not read; export faces"};
    if (element.name == "edge" && !has_indices)
        throw Error{"its edges have no properties \"vertex1\" and \"vertex2\""};
    if (element.name != "face" && element.name != "edge" && has_indices)
        throw Error{fmt::format("it joins its vertices into {} entries, which are not read; export faces",
                                in_quotes(element.name))};
}

/// An edge that is written as a list may run through more than two vertices.
void add_ply_edge(std::span<const std::uint32_t> indices, std::uint64_t vertex_count, Primitives& edges) {
    if (indices.size() < 2)
        throw Error{"an edge needs two vertices"};
    if (const std::uint32_t highest = std::ranges::max(indices); highest >= vertex_count)
        throw Error{fmt::format("an edge names vertex {}, but there are only {}, counted from 0", highest,
                                vertex_count)};
    for (std::size_t end = 1; end < indices.size(); ++end)
        edges.segment_ends.insert(edges.segment_ends.end(), {indices[end - 1], indices[end]});
}

/// Gives the edges their own copy of the vertices, since only triangles can share theirs with another mesh.
ImportedMesh ply_edge_mesh(const ImportedVertices& vertices, Primitives edges) {
    const VertexSources sources = keep_numbers(edges.segment_ends, vertices.positions.size());
    return {
        std::make_shared<const ImportedVertices>(ImportedVertices{
            .positions = gather(vertices.positions, sources), .colors = gather(vertices.colors, sources)}),
        std::move(edges)};
}

ImportedModel read_ply_mesh(PlyFile& file) {
    std::uint64_t vertex_count = 0;
    for (const PlyElement& element : file.elements)
        vertex_count += element.name == "vertex" ? element.count : 0;

    ImportedVertices vertices;
    std::vector<Vec2f> uvs;
    Primitives primitives;
    Primitives edges;
    for (PlyElement& element : file.elements) {
        assign_mesh_properties(element);
        check_ply_element(element);
        const bool is_vertex = element.name == "vertex";
        const bool is_face = element.name == "face";
        const bool is_edge = element.name == "edge";
        const bool has_color = has_slot(element, PlySlot::red) && element.count == vertex_count;
        const bool has_uv =
            has_slot(element, PlySlot::u) && has_slot(element, PlySlot::v) && element.count == vertex_count;
        file.read(element, [&](const PlyEntry& entry) {
            const auto value = [&](PlySlot slot) { return entry.values[static_cast<std::size_t>(slot)]; };
            if (is_vertex)
                vertices.positions.emplace_back(value(PlySlot::x), value(PlySlot::y), value(PlySlot::z));
            if (has_color)
                vertices.colors.emplace_back(value(PlySlot::red), value(PlySlot::green), value(PlySlot::blue),
                                             1);
            if (has_uv)
                uvs.emplace_back(value(PlySlot::u), value(PlySlot::v));
            if (is_face)
                primitives.add_face(entry.indices, static_cast<std::size_t>(vertex_count));
            if (is_edge)
                add_ply_edge(entry.indices, vertex_count, edges);
        });
    }
    file.finish();
    rescale_byte_colors(vertices.colors);
    vertices.uv_sets.push_back(std::move(uvs));
    if (primitives.polygon_sizes.empty())
        primitives = Primitives::point_cloud(vertices.positions.size());
    const auto shared = std::make_shared<const ImportedVertices>(std::move(vertices));
    ImportedModel model;
    model.add_root({}, {shared, std::move(primitives)});
    if (!edges.empty())
        model.add_root("edges", ply_edge_mesh(*shared, std::move(edges)));
    return model;
}

} // namespace

ImportedModel read_ply(const std::filesystem::path& path, const LoadStep& step) {
    PlyFile file{path, step.slice(0, 0.7)};
    return holds_splats(file) ? model_of(read_ply_splats(file, step.slice(0.7, 1))) : read_ply_mesh(file);
}

} // namespace raypick::io
