/// Fits a scale and a shift of the cursor on each axis, and recognises the slips that give them.
#pragma once

#include "diagnose/fit/ray_family.hpp"

namespace raypick::detail {

[[nodiscard]] std::optional<WordedFit> fit_cursor_ignored(const ObservedRays& rays);
[[nodiscard]] std::optional<WordedFit> fit_cursor_map(const ObservedRays& rays);

/// Whether a cursor map leaves the viewport's centre in place, as another lens does.
[[nodiscard]] bool keeps_center(const RayFit& fit, const Viewport& viewport);

} // namespace raypick::detail
