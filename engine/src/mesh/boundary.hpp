// A mesh's boundary: what is left of its triangles' sides when those that run opposite ways have cancelled.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

struct Boundary {
    /// Triangles that together have the same boundary as the mesh in its pose, so none if it is closed.
    std::vector<std::array<Vec3, 3>> span;
    /// Which triangles were turned over first, to agree with their neighbours. It is empty if all agree.
    std::vector<bool> flipped;
};

/// Vertices at one position count as one.
Boundary span_boundary(const MeshData& mesh);

} // namespace raypick::detail
