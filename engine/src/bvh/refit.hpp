// Bottom-up fitting of a wide BVH's AABBs: all of them, or only those that an edit touched.
#pragma once

#include "bvh/budget.hpp"
#include "bvh/packed_aabb.hpp"
#include "bvh/wide_bvh.hpp"

#include <functional>

namespace raypick::detail {

using LeafBounds = std::function<PackedAabb(Child leaf)>;

/// Returns a BVH of the same hierarchy, with no boxes yet.
WideBvh copy_hierarchy(const WideBvh& tree);

/// Fits every box of a tree: first those of the leaves, and then those of the nodes above them.
class BoxFitter {
public:
    /// Returns whether all are fitted.
    bool resume(WideBvh& tree, const LeafBounds& box_of_leaf, Budget& budget);

private:
    std::size_t with_leaves_ = 0;
    std::size_t finished_ = 0;
};

/// The same all at once.
void fit_boxes(WideBvh& tree, unsigned threads, const LeafBounds& box_of_leaf);

/// Refits each leaf whose box holds one of the points, and the nodes above it. A leaf's box holds its
/// vertices, so their old positions find every leaf that uses them, and no adjacency need be kept.
void refit_around(WideBvh& tree, std::span<const Vec3f> points, const LeafBounds& box_of_leaf);

/// Returns the union of a node's boxes.
PackedAabb box_around(const Node& node);

} // namespace raypick::detail
