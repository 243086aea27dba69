/// Holds what an animation can change in a material, by the rules of glTF 2.0.
#pragma once

#include "io/animation/channel.hpp"

#include <raypick/io/material_pose.hpp>
#include <raypick/mesh/mesh.hpp>

namespace raypick::io {

/// Takes (u, v) to (m0 u + m2 v + m4, m1 u + m3 v + m5).
using UvTransform = std::array<double, 6>;

/// Scales, then rotates, then offsets, as in KHR_texture_transform.
struct TextureTransform {
    std::array<double, 2> offset{0, 0};
    double rotation = 0;
    std::array<double, 2> scale{1, 1};
};

[[nodiscard]] UvTransform to_uv_transform(const TextureTransform& transform);
[[nodiscard]] bool is_invertible(const TextureTransform& transform);

struct MaterialState {
    Color base_color{1, 1, 1};
    double alpha_cutoff = 0;
    TextureTransform texture_transform{};
};

/// The channel's property must be one of a material's.
void apply_channel(const Channel& channel, double time, MaterialState& material);

/// The mesh must have an alpha mask, whose texture, UVs and vertex alphas the result shares.
[[nodiscard]] Mesh with_material_state(const Mesh& mesh, const MaterialState& state);

/// `rest` is the state whose texture transform is in the UVs that are drawn.
[[nodiscard]] MaterialPose to_material_pose(const MaterialState& state, const MaterialState& rest);

} // namespace raypick::io
