#include "editor/document/camera.hpp"
#include "editor/document/placement.hpp"

#include <raypick/camera/navigation.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace raypick::editor {
namespace {

Box box_around(const Vec3& center, double half_size) {
    return {center - half_size, center + half_size};
}

/// All that has a place: the objects, the planes' points and the segment.
std::optional<Box> whole_scene(const OpenDocument& document) {
    std::optional<Box> box = document.splat_count() > 0 ? document.drawn_bounds() : document.scene().bounds();
    if (const auto& segment = document.segment())
        box = merged(merged(box, box_around(segment->origin, 0)), box_around(segment->end, 0));
    if (document.scene().bounds())
        return box;
    for (const ObjectId id : document.planes())
        box = merged(box, box_around(plane_of(document.scene().object(id))->point, 0));
    return box;
}

/// Bounds hold only a billboard's center. This adds all that one of a size in the world may turn through.
Box with_billboard(const OpenDocument& document, ObjectId id, const Box& box) {
    const Billboard* billboard = billboard_of(document.item(id));
    if (!billboard || billboard->units != BillboardUnits::world)
        return box;
    const double reach = std::max(billboard->size.width * (0.5 + std::abs(billboard->anchor.u - 0.5)),
                                  billboard->size.height * (0.5 + std::abs(billboard->anchor.v - 0.5)));
    return merged(box,
                  box_around(transformed(document.scene().object(id).transform, billboard->center), reach));
}

int nearest_axis(const Vec3& direction) {
    const Vec3 size = glm::abs(direction);
    return size.y >= size.x && size.y >= size.z ? 1 : (size.z >= size.x ? 2 : 0);
}

} // namespace

View OpenDocument::view(const Viewport& window) const try {
    if (!framing || *framing == window)
        return {camera, window};
    // An off-center projection takes the framed part's NDC to the window's.
    CameraMatrices wider = matrices(View{camera, *framing});
    Mat4 to_window{1.0};
    to_window[0][0] = framing->size.width / window.size.width;
    to_window[1][1] = framing->size.height / window.size.height;
    to_window[3][0] = (2 * framing->offset.x + framing->size.width) / window.size.width - 1;
    to_window[3][1] = 1 - (2 * framing->offset.y + framing->size.height) / window.size.height;
    if (wider.convention.clip == Clip::vulkan)
        to_window[3][1] *= -1;
    wider.projection.matrix = to_window * wider.projection.matrix;
    return {Camera{wider}, window};
} catch (const Error&) {
    return {camera, window}; // A camera zoomed to an extreme has no usable matrices.
}

LookAt look_at(const OpenDocument& document, const Viewport& viewport) {
    if (const auto* camera = std::get_if<LookAt>(&document.camera.description()))
        return *camera;
    return to_look_at({document.camera, viewport}, center_of(whole_scene(document).value_or(Box{})));
}

void move_camera(OpenDocument& document, LookAt camera) {
    if (const auto& least = document.least_depth) {
        const double distance = glm::distance(camera.eye, camera.target);
        const Box around_target = box_around(camera.target, 0.25 * distance);
        const DepthRange fitted =
            fit_depth_range(camera, merged(document.scene().bounds(), around_target)).depth;
        const bool near_suits = least->near_plane > 0 || std::holds_alternative<Orthographic>(camera.lens);
        const bool far_suits =
            least->far_plane < Ray::endless || std::holds_alternative<Perspective>(camera.lens);
        camera.depth = {near_suits ? std::min(least->near_plane, fitted.near_plane) : fitted.near_plane,
                        far_suits ? std::max(least->far_plane, fitted.far_plane) : fitted.far_plane};
        // A plane has no bounds, and is to be hit as far out as it is worth looking.
        if (!document.planes().empty())
            camera.depth.far_plane = std::max(camera.depth.far_plane, 10 * distance);
    }
    set_camera(document, camera);
}

void widen_depth_range(OpenDocument& document) {
    const auto* camera = std::get_if<LookAt>(&document.camera.description());
    if (!camera)
        return;
    try {
        move_camera(document, *camera);
    } catch (const Error&) {
        return;
    }
}

void set_camera(OpenDocument& document, const Camera& camera) {
    document.camera = camera;
}

