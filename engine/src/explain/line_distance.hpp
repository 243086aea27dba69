// The distance from a line to shapes that it misses. It is the distance on screen, in an orthographic view
// along the line.
#pragma once

#include "camera/screen_space.hpp"
#include "scene/scene_data.hpp"

#include <raypick/explain/explanation.hpp>
#include <raypick/picking/options.hpp>

#include <span>

namespace raypick::detail {

using Instances = std::span<const Instance>;

/// None if the parts are all degenerate or cut out. A plane must be parallel to the line. Of the options it
/// takes alpha and the view; with no view, a billboard is its centre.
[[nodiscard]] std::optional<Gap> gap_from_line(Instances parts, const BoundedRay& line,
                                               const QueryOptions& options);

/// Whether a part is neither flattened nor empty.
[[nodiscard]] bool has_geometry(const Instance& part);

} // namespace raypick::detail
