#include "picking/ray_triangle.hpp"

namespace raypick::detail {
namespace {

/// A triangle seen along the line, which is at (0, 0).
struct EndView {
    std::array<Vec2, 3> corners;
    /// Where the line passes each corner.
    Vec3 distances;
};

RAYPICK_INLINE Vec3 shear_point(const ShearedLine& shear, const Vec3& point) {
    const auto offset = [&](int axis) { return component(point, axis) - component(shear.line.origin, axis); };
    const double z = offset(shear.z);
    return {offset(shear.x) - shear.x_per_z * z, offset(shear.y) - shear.y_per_z * z, z * shear.per_z};
}

RAYPICK_INLINE EndView end_view_of(const ShearedLine& shear, const Corners& corners) {
    const Vec3 a = shear_point(shear, corners[0]);
    const Vec3 b = shear_point(shear, corners[1]);
    const Vec3 c = shear_point(shear, corners[2]);
    return {{Vec2{a}, Vec2{b}, Vec2{c}}, {a.z, b.z, c.z}};
}

inline Vec3 corner_reach(const Corners& corners) {
    return upper(upper(magnitudes(corners[0]), magnitudes(corners[1])), magnitudes(corners[2]));
}

inline Vec3 corner_doubt(const Corners& corners, Grain grain) {
    return lower(grain.share * corner_reach(corners), Vec3{grain.limit});
}

/// How near the line must come to a point of the triangle to touch it.
double touching_gap(const ShearedLine& shear, const Corners& corners, const EndView& seen, Grain grain) {
    const Vec3 doubt =
        corner_doubt(corners, grain) + shear.line.error_at(largest(magnitudes(seen.distances)));
    return doubt[shear.x] + doubt[shear.y] +
           (std::abs(shear.x_per_z) + std::abs(shear.y_per_z)) * doubt[shear.z];
}

struct OutlinePoint {
    double gap = infinity;
    Vec3 weights{0, 0, 0};
    unsigned corners = 0;
};

OutlinePoint nearest_on_outline(const EndView& seen) {
    OutlinePoint nearest;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const Vec2 start = seen.corners[from];
        const Vec2 side = seen.corners[to] - start;
        const double squared = glm::dot(side, side);
        const double share = squared > 0 ? std::clamp(-glm::dot(start, side) / squared, 0.0, 1.0) : 0;
        if (const double gap = glm::length(start + share * side); gap < nearest.gap) {
            nearest = {gap, {0, 0, 0}, 1U << from | 1U << to};
            nearest.weights[from] = 1 - share;
            nearest.weights[to] = share;
        }
    }
    return nearest;
}

/// Rounding can make two edge functions zero far from a sliver's end; its box tells.
inline bool surrounds_line(const EndView& seen) {
    const auto& [a, b, c] = seen.corners;
    const Vec3 x{a.x, b.x, c.x};
    const Vec3 y{a.y, b.y, c.y};
    return std::max(smallest(x) * largest(x), smallest(y) * largest(y)) <= 0;
}

/// At a grazing angle a crossing's doubt is long, and must not carry it off the triangle.
bool is_by_triangle(const Line& line, double distance, const Corners& corners, Grain grain) {
    const Vec3 point = line.at(distance);
    const double margin = 4 * largest(corner_doubt(corners, grain) + line.error_at(distance));
    return largest(upper(lower(lower(corners[0], corners[1]), corners[2]) - point,
                         point - upper(upper(corners[0], corners[1]), corners[2]))) <= margin;
}

} // namespace

bool cross_triangle(const ShearedLine& shear, Range range, const Corners& corners, Grain grain,
                    Crossing& crossing) {
    const Line& line = shear.line;
    const EndView seen = end_view_of(shear, corners);
    const auto& [a, b, c] = seen.corners;
    const Vec3 areas{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
    const double area = areas.x + areas.y + areas.z;
    const bool inside = !(smallest(areas) * largest(areas) < 0) && area != 0 && surrounds_line(seen);

    Vec3 weights = magnitudes(areas * (1 / area));
    double gap = 0;
    if (!inside) {
        const OutlinePoint nearest = nearest_on_outline(seen);
        if (!(nearest.gap <= touching_gap(shear, corners, seen, grain)))
            return false;
        weights = nearest.weights;
        gap = nearest.gap;
    }

    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 plus{first.y * second.z, first.z * second.x, first.x * second.y};
    const Vec3 minus{first.z * second.y, first.x * second.z, first.y * second.x};
    const Vec3 normal = plus - minus;
    // The normal's rounding goes with its terms, which for a sliver are far larger than itself.
    const Vec3 terms = magnitudes(plus) + magnitudes(minus);
    const double rate = glm::dot(normal, line.direction);
    if (line.is_parallel(rate, terms))
        return false;

    // A line that only touches the outline still takes the plane's distance, so that it ties with the
    // triangles beside it, unless a grazing angle would carry that far along the line.
    const double on_plane = glm::dot(normal, corners[0] - line.origin) / rate;
    const double on_triangle = inside
                                   ? std::clamp(on_plane, smallest(seen.distances), largest(seen.distances))
                                   : glm::dot(weights, seen.distances);
    const double distance =
        std::abs(on_plane - on_triangle) <= 4 * gap * std::abs(shear.per_z) ? on_plane : on_triangle;
    const double per_height = 1 / std::abs(rate);
    crossing.distance = distance;
    crossing.error =
        glm::dot(terms, line.error_at(distance) + rounding * magnitudes(corners[0])) * per_height;
    crossing.slack = glm::dot(magnitudes(normal), corner_doubt(corners, grain)) * per_height;
    crossing.normal = normal;
    crossing.anchor = corners[0];
    crossing.front = rate < 0;
    crossing.weights = {weights.x, weights.y, weights.z};
    return settle_in(range, crossing) &&
           (crossing.distance == distance || is_by_triangle(line, crossing.distance, corners, grain));
}

unsigned touched_corners(const ShearedLine& shear, const Corners& corners, Grain grain) {
    const EndView seen = end_view_of(shear, corners);
    // Twice the gap, so that whatever a neighbour touches is seen as touched from here too.
    const double gap = 2 * touching_gap(shear, corners, seen, grain);
    const auto closest =
        std::ranges::min_element(seen.corners, {}, [](const Vec2& p) { return glm::length(p); });
    if (glm::length(*closest) <= gap)
        return 1U << (closest - seen.corners.begin());
    const OutlinePoint nearest = nearest_on_outline(seen);
    return nearest.gap <= gap ? nearest.corners : 0b111;
}

} // namespace raypick::detail
