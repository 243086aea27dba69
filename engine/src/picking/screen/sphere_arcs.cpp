#include "picking/screen/sphere_arcs.hpp"

#include "geometry/sort.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace raypick::detail {

namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// The tolerance, 64 epsilons, covers the sine, cosine and root that put a point on the half-space's own
/// plane.
bool contains_sphere_point(std::span<const HalfSpace> half_spaces, const Vec4& point) {
    return std::ranges::all_of(half_spaces, [&](const HalfSpace& plane) {
        return glm::dot(plane, point) >= -0x1p-46 * glm::length(Vec3{plane});
    });
}

} // namespace

Vec4 SphereArc::point(double angle) const {
    return {center + first_axis * std::cos(angle) + second_axis * std::sin(angle), 1};
}

std::vector<SphereArc> kept_arcs(const HalfSpace& plane, std::span<const HalfSpace> half_spaces) {
    const double steepness = glm::length(Vec3{plane});
    const double offset = -plane.w / steepness;
    if (!(std::abs(offset) <= 1))
        return {};
    const Vec3 normal = Vec3{plane} / steepness;
    const Vec3 first_axis = any_unit_across(normal) * std::sqrt((1 - offset) * (1 + offset));
    SphereArc arc{normal * offset, first_axis, glm::cross(normal, first_axis)};

    std::vector<double> ends{0, full_turn};
    for (const HalfSpace& other : half_spaces) {
        const Vec2 swing{glm::dot(Vec3{other}, arc.first_axis), glm::dot(Vec3{other}, arc.second_axis)};
        const double cosine = -glm::dot(other, Vec4{arc.center, 1}) / glm::length(swing);
        if (std::abs(cosine) < 1)
            for (const double side : {-1.0, 1.0})
                ends.push_back(std::fmod(std::atan2(swing.y, swing.x) + side * std::acos(cosine) + full_turn,
                                         full_turn));
    }
    sort_by(ends);

    std::vector<SphereArc> arcs;
    for (std::size_t i = 1; i < ends.size(); ++i) {
        arc.from = ends[i - 1];
        arc.to = ends[i];
        if (contains_sphere_point(half_spaces, arc.point((arc.from + arc.to) / 2)))
            arcs.push_back(arc);
    }
    return arcs;
}

std::optional<Vec4> kept_sphere_point(std::span<const HalfSpace> half_spaces) {
    // What is kept has a boundary on one of the planes, or else is all of the sphere or none of it.
    for (const HalfSpace& plane : half_spaces)
        if (const std::vector<SphereArc> arcs = kept_arcs(plane, half_spaces); !arcs.empty())
            return arcs.front().point((arcs.front().from + arcs.front().to) / 2);
    const Vec4 pole{0, 0, 1, 1};
    return contains_sphere_point(half_spaces, pole) ? std::optional{pole} : std::nullopt;
}

Vec4 minimum_on_arc(const SphereArc& arc,
                    const std::function<ArcCost(const Vec4& point, const Vec4& tangent)>& cost) {
    // The steps bracket each minimum, and bisection finds it.
    constexpr int steps = 64;
    constexpr int halvings = 48;
    const auto cost_at = [&](double angle) {
        const double cosine = std::cos(angle);
        const double sine = std::sin(angle);
        return cost({arc.center + arc.first_axis * cosine + arc.second_axis * sine, 1},
                    {arc.second_axis * cosine - arc.first_axis * sine, 0});
    };
    double best = cost_at(arc.to).value < cost_at(arc.from).value ? arc.to : arc.from;
    const double step = (arc.to - arc.from) / steps;
    bool falling = cost_at(arc.from).slope < 0;
    for (int i = 1; i <= steps; ++i) {
        double after = arc.from + step * i;
        const bool was_falling = std::exchange(falling, cost_at(after).slope < 0);
        if (!was_falling || falling)
            continue;
        double before = after - step;
        for (int halving = 0; halving < halvings; ++halving) {
            const double middle = (before + after) / 2;
            (cost_at(middle).slope < 0 ? before : after) = middle;
        }
        best = cost_at(after).value < cost_at(best).value ? after : best;
    }
    return arc.point(best);
}

Vec4 nearest_on_arc(const SphereArc& arc, const ScreenSpace& screen) {
    return minimum_on_arc(arc, [&](const Vec4& point, const Vec4& tangent) {
        const Vec2 at = screen.position(point);
        const Vec2 velocity =
            Vec2{glm::dot(screen.x, tangent), glm::dot(screen.y, tangent)} - at * glm::dot(screen.w, tangent);
        return ArcCost{glm::dot(at, at), glm::dot(at, velocity)};
    });
}

} // namespace raypick::detail
