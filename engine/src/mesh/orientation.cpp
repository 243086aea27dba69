#include "mesh/orientation.hpp"

#include "mesh/posed.hpp"
#include "mesh/weld.hpp"

#include <tuple>

namespace raypick::detail {
namespace {

struct SideNeighbour {
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t triangle = none;
    /// Whether both run along the edge the same way.
    bool disagrees = false;
};

/// One for each side of each triangle.
std::vector<SideNeighbour> side_neighbours(const MeshData& mesh) {
    const std::vector<std::uint32_t> corners = weld_vertices(mesh, mesh.topology->indices).numbers;
    // An edge's lower and higher ends, the side that runs along it, and whether that runs upward.
    std::vector<std::tuple<std::uint64_t, std::uint32_t, bool>> sides;
    sides.reserve(corners.size());
    for (std::uint32_t side = 0; side < corners.size(); ++side) {
        const std::uint32_t first = side - side % 3;
        const std::uint32_t from = corners[side];
        const std::uint32_t to = corners[first + (side + 1) % 3];
        const std::uint32_t third = corners[first + (side + 2) % 3];
        if (from != to && from != third && to != third)
            sides.emplace_back(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to), side, from < to);
    }
    std::ranges::sort(sides);

    std::vector<SideNeighbour> neighbours(corners.size());
    for (auto first = sides.begin(); first != sides.end();) {
        const auto end = std::find_if(
            first, sides.end(), [&](const auto& side) { return std::get<0>(side) != std::get<0>(*first); });
        if (end - first == 2) {
            const auto [edge, one, one_rises] = first[0];
            const auto [same_edge, other, other_rises] = first[1];
            neighbours[one] = {other / 3, one_rises == other_rises};
            neighbours[other] = {one / 3, one_rises == other_rises};
        }
        first = end;
    }
    return neighbours;
}

double twice_area(const MeshData& mesh, std::size_t triangle) {
    const auto at = [&](std::size_t n) { return vertex_at(mesh, mesh.topology->indices[3 * triangle + n]); };
    return norm(glm::cross(at(1) - at(0), at(2) - at(0)));
}

/// Turns a patch's `flipped` from being relative to its first triangle to being relative to its greater area.
void settle(const MeshData& mesh, std::span<const SideNeighbour> neighbours,
            std::span<const std::uint32_t> patch, std::vector<bool>& flipped) {
    double agreement = 0;
    std::size_t open_sides = 0;
    std::size_t disagreeing_sides = 0;
    for (const std::size_t triangle : patch) {
        agreement += (flipped[triangle] ? -1 : 1) * twice_area(mesh, triangle);
        for (const auto [next, disagrees] : neighbours.subspan(3 * triangle, 3)) {
            open_sides += next == SideNeighbour::none ? 1 : 0;
            disagreeing_sides += disagrees ? 1 : 0;
        }
    }
    // Other parts may close a patch that is wide open, and then its faces can be right to disagree. They are
    // where two solids touch at an edge.
    const bool is_faulty = disagreeing_sides > open_sides;
    for (const std::uint32_t triangle : patch)
        flipped[triangle] = is_faulty && flipped[triangle] != (agreement < 0);
}

} // namespace

std::vector<bool> flipped_triangles(const MeshData& mesh) {
    const std::vector<SideNeighbour> neighbours = side_neighbours(mesh);
    std::vector<bool> flipped(neighbours.size() / 3);
    std::vector<bool> is_reached(flipped.size());
    std::vector<std::uint32_t> patch;
    for (std::uint32_t seed = 0; seed < flipped.size(); ++seed) {
        if (is_reached[seed])
            continue;
        is_reached[seed] = true;
        patch.assign(1, seed);
        for (std::size_t done = 0; done < patch.size(); ++done) {
            const std::size_t triangle = patch[done];
            for (const auto [next, disagrees] : std::span{&neighbours[3 * triangle], 3}) {
                if (next == SideNeighbour::none || is_reached[next])
                    continue;
                is_reached[next] = true;
                flipped[next] = flipped[triangle] != disagrees;
                patch.push_back(next);
            }
        }
        settle(mesh, neighbours, patch, flipped);
    }
    return flipped;
}

} // namespace raypick::detail
