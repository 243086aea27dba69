/// Where someone's rays land on the screen.
#pragma once

#include <raypick/explain/diagnose.hpp>

#include <span>

namespace raypick::detail {

/// How the worst of the rays fails, if they are wrong.
enum class Miss { off_cursor, wrong_start, points_away, not_a_ray };

struct Landings {
    /// Nowhere, for a ray that points away.
    std::vector<std::optional<WindowPoint>> places;
    /// The worst one's distance from its cursor, if each ray lands.
    std::optional<double> off_by;
    Miss miss;
    /// Rays that no picker makes to the digit are still right if they stay within a pixel, near by and
    /// further off.
    bool are_near_enough;
};

/// `expected` is the right ray for the first sample.
[[nodiscard]] Landings landings_of(const View& view, std::span<const Sample> samples, const Ray& expected,
                                   const std::optional<Vec3>& expected_hit);

/// Whether each ray starts no later than the near plane, give or take a pixel, and not behind the eye.
[[nodiscard]] bool starts_in_time(const View& view, std::span<const Sample> samples);

} // namespace raypick::detail
