/// Moving a workspace's camera.
#pragma once

#include "editor/workspace.hpp"

namespace raypick::editor {

/// The camera in the form that can be moved, also where a file gave its matrices.
[[nodiscard]] LookAt look_at(const Workspace& workspace, const Viewport& viewport);

/// Throws `Error` for a camera that cannot see.
void move_camera(Workspace& workspace, LookAt camera);
/// Exactly this one, near and far planes included.
void set_camera(Workspace& workspace, const Camera& camera);

/// To where the objects are now. A file's own matrices, and a range that cannot be widened, stay.
void widen_depth_range(Workspace& workspace);

/// Frames the selection, or with none the scene and its segment.
void frame_camera(Workspace& workspace, const Viewport& viewport);
void frame_camera(Workspace& workspace, const Viewport& viewport, const Box& box);

/// Changes the lens, keeping the size of what is at the target.
void set_orthographic(Workspace& workspace, const Viewport& viewport, bool orthographic);

/// Steps aside, so that the last click's ray and frustum are seen from outside.
void look_at_click(Workspace& workspace, const Viewport& viewport);

/// Whether the two show the same picture, near and far planes aside.
[[nodiscard]] bool same_picture(const View& a, const View& b);

} // namespace raypick::editor
