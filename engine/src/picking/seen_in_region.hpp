/// What is seen in a region.
#pragma once

#include "picking/part_in_region.hpp"

#include <map>

namespace raypick::detail {

/// By object and part, each with its faces in rising order.
using FacesByPart = std::map<std::pair<ObjectId, std::uint32_t>, std::vector<std::uint32_t>>;

/// The surfaces that are the nearest at the centre of some pixel of the region.
[[nodiscard]] FacesByPart seen_surfaces(const RegionQuery& query);

/// Whether no surface hides a point, or one of a segment's points in the region, taken a pixel apart.
[[nodiscard]] bool is_wire_seen(const RegionQuery& query, const PartInRegion& part, std::uint32_t number);

} // namespace raypick::detail
