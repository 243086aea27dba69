// Barycentric interpolation of a mesh's attributes at a point of a triangle: UVs, alpha and joint weights.
#pragma once

#include "mesh/mesh_data.hpp"

#include <raypick/picking/hit.hpp>

namespace raypick::detail {

using Barycentric = std::array<double, 3>;

/// Needs a mesh with UVs.
Uv uv_at(const MeshData& mesh, std::uint32_t triangle, const Barycentric& weights);

/// The alpha test. Needs a mesh with an alpha mask.
bool is_cut_out(const MeshData& mesh, std::uint32_t triangle, const Barycentric& weights);

/// The same for a mask with no vertex alphas, at a point of its texture.
bool is_cut_out(const AlphaMask& mask, Uv uv);

/// Throws `Error` for a number that is not finite, or a texture of the wrong size.
void check_alpha_mask(const AlphaMask& mask);

/// At least one of the masks must have a texture. Throws `Error` as `Mesh::with_alpha_mask` does.
Mesh with_material_masks(Mesh mesh, MaterialMasks masks);

/// The joint with the greatest weight, the lowest of equals; none where nothing is skinned. Needs a mesh with
/// a rig.
std::optional<std::uint32_t> joint_at(const MeshData& mesh, std::uint32_t triangle,
                                      const Barycentric& weights);

} // namespace raypick::detail
