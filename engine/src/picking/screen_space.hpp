/// The screen as affine forms, so that shapes are judged in their own space and nothing is divided by a
/// depth before it is known to be positive.
#pragma once

#include <raypick/camera/view.hpp>

#include <glm/geometric.hpp>

namespace raypick::detail {

using Vec2 = glm::vec<2, double, glm::packed_highp>;

/// An affine function of points: `dot(form, point)`, with 1 for a point's fourth number and 0 for a
/// direction's. As a half-space, it keeps where it is not negative.
using Form = Vec4;

/// A point is drawn `(x / w, y / w)` window units from a chosen origin.
struct ScreenSpace {
    Form x;
    Form y;
    Form w;
    Form near_side;
    Form far_side;

    [[nodiscard]] Vec2 position(const Vec4& point) const {
        return Vec2{glm::dot(x, point), glm::dot(y, point)} / glm::dot(w, point);
    }

    /// What is drawn where `dot(normal, position) >= offset`.
    [[nodiscard]] Form beyond(const Vec2& normal, double offset) const {
        return normal.x * x + normal.y * y - offset * w;
    }

    /// The direction, of any length, in which the ray through the origin leaves the viewer.
    [[nodiscard]] Vec3 sight() const {
        const Vec3 along = glm::cross(Vec3{x}, Vec3{y});
        return glm::dot(along, Vec3{near_side}) < 0 ? -along : along;
    }

    /// The same forms over the space that `matrix` carries into this one.
    [[nodiscard]] ScreenSpace through(const Mat4& matrix) const {
        return {x * matrix, y * matrix, w * matrix, near_side * matrix, far_side * matrix};
    }
};

/// Over `point - view.eye()`.
[[nodiscard]] inline ScreenSpace screen_space(const View& view, WindowPoint origin) {
    const Frustum& frustum = view.detail_frustum();
    const Viewport& viewport = view.viewport();
    const Vec2 half{viewport.size.width / 2, viewport.size.height / 2};
    return {half.x * frustum.x + (viewport.offset.x + half.x - origin.x) * frustum.w,
            -half.y * frustum.y + (viewport.offset.y + half.y - origin.y) * frustum.w, frustum.w,
            frustum.near_side, frustum.far_side};
}

[[nodiscard]] inline Vec2 to_vector(WindowPoint point) {
    return {point.x, point.y};
}

/// A unit vector at right angles to another of any length but zero.
[[nodiscard]] inline Vec3 any_unit_across(const Vec3& v) {
    const bool mostly_x = v.x * v.x > v.y * v.y + v.z * v.z;
    return glm::normalize(glm::cross(v, mostly_x ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
}

} // namespace raypick::detail
