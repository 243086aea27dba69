#include "io/primitives.hpp"

#include "io/local_vertices.hpp"
#include "io/stage.hpp"

#include <algorithm>
#include <numeric>

namespace raypick::io {
namespace {

/// Rewrites `indices` to count only the vertices that they use, and returns those vertices' old numbers.
std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& indices) {
    const auto [lowest, highest] = std::minmax_element(indices.begin(), indices.end());
    const std::uint32_t first = *lowest;
    const std::size_t range = std::size_t{*highest} - first + 1;
    std::vector<std::uint32_t> used;
    // A table is quickest, but one for each of many scattered pieces would take quadratic time.
    if (range > 8 * indices.size()) {
        used = indices;
        std::sort(used.begin(), used.end());
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (std::uint32_t& index : indices)
            index =
                static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), index) - used.begin());
        return used;
    }
    std::vector<std::uint32_t> table(range, 0);
    for (const std::uint32_t index : indices)
        table[index - first] = 1;
    for (std::uint32_t i = 0; i < range; ++i)
        if (table[i] != 0) {
            table[i] = static_cast<std::uint32_t>(used.size());
            used.push_back(first + i);
        }
    for (std::uint32_t& index : indices)
        index = table[index - first];
    return used;
}

template <typename Vertex>
LocalVertices gather(std::span<const Vertex> vertices, const std::vector<std::uint32_t>& numbers) {
    std::vector<Vertex> gathered;
    gathered.reserve(numbers.size());
    for (const std::uint32_t number : numbers)
        gathered.push_back(vertices[number]);
    return to_local(gathered);
}

template <typename Vertex>
LocalVertices vertices_for(std::vector<std::uint32_t>& indices, std::span<const Vertex> vertices,
                           Numbering numbering) {
    if (numbering == Numbering::renumber)
        return gather(vertices, renumber(indices));
    // A vertex that nothing uses holds its number but takes another's place, so as not to widen the bounds.
    std::vector<std::uint32_t> sources(vertices.size(), indices.front());
    for (const std::uint32_t index : indices)
        sources[index] = index;
    return gather(vertices, sources);
}

template <typename Vertex>
std::vector<Part> parts_of(Primitives& from, std::span<const Vertex> vertices, Numbering numbering,
                           const BuildOptions& options) {
    std::vector<Part> parts;
    if (!from.corners.empty()) {
        LocalVertices local = vertices_for(from.corners, vertices, numbering);
        parts.push_back({Mesh::from_polygons(std::move(local.positions), std::move(from.corners),
                                             std::move(from.polygon_sizes), options),
                         local.transform});
    }
    if (!from.segment_ends.empty()) {
        LocalVertices local = vertices_for(from.segment_ends, vertices, numbering);
        parts.push_back(
            {Lines{std::move(local.positions), std::move(from.segment_ends), options}, local.transform});
    }
    if (!from.points.empty()) {
        LocalVertices local = gather(vertices, from.points);
        parts.push_back({Points{std::move(local.positions), options}, local.transform});
    }
    stop_if_cancelled(options);
    return parts;
}

} // namespace

std::vector<Part> make_parts(Primitives primitives, std::span<const Vec3> vertices, Numbering numbering,
                             const BuildOptions& options) {
    return parts_of(primitives, vertices, numbering, options);
}

std::vector<Part> make_parts(Primitives primitives, std::span<const Vec3f> vertices, Numbering numbering,
                             const BuildOptions& options) {
    return parts_of(primitives, vertices, numbering, options);
}

Primitives point_cloud(std::size_t vertex_count) {
    Primitives cloud;
    cloud.points.resize(vertex_count);
    std::iota(cloud.points.begin(), cloud.points.end(), 0U);
    return cloud;
}

} // namespace raypick::io
