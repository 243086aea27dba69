// A ray with forward error bounds on its origin and direction, from which every intersection test derives its
// tolerance.
#pragma once

#include "geometry/math.hpp"

#include <raypick/geometry/shapes.hpp>

#include <optional>

namespace raypick::detail {

/// The closed interval [t_min, t_max] of a ray, in world units. Either end may be `Ray::endless` away.
struct Range {
    double from = 0;
    double to = Ray::endless;
};

struct BoundedRay {
    Vec3 origin;
    /// One world unit long, in whichever space the line is.
    Vec3 direction;
    /// These bound the absolute rounding error of each component.
    Vec3 origin_error;
    Vec3 direction_error;
    /// The ray's own length. The shorter a segment, the less its two ends say about its direction.
    double length;
    /// Only a ray in the world has these two. The departure is the `Ray`'s own, and is null for most.
    double near_distance = 0;
    const Departure* departure = nullptr;

    [[nodiscard]] Vec3 at(double distance) const { return origin + distance * direction; }
    [[nodiscard]] Vec3 error_at(double distance) const {
        return origin_error + std::abs(distance) * direction_error;
    }
    [[nodiscard]] Range range() const { return {near_distance, length}; }

    /// Whether `rate`, the direction's dot product with a normal of these magnitudes, is only rounding.
    [[nodiscard]] bool is_parallel(double rate, const Vec3& normal_magnitudes) const {
        const double beyond_error = std::abs(rate) - glm::dot(normal_magnitudes, direction_error);
        return !(beyond_error > 0 && beyond_error * length > glm::dot(normal_magnitudes, origin_error));
    }
};

/// Dividing by the length leaves an error of 2 epsilons in the squared length, so a camera's ray, which is
/// within that already, is spared the root.
RAYPICK_INLINE bool is_unit(const Vec3& direction) {
    return std::abs(glm::dot(direction, direction) - 1) <= rounding / 2;
}

RAYPICK_INLINE BoundedRay bounded_unit_ray(const Vec3& origin, const Vec3& direction, Range range,
                                           const Departure* departure = nullptr) {
    return {origin,     direction, rounding * magnitudes(origin), rounding * magnitudes(direction), range.to,
            range.from, departure};
}

/// Normalises any ray. `is_followable` says whether the result means anything.
RAYPICK_INLINE BoundedRay unchecked_bounded_ray(const Ray& ray) {
    Vec3 direction = ray.direction;
    if (!is_unit(direction))
        direction /= norm(direction);
    return bounded_unit_ray(ray.origin, direction, {ray.near_distance, std::min(ray.length, Ray::endless)},
                            ray.departure ? &*ray.departure : nullptr);
}

/// False for a ray with no length, no direction or an empty range, or one that is not finite.
RAYPICK_INLINE bool is_followable(const BoundedRay& line) {
    const Vec3 errors = line.origin_error + line.direction_error;
    return line.length > 0 && line.near_distance >= 0 && line.near_distance <= line.length &&
           errors.x + errors.y + errors.z < infinity && largest(line.direction_error) > 0;
}

inline std::optional<BoundedRay> bounded_ray(const Ray& ray) {
    const BoundedRay line = unchecked_bounded_ray(ray);
    return is_followable(line) ? std::optional{line} : std::nullopt;
}

} // namespace raypick::detail
