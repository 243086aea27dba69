// The tree over a scene's parts. It is binary and in double, and every edit repairs it in place.
#pragma once

#include "geometry/boxes.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace raypick::detail {

class DynamicTree {
public:
    /// A leaf keeps its number until it is removed. Numbers are small and are reused.
    enum class Id : std::uint32_t { none = 0xFFFFFFFF };

    struct Entry {
        Box box;
        Id parent = Id::none;
        std::array<Id, 2> children{Id::none, Id::none};
        int height = 0;

        [[nodiscard]] bool is_leaf() const { return height == 0; }
    };

    Id insert(const Box& box);
    void remove(Id leaf);

    [[nodiscard]] Id root() const { return root_; }
    [[nodiscard]] const Entry& operator[](Id id) const { return entries_[static_cast<std::size_t>(id)]; }

private:
    Entry& at(Id id) { return entries_[static_cast<std::size_t>(id)]; }
    Id allocate();
    void release(Id id);
    [[nodiscard]] Id best_sibling(const Box& box) const;
    void replace_child(Id parent, Id child, Id replacement);
    void repair_from(Id id);
    void refit(Id id);
    void rotate(Id id);

    std::vector<Entry> entries_;
    Id root_ = Id::none;
    /// Unused entries, chained through `parent`.
    Id free_ = Id::none;
};

/// Runs a search, as `walk.hpp` describes it, whose items are the leaves' ids.
template <typename Search>
void walk_below(const DynamicTree& tree, DynamicTree::Id id, Search& search) {
    const DynamicTree::Entry& entry = tree[id];
    if (entry.is_leaf()) {
        search.visit(id);
        return;
    }
    const std::array<double, 2> ranks{search.rank(tree[entry.children[0]].box),
                                      search.rank(tree[entry.children[1]].box)};
    const std::size_t first = ranks[1] < ranks[0] ? 1 : 0;
    for (const std::size_t side : {first, 1 - first})
        if (ranks[side] < infinity && ranks[side] <= search.limit())
            walk_below(tree, entry.children[side], search);
}

} // namespace raypick::detail
