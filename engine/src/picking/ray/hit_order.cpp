#include "picking/ray/hit_order.hpp"

#include "geometry/sort.hpp"
#include "picking/ray/shared_edges.hpp"
#include "picking/shapes/mesh.hpp"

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
    const Vec3 normal = part.space.normal_to_world(surface.normal) + 0.0; // no negative zeros
    Vec3 point = ray.at(surface.distance);
    // On a floor or a wall the one coordinate is known outright, so 0 does not come out as 1e-16.
    if (const Vec3 n = magnitudes(normal); largest(n) == 1 && glm::dot(n, 1.0 - n) == 0)
        point = n * part.space.point_to_world(surface.anchor) + (1.0 - n) * point;

    SceneHit hit{{surface.distance, point, normal, surface.front}, part.object, part.tag, part.part};
    if (part.mesh != nullptr) {
        describe_triangle(*part.mesh, surface.triangle, surface.corners, surface.weights, hit);
    } else if (part.shape != nullptr && billboards_of(*part.shape) != nullptr) {
        hit.billboard = surface.triangle / 2;
        hit.uv = billboard_uv(surface);
    }
    return hit;
}

std::vector<SceneHit> to_hits(std::vector<Candidate> candidates, const BoundedRay& ray) {
    sort_nearest_first(candidates);
    std::vector<SceneHit> hits;
    for (const Candidate& one : without_repeats(candidates, ray))
        hits.push_back(to_hit(*one.part, one.surface, ray));
    return hits;
}

} // namespace raypick::detail
