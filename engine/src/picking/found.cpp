#include "picking/found.hpp"

#include "mesh/mesh_data.hpp"
#include "picking/shared_edges.hpp"

namespace raypick::detail {
namespace {

void sort_nearest_first(std::vector<Found>& found) {
    std::ranges::sort(found, {}, [](const Found& f) {
        return std::pair{f.crossing.distance, tie_rank(*f.part, f.crossing)};
    });
    // Being tied is not transitive, so it cannot be part of the comparison above.
    for (auto first = found.begin(); first != found.end();) {
        const auto end = std::find_if(first + 1, found.end(),
                                      [&](const Found& f) { return !is_tie(first->crossing, f.crossing); });
        std::ranges::sort(first, end, {}, [](const Found& f) { return tie_rank(*f.part, f.crossing); });
        first = end;
    }
}

} // namespace

SceneHit to_hit(const PlacedPart& part, const Crossing& crossing, const Line& line) {
    const Vec3 normal = part.space.normal_to_world(crossing.normal) + 0.0; // no negative zeros
    Vec3 point = line.at(crossing.distance);
    // On a floor or a wall the one coordinate is known outright, so 0 does not come out as 1e-16.
    if (const Vec3 n = magnitudes(normal); largest(n) == 1 && glm::dot(n, 1.0 - n) == 0)
        point = n * part.space.point_to_world(crossing.anchor) + (1.0 - n) * point;

    SceneHit hit{{crossing.distance, point, normal, crossing.front, std::nullopt},
                 part.object,
                 part.tag,
                 part.part,
                 Element::face,
                 std::nullopt,
                 std::nullopt,
                 std::nullopt};
    if (const auto* mesh = std::get_if<Mesh>(part.shape)) {
        const Topology& topology = *mesh->detail_data().topology;
        const std::uint32_t* corners = crossing.corners;
        TriangleHit& triangle = hit.triangle.emplace();
        triangle.face = topology.faces.empty() ? crossing.triangle : topology.faces[crossing.triangle];
        triangle.index = crossing.triangle;
        triangle.corners = {corners[0], corners[1], corners[2]};
        triangle.barycentric = crossing.weights;
    }
    return hit;
}

std::vector<SceneHit> to_hits(std::vector<Found> found, const Line& line) {
    sort_nearest_first(found);
    std::vector<SceneHit> hits;
    for (const Found& one : without_repeats(found, line))
        hits.push_back(to_hit(*one.part, one.crossing, line));
    return hits;
}

} // namespace raypick::detail
