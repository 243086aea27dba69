// A perspective view about a cone's ray, in which the cone is a circle round the window's origin.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/picking/cone.hpp>

namespace raypick::detail {

/// In window units. Throws `Error` for an angle that is out of range.
[[nodiscard]] double window_radius_of(const Cone& cone);

/// The angle from the ray at which a point is drawn this many window units from the origin.
[[nodiscard]] double degrees_off_axis(double window_units);

/// The viewport just holds a circle of `radius`. There is none for a ray that cannot be followed.
[[nodiscard]] std::optional<View> view_about(const Ray& ray, double radius);

} // namespace raypick::detail
