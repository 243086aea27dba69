// On which side of an edge the z axis passes. The crossings of a winding number's ray and the angles of its
// boundary both ask here, so they agree even where the ray meets an edge or a vertex.
#pragma once

#include "geometry/math.hpp"

namespace raypick::detail {

/// a * b - c * d, with its exact sign and a few roundings of its own size.
inline double difference_of_products(double a, double b, double c, double d) {
    const double left = a * b;
    const double right = c * d;
    if (4 * std::abs(left - right) >= std::abs(left + right))
        return left - right;
    return (left - right) + (std::fma(a, b, -left) - std::fma(c, d, -right));
}

struct AxisSide {
    /// The z of the ends' cross product.
    double value;
    /// The exact sign of that, after a move of the edge by (e, e * e) for an infinitesimal e (Edelsbrunner
    /// and Mücke, "Simulation of simplicity", 1990). It is 0 only for an edge that is parallel to the axis.
    int sign;
};

/// Swapping the ends negates it exactly.
inline AxisSide axis_side(const Vec3& a, const Vec3& b) {
    const double value = difference_of_products(a.x, b.y, a.y, b.x);
    const double decider = value != 0 ? value : a.y != b.y ? b.y - a.y : a.x - b.x;
    return {value, static_cast<int>(decider > 0) - static_cast<int>(decider < 0)};
}

} // namespace raypick::detail
