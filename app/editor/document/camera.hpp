/// Moving a document's camera.
#pragma once

#include "editor/document/open_document.hpp"

namespace raypick::editor {

/// The camera in the form that can be moved, also where a file gave its matrices.
[[nodiscard]] LookAt look_at(const OpenDocument& document, const Viewport& viewport);

/// Throws `Error` for a camera that cannot see.
void move_camera(OpenDocument& document, LookAt camera);
/// Takes exactly this camera, near and far planes included.
void set_camera(OpenDocument& document, const Camera& camera);

/// Widens the near and far planes to where the objects are now. A file's own matrices, and a range that
/// cannot be widened, stay.
void widen_depth_range(OpenDocument& document);

/// Frames the selection, or with none the scene and its segment.
void frame_camera(OpenDocument& document, const Viewport& viewport);

enum class Side { front, top, side };
/// Looks at the same target from the front, from above or from the right, as modelling tools name them.
void look_from(OpenDocument& document, const Viewport& viewport, Side side);

[[nodiscard]] bool is_z_up(const LookAt& camera);
/// Turns the camera and the ground so that z, or else y, is up. The scene's own numbers stay.
void set_z_up(OpenDocument& document, const Viewport& viewport, bool z_up);
/// Whether the camera's up points down its axis, as suits the many scans whose y is down.
[[nodiscard]] bool is_upside_down(const LookAt& camera);
/// Turns the camera and the ground over. The scene's own numbers stay.
void turn_over(OpenDocument& document, const Viewport& viewport);
/// Goes back to the camera that the scene opened with.
void reset_camera(OpenDocument& document, const Viewport& viewport);

/// Lays the ground under everything, across the world axis that is nearest to up.
void lay_ground(OpenDocument& document, const Vec3& up);

/// Changes the lens, keeping the size of what is at the target.
void set_orthographic(OpenDocument& document, const Viewport& viewport, bool orthographic);

/// Whether the two show the same picture, near and far planes aside.
[[nodiscard]] bool same_picture(const View& a, const View& b);

} // namespace raypick::editor
