#include "io/animation/material_state.hpp"

#include "io/import/materials.hpp"

#include <cmath>

namespace raypick::io {

UvTransform to_uv_transform(const TextureTransform& transform) {
    const auto& [offset, angle, scale] = transform;
    return {scale[0] * std::cos(angle),
            -scale[0] * std::sin(angle),
            scale[1] * std::sin(angle),
            scale[1] * std::cos(angle),
            offset[0],
            offset[1]};
}

bool is_invertible(const TextureTransform& transform) {
    return std::isnormal(transform.scale[0] * transform.scale[1]);
}

void apply_channel(const Channel& channel, double time, MaterialState& material) {
    const std::vector<double> v = sample(channel, time);
    if (channel.property == Property::base_color)
        material.base_color = to_srgb({v[0], v[1], v[2], v[3]}, ColorSpace::linear);
    else if (channel.property == Property::alpha_cutoff)
        material.alpha_cutoff = v[0];
    else if (channel.property == Property::texture_offset)
        material.texture_transform.offset = {v[0], v[1]};
    else if (channel.property == Property::texture_rotation)
        material.texture_transform.rotation = v[0];
    else
        material.texture_transform.scale = {v[0], v[1]};
}

Mesh with_material_state(const Mesh& mesh, const MaterialState& state) {
    const AlphaMask& rest = *mesh.alpha_mask();
    return mesh.with_alpha_mask({.texture = rest.texture,
                                 .wrap_u = rest.wrap_u,
                                 .wrap_v = rest.wrap_v,
                                 .filter = rest.filter,
                                 .uv_transform = to_uv_transform(state.texture_transform),
                                 .factor = state.base_color.alpha,
                                 .cutoff = state.alpha_cutoff},
                                mesh);
}

MaterialPose to_material_pose(const MaterialState& state, const MaterialState& rest) {
    MaterialPose pose{state.base_color, state.alpha_cutoff};
    if (!is_invertible(rest.texture_transform))
        return pose;
    // This is the present transform times the inverse of the one at rest.
    const UvTransform a = to_uv_transform(state.texture_transform);
    const UvTransform b = to_uv_transform(rest.texture_transform);
    const double determinant = b[0] * b[3] - b[1] * b[2];
    UvTransform& m = pose.uv_transform;
    for (std::size_t row = 0; row < 2; ++row) {
        m[row] = (a[row] * b[3] - a[2 + row] * b[1]) / determinant;
        m[2 + row] = (a[2 + row] * b[0] - a[row] * b[2]) / determinant;
        m[4 + row] = a[4 + row] - m[row] * b[4] - m[2 + row] * b[5];
    }
    return pose;
}

} // namespace raypick::io
