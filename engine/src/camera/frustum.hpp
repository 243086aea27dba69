// Any camera as five plane equations in camera-relative space, after Gribb and Hartmann's extraction of
// frustum planes. No projection is inverted and no large coordinate is multiplied, so neither a distant eye
// nor a distant far plane costs precision.
#pragma once

#include "geometry/half_space.hpp"

#include <raypick/camera/view.hpp>

namespace raypick::detail {

using Frustum = View::Frustum;

/// An orthonormal basis. The camera looks along `-back`.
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

/// NDC have y up.
Vec2 to_ndc(const Viewport& viewport, WindowPoint point);

} // namespace raypick::detail
