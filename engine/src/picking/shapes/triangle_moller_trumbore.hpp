// The ray-triangle test of Möller and Trumbore (1997), in double. It is the fast path: it settles a candidate
// when the ray is well clear of the edges and of the range's ends, and leaves the rest to the watertight
// test.
#pragma once

#include "picking/shapes/triangle_watertight.hpp"

namespace raypick::detail {

/// A ray, and one bound on the error of any of its points within a mesh.
struct CoarseRay {
    Vec3 origin;
    Vec3 direction;
    double error;
};

enum class Verdict { crossed, missed, unclear };

/// Whether a hit's error is too small to tie it with its neighbours.
RAYPICK_INLINE bool is_fine(double error, double distance) {
    return error < 1e-10 * std::abs(distance);
}

RAYPICK_INLINE Verdict intersect_moller_trumbore(const CoarseRay& ray, Range range, const Corners& corners,
                                                 VertexError vertex_error, SurfaceHit& surface) {
    const auto sum = [](const Vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 to_corner = corners[0] - ray.origin;
    const Vec3 normal = glm::cross(first, second);
    const Vec3 moment = glm::cross(to_corner, ray.direction);
    const double rate = glm::dot(normal, ray.direction);
    const double per_rate = 1 / rate;
    const double distance = glm::dot(normal, to_corner) * per_rate;
    const double b = glm::dot(moment, second) * per_rate;
    const double c = -glm::dot(moment, first) * per_rate;
    const double a = 1 - b - c;

    // Moving the ray by e moves a barycentric weight by at most e * |edge| * |direction| / |rate|, in
    // 1-norms. The factor 4 covers both cross products, and the first weight being the sum of the other two.
    const double sides = sum(first) + sum(second);
    const double per_width = sides * std::abs(per_rate);
    const double weight_per_offset = 4 * per_width * sum(ray.direction);
    const double error = ray.error * per_width * sides;
    const double least_weight = std::min(std::min(a, b), c);
    surface.distance = distance;
    surface.error = error;
    surface.slack = vertex_error.limit * sum(normal) * std::abs(per_rate);
    surface.normal = normal;
    surface.anchor = corners[0];
    surface.front = rate < 0;
    surface.weights = {a, b, c};

    // The second condition refers a grazing hit, or one on a sliver, onward unless its error is fine all the
    // same.
    if (!(least_weight > ray.error * weight_per_offset &&
          (is_fine(error, distance) || weight_per_offset * sides < 4096)))
        return least_weight < -2 * (ray.error + vertex_error.limit) * weight_per_offset ? Verdict::missed
                                                                                        : Verdict::unclear;
    // The watertight test would move a hit into the range by its own error and slack, which are no greater.
    const double beyond_range = std::max(range.from - distance, distance - range.to);
    return beyond_range < -error                        ? Verdict::crossed
           : beyond_range > 4 * (error + surface.slack) ? Verdict::missed
                                                        : Verdict::unclear;
}

} // namespace raypick::detail
