/// Tests one model picker against someone's samples, within their Monte Carlo error bounds.
#pragma once

#include "diagnose/search/simulator.hpp"

#include <raypick/explain/diagnose.hpp>

namespace raypick::detail {

/// A sample with its unit direction and its error bounds, which every hypothesis needs.
struct Observation {
    /// Of the sample's own camera.
    Simulator* simulator;
    WindowPoint cursor;
    Vec3 direction;
    std::optional<Vec3> origin;
    double cursor_error = 0;
    /// The error from printing the ray.
    RayError rounding{};
    /// The error that a right ray may have here, with no more of float's noise than is harmless.
    RayError tolerance{};
    /// The float noise that passes without being named.
    RayError harmless{};
    /// Whether float visibly spoils even the right code here.
    bool float_matters = false;
};

[[nodiscard]] Observation observe(const Sample& sample, double cursor_error, Simulator& simulator);

/// What a picker makes of an observation's cursor, with its camera.
[[nodiscard]] inline ModelRay made_for(const Observation& seen, const Picker& picker) {
    return seen.simulator->exact_ray(picker, seen.cursor);
}

/// From best to worst.
enum class Match {
    close, ///< to the digits given, or to half a pixel
    lost,  ///< float turned the ray round or gave NaN
    noisy, ///< only within float's noise, which is wider than that here
    none,
};

/// A picker that reproduces every sample.
struct Hypothesis {
    Picker picker;
    /// Its mistakes, and `float_precision` where the match needs it.
    Mistakes causes;
    Match match = Match::close;
    /// How far the first sample could have been from the picker's ray.
    RayError tolerance{};
    /// For a noisy match, the fraction of its tolerance that the worst sample uses.
    double residual = 0;
};

/// Right code may start the ray in several places; theirs is taken to use the one nearest to their origin.
[[nodiscard]] Start likeliest_start(Picker picker, std::span<const Observation> observations);

[[nodiscard]] std::optional<Hypothesis> try_picker(Picker picker, std::span<const Observation> observations);

/// Whether any sample has its origin, say, or its hit.
[[nodiscard]] bool has_any(std::span<const Sample> samples, std::optional<Vec3> Sample::* part);

/// The unit vector along a sample's direction; NaN if it has none.
[[nodiscard]] Vec3 unit_direction(const Sample& sample);

/// How far the right ray moves when the cursor moves by one window unit.
[[nodiscard]] RayError one_pixel(const View& view, WindowPoint cursor);

/// How far an error moves a ray on the screen, in window units.
[[nodiscard]] double pixels_of(RayError error, const View& view, WindowPoint cursor);

} // namespace raypick::detail
