#include "picking/sphere_arcs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace raypick::detail {

namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// Allows for the rounding of a point that was put on the half-space's own plane.
bool keeps_sphere_point(std::span<const Form> half_spaces, const Vec4& point) {
    return std::all_of(half_spaces.begin(), half_spaces.end(), [&](const Form& form) {
        return glm::dot(form, point) >= -0x1p-46 * glm::length(Vec3{form});
    });
}

/// Has the sign of the rate at which an arc's point is drawn further from the origin.
double recession(const SphereArc& arc, const ScreenSpace& screen, double angle) {
    const Vec4 point = arc.point(angle);
    const Vec4 tangent{arc.second_axis * std::cos(angle) - arc.first_axis * std::sin(angle), 0};
    const Vec2 at = screen.position(point);
    return glm::dot(at, Vec2{glm::dot(screen.x, tangent), glm::dot(screen.y, tangent)} -
                            at * glm::dot(screen.w, tangent));
}

} // namespace

Vec4 SphereArc::point(double angle) const {
    return {center + first_axis * std::cos(angle) + second_axis * std::sin(angle), 1};
}

std::vector<SphereArc> kept_arcs(const Form& plane, std::span<const Form> half_spaces) {
    const double steepness = glm::length(Vec3{plane});
    const double offset = -plane.w / steepness;
    if (!(std::abs(offset) <= 1))
        return {};
    const Vec3 normal = Vec3{plane} / steepness;
    const Vec3 first_axis = any_unit_across(normal) * std::sqrt((1 - offset) * (1 + offset));
    SphereArc arc{normal * offset, first_axis, glm::cross(normal, first_axis)};

    std::vector<double> ends{0, full_turn};
    for (const Form& form : half_spaces) {
        const Vec2 swing{glm::dot(Vec3{form}, arc.first_axis), glm::dot(Vec3{form}, arc.second_axis)};
        const double cosine = -glm::dot(form, Vec4{arc.center, 1}) / glm::length(swing);
        if (std::abs(cosine) < 1)
            for (const double side : {-1.0, 1.0})
                ends.push_back(std::fmod(std::atan2(swing.y, swing.x) + side * std::acos(cosine) + full_turn,
                                         full_turn));
    }
    std::sort(ends.begin(), ends.end());

    std::vector<SphereArc> arcs;
    for (std::size_t i = 1; i < ends.size(); ++i) {
        arc.from = ends[i - 1];
        arc.to = ends[i];
        if (keeps_sphere_point(half_spaces, arc.point((arc.from + arc.to) / 2)))
            arcs.push_back(arc);
    }
    return arcs;
}

std::optional<Vec4> kept_sphere_point(std::span<const Form> half_spaces) {
    // What is kept has a rim on one of the planes, or else is all of the sphere or none of it.
    for (const Form& plane : half_spaces)
        if (const std::vector<SphereArc> arcs = kept_arcs(plane, half_spaces); !arcs.empty())
            return arcs.front().point((arcs.front().from + arcs.front().to) / 2);
    const Vec4 pole{0, 0, 1, 1};
    return keeps_sphere_point(half_spaces, pole) ? std::optional{pole} : std::nullopt;
}

Vec4 nearest_on_arc(const SphereArc& arc, const ScreenSpace& screen) {
    // The distance to a conic has at most two minima; the steps bracket them, and bisection finds them.
    constexpr int steps = 64;
    constexpr int halvings = 48;
    Vec4 nearest = arc.point(arc.from);
    const auto consider = [&](double angle) {
        const Vec4 point = arc.point(angle);
        if (glm::length(screen.position(point)) < glm::length(screen.position(nearest)))
            nearest = point;
    };
    consider(arc.to);
    const double step = (arc.to - arc.from) / steps;
    bool approaching = recession(arc, screen, arc.from) < 0;
    for (int i = 1; i <= steps; ++i) {
        double after = arc.from + step * i;
        const bool was_approaching = std::exchange(approaching, recession(arc, screen, after) < 0);
        if (!was_approaching || approaching)
            continue;
        double before = after - step;
        for (int halving = 0; halving < halvings; ++halving) {
            const double middle = (before + after) / 2;
            (recession(arc, screen, middle) < 0 ? before : after) = middle;
        }
        consider(after);
    }
    return nearest;
}

} // namespace raypick::detail
