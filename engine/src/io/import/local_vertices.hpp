/// Moves a file's coordinates to a local origin (RTC), so that they can be drawn in float, and rounds them to
/// float where nobody could tell.
#pragma once

#include <raypick/geometry/transform.hpp>
#include <raypick/mesh/buffers.hpp>

#include <vector>

namespace raypick::io {

struct LocalVertices {
    Positions positions;
    /// Moves the positions back to where they were.
    Transform transform;
};

enum class Origin {
    nearby, ///< moves to the vertices, or to most of them, if they lie farther from it than they are wide
    kept,
};

/// Throws `Error` for a vertex that is not finite or will not fit a float.
[[nodiscard]] LocalVertices to_local(std::vector<Vec3> vertices, Origin choice = Origin::nearby);

} // namespace raypick::io
