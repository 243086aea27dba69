/// What half-spaces leave of the unit sphere. Any sphere under any transform is judged as this one.
#pragma once

#include "picking/screen_space.hpp"

#include <optional>
#include <span>
#include <vector>

namespace raypick::detail {

/// Part of a circle on the unit sphere, between two angles.
struct SphereArc {
    Vec3 center;
    Vec3 first_axis;
    Vec3 second_axis;
    double from = 0;
    double to = 0;

    [[nodiscard]] Vec4 point(double angle) const;
};

/// What the half-spaces keep of the circle in which a plane meets the sphere.
[[nodiscard]] std::vector<SphereArc> kept_arcs(const Form& plane, std::span<const Form> half_spaces);

/// Some point of the sphere that all the half-spaces keep.
[[nodiscard]] std::optional<Vec4> kept_sphere_point(std::span<const Form> half_spaces);

/// The point of an arc that is drawn nearest the screen's origin. All of it must be in front of the eye.
[[nodiscard]] Vec4 nearest_on_arc(const SphereArc& arc, const ScreenSpace& screen);

} // namespace raypick::detail
