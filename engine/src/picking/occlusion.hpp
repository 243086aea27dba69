/// Whether a surface hides a vertex, or a point of an edge or a line.
#pragma once

#include "scene/scene_data.hpp"

#include <raypick/camera/view.hpp>
#include <raypick/picking/options.hpp>

namespace raypick::detail {

/// How far rounding may have moved a hit off the surface that its author put it on, in world units.
[[nodiscard]] double rounding_of(const Scene& scene, const SceneHit& hit);

/// Whether a surface that the options let a ray hit lies between the near plane and a point. One that the
/// point lies on, within the rounding of both, does not count.
[[nodiscard]] bool is_hidden(const Scene& scene, const View& view, const SceneHit& point,
                             const QueryOptions& options);

} // namespace raypick::detail
