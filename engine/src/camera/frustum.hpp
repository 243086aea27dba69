// Every camera becomes a `Frustum`: affine forms over `point - eye`. No projection is ever inverted and no
// large coordinate is multiplied, so neither a distant eye nor a distant far plane costs precision.
#pragma once

#include "geometry/numbers.hpp"

#include <raypick/camera/view.hpp>

namespace raypick::detail {

/// A form's value at `point - eye`.
inline double value_at(const Vec4& form, const Vec3& from_eye) {
    return glm::dot(Vec3{form}, from_eye) + form.w;
}

/// Unit and square to each other. The camera looks along `-back`.
struct Basis {
    Vec3 right;
    Vec3 up;
    Vec3 back;
};

Basis basis_of(const LookAt& camera);

/// 1 for an empty viewport.
double aspect_of(const Viewport& viewport);

/// Half of what the lens shows from top to bottom, at a depth.
double half_height_at(const Lens& lens, double depth);

Frustum frustum_of(const LookAt& camera, const Viewport& viewport);

/// Throws `Error` for matrices that cannot see.
Frustum frustum_of(const CameraMatrices& camera);

/// Normalised device coordinates, y up.
Vec2 to_device(const Viewport& viewport, WindowPoint point);

/// The frustum with window units in place of device coordinates: a point is drawn at `x / w`, `y / w`.
Frustum window_frustum(const View& view);

} // namespace raypick::detail
