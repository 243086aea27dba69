// The sentences of explanations. Each reads on from an object's name and a colon.
#pragma once

#include "explain/explain_query.hpp"

namespace raypick::detail {

[[nodiscard]] std::string no_ray_sentence(const ExplainQuery& query);
[[nodiscard]] std::string occluded_sentence(const ExplainQuery& query, Instances parts, const SceneHit& own);
[[nodiscard]] std::string hidden_sentence(const Scene& scene, ObjectId hider);
[[nodiscard]] std::string unpickable_part_sentence(const Object& object, std::uint32_t part);
[[nodiscard]] std::string sectioned_sentence(const ExplainQuery& query, const SceneHit& own);
[[nodiscard]] std::string out_of_range_sentence(const ExplainQuery& query, const OutOfRange& out_of_range);
[[nodiscard]] std::string passing_sentence(const ExplainQuery& query, Instances parts,
                                           const Explanation& explanation);
[[nodiscard]] std::string past_far_plane_sentence(const ScreenGap& gap);
[[nodiscard]] std::string faint_sentence(double opacity);

} // namespace raypick::detail
