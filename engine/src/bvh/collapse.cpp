#include "bvh/collapse.hpp"

#include <algorithm>

namespace raypick::detail {
namespace {

using Costs = std::array<float, tree_width - 1>;

const Costs& costs_of(const Subtree& subtree) {
    static constexpr Costs of_leaf{};
    return subtree.node != nullptr ? subtree.node->costs : of_leaf;
}

struct SlotSplit {
    unsigned first_side;
    float cost;
};

/// The best way for a node's two sides to share two or more slots.
SlotSplit best_slot_split(const BinaryNode& node, unsigned slots) {
    const Costs& first = costs_of(node.sides[0]);
    const Costs& second = costs_of(node.sides[1]);
    SlotSplit best{1, first[0] + second[slots - 2]};
    for (unsigned taken = 2; taken < slots; ++taken) {
        const float cost = first[taken - 1] + second[slots - taken - 1];
        best.first_side = cost < best.cost ? taken : best.first_side;
        best.cost = std::min(best.cost, cost);
    }
    return best;
}

struct Slots {
    std::array<Subtree, tree_width> subtrees{};
    unsigned count = 0;
};

void fill_slots(const BinaryNode& node, unsigned slots, Slots& filled) {
    const unsigned first_side = best_slot_split(node, slots).first_side;
    for (const std::size_t side : {0, 1}) {
        const Subtree& subtree = node.sides[side];
        const unsigned own = side == 0 ? first_side : slots - first_side;
        if (subtree.node != nullptr && subtree.node->may_merge && own > 1)
            fill_slots(*subtree.node, own, filled);
        else
            filled.subtrees[filled.count++] = subtree;
    }
}

using ChildLists = std::vector<std::array<Child, tree_width>>;

void add_children(const BinaryNode& node, std::size_t number, ChildLists& lists) {
    Slots slots;
    fill_slots(node, tree_width, slots);
    // Siblings get neighbouring numbers before any of them is descended into.
    for (unsigned slot = 0; slot < slots.count; ++slot) {
        const Subtree& subtree = slots.subtrees[slot];
        lists[number][slot] =
            subtree.node != nullptr ? Child::node(lists.size()) : Child::leaf(subtree.first, subtree.count);
        if (subtree.node != nullptr)
            lists.emplace_back();
    }
    for (unsigned slot = 0; slot < slots.count; ++slot)
        if (const BinaryNode* below = slots.subtrees[slot].node)
            add_children(*below, lists[number][slot].number(), lists);
}

} // namespace

void compute_costs(BinaryNode& node) {
    node.costs[0] = node.weight + best_slot_split(node, tree_width).cost;
    for (unsigned slots = 2; slots < tree_width; ++slots)
        node.costs[slots - 1] = node.may_merge ? best_slot_split(node, slots).cost : node.costs[0];
}

Buffer<Node> collapse(const Subtree& root) {
    ChildLists lists(1);
    if (root.node != nullptr)
        add_children(*root.node, 0, lists);
    else
        lists[0][0] = Child::leaf(root.first, root.count);
    Buffer<Node> nodes{lists.size()};
    for (std::size_t number = 0; number < lists.size(); ++number)
        nodes[number].children = lists[number];
    return nodes;
}

} // namespace raypick::detail
