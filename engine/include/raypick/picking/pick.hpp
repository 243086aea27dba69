/// What is under the cursor.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <optional>
#include <vector>

namespace raypick {

/// With no radius, the nearest hit of `cursor_ray`; it allocates nothing. Nothing is hit outside the
/// viewport.
[[nodiscard]] std::optional<SceneHit> pick(const Scene& scene, const View& view, WindowPoint cursor,
                                           const QueryOptions& options = {});

/// All that lies under the cursor, nearest first.
[[nodiscard]] std::vector<SceneHit> pick_all(const Scene& scene, const View& view, WindowPoint cursor,
                                             const QueryOptions& options = {});

} // namespace raypick
