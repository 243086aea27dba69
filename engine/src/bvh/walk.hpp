// A search of a shape's tree for queries other than rays.
#pragma once

#include "bvh/tree.hpp"
#include "geometry/numbers.hpp"

#include <utility>

namespace raypick::detail {

/// A search is anything with these members:
///
///     double rank(const Box& box);         // the best that the box could hold, lowest first; infinity to
///     skip double limit();                      // boxes that rank above this are skipped; it may fall
///     meanwhile void visit(Item item);
template <typename Search>
void walk_below(const BoxTree& tree, Child child, Search& search) {
    if (child.is_leaf()) {
        for (const std::uint32_t primitive : tree.primitives_under(child))
            search.visit(primitive);
        return;
    }
    const Node& node = tree.nodes[child.number()];
    std::array<std::pair<double, Child>, tree_width> ranked{};
    unsigned count = 0;
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const double rank = search.rank(node.box(slot));
        if (!(rank < infinity))
            continue;
        unsigned place = count++;
        for (; place > 0 && ranked[place - 1].first > rank; --place)
            ranked[place] = ranked[place - 1];
        ranked[place] = {rank, node.children[slot]};
    }
    for (unsigned i = 0; i < count && ranked[i].first <= search.limit(); ++i)
        walk_below(tree, ranked[i].second, search);
}

/// Visits primitives' numbers, the most promising first, or all `primitive_count` if there is no tree.
template <typename Search>
void walk(const BoxTree& tree, std::size_t primitive_count, Search& search) {
    if (!tree.empty()) {
        walk_below(tree, Child::node(0), search);
        return;
    }
    for (std::uint32_t primitive = 0; primitive < primitive_count; ++primitive)
        search.visit(primitive);
}

} // namespace raypick::detail
