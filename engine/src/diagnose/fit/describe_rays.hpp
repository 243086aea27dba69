/// Describes wrong rays by the first family of pickers that reproduces them with evidence to spare.
#pragma once

#include "diagnose/fit/ray_family.hpp"

namespace raypick::detail {

struct RayDescription {
    /// With no words yet.
    std::optional<RayFit> fit;
    /// The likeliest first. If there is a fit, the first is of it.
    std::vector<Reading> readings;
};

[[nodiscard]] RayDescription describe_rays(const ObservedRays& rays);

/// Notes for wrong rays that would be right if the block had been written otherwise.
[[nodiscard]] std::vector<std::string> notes_on_pasting(const ObservedRays& rays);

} // namespace raypick::detail
