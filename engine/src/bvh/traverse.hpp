// Depth-first branch-and-bound traversal of a BVH, for every query but the ray kernel's.
#pragma once

#include "bvh/wide_bvh.hpp"
#include "geometry/math.hpp"

#include <concepts>
#include <utility>

namespace raypick::detail {

/// A query that a BVH can be traversed for.
template <typename Query, typename Item>
concept BvhQuery = requires(Query& query, const Box& box, const Item& item) {
    /// A lower bound on the cost of anything in the box, such as its distance. Infinity culls the box.
    { query.rank(box) } -> std::convertible_to<double>;
    /// Boxes that rank above this are culled. It may fall during the traversal, as a ray's t_max does.
    { query.limit() } -> std::convertible_to<double>;
    query.visit(item);
};

/// Calls `enter` with each slot of a node that the query does not cull, the best ranked first.
template <typename Query, typename BoxOfSlot, typename Enter>
RAYPICK_INLINE void for_each_ranked(const Node& node, Query& query, const BoxOfSlot& box_of,
                                    const Enter& enter) {
    std::array<std::pair<double, unsigned>, tree_width> ranked{};
    unsigned count = 0;
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const double rank = query.rank(box_of(slot));
        if (!(rank < infinity))
            continue;
        unsigned place = count++;
        for (; place > 0 && ranked[place - 1].first > rank; --place)
            ranked[place] = ranked[place - 1];
        ranked[place] = {rank, slot};
    }
    for (unsigned i = 0; i < count && ranked[i].first <= query.limit(); ++i)
        enter(ranked[i].second);
}

/// `node_at(child, scratch)` returns a node, which it may compute into `scratch`.
template <BvhQuery<std::uint32_t> Query, typename NodeAt>
void traverse_below(const WideBvh& tree, Child child, Query& query, const NodeAt& node_at) {
    if (child.is_leaf()) {
        for (const std::uint32_t primitive : tree.primitives_under(child))
            query.visit(primitive);
        return;
    }
    Node scratch;
    const Node& node = node_at(child, scratch);
    for_each_ranked(
        node, query, [&](unsigned slot) { return node.box(slot); },
        [&](unsigned slot) { traverse_below(tree, node.children[slot], query, node_at); });
}

} // namespace raypick::detail
