/// Fits a rigid motion of the camera. The first guess is from two rays, by the TRIAD method of attitude
/// determination.
#pragma once

#include "diagnose/fit/ray_family.hpp"

namespace raypick::detail {

[[nodiscard]] std::optional<WordedFit> fit_other_camera(const ObservedRays& rays);

/// For motions that are no `RayFit`: with a mirror, with another lens too, or of the directions alone.
[[nodiscard]] std::optional<Reading> read_other_space(const ObservedRays& rays);

} // namespace raypick::detail
