// A mesh's boundary: what is left of its triangles' sides when those that run opposite ways have cancelled.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// Triangles that together have the same boundary as the mesh in its pose, so none if it is closed. Vertices
/// at one position count as one.
std::vector<std::array<Vec3, 3>> span_boundary(const MeshData& mesh);

} // namespace raypick::detail
