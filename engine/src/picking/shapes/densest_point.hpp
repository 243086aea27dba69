// Where a Gaussian is densest along a ray. Mapped by the inverse of its axes L it is a unit ball, and that
// is the ray's closest point to the centre. The adjugate of L stands in for the inverse, so a flat
// disc needs no case of its own.
#pragma once

#include "mesh/splat_data.hpp"

namespace raypick::detail {

RAYPICK_INLINE Vec3 times_adjugate(const PackedSplat& splat, const Vec3& v) {
    const double l00 = splat.l00, l10 = splat.l10, l11 = splat.l11;
    const double l20 = splat.l20, l21 = splat.l21, l22 = splat.l22;
    const double across = l00 * v.y - l10 * v.x;
    return {l11 * l22 * v.x, l22 * across, l11 * (l00 * v.z - l20 * v.x) - l21 * across};
}

/// Neither member is a number if the ray sees the splat edge on.
struct DensestPoint {
    double distance;
    /// The square of the number of standard deviations from the centre.
    double squared_deviations;
};

/// The ray's direction is `speed` times `heading`.
RAYPICK_INLINE DensestPoint densest_point(const PackedSplat& splat, const Vec3& origin, const Vec3& heading,
                                          double speed) {
    const Vec3 to_center = splat.center() - origin;
    const Vec3 moment = glm::cross(to_center, heading);
    const Vec3 offset{splat.l00 * moment.x + splat.l10 * moment.y + splat.l20 * moment.z,
                      splat.l11 * moment.y + splat.l21 * moment.z, splat.l22 * moment.z};
    const Vec3 mapped = times_adjugate(splat, heading);
    const double squared_length = glm::dot(mapped, mapped);
    return {glm::dot(times_adjugate(splat, to_center), mapped) / (squared_length * speed),
            glm::dot(offset, offset) / squared_length};
}

/// The densest points of parallel rays lie in a plane through the centre. This is its normal, of any length
/// and toward the rays' origins.
inline Vec3 densest_plane_normal(const PackedSplat& splat, const Vec3& direction) {
    const Vec3 heading = unit(times_adjugate(splat, direction));
    const auto row = [&](const Vec3& axis) { return -glm::dot(times_adjugate(splat, axis), heading); };
    return {row({1, 0, 0}), row({0, 1, 0}), row({0, 0, 1})};
}

} // namespace raypick::detail
