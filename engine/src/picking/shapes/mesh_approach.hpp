// Carries a ray into a mesh's space, and advances it to where float is fine enough for the kernel.
#pragma once

#include "mesh/simd/reductions.hpp"
#include "picking/shapes/triangle_moller_trumbore.hpp"

namespace raypick::detail {

/// The ray in the space of a mesh of that magnitude.
RAYPICK_INLINE CoarseRay coarse_ray(const BoundedRay& in_world, const InstanceTransform& space,
                                    double magnitude) {
    // This bounds the error that `InstanceTransform::to_local` gives for any component, as far along as the
    // mesh could be. The origin counts once, and twice more in the distance that the direction's error acts
    // over.
    const double world_magnitude = space.translation_magnitude + space.gain * magnitude;
    return {space.point_to_local(in_world.origin), space.inverse * in_world.direction,
            3 * space.error_gain * (largest(in_world.origin_error) + rounding * world_magnitude)};
}

/// The kernel's distances start at `skipped`, grow by `speed` for each world unit, and end by `longest`.
struct KernelScale {
    double skipped;
    double speed;
    double longest;

    [[nodiscard]] RAYPICK_INLINE float length_to(double distance) const {
        return static_cast<float>(std::min(std::max((distance - skipped) * speed, -1.0), longest));
    }
};

struct Approach {
    Vec3 start;
    KernelScale scale;
    /// If not, the ray misses and the kernel must not run.
    bool is_in_reach;
};

RAYPICK_INLINE Approach approach_of(const CoarseRay& ray, double near_distance, double mesh_magnitude) {
    const double speed = largest(magnitudes(ray.direction));
    // The retest forgives 4 errors beside a triangle, and as many for a neighbour's edge.
    const double magnitude = mesh_magnitude + 8 * ray.error;

    // Float is fine enough from a few times the mesh's magnitude, and all that follows would wait for a move.
    const double near_enough = 6 * magnitude;
    double skipped = 0;
    Vec3 start = ray.origin;
    if (largest(magnitudes(start)) > near_enough || near_distance != 0) [[unlikely]] {
        // Advance to just before the mesh's bounding sphere, whose radius is sqrt(3) < 1.75 magnitudes.
        const double ahead = std::copysign(largest(magnitudes(start)), -glm::dot(start, ray.direction));
        skipped = std::max(near_distance, (ahead - 1.75 * magnitude) / speed);
        start += skipped * ray.direction;
    }
    // A line that is still far off misses, and one whose error outgrows every mesh says nothing about any.
    return {start,
            {skipped, speed, near_enough + 2 * magnitude},
            largest(magnitudes(start)) <= near_enough && magnitude <= 2 * double{max_coordinate}};
}

} // namespace raypick::detail
