/// Recognises wrong rays that are no kind of `RayFit`, such as those built by hand from the camera's axes.
#pragma once

#include "diagnose/fit/ray_family.hpp"

namespace raypick::detail {

/// Rays that are right but for the sign of z in view space. It has no free number, so it outranks mistakes
/// with one.
[[nodiscard]] std::optional<Reading> forward_negated(const ObservedRays& rays);

/// The first pattern that reproduces every sample.
[[nodiscard]] std::optional<Reading> find_pattern(const ObservedRays& rays);

/// What is right about the rays, if nothing reproduces them whole.
[[nodiscard]] std::optional<Reading> find_partial_pattern(const ObservedRays& rays);

} // namespace raypick::detail
