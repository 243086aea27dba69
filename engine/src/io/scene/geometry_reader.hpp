/// Reads the keys of a scene file that give an object its geometry and its place.
#pragma once

#include "io/scene/json_value.hpp"

namespace raypick::io {

/// `type` is the place of an alternative of `Geometry`.
Geometry read_geometry(std::size_t type, JsonMembers& members);
Plane read_plane(JsonMembers& members);
Placement read_placement(JsonMembers& members);

} // namespace raypick::io
