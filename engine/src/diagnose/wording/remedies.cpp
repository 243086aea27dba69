#include "diagnose/wording/remedies.hpp"

#include <raypick/error.hpp>

#include <algorithm>
#include <string>

namespace raypick {
namespace {

/// Both are in the order of `GameEngine`.
using ForEachEngine = std::array<std::string_view, 5>;
constexpr ForEachEngine engine_names{"", "three", "unity", "godot", "raylib"};

ForEachEngine advice_for_each(detail::Remedy remedy) {
    using enum detail::Remedy;
    switch (remedy) {
    case cursor:
        return {"Make the ray from the position of this click, not from a constant or from one kept earlier.",
                "Set the pointer from event.clientX and event.clientY in the handler itself, then call "
                "raycaster.setFromCamera(pointer, camera).",
                "Use camera.ScreenPointToRay(Input.mousePosition). ScreenToWorldPoint gives the camera's own "
                "position unless z is set to a depth.",
                "Give this event's position to camera.project_ray_origin and camera.project_ray_normal.",
                "Call GetScreenToWorldRay(GetMousePosition(), camera) in the frame of the click."};
    case offset:
        return {
            "Measure the cursor from the top left corner of the picture itself, and divide by the "
            "picture's size.",
            "Take rect = canvas.getBoundingClientRect() on each click, and use pointer.x = (event.clientX - "
            "rect.left) / rect.width * 2 - 1 and pointer.y = -(event.clientY - rect.top) / rect.height * 2 + "
            "1. Take any CSS border and padding off rect, and narrow it to what you give setViewport.",
            "Give camera.ScreenPointToRay the position on the screen: it subtracts pixelRect itself. For "
            "a picture in a RawImage, use RectTransformUtility.ScreenPointToLocalPointInRectangle, then "
            "ViewportPointToRay.",
            "Give camera.project_ray_normal a position in the camera's own viewport, such as "
            "camera.get_viewport().get_mouse_position().",
            "Subtract the corner of the rectangle that you draw into from GetMousePosition(), and give "
            "GetScreenToWorldRayEx that rectangle's size."};
    case units:
        return {"Ask for the viewport's size at each click, in the same units as the cursor.",
                "Divide by the width and height of canvas.getBoundingClientRect(), taken on each click. "
                "canvas.width counts device pixels, and window.innerWidth the whole page. Take any CSS "
                "border and padding off that rectangle, and narrow it to what you give setViewport.",
                "Give camera.ScreenPointToRay the pixels of Input.mousePosition, with no Canvas scale. "
                "ViewportPointToRay takes them divided by camera.pixelWidth and pixelHeight.",
                "Give camera.project_ray_normal the event's position as it is: it is already in the "
                "viewport's units, whatever the stretch mode.",
                "Give GetScreenToWorldRayEx a position and a size in the same units: GetMousePosition() goes "
                "with GetScreenWidth(), not with GetRenderWidth() or a render texture's width."};
    case ndc:
        return {
            "Map the cursor so that the viewport's edges are at -1 and 1, with x from the width and y from "
            "the height.",
            "With rect = canvas.getBoundingClientRect(), use pointer.x = (event.clientX - rect.left) / "
            "rect.width * 2 - 1 and pointer.y = -(event.clientY - rect.top) / rect.height * 2 + 1.",
            "Give camera.ScreenPointToRay pixels from the bottom left, as Input.mousePosition has them. "
            "OnGUI and UI Toolkit count from the top, and ViewportPointToRay takes 0 to 1.",
            "Give camera.project_ray_normal the event's position as it is: pixels from the viewport's top "
            "left.",
            "Give GetScreenToWorldRay the result of GetMousePosition() as it is: pixels from the top left."};
    case lens:
        return {
            "Pick with the very projection that you draw with, and rebuild it when the window or the zoom "
            "changes.",
            "Give raycaster.setFromCamera the camera that you render with, and call "
            "camera.updateProjectionMatrix() after changing its aspect, fov or zoom.",
            "Call ScreenPointToRay on the camera that draws the picture, which may not be Camera.main.",
            "Call project_ray_normal on the camera that draws the picture: get_viewport().get_camera_3d().",
            "Give GetScreenToWorldRay the same Camera as BeginMode3D; for a render texture, give its size to "
            "GetScreenToWorldRayEx."};
    case pose:
        return {"Make the ray from the view matrix that draws this frame, and keep model matrices out of it.",
                "Call camera.updateWorldMatrix(true, false) before raycaster.setFromCamera(pointer, camera), "
                "with the camera that you render with. The ray is then in world space.",
                "Call ScreenPointToRay on the camera that draws the picture, after it has moved, as in "
                "LateUpdate. The ray is then in world space.",
                "Call project_ray_origin and project_ray_normal on the current camera, after it has moved. "
                "They give world space; project_local_ray_normal does not.",
                "Call GetScreenToWorldRay after UpdateCamera, with the same Camera as BeginMode3D. The ray "
                "is then in world space."};
    case unprojection:
        return {"Unproject a near and a far point through the inverse of the camera's matrices.",
                "Let raycaster.setFromCamera(pointer, camera) make the ray, in world space.",
                "Let camera.ScreenPointToRay(Input.mousePosition) make the ray, in world space.",
                "Let camera.project_ray_origin(position) and camera.project_ray_normal(position) make the "
                "ray, in world space.",
                "Let GetScreenToWorldRay(GetMousePosition(), camera) make the ray, in world space."};
    case direction:
        return {"The direction is the far point minus the near one.",
                "Use raycaster.setFromCamera(pointer, camera). unproject gives a point: the direction is "
                "that point minus the camera's world position, normalized.",
                "Use camera.ScreenPointToRay(Input.mousePosition). ScreenToWorldPoint gives a point, and "
                "with z = 0 the camera's own position.",
                "Use camera.project_ray_normal(position) as the direction. project_position gives a point, "
                "and at depth 0 the camera's own position.",
                "Use GetScreenToWorldRay(GetMousePosition(), camera). Vector3Unproject gives a point: the "
                "direction is the far point minus the near one."};
    case end_point:
        return {"The end is origin + direction * length.",
                "Use raycaster.ray.direction as it is; for a point along the ray, call "
                "raycaster.ray.at(length, target).",
                "Give the ray of ScreenPointToRay to Physics.Raycast as it is; for Linecast or DrawLine, the "
                "end is ray.GetPoint(length).",
                "The end of the query is camera.project_ray_origin(position) + "
                "camera.project_ray_normal(position) * length.",
                "Use the ray of GetScreenToWorldRay as it is; its end is Vector3Add(ray.position, "
                "Vector3Scale(ray.direction, length))."};
    case origin:
        return {"Start at the unprojected near point.",
                "Let raycaster.setFromCamera(pointer, camera) set the origin. camera.position is relative to "
                "its parent, and no origin for an orthographic ray.",
                "Use the origin of camera.ScreenPointToRay(Input.mousePosition), not the position of a "
                "transform.",
                "Start at camera.project_ray_origin(position), not at the position of a node.",
                "Use the position of the ray that GetScreenToWorldRay gives, not that of the camera or the "
                "player."};
    case hit_test:
        break;
    }
    return {"Take the nearest root that is within the ray.",
            "Let raycaster.intersectObject, ray.intersectPlane or ray.intersectSphere find the point, with a "
            "normalized direction and the shape in world space.",
            "Let Physics.Raycast or Plane.Raycast find the distance, check that it returns true, and take "
            "ray.GetPoint(distance).",
            "Let Plane.intersects_ray or the space state's intersect_ray find the point, with the shape in "
            "world space.",
            "Let GetRayCollisionSphere or GetRayCollisionQuad find the point, with a normalized direction "
            "and the shape in world space."};
}

} // namespace

GameEngine game_engine_named(std::string_view name) {
    const auto found = std::ranges::find(engine_names, name);
    if (name.empty() || found == engine_names.end())
        throw Error{"the engine must be one of three, unity, godot, raylib"};
    return static_cast<GameEngine>(found - engine_names.begin());
}

std::string_view detail::advice_on(Remedy remedy, GameEngine engine) {
    return advice_for_each(remedy).at(static_cast<std::size_t>(engine));
}

} // namespace raypick
