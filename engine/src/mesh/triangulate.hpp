// Polygon triangulation by ear clipping.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// A polygon of n corners gives n - 2 triangles of the same winding; a convex one, the fan from its first
/// corner. Throws `Error` for too many triangles, or a polygon of too many corners.
Topology triangulate(const Vertices& positions, std::span<const std::uint32_t> corners,
                     std::span<const std::uint32_t> sizes);

} // namespace raypick::detail
