#include "mesh/boundary.hpp"

#include "mesh/orientation.hpp"
#include "mesh/weld.hpp"

#include <iterator>
#include <queue>

namespace raypick::detail {
namespace {

/// `edge_at(n)` gives each of `count` edges. One that is left twice over is listed twice.
template <typename EdgeAt>
std::vector<DirectedEdge> uncancelled_edges(std::size_t count, const EdgeAt& edge_at) {
    // The edges that run up the numbering, and those that run down, each by its lower and its higher end.
    std::array<std::vector<std::uint64_t>, 2> keys;
    for (std::vector<std::uint64_t>& list : keys)
        list.reserve(count / 2);
    for (std::size_t n = 0; n < count; ++n)
        if (const auto [from, to] = edge_at(n); from != to)
            keys[from < to ? 0 : 1].push_back(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to));
    for (std::vector<std::uint64_t>& list : keys)
        std::ranges::sort(list);

    std::vector<DirectedEdge> edges;
    for (std::size_t way = 0; way < 2; ++way) {
        std::vector<std::uint64_t> left;
        std::ranges::set_difference(keys[way], keys[1 - way], std::back_inserter(left));
        for (const std::uint64_t key : left) {
            const auto low = static_cast<std::uint32_t>(key >> 32);
            const auto high = static_cast<std::uint32_t>(key);
            edges.push_back(way == 0 ? DirectedEdge{low, high} : DirectedEdge{high, low});
        }
    }
    return edges;
}

struct WeldedBoundary {
    std::vector<Vec3> positions;
    /// As many leave each position as arrive at it.
    std::vector<DirectedEdge> edges;
};

WeldedBoundary welded_boundary(const MeshData& mesh, std::span<const DirectedEdge> edges) {
    // Each vertex of a boundary starts some edge.
    std::vector<std::uint32_t> vertices(edges.size());
    std::ranges::transform(edges, vertices.begin(), &DirectedEdge::from);
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());

    WeldedVertices welded = weld_vertices(mesh, vertices);
    const auto number_of = [&](std::uint32_t vertex) {
        return welded.numbers[std::ranges::lower_bound(vertices, vertex) - vertices.begin()];
    };
    std::vector<DirectedEdge> left = uncancelled_edges(edges.size(), [&](std::size_t n) {
        return DirectedEdge{number_of(edges[n].from), number_of(edges[n].to)};
    });
    return {std::move(welded.positions), std::move(left)};
}

/// Cuts off the corner that leaves the shortest side, again and again. That zips up a crack with slivers, and
/// leaves most triangles of a wide hole small and near its rim.
void span_loop(std::span<const std::uint32_t> loop, std::span<const Vec3> positions,
               std::vector<std::array<Vec3, 3>>& triangles) {
    struct Corner {
        std::size_t before;
        std::size_t after;
        /// The squared length of the side that would replace it; negative once it is cut off.
        double cost;
    };
    std::vector<Corner> corners(loop.size());
    std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>,
                        std::greater<>>
        queue;
    const auto at = [&](std::size_t n) { return positions[loop[n]]; };
    const auto link = [&](std::size_t before, std::size_t n, std::size_t after) {
        const Vec3 side = at(after) - at(before);
        corners[n] = {before, after, glm::dot(side, side)};
        queue.emplace(corners[n].cost, n);
    };
    for (std::size_t n = 0; n < loop.size(); ++n)
        link((n + loop.size() - 1) % loop.size(), n, (n + 1) % loop.size());
    for (std::size_t left = loop.size(); left > 2;) {
        const auto [queued_cost, n] = queue.top();
        queue.pop();
        const auto [before, after, cost] = corners[n];
        if (queued_cost != cost)
            continue;
        triangles.push_back({at(before), at(n), at(after)});
        corners[n].cost = -1;
        link(corners[before].before, before, after);
        link(before, after, corners[after].after);
        --left;
    }
}

} // namespace

Boundary span_boundary(const MeshData& mesh) {
    const std::vector<std::uint32_t>& indices = mesh.topology->indices;
    std::vector<bool> flipped;
    const auto side = [&](std::size_t n) {
        const DirectedEdge edge{indices[n], indices[n % 3 == 2 ? n - 2 : n + 1]};
        return !flipped.empty() && flipped[n / 3] ? DirectedEdge{edge.to, edge.from} : edge;
    };
    WeldedBoundary boundary = welded_boundary(
        mesh, mesh.topology->open_edges.get([&] { return uncancelled_edges(indices.size(), side); }));
    // Two neighbours that disagree leave their edge twice over.
    if (std::ranges::adjacent_find(boundary.edges) != boundary.edges.end()) {
        flipped = flipped_triangles(mesh);
        boundary = welded_boundary(mesh, uncancelled_edges(indices.size(), side));
    }
    auto& [positions, edges] = boundary;

    std::ranges::sort(edges, {}, [](const DirectedEdge& edge) { return std::pair{edge.from, edge.to}; });
    std::vector<std::size_t> next_edge(positions.size(), edges.size());
    for (std::size_t n = edges.size(); n-- > 0;)
        next_edge[edges[n].from] = n;

    // A walk along unused edges cuts off a loop whenever it meets itself, and can only end where it began.
    std::vector<std::array<Vec3, 3>> triangles;
    std::vector<std::uint32_t> path;
    std::vector<std::size_t> place_in_path(positions.size());
    for (std::uint32_t start = 0; start < positions.size(); ++start) {
        path.assign(1, start);
        place_in_path[start] = 0;
        while (next_edge[path.back()] < edges.size() && edges[next_edge[path.back()]].from == path.back()) {
            const std::uint32_t to = edges[next_edge[path.back()]++].to;
            if (const std::size_t place = place_in_path[to]; place < path.size() && path[place] == to) {
                span_loop(std::span{path}.subspan(place), positions, triangles);
                path.resize(place + 1);
            } else {
                place_in_path[to] = path.size();
                path.push_back(to);
            }
        }
    }
    return {std::move(triangles), std::move(flipped)};
}

} // namespace raypick::detail
