// What a `Billboards` handle points to.
#pragma once

#include "mesh/mesh_data.hpp"
#include "scene/picture_plane.hpp"

#include <raypick/scene/object.hpp>

namespace raypick::detail {

/// Queries see billboard n as the triangles 2n and 2n + 1, which make up one polygon.
struct BillboardLayout {
    std::vector<Billboard> billboards;
    Topology topology{};
    /// As `Vertices::origin`. The bounds and the tree's boxes are relative to it.
    Vec3 origin{0, 0, 0};
    /// Round the centres. None when there are no billboards.
    std::optional<Box> bounds{};
    /// The greatest of any billboard.
    Reach reach{};
    /// Over the triangles, each of which stands at its billboard's centre. A few billboards have none.
    WideBvh tree{};
    /// The greatest below each slot of each node, so that one huge billboard loosens only its own ancestors.
    std::vector<std::array<Reach, tree_width>> node_reaches{};
};

struct BillboardData {
    std::shared_ptr<const BillboardLayout> layout;
    std::optional<AlphaMask> alpha_mask{};
    /// One for each billboard, or none.
    std::vector<UvRectangle> atlas{};
};

/// Null for other shapes.
inline const BillboardData* billboards_of(const Shape& shape) {
    const auto* billboards = std::get_if<Billboards>(&shape);
    return billboards != nullptr ? &billboards->detail_data() : nullptr;
}

/// The alpha test at a point of a billboard. Needs a mask.
bool is_cut_out(const BillboardData& data, std::uint32_t billboard, Uv point);

} // namespace raypick::detail
