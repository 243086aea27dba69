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

void describe(const Crossing& crossing, const Space& space, const Line& line, Hit& hit) {
    hit.distance = crossing.distance;
    hit.front = crossing.front;
    hit.normal = space.normal_to_world(crossing.normal) + 0.0; // no negative zeros
    hit.point = line.at(crossing.distance);
    // On a floor or a wall the one coordinate is known outright, so 0 does not come out as 1e-16.
    if (const Vec3 n = magnitudes(hit.normal); n.x + n.y + n.z == 1 && largest(n) == 1) {
        const int axis = largest_axis(n);
        hit.point[axis] = space.point_to_world(crossing.anchor)[axis];
    }
}

SceneHit to_hit(const PlacedPart& part, const Crossing& crossing, const Line& line) {
    SceneHit hit;
    describe(crossing, part.space, line, hit);
    hit.object = part.object;
    hit.tag = part.tag;
    hit.part = part.part;
    if (const auto* mesh = std::get_if<Mesh>(part.shape))
        hit.triangle = {mesh->face_of(crossing.triangle), crossing.triangle, mesh->corners(crossing.triangle),
                        crossing.weights};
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
