#include "picking/ray/hit_order.hpp"

#include "geometry/sort.hpp"
#include "picking/ray/shared_edges.hpp"

namespace raypick::detail {
namespace {

void sort_nearest_first(std::vector<Candidate>& candidates) {
    sort_by(candidates,
            [](const Candidate& c) { return std::pair{c.surface.distance, tie_rank(*c.part, c.surface)}; });
    // Being tied is not transitive, so it cannot be part of the comparison above.
    for (auto first = candidates.begin(); first != candidates.end();) {
        const auto end = std::find_if(first + 1, candidates.end(),
                                      [&](const Candidate& c) { return !is_tie(first->surface, c.surface); });
        sort_by(std::span{first, end}, [](const Candidate& c) { return tie_rank(*c.part, c.surface); });
        first = end;
    }
}

} // namespace

SceneHit to_hit(const Instance& part, const SurfaceHit& surface, const BoundedRay& ray) {
    return to_hit(part, surface, ray, part.space.normal_to_world(surface.normal));
}

std::vector<SceneHit> to_hits(std::vector<Candidate> candidates, const BoundedRay& ray) {
    sort_nearest_first(candidates);
    std::vector<SceneHit> hits;
    for (const Candidate& one : without_repeats(candidates, ray))
        hits.push_back(to_hit(*one.part, one.surface, ray));
    return hits;
}

} // namespace raypick::detail
