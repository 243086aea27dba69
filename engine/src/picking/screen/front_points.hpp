// Front-to-back search of a cloud's BVH for the points that are drawn within a radius of the cursor.
#pragma once

#include "picking/screen/nearest_primitive.hpp"

namespace raypick::detail {

/// Reports every point of a cloud that is within the limits, those at less depth first as far as the tree
/// can tell.
void find_front_points(const ProjectedShape& cloud, const SearchLimits& limits, const OnCandidate& report);

} // namespace raypick::detail
