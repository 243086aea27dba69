// Alpha textures, alpha masks and sidedness.
#pragma once

#include "c/boundary.hpp"

namespace raypick::c {

/// The mask's own buffers have an element for each of `vertex_count` vertices.
AlphaMask mask_from(const raypick_alpha_mask& given, std::size_t vertex_count);

} // namespace raypick::c
