// The one function that decides whether and where a line crosses a triangle.
//
// It is the watertight test of Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013), in
// double and with no fused multiply-add. A line that passes within rounding of the outline also counts, so
// the edges and corners of an open mesh are hit as its faces are.
#pragma once

#include "picking/crossing.hpp"

#include <limits>

namespace raypick::detail {

using Corners = std::array<Vec3, 3>;

/// A line with the map that makes it the z axis.
struct ShearedLine {
    const Line& line;
    int x;
    int y;
    int z;
    double x_per_z;
    double y_per_z;
    /// Distance along the line for one unit of z.
    double per_z;
};

/// `reciprocal` is one over the direction's component on `axis`, its largest.
inline ShearedLine sheared(const Line& line, int axis, double reciprocal) {
    const int x = axis == 2 ? 0 : axis + 1;
    const int y = x == 2 ? 0 : x + 1;
    return {line, x, y, axis, line.direction[x] * reciprocal, line.direction[y] * reciprocal, reciprocal};
}

inline ShearedLine sheared(const Line& line) {
    const int axis = largest_axis(magnitudes(line.direction));
    return sheared(line, axis, 1 / line.direction[axis]);
}

/// How far a corner may be from where its author put it: a share of each coordinate, up to a limit.
struct Grain {
    double share = rounding;
    double limit = infinity;
};

/// Half a unit in the last place of a float, but no more than a mesh of this size has near its origin.
inline Grain grain_of_mesh(const Box& bounds) {
    constexpr double share = std::numeric_limits<float>::epsilon() / 2;
    return {share, share * largest(bounds.max - bounds.min)};
}

/// False for a miss, and for a line in the triangle's plane.
bool cross_triangle(const ShearedLine& line, Range range, const Corners& corners, Grain grain,
                    Crossing& crossing);

/// For a triangle that is crossed, bit n is set for each corner of what the line touches: one for a vertex,
/// two for an edge and all three for the inside.
unsigned touched_corners(const ShearedLine& line, const Corners& corners, Grain grain);

} // namespace raypick::detail
