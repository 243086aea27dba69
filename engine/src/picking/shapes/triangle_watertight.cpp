#include "picking/shapes/triangle_watertight.hpp"

#include "geometry/closest_point.hpp"

namespace raypick::detail {
namespace {

/// A triangle seen along the ray, which is at (0, 0).
struct ShearedTriangle {
    std::array<Vec2, 3> corners;
    /// Where the ray passes each corner.
    Vec3 distances;
};

RAYPICK_INLINE Vec3 shear_point(const ShearedRay& shear, const Vec3& point) {
    const auto offset = [&](int axis) { return component(point, axis) - component(shear.ray.origin, axis); };
    const double z = offset(shear.z);
    return {offset(shear.x) - shear.x_per_z * z, offset(shear.y) - shear.y_per_z * z, z * shear.per_z};
}

RAYPICK_INLINE ShearedTriangle shear_triangle(const ShearedRay& shear, const Corners& corners) {
    const Vec3 a = shear_point(shear, corners[0]);
    const Vec3 b = shear_point(shear, corners[1]);
    const Vec3 c = shear_point(shear, corners[2]);
    return {{Vec2{a}, Vec2{b}, Vec2{c}}, {a.z, b.z, c.z}};
}

inline Vec3 corner_magnitudes(const Corners& corners) {
    return upper(upper(magnitudes(corners[0]), magnitudes(corners[1])), magnitudes(corners[2]));
}

inline Vec3 corner_error(const Corners& corners, VertexError vertex_error) {
    return lower(vertex_error.relative * corner_magnitudes(corners), Vec3{vertex_error.limit});
}

/// How near the ray must come to a point of the triangle to touch it.
double touching_gap(const ShearedRay& shear, const Corners& corners, const ShearedTriangle& triangle,
                    VertexError vertex_error) {
    const Vec3 error =
        corner_error(corners, vertex_error) + shear.ray.error_at(largest(magnitudes(triangle.distances)));
    return error[shear.x] + error[shear.y] +
           (std::abs(shear.x_per_z) + std::abs(shear.y_per_z)) * error[shear.z];
}

struct OutlinePoint {
    double gap = infinity;
    Vec3 weights{0, 0, 0};
    unsigned corners = 0;
};

OutlinePoint nearest_on_outline(const ShearedTriangle& triangle) {
    OutlinePoint nearest;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const Vec2 start = triangle.corners[from];
        const Vec2 side = triangle.corners[to] - start;
        const double t = closest_t(start, triangle.corners[to], Vec2{0, 0});
        if (const double gap = glm::length(start + t * side); gap < nearest.gap) {
            nearest = {gap, {0, 0, 0}, 1U << from | 1U << to};
            nearest.weights[from] = 1 - t;
            nearest.weights[to] = t;
        }
    }
    return nearest;
}

/// Rounding can make two edge functions zero far from a sliver's end; its box tells.
inline bool surrounds_ray(const ShearedTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 x{a.x, b.x, c.x};
    const Vec3 y{a.y, b.y, c.y};
    return std::max(smallest(x) * largest(x), smallest(y) * largest(y)) <= 0;
}

/// At a grazing angle a hit's error along the ray is large, and clamping must not carry it off the triangle.
bool is_by_triangle(const BoundedRay& ray, double distance, const Corners& corners,
                    VertexError vertex_error) {
    const Vec3 point = ray.at(distance);
    // The touching gap sums three components of this error, and `at` rounds once more.
    const double margin = 4 * largest(corner_error(corners, vertex_error) + ray.error_at(distance));
    return largest(upper(lower(lower(corners[0], corners[1]), corners[2]) - point,
                         point - upper(upper(corners[0], corners[1]), corners[2]))) <= margin;
}

} // namespace

bool intersect_watertight(const ShearedRay& shear, Range range, const Corners& corners,
                          VertexError vertex_error, SurfaceHit& surface) {
    const BoundedRay& ray = shear.ray;
    const ShearedTriangle triangle = shear_triangle(shear, corners);
    const auto& [a, b, c] = triangle.corners;
    const Vec3 areas{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
    const double area = areas.x + areas.y + areas.z;
    const bool inside = !(smallest(areas) * largest(areas) < 0) && area != 0 && surrounds_ray(triangle);

    Vec3 weights = magnitudes(areas * (1 / area));
    double gap = 0;
    if (!inside) {
        const OutlinePoint nearest = nearest_on_outline(triangle);
        if (!(nearest.gap <= touching_gap(shear, corners, triangle, vertex_error)))
            return false;
        weights = nearest.weights;
        gap = nearest.gap;
    }

    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double rate = glm::dot(normal, ray.direction);
    if (ray.is_parallel(rate, normal_terms(corners)))
        return false;

    // A ray that only touches the outline still takes the plane's distance, so that it ties with the
    // triangles beside it, unless a grazing angle would carry that far along the ray. The factor 4 admits
    // slopes up to 76 degrees.
    const double on_plane = glm::dot(normal, corners[0] - ray.origin) / rate;
    const double on_triangle =
        inside ? std::clamp(on_plane, smallest(triangle.distances), largest(triangle.distances))
               : glm::dot(weights, triangle.distances);
    const double distance =
        std::abs(on_plane - on_triangle) <= 4 * gap * std::abs(shear.per_z) ? on_plane : on_triangle;
    surface.distance = distance;
    surface.error = distance_error(corners, ray.error_at(distance), rate);
    surface.slack = glm::dot(magnitudes(normal), corner_error(corners, vertex_error)) / std::abs(rate);
    surface.normal = normal;
    surface.anchor = corners[0];
    surface.front = rate < 0;
    surface.weights = {weights.x, weights.y, weights.z};
    return clamp_to_range(range, surface) &&
           (surface.distance == distance || is_by_triangle(ray, surface.distance, corners, vertex_error));
}

unsigned touched_corners(const ShearedRay& shear, const Corners& corners, VertexError vertex_error) {
    const ShearedTriangle triangle = shear_triangle(shear, corners);
    // Twice the gap, so that whatever a neighbour touches is seen as touched from here too.
    const double gap = 2 * touching_gap(shear, corners, triangle, vertex_error);
    const auto closest =
        std::ranges::min_element(triangle.corners, {}, [](const Vec2& p) { return glm::length(p); });
    if (glm::length(*closest) <= gap)
        return 1U << (closest - triangle.corners.begin());
    const OutlinePoint nearest = nearest_on_outline(triangle);
    return nearest.gap <= gap ? nearest.corners : 0b111;
}

} // namespace raypick::detail
