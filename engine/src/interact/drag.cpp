// Drag constraints, by inverting the projection's Jacobian at the handle.
//
// A point `offset` from a handle is drawn `J offset / (1 + k . offset)` from it. The drags invert `J`
// within the constraint, then undo the division, and guard each step against the case that makes it blow up.
#include <raypick/picking/drag.hpp>

#include "geometry/half_space.hpp"

#include <algorithm>
#include <cmath>

namespace raypick {

namespace {

using detail::Vec2;

/// A drag stops at this many times the handle's depth, or this fraction of it.
constexpr double drag_depth_limit = 10;
/// A grab further out than this missed the constraint, and is taken to be at this depth.
constexpr double grab_depth_limit = 2;
/// Sine of the angle to the line of sight under which following the cursor would be a fling.
constexpr double grazing_sine = 0.1;
/// The same for a ring, which is then rolled like a wheel instead of being turned like a dial.
constexpr double edge_on_sine = 0.25;
/// In window units: a grab this far onto a thin ring's far arc means that arc.
constexpr double far_arc_clearance = 2;

/// The screen near a handle.
struct HandleView {
    Vec2 position;
    Vec3 x_gradient;
    Vec3 y_gradient;
    /// `k`: the relative change of depth per world unit.
    Vec3 depth_gradient;
    /// Unit, away from the viewer.
    Vec3 sight;
    /// Window units per world unit across the line of sight.
    double scale;

    [[nodiscard]] Vec2 velocity(const Vec3& direction) const {
        return {glm::dot(x_gradient, direction), glm::dot(y_gradient, direction)};
    }
};

std::optional<HandleView> view_of_handle(const View& view, const Vec3& point) {
    const auto position = project(view, point);
    if (!position)
        return std::nullopt;
    const View::Frustum& frustum = view.frustum();
    const Vec3 from_eye = point - view.eye();
    const double w = detail::value_at(frustum.w, from_eye);
    const auto gradient = [&](const Vec4& row) {
        return Vec3{row - detail::value_at(row, from_eye) / w * frustum.w} / w;
    };
    const auto [width, height] = view.viewport().size;
    return HandleView{{position->x, position->y},
                      width / 2 * gradient(frustum.x),
                      -height / 2 * gradient(frustum.y),
                      Vec3{frustum.w} / w,
                      ray_through(view, *position).direction,
                      1 / world_per_window_unit(view, point)};
}

/// The inverse of a velocity on screen. Past grazing it fades to nothing, where the true one is unbounded.
Vec2 damped_inverse(const Vec2& velocity, const HandleView& handle) {
    const double slowest = grazing_sine * handle.scale;
    return velocity / std::max(glm::dot(velocity, velocity), slowest * slowest);
}

/// The world offsets for one window unit across and down, before perspective.
struct Pace {
    Vec3 across;
    Vec3 down;

