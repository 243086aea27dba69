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

} // namespace

void compute_costs(BinaryNode& node) {
    node.costs[0] = node.weight + best_slot_split(node, tree_width).cost;
    for (unsigned slots = 2; slots < tree_width; ++slots)
        node.costs[slots - 1] = node.may_merge ? best_slot_split(node, slots).cost : node.costs[0];
}

Child Collapser::add_child(const Subtree& subtree) {
    if (subtree.node == nullptr)
        return Child::leaf(subtree.first, subtree.count);
    stack_.push_back({subtree.node, lists_.size()});
    lists_.add();
    return Child::node(stack_.back().number);
}

void Collapser::add_children(const Job& job) {
    Slots slots;
    fill_slots(*job.node, tree_width, slots);
    // Siblings get neighbouring numbers before any of them is descended into, the first of them first.
    const std::ptrdiff_t waiting = std::ssize(stack_);
    for (unsigned slot = 0; slot < slots.count; ++slot)
        lists_[job.number][slot] = add_child(slots.subtrees[slot]);
    std::reverse(stack_.begin() + waiting, stack_.end());
}

bool Collapser::resume(Budget& budget) {
    constexpr double cost_of_list = 3;
    constexpr double cost_of_copy = 2;
    if (lists_.size() == 0) {
        if (const Child root = add_child(*root_); root.is_leaf())
            lists_.add()[0] = root;
    }
    for (; !stack_.empty(); budget.spend(cost_of_list)) {
        if (budget.is_spent())
            return false;
        const Job job = stack_.back();
        stack_.pop_back();
        add_children(job);
    }
    if (nodes_.size() == 0)
        nodes_ = Buffer<Node>{lists_.size()};
    const auto copy = [&](std::size_t first, std::size_t end) {
        for (std::size_t number = first; number < end; ++number)
            nodes_[number].children = lists_[number];
    };
    return budget.advance(copied_, nodes_.size(), cost_of_copy, copy) && lists_.release(budget);
}

Buffer<Node> collapse(const Subtree& root) {
    Collapser collapser{root};
    Budget unlimited;
    collapser.resume(unlimited);
    return collapser.nodes();
}

} // namespace raypick::detail
