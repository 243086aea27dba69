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

/// A line, and one bound on the error of any of its points within a mesh.
struct PlainLine {
    Vec3 origin;
    Vec3 direction;
    double error;
};

enum class Verdict { crossed, missed, unclear };

/// A short cut for nearly every triangle: one whose outline the line passes far from, and not near the ends
/// of the range, so that coarse bounds are enough. It is the test of Möller and Trumbore (1997).
RAYPICK_INLINE Verdict cross_plainly(const PlainLine& line, Range range, const Corners& corners, Grain grain,
                                     Crossing& crossing) {
    const auto sum = [](const Vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 to_corner = corners[0] - line.origin;
    const Vec3 normal = glm::cross(first, second);
    const Vec3 moment = glm::cross(to_corner, line.direction);
    const double rate = glm::dot(normal, line.direction);
    const double per_rate = 1 / rate;
    const double distance = glm::dot(normal, to_corner) * per_rate;
    const double b = glm::dot(moment, second) * per_rate;
    const double c = -glm::dot(moment, first) * per_rate;
    const double a = 1 - b - c;

    const double sides = sum(first) + sum(second);
    const double per_width = sides * std::abs(per_rate);
    const double weight_per_offset = 4 * per_width * sum(line.direction);
    const double error = line.error * per_width * sides;
    const double least_weight = std::min(std::min(a, b), c);
    // The last test keeps the coarse bound from making ties of crossings that the fine one tells apart.
    if (!(least_weight > line.error * weight_per_offset && distance - error > range.from &&
          distance + error < range.to && error < 1e-10 * std::abs(distance)))
        return least_weight < -2 * (line.error + grain.limit) * weight_per_offset ? Verdict::missed
                                                                                  : Verdict::unclear;
    crossing.distance = distance;
    crossing.error = error;
    crossing.slack = grain.limit * sum(normal) * std::abs(per_rate);
    crossing.normal = normal;
    crossing.anchor = corners[0];
    crossing.front = rate < 0;
    crossing.weights = {a, b, c};
    return Verdict::crossed;
}

/// For a triangle that is crossed, bit n is set for each corner of what the line touches: one for a vertex,
/// two for an edge and all three for the inside.
unsigned touched_corners(const ShearedLine& shear, const Corners& corners, Grain grain);

} // namespace raypick::detail
