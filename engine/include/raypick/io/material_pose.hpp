/// What an animation makes of a material, for a program that draws it.
#pragma once

#include <raypick/io/document.hpp>

#include <array>

namespace raypick::io {

struct MaterialPose {
    /// These two take the place of the `Material`'s own.
    Color base_color{1, 1, 1};
    double alpha_cutoff = 0;
    /// It applies to `Appearance::uvs`, and is laid out as in `AlphaMask`.
    std::array<double, 6> uv_transform{1, 0, 0, 1, 0, 0};
};

} // namespace raypick::io
