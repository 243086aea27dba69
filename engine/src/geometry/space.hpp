// The space of a shape: its transform, prepared for carrying lines in and normals out.
#pragma once

#include "geometry/line.hpp"

#include <raypick/geometry/transform.hpp>

#include <string>

namespace raypick::detail {

struct Space {
    Mat3 linear{1.0};
    Vec3 translation{0, 0, 0};
    /// The inverse of `linear`; zero when `flat`.
    Mat3 inverse{1.0};
    /// Carries bounds on errors in, as `inverse` carries vectors.
    Mat3 error_inverse{1.0};
    /// The same for a bound on the largest component.
    double error_gain = 1;
    /// By how much `linear` can grow a vector's largest component.
    double gain = 1;
    /// The largest magnitude in `translation`.
    double translation_reach = 0;
    /// The transform flattens what it places, so nothing there is ever hit.
    bool flat = false;

    [[nodiscard]] Vec3 point_to_world(const Vec3& point) const { return linear * point + translation; }
    [[nodiscard]] Vec3 point_to_local(const Vec3& point) const { return inverse * (point - translation); }
    /// By the inverse transpose, and of length 1.
    [[nodiscard]] RAYPICK_INLINE Vec3 normal_to_world(const Vec3& normal) const {
        return unit(normal * inverse);
    }

    /// Distances along the line stay in world units.
    [[nodiscard]] RAYPICK_INLINE Line to_local(const Line& line) const {
        return {point_to_local(line.origin), inverse * line.direction,
                error_inverse * (line.origin_error + rounding * magnitudes(translation)),
                error_inverse * line.direction_error, line.length};
    }

    [[nodiscard]] Box box_to_world(const Box& box) const;
    [[nodiscard]] Transform transform() const;
};

/// What keeps a matrix from placing a shape, to follow its name in a message; empty if nothing does.
std::string fault_of(const Transform& transform);

/// `flat` also for a transform with a fault.
Space space_of(const Transform& transform);

} // namespace raypick::detail
