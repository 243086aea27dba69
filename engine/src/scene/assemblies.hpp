// Keeps `SceneData::assemblies` in step with edits. The parts of an object can enclose a point that none of
// their own boxes holds, so `contains` needs a box round them all.
#pragma once

#include "scene/scene_data.hpp"

namespace raypick::detail {

/// Follows an edit of any or all of an object's parts.
void fit_assembly(SceneData& scene, SceneEntry& entry);

/// Follows an edit of one part, in constant time on average.
void grow_assembly(SceneData& scene, SceneEntry& entry, std::uint32_t part);

} // namespace raypick::detail
