/// Where someone's rays land on the screen.
#pragma once

#include <raypick/explain/diagnose.hpp>

#include <span>

namespace raypick::detail {

/// How the worst of the rays fails, if they are wrong.
enum class Miss { off_cursor, wrong_start, points_away, not_a_ray };

struct Landings {
    /// Nowhere, for a ray that points away.
    std::vector<std::optional<WindowPoint>> places{};
    /// The worst one's distance from its cursor, if each ray lands.
    std::optional<double> off_by{};
    /// Each lands under one window unit from its cursor on each axis.
    bool are_on_cursors = true;
    Miss miss = Miss::off_cursor;
    /// How many rays, counted from the last, also stay near the cursor further off and start in time. Those
    /// are right even if no picker makes them to the digit.
    std::size_t near_enough_at_end = 0;

    [[nodiscard]] bool are_near_enough() const { return near_enough_at_end == places.size(); }
};

/// Each sample has its view. `hit_distance` is how far along the first one's right ray the target is.
[[nodiscard]] Landings landings_of(std::span<const View> views, std::span<const Sample> samples,
                                   std::optional<double> hit_distance);

/// Whether a ray starts between the eye and the near plane, give or take a pixel.
[[nodiscard]] bool starts_in_time(const View& view, const Sample& sample);

} // namespace raypick::detail
