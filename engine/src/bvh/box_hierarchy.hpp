// A wide BVH's hierarchy over boxes in double, with one box to a leaf.
#pragma once

#include "bvh/wide_bvh.hpp"

namespace raypick::detail {

/// There must be one box or more. The nodes' own boxes are left unwritten.
WideBvh hierarchy_over(std::span<const Box> boxes);

} // namespace raypick::detail
