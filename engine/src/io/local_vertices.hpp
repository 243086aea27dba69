/// From a file's coordinates to a mesh's floats, losing as little as can be.
#pragma once

#include <raypick/geometry/transform.hpp>

#include <span>
#include <vector>

namespace raypick::io {

struct LocalVertices {
    std::vector<Vec3f> positions;
    /// Moves the positions back to where they were.
    Transform transform;
};

/// On each axis where the vertices lie farther from the origin than they are wide, moves them to it before
/// rounding. Throws `Error` for a vertex that is not finite or will not fit a float.
[[nodiscard]] LocalVertices to_local(std::span<const Vec3> vertices);
[[nodiscard]] LocalVertices to_local(std::span<const Vec3f> vertices);

} // namespace raypick::io
