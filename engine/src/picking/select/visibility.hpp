// What is visible in a region: surfaces by an ID buffer, and lines and points by shadow rays.
#pragma once

#include "picking/select/part_in_region.hpp"

#include <map>

namespace raypick::detail {

/// By object and part, each with the numbers of its primitives, in no order and with repeats.
using PrimitivesByPart = std::map<std::pair<ObjectId, std::uint32_t>, std::vector<std::uint32_t>>;

/// The surfaces that a pick takes at the centre of some pixel of the region.
[[nodiscard]] PrimitivesByPart visible_surfaces(const RegionQuery& query);

/// Whether no surface hides or wins over a point, or one of a segment's points in the region, taken a pixel
/// apart.
[[nodiscard]] bool is_line_or_point_visible(const RegionQuery& query, const PartInRegion& part,
                                            std::uint32_t number);

} // namespace raypick::detail
