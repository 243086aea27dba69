/// The sentences of explanations. Each reads on from an object's name and a colon.
#pragma once

#include "explain/question.hpp"

namespace raypick::detail {

[[nodiscard]] std::string no_ray_sentence(const Question& question);
[[nodiscard]] std::string occluded_sentence(const Question& question, const SceneHit& own);
[[nodiscard]] std::string sectioned_sentence(const Question& question, const SceneHit& own);
[[nodiscard]] std::string shortfall_sentence(const Shortfall& shortfall);
[[nodiscard]] std::string passing_sentence(const Question& question, std::span<const PlacedPart> parts,
                                           const Explanation& explanation);
[[nodiscard]] std::string past_far_plane_sentence(const ScreenGap& gap);

} // namespace raypick::detail
