/// Finds what is wrong with the hit points that someone's code makes from right rays.
#pragma once

#include "explain/ray_search.hpp"

namespace raypick::detail {

/// The smallest sets of mistakes that give every sample's hit, the likeliest first: the empty set alone when
/// they are right, and none when nothing fits. `ray` is how their code makes its rays.
[[nodiscard]] std::vector<Mistakes> find_hit_mistakes(Trials& trials, const Fit& ray, const Target& target,
                                                      std::span<const Sample> samples);

} // namespace raypick::detail
