// What a BVH over segments or points is built from.
#pragma once

#include "bvh/build.hpp"
#include "mesh/mesh_data.hpp"

namespace raypick::detail {

inline Primitives primitives_of(const WireData& data) {
    return {data.vertices->floats, data.index_data(), data.size(), data.corner_count};
}

/// Gives the data a BVH with no boxes yet, and returns what to fit them with.
inline LeafBounds take_hierarchy(WireData& data, WideBvh hierarchy) {
    data.tree = std::move(hierarchy);
    return leaf_bounds_of(data.tree, primitives_of(data));
}

} // namespace raypick::detail
