// Giving a mesh its tree, and the copies of its triangles that the leaves hold.
#pragma once

#include "bvh/extent.hpp"
#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// Writes triangles as `MeshData::leaf_corners` lays a leaf out, and returns their box.
Extent write_leaf_corners(const MeshData& mesh, std::span<const std::uint32_t> triangles, float* rows);

/// Unless the options skip or cancel it.
void build_tree(MeshData& mesh, const BuildOptions& options);

/// Takes the shape of a tree over the same triangles.
void refit_tree(MeshData& mesh, const BoxTree& earlier);

} // namespace raypick::detail
