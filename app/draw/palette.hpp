/// The colors that mean something, shared by the scene and the panels.
#pragma once

#include "draw/draw_list.hpp"

namespace raypick::draw::palette {

inline constexpr Color origin{0.16F, 0.42F, 1.0F};
inline constexpr Color end{0.13F, 0.8F, 0.27F};
inline constexpr Color hit{1.0F, 0.13F, 0.13F};
/// A plane, its point and its normal.
inline constexpr Color plane{0.72F, 0.66F, 0.92F};
inline constexpr Color normal{0.98F, 0.86F, 0.5F};
/// A miss, its gap, and a wrong ray.
inline constexpr Color miss{1.0F, 0.74F, 0.28F};
/// Measurements, snaps and regions.
inline constexpr Color accent{0.4F, 0.85F, 0.92F};
inline constexpr Color text{0.92F, 0.93F, 0.96F};
inline constexpr Color muted{0.61F, 0.65F, 0.72F};
/// Under a pale line, so that it shows on a pale surface.
inline constexpr Color casing{0, 0, 0, 0.6F};
/// A billboard that names no color.
inline constexpr Color icon{0.91F, 0.4F, 0.56F};
/// Any other object that names no color.
inline constexpr Color surface{0.72F, 0.73F, 0.76F};

[[nodiscard]] constexpr Color faded(Color color, float alpha) {
    return {color.red, color.green, color.blue, alpha};
}

/// Toward white, so that text in a deep color can be read on a dark ground.
[[nodiscard]] constexpr Color lightened(Color color) {
    return {0.35F + 0.65F * color.red, 0.35F + 0.65F * color.green, 0.35F + 0.65F * color.blue, color.alpha};
}

} // namespace raypick::draw::palette
