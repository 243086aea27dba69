/// Moving a camera with the mouse. Each function returns the moved camera.
#pragma once

#include <raypick/camera/view.hpp>

namespace raypick {

/// How far the eye goes round its target.
struct Orbit {
    /// About `up`, counter-clockwise seen from above.
    double yaw_degrees = 0;
    /// Toward `up`. It stops just short of the poles, so the picture never flips.
    double pitch_degrees = 0;
};

[[nodiscard]] LookAt orbit(const LookAt& camera, Orbit turn);

/// Slides the camera so that what was under `from`, at the target's depth, is under `to`.
[[nodiscard]] LookAt pan(const LookAt& camera, const Viewport& viewport, WindowPoint from, WindowPoint to);

/// Magnifies by `factor` at the target's depth, keeping what is under the cursor there. A step that would
/// leave the range in which numbers tell the eye from the target is not taken.
[[nodiscard]] LookAt zoom(const LookAt& camera, const Viewport& viewport, WindowPoint cursor, double factor);

/// Keeps the line of sight and moves until the box fills the viewport, with a depth range to suit.
[[nodiscard]] LookAt frame(const LookAt& camera, const Viewport& viewport, const Box& box);

/// Sets the near and far planes so that neither cuts the box, short of what touches the eye.
[[nodiscard]] LookAt fit_depth_range(const LookAt& camera, const Box& box);

/// The `LookAt` nearest to any view, with its target at the depth of `focus`, to start navigating from a
/// caller's own matrices. A mirrored or off-centre view comes back plain and centred.
[[nodiscard]] LookAt to_look_at(const View& view, const Xyz& focus);

} // namespace raypick
