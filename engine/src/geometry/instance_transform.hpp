// An instance's object-to-world transform with its inverse, which carries rays and their error bounds into
// object space and normals back out.
#pragma once

#include "geometry/bounded_ray.hpp"

#include <raypick/geometry/transform.hpp>

#include <string>

namespace raypick::detail {

struct InstanceTransform {
    // What every ray reads comes first.
    Vec3 translation{0, 0, 0};
    /// The inverse of `linear`; zero when `singular`.
    Mat3 inverse{1.0};
    /// The infinity norm of `error_inverse`, for a single bound on all components.
    double error_gain = 1;
    /// The infinity norm of `linear`: the most that it can grow a vector's largest component.
    double gain = 1;
    /// The largest magnitude in `translation`.
    double translation_magnitude = 0;
    /// The transform flattens what it places, so nothing there is ever hit.
    bool singular = false;
    Mat3 linear{1.0};
    /// Carries bounds on errors in, as `inverse` carries vectors.
    Mat3 error_inverse{1.0};

    [[nodiscard]] Vec3 point_to_world(const Vec3& point) const { return linear * point + translation; }
    [[nodiscard]] Vec3 point_to_local(const Vec3& point) const { return inverse * (point - translation); }
    /// Applies the inverse transpose, and normalises.
    [[nodiscard]] RAYPICK_INLINE Vec3 normal_to_world(const Vec3& normal) const {
        return unit(normal * inverse);
    }

    /// Carries the bound on a point's error in.
    [[nodiscard]] RAYPICK_INLINE Vec3 error_to_local(const Vec3& error) const {
        return error_inverse * (error + rounding * magnitudes(translation));
    }

    /// Distances along the line stay in world units.
    [[nodiscard]] RAYPICK_INLINE BoundedRay to_local(const BoundedRay& line) const {
        return {point_to_local(line.origin), inverse * line.direction, error_to_local(line.origin_error),
                error_inverse * line.direction_error, line.length};
    }

    [[nodiscard]] Box box_to_world(const Box& box) const;
    [[nodiscard]] Transform transform() const;
};

bool is_affine(const Mat4& m);

/// What keeps a matrix from placing a shape, to follow its name in a message; empty if nothing does.
std::string fault_of(const Transform& transform);

/// `singular` also for a transform with a fault.
InstanceTransform instance_transform(const Transform& transform);

} // namespace raypick::detail
