// The order of hits, with the tie rule, and how a hit in a shape's space becomes a `SceneHit`.
#pragma once

#include "picking/shapes/mesh.hpp"
#include "picking/shapes/shape.hpp"

#include <tuple>
#include <vector>

namespace raypick::detail {

struct Candidate {
    SurfaceHit surface;
    const Instance* part = nullptr;
};

inline bool is_tie(const SurfaceHit& a, const SurfaceHit& b) {
    return std::abs(a.distance - b.distance) <= a.error + b.error;
}

/// Decides a tie. A polygon's triangles are consecutive, so the lower triangle is also the lower face.
inline auto tie_rank(const Instance& part, const SurfaceHit& surface) {
    return std::tuple{part.object, part.part, surface.triangle, surface.distance};
}

inline bool comes_before(const Instance& part, const SurfaceHit& surface, const Candidate& other) {
    if (is_tie(surface, other.surface))
        return tie_rank(part, surface) < tie_rank(*other.part, other.surface);
    return surface.distance < other.surface.distance;
}

/// `ray` is in the world.
SceneHit to_hit(const Instance& part, const SurfaceHit& surface, const BoundedRay& ray);

/// The same, for a caller that has found the normal in the world.
RAYPICK_INLINE SceneHit to_hit(const Instance& part, const SurfaceHit& surface, const BoundedRay& ray,
                               const Vec3& world_normal) {
    const Vec3 normal = world_normal + 0.0; // no negative zeros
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
    } else if (part.shape != nullptr && splats_of(*part.shape) != nullptr) {
        hit.splat = surface.triangle;
    }
    return hit;
}

/// Nearest first, and with each shared edge or vertex once.
std::vector<SceneHit> to_hits(std::vector<Candidate> candidates, const BoundedRay& ray);

} // namespace raypick::detail
