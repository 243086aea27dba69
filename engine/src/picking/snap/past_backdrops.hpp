// The nearest point on screen of all that backdrops leave in sight. It may be where a prop enters the ground
// or shows over a ridge, which is on no outline of the prop's own.
#pragma once

#include "picking/snap/radius_search.hpp"

namespace raypick::detail {

/// For a turn that has backdrops, and whose role has no surface in sight under the cursor. `hider` is the
/// backdrop that hides one there.
[[nodiscard]] std::optional<SceneHit> nearest_past_backdrops(const RadiusQuery& query, const RoleTurn& turn,
                                                             const std::optional<SceneHit>& hider);

} // namespace raypick::detail
