#include "camera/frustum.hpp"
#include "geometry/aabb.hpp"

#include <raypick/camera/navigation.hpp>

namespace raypick {

using namespace detail;

namespace {

constexpr double pole_margin_degrees = 0.1;
/// How much larger than a framed box the view is.
constexpr double framing_margin = 1.15;
/// The nearest that a fitted near plane comes, as a fraction of the far plane's distance.
constexpr double min_near_ratio = 1e-5;

Vec3 turned_about(const Vec3& axis, double degrees, const Vec3& v) {
    return Mat3{Transform::from_trs({0, 0, 0}, Rotation::about(axis, degrees)).matrix} * v;
}

/// From the target to what is under a cursor at the target's depth.
Vec3 offset_at_target(const LookAt& camera, const Viewport& viewport, WindowPoint cursor) {
    const Basis basis = basis_of(camera);
    const Vec2 ndc = to_ndc(viewport, cursor);
    return half_height_at(camera.lens, norm(camera.eye - camera.target)) *
           (ndc.x * aspect_of(viewport) * basis.right + ndc.y * basis.up);
}

bool can_tell_eye_from_target(const LookAt& camera) {
    const double distance = norm(camera.eye - camera.target);
    const double size = std::min(distance, half_height_at(camera.lens, distance));
    // A millionth of the view must outlast the rounding of the target, and squares must not overflow.
    return size > 1e6 * rounding * norm(camera.target) && size > 1e-30 && distance < 1e30 &&
           half_height_at(camera.lens, distance) < 1e30;
}

/// The depths at which the middle ray starts and ends. It may meet an oblique near plane never, or only by
/// rounding; the range then starts at that plane's own distance.
DepthRange depth_range_along(const Ray& middle, const View& view) {
    const Frustum& frustum = view.frustum();
    const double start = glm::dot(middle.origin - frustum.eye, middle.direction);
    if (view.is_orthographic())
        return {start, start + (middle.length > 0 ? middle.length : std::max(std::abs(start), 1.0))};
    const double to_plane = -frustum.near_side.w / norm(Vec3{frustum.near_side});
    if (middle.length > 0 && start < 1e6 * to_plane)
        return {start, std::min(start + middle.length, Ray::endless)};
    return {to_plane, Ray::endless};
}

} // namespace

LookAt orbit(const LookAt& camera, Orbit turn) {
    const Basis basis = basis_of(camera);
    const Vec3 up = unit(camera.up);
    const double from_pole =
        to_degrees(std::atan2(norm(glm::cross(basis.back, up)), glm::dot(basis.back, up)));
    const double wanted =
        std::clamp(from_pole - turn.pitch_degrees, pole_margin_degrees, 180 - pole_margin_degrees);
    if (!is_finite(up) || !is_finite(basis.right) || !is_finite(wanted) || !is_finite(turn.yaw_degrees))
        return camera;
    LookAt moved = camera;
    const Vec3 pitched = turned_about(basis.right, wanted - from_pole, camera.eye - camera.target);
    moved.eye = camera.target + turned_about(up, turn.yaw_degrees, pitched);
    return moved;
}

LookAt pan(const LookAt& camera, const Viewport& viewport, WindowPoint from, WindowPoint to) {
    const Vec3 shift = offset_at_target(camera, viewport, from) - offset_at_target(camera, viewport, to);
    LookAt moved = camera;
    moved.eye += shift;
    moved.target += shift;
    return moved;
}

LookAt zoom(const LookAt& camera, const Viewport& viewport, WindowPoint cursor, double factor) {
    if (!(factor > 0))
        return camera;
    LookAt moved = camera;
    moved.target += offset_at_target(camera, viewport, cursor) * (1 - 1 / factor);
    Vec3 to_eye = camera.eye - camera.target;
    if (auto* lens = std::get_if<Orthographic>(&moved.lens))
        lens->height /= factor;
    else
        to_eye /= factor;
    moved.eye = moved.target + to_eye;
    return can_tell_eye_from_target(moved) ? moved : camera;
}

LookAt frame(const LookAt& camera, const Viewport& viewport, const Box& box) {
    const Basis basis = basis_of(camera);
    const Vec3 center = center_of(box);
    // A lone point has no size to go by, so it is shown with what surrounds it.
    const Box shown = is_zero(box.max - box.min) ? grown(box, std::max(1.0, 1e-6 * norm(center))) : box;
    const double radius = norm(shown.max - shown.min) / 2;
    const bool perspective = std::holds_alternative<Perspective>(camera.lens);

    double half_height = radius / 100;
    double distance = (perspective ? framing_margin : 3) * radius;
    for (const Vec3& corner : corners_of(shown)) {
        const Vec3 offset = corner - center;
        const double across = std::abs(glm::dot(offset, basis.right)) / aspect_of(viewport);
        const double needed = framing_margin * std::max(across, std::abs(glm::dot(offset, basis.up)));
        half_height = std::max(half_height, needed);
        if (perspective)
            distance =
                std::max(distance, glm::dot(offset, basis.back) + needed / half_height_at(camera.lens, 1));
    }

    LookAt moved = camera;
    moved.target = center;
    moved.eye = center + distance * basis.back;
    if (!perspective)
        moved.lens = Orthographic{2 * half_height};
    moved.depth = {radius / 100, distance + 100 * radius};
    return is_finite(moved.eye) && !is_zero(moved.eye - center) ? moved : camera;
}

LookAt fit_depth_range(const LookAt& camera, const Box& box) {
    const Vec3 back = basis_of(camera).back;
    double nearest = infinity;
    double farthest = -infinity;
    for (const Vec3& corner : corners_of(box)) {
        const double depth = glm::dot(camera.eye - corner, back);
        nearest = std::min(nearest, depth);
        farthest = std::max(farthest, depth);
    }
    const double distance = norm(camera.eye - camera.target);
    LookAt fitted = camera;
    if (std::holds_alternative<Orthographic>(camera.lens)) {
        const double margin = (farthest - nearest + distance) / 10;
        fitted.depth = {nearest - margin, farthest + margin};
    } else {
        const double far_plane = 1.5 * std::max(farthest, distance);
        const double least = std::min(min_near_ratio * far_plane, distance / 100);
        fitted.depth = {std::max(std::min(nearest, distance) / 2, least), far_plane};
    }
    return fitted;
}

LookAt to_look_at(const View& view, const Xyz& focus) {
    const Frustum& frustum = view.frustum();
    const WindowSize size = view.viewport().size;
    const Ray middle = ray_through(view, center_of(view.viewport()));
    const Vec3 forward = middle.direction;
    const auto [near_plane, far_plane] = depth_range_along(middle, view);

    LookAt camera;
    camera.eye = view.is_orthographic() ? middle.origin - near_plane * forward : frustum.eye;
    camera.depth = {near_plane, far_plane};
    double depth = glm::dot(focus.vec() - camera.eye, forward);
    if (!(depth > std::max(near_plane, 0.0)))
        depth = view.is_orthographic() ? (far_plane - near_plane) / 2 : std::min(100 * near_plane, far_plane);
    camera.target = camera.eye + depth * forward;

    // Orbiting is about `up`, so a level camera gets the world's axis that it stands on.
    const Vec3 right = unit(glm::cross(forward, Vec3{frustum.y}));
    camera.up = glm::cross(right, forward);
    for (const Vec3& axis : {Vec3{0, 0, 1}, Vec3{0, 1, 0}})
        if (std::abs(glm::dot(axis, right)) < 1e-6 && glm::dot(axis, glm::cross(right, forward)) > 1e-3)
            camera.up = axis;

    const double height = world_per_window_unit(view, camera.target) * (size.height > 0 ? size.height : 1);
    if (view.is_orthographic())
        camera.lens = Orthographic{height};
    else
        camera.lens = Perspective{2 * to_degrees(std::atan2(height / 2, depth))};
    return camera;
}

} // namespace raypick
