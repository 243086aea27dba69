/// The balls that can be dragged: the segment's ends, and the plane scene's point and normal.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

/// A handle as it is drawn and grabbed.
struct HandleBall {
    Handle handle = Handle::origin;
    Ball ball;
};

/// A, B or C: 0.3 across in the two lessons, elsewhere of a constant size on screen.
[[nodiscard]] Ball point_ball(const Workspace& workspace, const Vec3& center, Color color);

[[nodiscard]] std::vector<HandleBall> handles_of(const Workspace& workspace);
[[nodiscard]] std::optional<Vec3> position_of(const Workspace& workspace, Handle handle);
[[nodiscard]] std::optional<Handle> handle_at(const State& state, WindowPoint cursor);

/// Throws `Error` for the normal's tip on the plane's point.
void move_handle(Workspace& workspace, Handle handle, const Vec3& to);

/// The plane scene's plane.
[[nodiscard]] const Plane& lesson_plane(const Workspace& workspace);
void set_lesson_plane(Workspace& workspace, const Plane& plane);

/// The gizmo on show: a clicked handle's arrows, or the tool's around the selection.
[[nodiscard]] std::optional<Gizmo> gizmo_of(const State& state);

} // namespace raypick::editor
