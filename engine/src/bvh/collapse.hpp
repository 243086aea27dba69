// Collapses a binary BVH to the wide one of least surface area, by the dynamic programme of Ylitie,
// Karras and Laine, "Efficient incoherent ray traversal on GPUs through compressed wide BVHs" (2017).
#pragma once

#include "bvh/wide_bvh.hpp"

#include <vector>

namespace raypick::detail {

struct BinaryNode;

/// A run of primitives: a leaf, unless it has a node.
struct Subtree {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    BinaryNode* node = nullptr;
};

struct BinaryNode {
    std::array<Subtree, 2> sides;
    /// The SAH cost of making this a node of the wide BVH.
    float weight = 0;
    /// If false, it becomes a node of the wide BVH whatever the cost.
    bool may_merge = true;
    /// `costs[n - 1]` is the least cost of the wide nodes at and below this one, when it may take n slots.
    std::array<float, tree_width - 1> costs{};
};

/// Fills in a node's costs from those of the nodes below it.
void compute_costs(BinaryNode& node);

/// The nodes, with their children but no boxes yet.
Buffer<Node> collapse(const Subtree& root);

} // namespace raypick::detail
