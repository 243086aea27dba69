/// Levels of detail (LODs) by vertex clustering, and bounds for culling a large mesh piece by piece.
///
/// meshoptimizer 0.18 cannot serve here. Its edge collapse stalls on a model with many UV seams, so that most
/// of a crowd is drawn as dots, and its sloppy simplifier smears the texture across the seams.
#pragma once

#include "render/scene/mesh_arrays.hpp"

namespace raypick::render {

/// Ever coarser copies of a mesh or a point cloud, each with at most half the primitives of the one before.
[[nodiscard]] std::vector<MeshArrays> simplify(const MeshArrays& mesh, const Box& bounds);

/// A large mesh is culled in runs of this many triangles, which in most files lie close together.
inline constexpr std::size_t chunk_triangles = 4096;

/// A sphere around each run. A small mesh has none.
[[nodiscard]] std::vector<Sphere> chunk_bounds(std::span<const Vec3f> positions,
                                               std::span<const std::uint32_t> indices);

/// As `GL_INT_2_10_10_10_REV`.
[[nodiscard]] std::vector<std::uint32_t> pack_normals(std::span<const Vec3f> normals);

} // namespace raypick::render
