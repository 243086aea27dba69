/// The screen as affine forms, so that shapes are judged in their own space and nothing is divided by a
/// depth before it is known to be positive.
#pragma once

#include "camera/frustum.hpp"
#include "geometry/boxes.hpp"

#include <span>

namespace raypick::detail {

/// An affine function of points: `dot(form, point)`, with 1 for a point's fourth number and 0 for a
/// direction's. As a half-space, it keeps where it is not negative.
using Form = Vec4;

/// A box as forms want it.
struct CenteredBox {
    Vec3 center;
    Vec3 half;

    explicit CenteredBox(const Box& box, const Vec3& origin = Vec3{0, 0, 0})
        : center{center_of(box) - origin}, half{0.5 * (box.max - box.min)} {}

    /// How far a form strays, within the box, from its value at the centre.
    [[nodiscard]] double spread(const Form& form) const { return glm::dot(magnitudes(Vec3{form}), half); }
    [[nodiscard]] double greatest(const Form& form) const { return value_at(form, center) + spread(form); }
    [[nodiscard]] double least(const Form& form) const { return value_at(form, center) - spread(form); }
};

/// Whether some half-space keeps nothing of a box.
[[nodiscard]] inline bool is_cut_off(const CenteredBox& box, std::span<const Form> half_spaces) {
    return std::any_of(half_spaces.begin(), half_spaces.end(),
                       [&](const Form& f) { return box.greatest(f) < 0; });
}

/// In window units.
struct ScreenRect {
    Vec2 min;
    Vec2 max;
};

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

    [[nodiscard]] std::array<Form, 4> within(const ScreenRect& rect) const {
        return {beyond({1, 0}, rect.min.x), -beyond({1, 0}, rect.max.x), beyond({0, 1}, rect.min.y),
                -beyond({0, 1}, rect.max.y)};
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
    const Frustum forms = window_frustum(view);
    return {forms.x - origin.x * forms.w, forms.y - origin.y * forms.w, forms.w, forms.near_side,
            forms.far_side};
}

[[nodiscard]] inline Vec2 to_vector(WindowPoint point) {
    return {point.x, point.y};
}

[[nodiscard]] inline ScreenRect rect_of(const Viewport& viewport) {
    const Vec2 corner = to_vector(viewport.offset);
    return {corner, corner + Vec2{viewport.size.width, viewport.size.height}};
}

/// A unit vector at right angles to another of any length but zero.
[[nodiscard]] inline Vec3 any_unit_across(const Vec3& v) {
    const bool mostly_x = v.x * v.x > v.y * v.y + v.z * v.z;
    return glm::normalize(glm::cross(v, mostly_x ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
}

} // namespace raypick::detail
