/// The part of a scan that is worth framing.
#pragma once

#include <raypick/scene/object.hpp>

#include <optional>

namespace raypick::editor {

/// As `bounds`, but without the splats that lie far from all the rest, such as a sky or floaters.
[[nodiscard]] std::optional<Box> subject_bounds(const Object& object);

} // namespace raypick::editor
