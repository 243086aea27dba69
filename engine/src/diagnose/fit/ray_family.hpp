/// Fits a family of pickers, with a few free parameters, to someone's rays.
#pragma once

#include "diagnose/findings.hpp"
#include "diagnose/fit/least_squares.hpp"
#include "diagnose/search/matching.hpp"

namespace raypick::detail {

/// A camera and someone's rays. A fit needs them all finite, and holds each to its `tolerance`.
struct ObservedRays {
    View view;
    std::vector<Observation> samples;
};

/// The same with no origins.
[[nodiscard]] ObservedRays directions_only(ObservedRays rays);

/// The widest tolerance, in window units.
[[nodiscard]] double tolerance_in_pixels(const ObservedRays& rays);

/// How far apart two cursors must be, in window units, for each to be evidence of its own.
[[nodiscard]] double least_separation(const ObservedRays& rays);

/// How many of the cursors, up to three, are so far apart that each is evidence of its own.
[[nodiscard]] std::size_t separate_clicks(const ObservedRays& rays);

/// The two samples whose cursors are furthest apart on an axis, the lower first.
[[nodiscard]] std::array<Observation, 2> extremes(const ObservedRays& rays, double WindowPoint::* axis);

/// Where a ray would be the right one, going by its direction or, if orthographic, its origin.
[[nodiscard]] std::optional<WindowPoint> cursor_of(const View& view, const Observation& seen);

/// The ray for some parameters and a cursor. Only its line and its sense count, not where it starts.
using RayFamily = std::function<Ray(const Numbers&, WindowPoint)>;

/// The worst sample's distance from a picker's ray, in tolerances.
[[nodiscard]] double worst_residual(const ObservedRays& rays, const std::function<Ray(WindowPoint)>& picker);

[[nodiscard]] bool reproduces(const ObservedRays& rays, const std::function<Ray(WindowPoint)>& picker);

[[nodiscard]] bool has_right_lines(const ObservedRays& rays);

/// Rays that are within a few tolerances of the right ones can be fitted by any family.
[[nodiscard]] bool is_clearly_wrong(const ObservedRays& rays);

/// The best parameters near `start`, if they reproduce every sample.
[[nodiscard]] std::optional<Numbers> fit_family(const ObservedRays& rays, const RayFamily& family,
                                                const Numbers& start);

/// A camera's unit axes as they lie on the screen, and its half extents: at a depth of 1, if in perspective.
struct CameraAxes {
    Vec3 right;
    Vec3 up;
    Vec3 forward;
    Vec2 half_size;
};

[[nodiscard]] CameraAxes axes_of(const View& view);

} // namespace raypick::detail
