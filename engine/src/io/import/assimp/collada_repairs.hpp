/// Rewrites the parts of a COLLADA file that Assimp would misread.
#pragma once

#include "io/import/assimp/collada_document.hpp"

#include <raypick/geometry/vectors.hpp>

namespace raypick::io::collada {

/// Throws `Error` for a feature that Assimp would misread and that cannot be rewritten.
void repair(Document& document);

/// Moves each geometry that lies far out to the origin, where floats hold its shape. Returns where each was,
/// by its id.
[[nodiscard]] std::map<std::string, Vec3> move_to_origin(Document& document);

} // namespace raypick::io::collada
