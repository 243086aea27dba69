#include "io/import/missing_vertices.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::io {
namespace {

bool is_missing(const Vec3& position) {
    return std::isnan(position.x) || std::isnan(position.y) || std::isnan(position.z);
}

} // namespace

std::size_t count_missing(const ImportedVertices& vertices) {
    return static_cast<std::size_t>(std::ranges::count_if(vertices.positions, is_missing));
}

void drop_incomplete_polygons(Primitives& primitives, const ImportedVertices& vertices) {
    std::size_t next = 0;
    std::size_t kept = 0;
    for (std::uint32_t& size : primitives.polygon_sizes) {
        const std::size_t first = next;
        next += size;
        if (std::ranges::any_of(std::span{primitives.corners}.subspan(first, size),
                                [&](std::uint32_t vertex) { return is_missing(vertices.positions[vertex]); }))
            size = 0;
        for (std::size_t corner = first; corner < first + size; ++corner, ++kept) {
            primitives.corners[kept] = primitives.corners[corner];
            if (!primitives.corner_uvs.empty())
                primitives.corner_uvs[kept] = primitives.corner_uvs[corner];
        }
    }
    primitives.corners.resize(kept);
    primitives.corner_uvs.resize(std::min(kept, primitives.corner_uvs.size()));
}

std::vector<std::uint32_t> keep_present_points(VertexSources& points, const ImportedVertices& vertices) {
    std::vector<std::uint32_t> present;
    for (std::uint32_t place = 0; place < points.size(); ++place)
        if (!is_missing(vertices.positions[points[place]]))
            present.push_back(place);
    for (std::uint32_t& point : points)
        if (!present.empty() && is_missing(vertices.positions[point]))
            point = points[present.front()];
    return present;
}

} // namespace raypick::io
