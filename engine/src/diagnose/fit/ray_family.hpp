/// Fits a family of pickers, with a few free parameters, to someone's rays.
#pragma once

#include "diagnose/fit/least_squares.hpp"
#include "diagnose/search/matching.hpp"
#include "diagnose/wording/remedies.hpp"

namespace raypick::detail {

/// A camera and the rays to be fitted, which are all finite. Each is fitted to within its `tolerance`.
struct ObservedRays {
    View view;
    std::vector<Observation> samples;
};

/// The same with no origins.
[[nodiscard]] ObservedRays directions_only(ObservedRays rays);

/// The widest tolerance, in window units.
[[nodiscard]] double blur_of(const ObservedRays& rays);

/// How far apart two cursors must be, in window units, for each to be evidence of its own.
[[nodiscard]] double least_separation(const ObservedRays& rays);

/// How many of the cursors, up to three, are so far apart that each is evidence of its own.
[[nodiscard]] std::size_t separate_clicks(const ObservedRays& rays);

/// Where a ray would be the right one, going by its direction or, if orthographic, its origin.
[[nodiscard]] std::optional<WindowPoint> cursor_of(const View& view, const Observation& seen);

/// The ray for some parameters and a cursor. Only its line and its sense count, not where it starts.
using RayFamily = std::function<Ray(const Numbers&, WindowPoint)>;

/// The worst sample's distance from a picker's ray, in tolerances.
[[nodiscard]] double worst_residual(const ObservedRays& rays, const std::function<Ray(WindowPoint)>& picker);

[[nodiscard]] bool reproduces(const ObservedRays& rays, const std::function<Ray(WindowPoint)>& picker);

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

/// One way to put the rays into words, and what would mend them if it is the true one.
struct Reading {
    std::string text;
    Remedy remedy = Remedy::unprojection;
};

/// A fit with its readings, the likeliest first.
struct WordedFit {
    RayFit fit;
    std::vector<Reading> readings;
};

/// "8 to the right and 27 down", without the parts that are within `error` of zero.
struct Displacement {
    double length;
    const char* if_positive;
    const char* if_negative;
};
[[nodiscard]] std::string displacement_text(std::initializer_list<Displacement> parts, double error);

} // namespace raypick::detail