void frame_camera(OpenDocument& document, const Viewport& viewport) {
    std::optional<Box> box = bounds_of(document.scene(), document.selection());
    if (!box)
        box = whole_scene(document);
    if (!box)
        return;
    for (const ObjectId id : document.ids())
        if (document.selection().empty() ? document.item(id).visibility.visible
                                         : document.selection().contains({id, std::nullopt}))
            box = with_billboard(document, id, *box);
    const LookAt before = look_at(document, viewport);
    const bool is_point = box->min == box->max;
    LookAt camera = frame(before, viewport, is_point ? box_around(box->min, 0.25 * document.extent) : *box);
    camera.depth = before.depth;
    move_camera(document, camera);
}

void look_from(OpenDocument& document, const Viewport& viewport, Side side) {
    LookAt camera = look_at(document, viewport);
    const int axis = nearest_axis(camera.up);
    Vec3 up{0, 0, 0};
    up[axis] = std::copysign(1.0, camera.up[axis]);
    const Vec3 front = axis == 2 ? Vec3{0, -1, 0} : Vec3{0, 0, 1};
    // Straight down, `up` could not say which way the picture is turned. This tilt is far below a pixel.
    const std::array toward_eye{front, up + 1e-5 * front, glm::cross(up, front)};
    camera.eye =
        camera.target + glm::distance(camera.eye, camera.target) * toward_eye[static_cast<std::size_t>(side)];
    camera.up = up;
    move_camera(document, camera);
}

bool is_z_up(const LookAt& camera) {
    return nearest_axis(camera.up) == 2;
}

void set_z_up(OpenDocument& document, const Viewport& viewport, bool z_up) {
    LookAt camera = look_at(document, viewport);
    const Vec3 arm = camera.eye - camera.target;
    camera.eye = camera.target + (z_up ? Vec3{arm.x, -arm.z, arm.y} : Vec3{arm.x, arm.z, -arm.y});
    camera.up = z_up ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
    move_camera(document, camera);
    lay_ground(document, camera.up);
}

bool is_upside_down(const LookAt& camera) {
    return camera.up[nearest_axis(camera.up)] < 0;
}

void turn_over(OpenDocument& document, const Viewport& viewport) {
    LookAt camera = look_at(document, viewport);
    // Half a turn about the axis that points to the front.
    const Vec3 turn = is_z_up(camera) ? Vec3{-1, 1, -1} : Vec3{-1, -1, 1};
    camera.eye = camera.target + turn * (camera.eye - camera.target);
    camera.up = turn * camera.up + 0.0;
    move_camera(document, camera);
    lay_ground(document, camera.up);
}

void reset_camera(OpenDocument& document, const Viewport& viewport) {
    set_camera(document, document.first_camera);
    if (const Vec3 up = look_at(document, viewport).up;
        nearest_axis(up) != nearest_axis(document.ground.normal) || glm::dot(up, document.ground.normal) < 0)
        lay_ground(document, up);
}

void lay_ground(OpenDocument& document, const Vec3& up) {
    const int axis = nearest_axis(up);
    document.ground = {{0, 0, 0}, up};
    if (const auto bounds = document.drawn_bounds())
        document.ground.point[axis] = up[axis] > 0 ? bounds->min[axis] : bounds->max[axis];
}

void set_orthographic(OpenDocument& document, const Viewport& viewport, bool orthographic) {
    LookAt camera = look_at(document, viewport);
    const double height = viewport.size.height * world_per_window_unit({camera, viewport}, camera.target);
    if (orthographic) {
        camera.lens = Orthographic{height};
    } else {
        const Perspective lens;
        const double distance = height / (2 * std::tan(glm::radians(lens.fov_y_degrees) / 2));
        camera.lens = lens;
        camera.eye = camera.target + distance * glm::normalize(camera.eye - camera.target);
        if (!(camera.depth.near_plane > 0))
            camera.depth.near_plane = distance / 100;
    }
    move_camera(document, camera);
}

bool same_picture(const View& a, const View& b) {
    if (a.viewport().size != b.viewport().size)
        return false;
    const WindowSize size = a.viewport().size;
    const std::array<WindowPoint, 3> corners{{{0, 0}, {size.width, 0}, {0, size.height}}};
    return std::all_of(corners.begin(), corners.end(), [&](WindowPoint corner) {
        const Ray ray = ray_through(a, corner);
        const double depth = std::min(ray.length, 1000 * glm::distance(ray.origin, a.eye()));
        const auto lands_at_corner = [&](double along) {
            const auto seen = project(b, ray.origin + along * ray.direction);
            return seen && window_distance(*seen, corner) < 0.01;
        };
        return lands_at_corner(0) && lands_at_corner(depth);
    });
}

} // namespace raypick::editor
