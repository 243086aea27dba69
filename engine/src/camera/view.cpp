#include "camera/frustum.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

namespace {

Frustum checked_frustum(const Camera& camera, const Viewport& viewport) {
    const auto& [size, offset, scale] = viewport;
    if (!is_finite(Vec4{size.width, size.height, offset.x, offset.y}) || !is_finite(scale))
        throw Error{"the viewport has a number that is not finite"};
    if (size.width < 0 || size.height < 0 || scale < 0)
        throw Error{"the viewport's size and scale must not be negative"};
    if (const auto* look_at = std::get_if<LookAt>(&camera.description()))
        return frustum_of(*look_at, viewport);
    return frustum_of(std::get<CameraMatrices>(camera.description()));
}

/// The point nearest the eye at which both forms vanish.
Vec3 common_point(const Vec4& a, const Vec4& b) {
    const Vec3 along = glm::cross(Vec3{a}, Vec3{b});
    return glm::cross(b.w * Vec3{a} - a.w * Vec3{b}, along) / glm::dot(along, along);
}

} // namespace

View::View(const Camera& camera, const Viewport& viewport)
    : camera_{camera}, viewport_{viewport}, frustum_{checked_frustum(camera, viewport)} {}

bool View::is_orthographic() const {
    return is_zero(Vec3{frustum_.w});
}

std::optional<Ray> cursor_ray(const View& view, WindowPoint cursor) {
    if (!contains(view.viewport(), cursor))
        return std::nullopt;
    return ray_through(view, cursor);
}

// The ray is where two planes meet: the points drawn in the cursor's column, and those in its row.
Ray ray_through(const View& view, WindowPoint cursor) {
    const Frustum& frustum = view.frustum();
    const Vec2 ndc = to_ndc(view.viewport(), cursor);
    const Vec4 column = frustum.x - ndc.x * frustum.w;
    const Vec4 row = frustum.y - ndc.y * frustum.w;
    const bool orthographic = view.is_orthographic();

    Vec3 direction = unit(glm::cross(Vec3{column}, Vec3{row}));
    if (glm::dot(direction, Vec3{orthographic ? frustum.near_side : frustum.w}) < 0)
        direction = -direction;
    direction += 0.0; // no negative zeros
    const Vec3 base = orthographic ? common_point(column, row) : Vec3{0, 0, 0};

    const double entering = glm::dot(Vec3{frustum.near_side}, direction);
    if (!(entering > 0)) // an oblique near plane that this ray never passes
        return {frustum.eye + base, direction, 0};
    const double start = -value_at(frustum.near_side, base) / entering;
    const double leaving = -glm::dot(Vec3{frustum.far_side}, direction);
    const double length = leaving > 0 ? value_at(frustum.far_side, base) / leaving - start : Ray::endless;
    return {frustum.eye + (base + start * direction), direction, std::clamp(length, 0.0, Ray::endless)};
}

std::optional<WindowPoint> project(const View& view, const Xyz& point) {
    const Frustum& frustum = view.frustum();
    const Vec3 from_eye = point.vec() - frustum.eye;
    const double w = value_at(frustum.w, from_eye);
    if (!(w > 0))
        return std::nullopt;
    const auto& [size, offset, scale] = view.viewport();
    return WindowPoint{offset.x + (1 + value_at(frustum.x, from_eye) / w) * size.width / 2,
                       offset.y + (1 - value_at(frustum.y, from_eye) / w) * size.height / 2};
}

double world_per_window_unit(const View& view, const Xyz& point) {
    const Frustum& frustum = view.frustum();
    const Vec3 up{frustum.y};
    const double per_world_unit = norm(view.is_orthographic() ? up : glm::cross(up, unit(Vec3{frustum.w})));
    const double height = view.viewport().size.height;
    const double w = std::abs(value_at(frustum.w, point.vec() - frustum.eye));
    return 2 * w / (per_world_unit * (height > 0 ? height : 1));
}

} // namespace raypick
