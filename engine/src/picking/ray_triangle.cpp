#include "picking/ray_triangle.hpp"

namespace raypick::detail {
namespace {

/// A triangle seen along the line, which is at (0, 0).
struct Shadow {
    std::array<Vec2, 3> corners;
    /// Where the line passes each corner.
    Vec3 distances;
};

inline Shadow shadow_of(const ShearedLine& shear, const Corners& corners) {
    Shadow shadow;
    const double* origin = &shear.line.origin.x;
    for (std::size_t i = 0; i < 3; ++i) {
        // GLM's own subscript is a switch.
        const double* corner = &corners[i].x;
        const double z = corner[shear.z] - origin[shear.z];
        shadow.corners[i] = {(corner[shear.x] - origin[shear.x]) - shear.x_per_z * z,
                             (corner[shear.y] - origin[shear.y]) - shear.y_per_z * z};
        shadow.distances[static_cast<int>(i)] = z * shear.per_z;
    }
    return shadow;
}

inline Vec3 corner_reach(const Corners& corners) {
    return upper(upper(magnitudes(corners[0]), magnitudes(corners[1])), magnitudes(corners[2]));
}

inline Vec3 corner_doubt(const Corners& corners, Grain grain) {
    return lower(grain.share * corner_reach(corners), Vec3{grain.limit});
}

/// How near the line must come to a point of the shadow to touch it.
double touching_gap(const ShearedLine& shear, const Corners& corners, const Shadow& shadow, Grain grain) {
    const Vec3 doubt =
        corner_doubt(corners, grain) + shear.line.error_at(largest(magnitudes(shadow.distances)));
    return doubt[shear.x] + doubt[shear.y] +
           (std::abs(shear.x_per_z) + std::abs(shear.y_per_z)) * doubt[shear.z];
}

struct OutlinePoint {
    double gap = infinity;
    Vec3 weights{0, 0, 0};
    unsigned corners = 0;
};

OutlinePoint nearest_on_outline(const Shadow& shadow) {
    OutlinePoint nearest;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const Vec2 start = shadow.corners[from];
        const Vec2 side = shadow.corners[to] - start;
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
inline bool surrounds_line(const Shadow& shadow) {
    const auto& [a, b, c] = shadow.corners;
    return std::max({std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), -std::max({a.x, b.x, c.x}),
                     -std::max({a.y, b.y, c.y})}) <= 0;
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
    const Shadow shadow = shadow_of(shear, corners);
    const auto& [a, b, c] = shadow.corners;
    const Vec3 areas{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
    const double area = areas.x + areas.y + areas.z;
    const bool inside = !(smallest(areas) * largest(areas) < 0) && area != 0 && surrounds_line(shadow);

    Vec3 weights = magnitudes(areas * (1 / area));
    if (!inside) {
        const OutlinePoint nearest = nearest_on_outline(shadow);
        if (!(nearest.gap <= touching_gap(shear, corners, shadow, grain)))
            return false;
        weights = nearest.weights;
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

    const double on_plane = std::clamp(glm::dot(normal, corners[0] - line.origin) / rate,
                                       smallest(shadow.distances), largest(shadow.distances));
    const double distance = inside ? on_plane : glm::dot(weights, shadow.distances);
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
    const Shadow shadow = shadow_of(shear, corners);
    // Twice the gap, so that whatever a neighbour touches is seen as touched from here too.
    const double gap = 2 * touching_gap(shear, corners, shadow, grain);
    const auto closest =
        std::ranges::min_element(shadow.corners, {}, [](const Vec2& p) { return glm::length(p); });
    if (glm::length(*closest) <= gap)
        return 1U << (closest - shadow.corners.begin());
    const OutlinePoint nearest = nearest_on_outline(shadow);
    return nearest.gap <= gap ? nearest.corners : 0b111;
}

} // namespace raypick::detail
