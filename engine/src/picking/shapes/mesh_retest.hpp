// The scalar half of a ray against a mesh: Möller-Trumbore in double on each of the kernel's candidates, and
// the watertight test where that is unclear.
#pragma once

#include "mesh/simd/kernel.hpp"
#include "picking/shapes/mesh_approach.hpp"
#include "picking/shapes/triangle_moller_trumbore.hpp"

#include <hwy/cache_control.h>

namespace raypick::detail {

/// A ray against one instance of a mesh.
struct MeshRay {
    const BoundedRay& in_world;
    const InstanceTransform& space;
    const MeshData& mesh;
    HitSink& sink;
    Range range;
    CoarseRay ray;
};

/// What `intersect_mesh` has worked out before the kernel runs.
struct MeshQuery : MeshRay {
    KernelScale scale;

    [[nodiscard]] RAYPICK_INLINE float kernel_length() const {
        return scale.length_to(std::min(range.to, sink.t_max));
    }
};

RAYPICK_INLINE Corners exact_corners(const MeshData& mesh, const LeafTriangle& triangle) {
    if (mesh.doubles != nullptr) [[unlikely]]
        return {mesh.doubles[triangle.indices[0]], mesh.doubles[triangle.indices[1]],
                mesh.doubles[triangle.indices[2]]};
    return {Vec3{triangle.corner(0)}, Vec3{triangle.corner(1)}, Vec3{triangle.corner(2)}};
}

HWY_NOINLINE inline bool retest_watertight(const MeshRay& query, const LeafTriangle& triangle,
                                           SurfaceHit& surface) {
    const BoundedRay ray = query.space.to_local(query.in_world);
    return intersect_watertight(sheared(ray), query.range, exact_corners(query.mesh, triangle),
                                vertex_error_of(query.mesh), surface);
}

/// Retests a candidate triangle in double, and gives the sink its hit.
RAYPICK_INLINE void retest_triangle(const MeshRay& query, const LeafTriangle& triangle) {
    // A hit will want this, and in a large mesh it is far from the leaf.
    if (const auto& faces = query.mesh.topology->faces; !faces.empty())
        hwy::Prefetch(&faces[triangle.number]);

    SurfaceHit surface;
    surface.triangle = triangle.number;
    surface.corners = triangle.indices;
    const Corners corners = exact_corners(query.mesh, triangle);
    const Verdict verdict =
        intersect_moller_trumbore(query.ray, query.range, corners, vertex_error_of(query.mesh), surface);
    // Far from the origin, as at map coordinates, one bound for all three axes is too coarse.
    if (verdict == Verdict::crossed && !is_fine(surface.error, surface.distance))
        surface.error =
            distance_error(corners, query.space.error_to_local(query.in_world.error_at(surface.distance)),
                           glm::dot(surface.normal, query.ray.direction));
    if (verdict == Verdict::crossed ||
        (verdict == Verdict::unclear && retest_watertight(query, triangle, surface)))
        query.sink.take(surface);
}

} // namespace raypick::detail
