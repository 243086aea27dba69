/// Decides whether someone's rays are right, and weighs the mistakes that would name them against the fits
/// that would describe them.
#pragma once

#include "diagnose/search/matching.hpp"

namespace raypick::detail {

/// Fills in all that concerns the rays, given `view`, `expected` and the landings. Returns the picker that
/// makes them, if one is known.
[[nodiscard]] std::optional<Hypothesis> judge_rays(Diagnosis& diagnosis, Simulator& simulator,
                                                   const Evidence& evidence);

} // namespace raypick::detail
