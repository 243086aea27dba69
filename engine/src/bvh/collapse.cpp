#include "bvh/collapse.hpp"

#include <algorithm>

namespace raypick::detail {
namespace {

using Costs = std::array<float, tree_width - 1>;

const Costs& costs_of(const Branch& branch) {
    static constexpr Costs of_leaf{};
    return branch.fork != nullptr ? branch.fork->costs : of_leaf;
}

struct Sharing {
    unsigned first_side;
    float cost;
};

/// The best way for a fork's two sides to share two or more slots.
Sharing best_sharing(const Fork& fork, unsigned slots) {
    const Costs& first = costs_of(fork.sides[0]);
    const Costs& second = costs_of(fork.sides[1]);
    Sharing best{1, first[0] + second[slots - 2]};
    for (unsigned taken = 2; taken < slots; ++taken) {
        const float cost = first[taken - 1] + second[slots - taken - 1];
        best.first_side = cost < best.cost ? taken : best.first_side;
        best.cost = std::min(best.cost, cost);
    }
    return best;
}

struct Slots {
    std::array<Branch, tree_width> branches{};
    unsigned count = 0;
};

void open_fork(const Fork& fork, unsigned slots, Slots& filled) {
    const unsigned first_side = best_sharing(fork, slots).first_side;
    for (const std::size_t side : {0, 1}) {
        const Branch& branch = fork.sides[side];
        const unsigned own = side == 0 ? first_side : slots - first_side;
        if (branch.fork != nullptr && own > 1)
            open_fork(*branch.fork, own, filled);
        else
            filled.branches[filled.count++] = branch;
    }
}

using Families = std::vector<std::array<Child, tree_width>>;

void add_children(const Fork& fork, std::size_t number, Families& families) {
    Slots slots;
    open_fork(fork, tree_width, slots);
    // Siblings get neighbouring numbers before any of them is descended into.
    for (unsigned slot = 0; slot < slots.count; ++slot) {
        const Branch& branch = slots.branches[slot];
        families[number][slot] =
            branch.fork != nullptr ? Child::node(families.size()) : Child::leaf(branch.first, branch.count);
        if (branch.fork != nullptr)
            families.emplace_back();
    }
    for (unsigned slot = 0; slot < slots.count; ++slot)
        if (const Fork* below = slots.branches[slot].fork)
            add_children(*below, families[number][slot].number(), families);
}

} // namespace

void weigh(Fork& fork) {
    fork.costs[0] = fork.weight + best_sharing(fork, tree_width).cost;
    for (unsigned slots = 2; slots < tree_width; ++slots)
        fork.costs[slots - 1] = best_sharing(fork, slots).cost;
}

Buffer<Node> collapse(const Branch& root) {
    Families families(1);
    if (root.fork != nullptr)
        add_children(*root.fork, 0, families);
    else
        families[0][0] = Child::leaf(root.first, root.count);
    Buffer<Node> nodes{families.size()};
    for (std::size_t number = 0; number < families.size(); ++number)
        nodes[number].children = families[number];
    return nodes;
}

} // namespace raypick::detail
