#include "scene/picture_plane.hpp"

namespace raypick {

using namespace detail;

Reach detail::reach_of(const Billboard& billboard) {
    const auto [u, v] = billboard.anchor;
    const Vec2 reach{billboard.size.width * std::max(u, 1 - u), billboard.size.height * std::max(v, 1 - v)};
    return billboard.units == BillboardUnits::window ? Reach{.window = reach} : Reach{.world = reach};
}

PicturePlane::PicturePlane(const View& view) : eye_{view.eye()}, w_{view.frustum().w} {
    const View::Frustum& frustum = view.frustum();
    const Vec3 forward = unit(Vec3{view.is_orthographic() ? frustum.near_side : frustum.w});
    normal_ = -forward + 0.0; // no negative zeros
    // Each axis keeps the depth and the other coordinate on screen, so it suits any roll, shift or shear.
    const auto axis = [&](const Vec3& changed, const Vec3& kept) {
        const Vec3 direction = unit(glm::cross(kept, forward));
        return glm::dot(changed, direction) < 0 ? -direction : direction;
    };
    const Vec3 x{frustum.x};
    const Vec3 y{-frustum.y};
    right_ = axis(x, y);
    down_ = axis(y, x);
    const auto [width, height] = view.viewport().size;
    per_column_ = right_ * (2 / (glm::dot(x, right_) * (width > 0 ? width : 1)));
    per_row_ = down_ * (2 / (glm::dot(y, down_) * (height > 0 ? height : 1)));
}

BillboardQuad PicturePlane::quad_at(const Vec3& center, const Billboard& billboard) const {
    const bool in_window = billboard.units == BillboardUnits::window;
    const double scale = in_window ? std::abs(value_at(w_, center - eye_)) : 1;
    const Vec3 across = scale * billboard.size.width * (in_window ? per_column_ : right_);
    const Vec3 down = scale * billboard.size.height * (in_window ? per_row_ : down_);
    return {center - billboard.anchor.u * across - billboard.anchor.v * down, across, down};
}

BillboardQuad quad_of(const View& view, const Billboard& billboard, const Transform& to_world) {
    return PicturePlane{view}.quad_at(Vec3{to_world.matrix * Vec4{billboard.center, 1}}, billboard);
}

} // namespace raypick
