// Finds the triangles that are wound the other way from their surface, as many scans and STL files have some.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// For each triangle, whether it disagrees with the greater area of its patch. A patch is joined by the edges
/// that have exactly two triangles, and vertices at one position count as one. None is flipped in a patch
/// that has as many open sides as sides that disagree.
std::vector<bool> flipped_triangles(const MeshData& mesh);

} // namespace raypick::detail
