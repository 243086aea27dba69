// Collapses a binary BVH to the wide one of least surface area, by the dynamic programme of Ylitie,
// Karras and Laine, "Efficient incoherent ray traversal on GPUs through compressed wide BVHs" (2017).
#pragma once

#include "bvh/pool.hpp"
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

/// Makes the wide nodes, with their children but no boxes yet.
class Collapser {
public:
    /// The root is first read by `resume`.
    explicit Collapser(const Subtree& root) : root_{&root} {}

    /// Returns whether the nodes are finished.
    bool resume(Budget& budget);
    [[nodiscard]] const Buffer<Node>& nodes() const { return nodes_; }

private:
    /// A binary node that becomes the wide node of this number.
    struct Job {
        const BinaryNode* node;
        std::size_t number;
    };

    Child add_child(const Subtree& subtree);
    void add_children(const Job& job);

    const Subtree* root_;
    std::vector<Job> stack_;
    /// Each node's children, kept here until the number of nodes is known.
    Pool<std::array<Child, tree_width>> lists_;
    Buffer<Node> nodes_;
    std::size_t copied_ = 0;
};

/// The same all at once.
Buffer<Node> collapse(const Subtree& root);

} // namespace raypick::detail
