// On which side of an edge the z axis passes. The crossings of a winding number's ray and the angles of its
// boundary both ask here, so they agree even where the ray meets an edge or a vertex.
#pragma once

#include "geometry/math.hpp"

namespace raypick::detail {

struct AxisSide {
    /// The z of the ends' cross product, good to a rounding of its own size.
    double value;
    /// The exact sign of that, after a move of the edge by (e, e * e) for an infinitesimal e (Edelsbrunner
    /// and Mücke, "Simulation of simplicity", 1990). It is 0 only for an edge that is parallel to the axis.
    int sign;
};

/// Swapping the ends negates it exactly.
inline AxisSide axis_side(const Vec3& a, const Vec3& b) {
    const double left = a.x * b.y;
    const double right = a.y * b.x;
    double value = left - right;
    if (4 * std::abs(value) < std::abs(left + right))
        value += std::fma(a.x, b.y, -left) - std::fma(a.y, b.x, -right);
    const double decider = value != 0 ? value : a.y != b.y ? b.y - a.y : a.x - b.x;
    return {value, static_cast<int>(decider > 0) - static_cast<int>(decider < 0)};
}

} // namespace raypick::detail
