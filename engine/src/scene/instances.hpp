// Keeps each instance where queries look for it: in the top level, in a tree of billboards, or among the
// planes.
#pragma once

#include "scene/placement.hpp"

namespace raypick::detail {

/// The tree that holds a shape's instances, which for billboards is made ready for their reach.
TopLevel& level_for(SceneData& scene, const Shape& shape);

/// Moves an instance that is in the scene, or inserts one that has been removed.
void place_instance(SceneData& scene, Instance& instance, const Placement& placement);
void remove_instance(SceneData& scene, Instance& instance);

} // namespace raypick::detail
