// From a binary tree to the wide one with the least surface area, by the dynamic programme of Ylitie,
// Karras and Laine, "Efficient incoherent ray traversal on GPUs through compressed wide BVHs" (2017).
#pragma once

#include "bvh/tree.hpp"

#include <vector>

namespace raypick::detail {

struct Fork;

/// A run of primitives: a leaf, unless it forks.
struct Branch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Fork* fork = nullptr;
};

struct Fork {
    std::array<Branch, 2> sides;
    /// What it costs to make this fork a node.
    float weight = 0;
    /// `costs[n - 1]` is the least cost of the nodes at and below this fork, when it may take n slots.
    std::array<float, tree_width - 1> costs{};
};

/// Fills in a fork's costs from those of the forks below it.
void weigh(Fork& fork);

/// The nodes, with their children but no boxes yet.
Buffer<Node> collapse(const Branch& root);

} // namespace raypick::detail
