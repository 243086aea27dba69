/// Picks with a radius.
#pragma once

#include <raypick/picking/pick.hpp>

namespace raypick::detail {

/// A cursor in the viewport, and options with a positive radius.
struct Reach {
    const Scene& scene;
    const View& view;
    WindowPoint cursor;
    /// The cursor's.
    Ray ray;
    const QueryOptions& options;
};

[[nodiscard]] std::optional<SceneHit> pick_in_reach(const Reach& reach);

/// Adds, for each part in reach that is not among the ray's crossings, its point nearest the cursor.
void add_near_misses(const Reach& reach, std::vector<SceneHit>& crossings);

} // namespace raypick::detail
