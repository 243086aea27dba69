/// Finds the versions of the usual code that make someone's rays.
#pragma once

#include "explain/doubt.hpp"

#include <raypick/explain/diagnose.hpp>

namespace raypick::detail {

/// From best to worst.
enum class Match {
    close, ///< to the digits given, or to half a pixel
    lost,  ///< float turned the ray round or gave NaN
    noisy, ///< only within float's noise, which is wider than that here
    none,
};

struct Fit {
    Code code;
    /// The code's mistakes, and `float_precision` where the match needs it.
    Mistakes causes;
    Match match = Match::close;
    /// How far the first sample could have been from the code's ray.
    Stray tolerance;
    /// For a noisy match, the share of its tolerance that the worst sample uses.
    double strain = 0;
};

/// Every form of every set of up to three mistakes that fits all the samples, the likeliest first.
[[nodiscard]] std::vector<Fit> find_fits(Trials& trials, std::span<const Sample> samples);

struct Rivals {
    std::vector<Mistakes> sets;
    std::optional<WindowPoint> telling_cursor;
};

/// The sets worth naming beside the first fit: those that fit for a reason of their own, and those that add
/// one mistake which another cursor position would show.
[[nodiscard]] Rivals rivals_of_first(Trials& trials, std::span<const Fit> fits,
                                     std::span<const Sample> samples);

/// The unit vector along a sample's direction; NaN if it has none.
[[nodiscard]] Vec3 unit_direction(const Sample& sample);

/// How far the right ray moves when the cursor moves by one window unit.
[[nodiscard]] Stray one_pixel(const View& view, WindowPoint cursor);

} // namespace raypick::detail
