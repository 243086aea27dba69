/// What is under the cursor.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <optional>
#include <vector>

namespace raypick {

/// With no radius, the nearest hit of `cursor_ray`; among solids it allocates nothing. Nothing is hit outside
/// the viewport.
///
/// Roles come before all else. It takes an overlay, else a solid, else a volume, else a backdrop, of what is
/// in reach and not hidden, and the rules here choose within that role.
///
/// With a radius, the first of these: the nearest line or point that no surface hides and that is not well
/// behind the one under the cursor; the surface under the cursor; the nearest surface. With snapping, the
/// nearest visible vertex, else edge, comes in place of the first. Nearness is on the screen.
///
/// `Lines` and `Points` with a pick radius of their own are reached within it, even by a pick with none, and
/// a pick in their scene may then allocate. Of the points whose own radius covers the cursor, only the front
/// one counts.
[[nodiscard]] std::optional<SceneHit> pick(const Scene& scene, const View& view, WindowPoint cursor,
                                           const QueryOptions& options = {});

/// All that lies under the cursor, nearest first. A radius adds the nearest point of each other part in
/// reach, hidden or not. Roles and snapping play no part, so the first need not be what `pick` takes.
[[nodiscard]] std::vector<SceneHit> pick_all(const Scene& scene, const View& view, WindowPoint cursor,
                                             const QueryOptions& options = {});

} // namespace raypick
