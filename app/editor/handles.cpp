#include "editor/handles.hpp"

#include "editor/motion.hpp"
#include "editor/palette.hpp"
#include "editor/queries.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// The normal is drawn this many times its length, and is not normalised, so its tip can follow the cursor.
constexpr double normal_arm = 2;

} // namespace

Ball point_ball(const Workspace& workspace, const Vec3& center, Color color) {
    if (workspace.kind == SceneKind::mesh)
        return {center, 9, SizeIn::screen, color};
    return {center, 0.3, SizeIn::world, color};
}

const Plane& lesson_plane(const Workspace& workspace) {
    return std::get<Plane>(*workspace.content.item(workspace.content.planes().front()).geometry);
}

void set_lesson_plane(Workspace& workspace, const Plane& plane) {
    const ObjectId id = workspace.content.planes().front();
    workspace.content.replace(id, with_geometry(workspace.content.item(id), plane));
    workspace.click.reset();
}

std::vector<HandleBall> handles_of(const Workspace& workspace) {
    std::vector<HandleBall> handles;
    if (const auto& segment = workspace.content.segment()) {
        handles.push_back({Handle::origin, point_ball(workspace, segment->origin, palette::origin)});
        handles.push_back({Handle::end, point_ball(workspace, segment->end, palette::end)});
    }
    if (workspace.kind == SceneKind::plane) {
        const Plane& plane = lesson_plane(workspace);
        const Vec3 tip = plane.point + normal_arm * plane.normal;
        handles.push_back({Handle::point, {plane.point, 0.2, SizeIn::world, palette::plane}});
        handles.push_back({Handle::normal, {tip, 0.16, SizeIn::world, palette::normal}});
    }
    return handles;
}

std::optional<Vec3> position_of(const Workspace& workspace, Handle handle) {
    for (const HandleBall& candidate : handles_of(workspace))
        if (candidate.handle == handle)
            return candidate.ball.center;
    return std::nullopt;
}

std::optional<Handle> handle_at(const State& state, WindowPoint cursor) {
    if (shows_mistakes(state))
        return std::nullopt;
    const View view = state.view();
    std::optional<Handle> best;
    double best_share = 1;
    for (const auto& [handle, ball] : handles_of(state.workspace())) {
        const auto center = project(view, ball.center);
        if (!center)
            continue;
        const double radius = ball.unit == SizeIn::screen
                                  ? ball.radius * state.interface_scale
                                  : ball.radius / world_per_window_unit(view, ball.center);
        const double reach = std::max(radius + 3 * state.interface_scale, 12 * state.interface_scale);
        const double share = std::hypot(cursor.x - center->x, cursor.y - center->y) / reach;
        if (share < best_share) {
            best = handle;
            best_share = share;
        }
    }
    return best;
}

void move_handle(Workspace& workspace, Handle handle, const Vec3& to) {
    if (handle == Handle::origin || handle == Handle::end) {
        Segment segment = *workspace.content.segment();
        (handle == Handle::origin ? segment.origin : segment.end) = to;
        workspace.content.set_segment(segment);
    } else {
        const Plane plane = lesson_plane(workspace);
        set_lesson_plane(workspace, handle == Handle::point
                                        ? Plane{to, plane.normal}
                                        : Plane{plane.point, (to - plane.point) / normal_arm});
    }
    workspace.segment_is_latest = true;
}

std::optional<Gizmo> gizmo_of(const State& state) {
    if (shows_mistakes(state))
        return std::nullopt;
    const Workspace& workspace = state.workspace();
    if (workspace.held_handle) {
        if (const auto position = position_of(workspace, *workspace.held_handle))
            return Gizmo{*position, GizmoMode::arrows, state.interface_scale};
    }
    const bool wanted = workspace.tool == Tool::move || workspace.tool == Tool::rotate;
    if (!wanted || workspace.selection.targets().empty() || !state.findings.selection_bounds)
        return std::nullopt;
    return Gizmo{center_of(*state.findings.selection_bounds),
                 workspace.tool == Tool::move ? GizmoMode::move : GizmoMode::rotate, state.interface_scale};
}

} // namespace raypick::editor
