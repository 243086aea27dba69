// The scalar half of a ray against a mesh: Möller-Trumbore in double on each of the kernel's candidates, and
// the watertight test where that is unclear.
#pragma once

#include "mesh/simd/kernel.hpp"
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

/// The ray in a mesh's space.
RAYPICK_INLINE CoarseRay coarse_ray(const BoundedRay& in_world, const InstanceTransform& space,
                                    const MeshData& mesh) {
    // This bounds the error that `InstanceTransform::to_local` gives for any component, as far along as the
    // mesh could be. The origin counts once, and twice more in the distance that the direction's error acts
    // over.
    const double world_magnitude = space.translation_magnitude + space.gain * mesh.magnitude;
    return {space.point_to_local(in_world.origin), space.inverse * in_world.direction,
            3 * space.error_gain * (largest(in_world.origin_error) + rounding * world_magnitude)};
}

/// What `intersect_mesh` has worked out before the kernel runs.
struct MeshQuery : MeshRay {
    /// The kernel's distances start here, grow by `speed` for each world unit, and end by `longest`.
    double skipped;
    double speed;
    double longest;

    [[nodiscard]] RAYPICK_INLINE float kernel_length() const {
        const double length = (std::min(range.to, sink.t_max) - skipped) * speed;
        return static_cast<float>(std::min(std::max(length, -1.0), longest));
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
    const Verdict verdict = intersect_moller_trumbore(
        query.ray, query.range, exact_corners(query.mesh, triangle), vertex_error_of(query.mesh), surface);
    if (verdict == Verdict::crossed ||
        (verdict == Verdict::unclear && retest_watertight(query, triangle, surface)))
        query.sink.take(surface);
}

} // namespace raypick::detail
