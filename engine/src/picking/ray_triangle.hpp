// Whether and where a line crosses a triangle, however close the call.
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

RAYPICK_INLINE ShearedLine sheared(const Line& line) {
    const int z = largest_axis(magnitudes(line.direction));
    const int x = (1 << z) & 3; // 0, 1, 2 give 1, 2, 0
    const int y = (1 << x) & 3;
    const double per_z = 1 / component(line.direction, z);
    return {line, x, y, z, component(line.direction, x) * per_z, component(line.direction, y) * per_z, per_z};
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
bool cross_triangle(const ShearedLine& shear, Range range, const Corners& corners, Grain grain,
                    Crossing& crossing);

/// For a triangle that is crossed, bit n is set for each corner of what the line touches: one for a vertex,
/// two for an edge and all three for the inside.
unsigned touched_corners(const ShearedLine& shear, const Corners& corners, Grain grain);

} // namespace raypick::detail
