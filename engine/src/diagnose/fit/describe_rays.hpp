/// Describes wrong rays by the first family of pickers that reproduces them with evidence to spare.
#pragma once

#include "diagnose/fit/ray_family.hpp"

namespace raypick::detail {

struct RayDescription {
    std::optional<Fit> fit;
    /// The likeliest first. If there is a fit, the first is of it; if not, there is at most one.
    std::vector<Reading> readings;
    /// It reproduces the rays to their digits, not only to a pixel or in part.
    bool is_exact = false;
};

[[nodiscard]] RayDescription describe_rays(const ObservedRays& rays);

/// For wrong rays that would be right if the block had been written otherwise.
[[nodiscard]] std::vector<Remark> doubts_on_pasting(const ObservedRays& rays);

/// Whether a fit is a cursor map that leaves the viewport's centre in place, as another lens does.
[[nodiscard]] bool keeps_center(const Fit& fit, const Viewport& viewport);

/// Whether the rays are right but for the sign of z in view space. That has no free number, so it outranks
/// mistakes with one.
[[nodiscard]] bool is_forward_negated(const ObservedRays& rays);

// The families that `describe_rays` tries. Each of these three gives a fit or nothing.
[[nodiscard]] RayDescription fit_cursor_ignored(const ObservedRays& rays);
[[nodiscard]] RayDescription fit_cursor_map(const ObservedRays& rays);
[[nodiscard]] RayDescription fit_other_camera(const ObservedRays& rays);

/// For motions that are no `Fit`: with a mirror, with another lens too, or of the directions alone.
[[nodiscard]] std::optional<Slip> read_other_space(const ObservedRays& rays);

/// The first pattern that reproduces every sample.
[[nodiscard]] std::optional<Slip> find_pattern(const ObservedRays& rays);

/// What is right about the rays, if nothing reproduces them whole.
[[nodiscard]] std::optional<Slip> find_partial_pattern(const ObservedRays& rays);

} // namespace raypick::detail
