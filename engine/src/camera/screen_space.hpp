// The frustum in window units. Its plane equations can be carried into a shape's own space, and nothing is
// divided by w until w is known to be positive.
#pragma once

#include "camera/frustum.hpp"

#include <array>

namespace raypick::detail {

/// In window units.
struct ScreenRect {
    Vec2 min;
    Vec2 max;
};

/// A point is drawn `(x / w, y / w)` window units from a chosen origin, with y down.
struct ScreenSpace : Frustum {
    [[nodiscard]] Vec2 position(const Vec4& point) const {
        return Vec2{glm::dot(x, point), glm::dot(y, point)} / glm::dot(w, point);
    }

    /// The half-space that is drawn where `dot(normal, position) >= offset`.
    [[nodiscard]] HalfSpace beyond(const Vec2& normal, double offset) const {
        return normal.x * x + normal.y * y - offset * w;
    }

    /// The side planes of a rectangle's frustum.
    [[nodiscard]] std::array<HalfSpace, 4> within(const ScreenRect& rect) const {
        return {beyond({1, 0}, rect.min.x), -beyond({1, 0}, rect.max.x), beyond({0, 1}, rect.min.y),
                -beyond({0, 1}, rect.max.y)};
    }

    /// The same planes over the space that `matrix` carries into camera-relative space.
    [[nodiscard]] ScreenSpace through(const Mat4& matrix) const {
        return {{{0, 0, 0}, x * matrix, y * matrix, w * matrix, near_side * matrix, far_side * matrix}};
    }
};

/// In camera-relative space, which is `point - eye`.
[[nodiscard]] inline ScreenSpace screen_space(const View& view, WindowPoint origin) {
    const auto& [size, offset, scale] = view.viewport();
    ScreenSpace screen{view.frustum()};
    screen.x = (offset.x + size.width / 2) * screen.w + size.width / 2 * screen.x - origin.x * screen.w;
    screen.y = (offset.y + size.height / 2) * screen.w - size.height / 2 * screen.y - origin.y * screen.w;
    return screen;
}

/// The screen bounds of an AABB, which are endless unless it is wholly in front of the eye.
[[nodiscard]] inline ScreenRect rect_around_box(const CenteredBox& box, const ScreenSpace& screen) {
    const double nearest = box.least(screen.w);
    if (!(nearest > 0))
        return {Vec2{-infinity}, Vec2{infinity}};
    const Vec2 center = screen.position(Vec4{box.center, 1});
    const Vec2 half =
        Vec2{box.spread(screen.x - center.x * screen.w), box.spread(screen.y - center.y * screen.w)} /
        nearest;
    return {center - half, center + half};
}

/// An orthographic screen that looks along a unit direction, with `scale` of its units to one of the world.
[[nodiscard]] inline ScreenSpace screen_along(const Vec3& origin, const Vec3& direction, double scale = 1) {
    const Vec3 across = scale * any_unit_across(direction);
    return {{origin,
             {across, 0},
             {glm::cross(direction, across), 0},
             {0, 0, 0, 1},
             {direction, 0},
             {0, 0, 0, 1}}};
}

[[nodiscard]] inline Vec2 to_vector(WindowPoint point) {
    return {point.x, point.y};
}

[[nodiscard]] inline ScreenRect rect_of(const Viewport& viewport) {
    const Vec2 corner = to_vector(viewport.offset);
    return {corner, corner + Vec2{viewport.size.width, viewport.size.height}};
}

} // namespace raypick::detail
