/// Exhaustive searches for the small sets of mistakes with which a model makes someone's rays or hit points.
#pragma once

#include "diagnose/search/matching.hpp"

namespace raypick::detail {

/// Every form of the smallest sets of up to three mistakes that fit all the samples, and of the sets with one
/// more, the likeliest first. The camera of `simulator` decides which mistakes can be made.
[[nodiscard]] std::vector<Hypothesis> find_hypotheses(const Simulator& simulator,
                                                      std::span<const Observation> observations);

/// For samples whose directions all have no length.
[[nodiscard]] std::vector<Hypothesis> zero_hypotheses(Simulator& simulator, WindowPoint cursor);

/// The same search for a mistake with a free depth or origin, alone or with one fixed mistake. A free number
/// can fit almost any one sample, so this needs two that are apart.
[[nodiscard]] std::vector<Hypothesis> find_free_hypotheses(const Simulator& simulator,
                                                           std::span<const Observation> observations);

struct Alternatives {
    std::vector<Mistakes> sets;
    std::optional<WindowPoint> telling_cursor;
};

/// The sets worth naming beside the first: those that fit for a reason of their own, and those that add one
/// mistake which another cursor position would show.
[[nodiscard]] Alternatives alternatives_to_first(Simulator& simulator, std::span<const Hypothesis> fits,
                                                 std::span<const Sample> samples);

/// The place for one more click that shares neither a row nor a column with the samples, as far as can be.
[[nodiscard]] WindowPoint next_click(const Viewport& viewport, std::span<const Sample> samples);

/// The smallest sets of mistakes that give every sample's hit, the likeliest first: the empty set alone when
/// they are right, and none when nothing fits. `ray` is how their code makes its rays.
[[nodiscard]] std::vector<Mistakes> find_hit_mistakes(const Hypothesis& ray, const Target& target,
                                                      std::span<const Sample> samples,
                                                      std::span<const Observation> observations);

} // namespace raypick::detail
