#pragma once

#include "picking/ray_triangle.hpp"

namespace raypick::detail {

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

} // namespace raypick::detail