    [[nodiscard]] Vec3 of(const Vec2& movement) const { return across * movement.x + down * movement.y; }
};

/// A plane's directions: one across the line of sight, and the foreshortened one, away from the viewer.
struct PlaneBasis {
    Vec3 level;
    Vec3 receding;
    /// The part of `receding`'s velocity on screen that `level` cannot give.
    Vec2 rise;
};

PlaneBasis basis_of(const HandleView& handle, const Vec3& normal) {
    const Vec3 across = glm::cross(normal, handle.sight);
    // Nearly face on, the cross product is mostly rounding, and any direction will do.
    const Vec3 level =
        glm::length(across) > 0x1p-20 ? glm::normalize(across) : detail::any_unit_across(normal);
    const Vec3 receding = glm::cross(level, normal);
    const Vec2 run = glm::normalize(handle.velocity(level));
    const Vec2 velocity = handle.velocity(receding);
    return {level, receding, velocity - run * glm::dot(velocity, run)};
}

Pace pace_in_plane(const HandleView& handle, const PlaneBasis& basis) {
    const Vec2 run = handle.velocity(basis.level);
    const Vec2 recede = damped_inverse(basis.rise, handle);
    const Vec2 slide = (run - recede * glm::dot(handle.velocity(basis.receding), run)) / glm::dot(run, run);
    return {basis.level * slide.x + basis.receding * recede.x,
            basis.level * slide.y + basis.receding * recede.y};
}

Vec3 follow_cursor(const HandleView& handle, const Pace& pace, Drag drag) {
    // The handle's depth over a point's is `1 - dot(toward_horizon, where the point is drawn)`.
    const Vec2 toward_horizon{glm::dot(handle.depth_gradient, pace.across),
                              glm::dot(handle.depth_gradient, pace.down)};
    const auto held_within = [&](const Vec2& at, double limit) {
        const double progress = glm::dot(toward_horizon, at);
        const double excess = progress - std::clamp(progress, 1 - limit, 1 - 1 / limit);
        return excess == 0 ? at : at - toward_horizon * (excess / glm::dot(toward_horizon, toward_horizon));
    };
    const auto offset_at = [&](const Vec2& at) { return pace.of(at) / (1 - glm::dot(toward_horizon, at)); };

    const Vec2 grab = held_within(Vec2{drag.from.x, drag.from.y} - handle.position, grab_depth_limit);
    const Vec2 movement = Vec2{drag.to.x, drag.to.y} - Vec2{drag.from.x, drag.from.y};
    const Vec3 offset = offset_at(held_within(grab + movement, drag_depth_limit)) - offset_at(grab);
    return detail::is_finite(offset) ? offset : Vec3{0, 0, 0};
}

/// Radians for a ring seen edge on: the grabbed arc moves with the cursor.
double rolled_angle(const HandleView& handle, const PlaneBasis& basis, const Ring& ring, Drag drag) {
    const Vec2 run = handle.velocity(basis.level);
    const Vec2 grab = Vec2{drag.from.x, drag.from.y} - handle.position;
    const double rise = glm::length(basis.rise);
    const bool on_far_arc =
        rise * ring.radius > far_arc_clearance && glm::dot(grab, basis.rise) > far_arc_clearance * rise;
    const Vec2 movement = Vec2{drag.to.x, drag.to.y} - Vec2{drag.from.x, drag.from.y};
    // A positive turn moves the far arc, at `receding`, along `normal x receding`, which is `level`.
    return (on_far_arc ? 1 : -1) * glm::dot(movement, run) / (glm::dot(run, run) * ring.radius);
}

} // namespace

Plane facing_plane(const View& view, const Xyz& point) {
    const Vec3 forward = view.is_orthographic() ? ray_through(view, {}).direction : Vec3{view.frustum().w};
    return {point, 0.0 - detail::unit(forward)};
}

Xyz detail::drag_along(const View& view, const Plane& plane, Drag drag) {
    const auto handle = view_of_handle(view, plane.point);
    if (!handle)
        return {0, 0, 0};
    return follow_cursor(*handle, pace_in_plane(*handle, basis_of(*handle, detail::unit(plane.normal))),
                         drag);
}

Xyz detail::drag_along(const View& view, const Axis& axis, Drag drag) {
    const auto handle = view_of_handle(view, axis.point);
    if (!handle)
        return {0, 0, 0};
    const Vec3 direction = detail::unit(axis.direction);
    const Vec2 advance = damped_inverse(handle->velocity(direction), *handle);
    return follow_cursor(*handle, {direction * advance.x, direction * advance.y}, drag);
}

double drag_about(const View& view, const Ring& ring, Drag drag, double so_far) {
    const auto handle = view_of_handle(view, ring.axis.point);
    if (!handle || !(ring.radius > 0))
        return 0;
    const Vec3 normal = detail::unit(ring.axis.direction);
    const PlaneBasis basis = basis_of(*handle, normal);

    double degrees = 0;
    if (std::abs(glm::dot(normal, handle->sight)) < edge_on_sine) {
        degrees = detail::to_degrees(rolled_angle(*handle, basis, ring, drag));
    } else {
        // Perspective changes how far a point is from the centre, but not its bearing.
        const Pace pace = pace_in_plane(*handle, basis);
        const Vec3 from = pace.of(Vec2{drag.from.x, drag.from.y} - handle->position);
        const Vec3 to = pace.of(Vec2{drag.to.x, drag.to.y} - handle->position);
        if (to == Vec3{0, 0, 0})
            return so_far;
        degrees = detail::to_degrees(std::atan2(glm::dot(glm::cross(from, to), normal), glm::dot(from, to)));
        degrees += 360 * std::round((so_far - degrees) / 360);
    }
    return detail::is_finite(degrees) ? degrees : 0;
}

} // namespace raypick
