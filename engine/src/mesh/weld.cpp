#include "mesh/weld.hpp"

#include "mesh/posed.hpp"

#include <tuple>

namespace raypick::detail {

WeldedVertices weld_vertices(const MeshData& mesh, std::span<const std::uint32_t> vertices) {
    std::vector<std::tuple<double, double, double, std::size_t>> by_position;
    by_position.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) {
        const Vec3 at = vertex_at(mesh, vertex);
        by_position.emplace_back(at.x, at.y, at.z, by_position.size());
    }
    std::ranges::sort(by_position);

    WeldedVertices welded{{}, std::vector<std::uint32_t>(vertices.size())};
    for (const auto& [x, y, z, place] : by_position) {
        if (welded.positions.empty() || welded.positions.back() != Vec3{x, y, z})
            welded.positions.emplace_back(x, y, z);
        welded.numbers[place] = static_cast<std::uint32_t>(welded.positions.size() - 1);
    }
    return welded;
}

} // namespace raypick::detail
