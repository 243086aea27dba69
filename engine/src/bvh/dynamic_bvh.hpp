// A dynamic 16-wide BVH, the top level over a scene's instances. Every edit repairs it in place.
//
// Its nodes are those of a mesh, so the same SIMD slab test serves both. Their float boxes are rounded
// outward about an origin in double, which keeps them tight in clusters that lie far apart.
#pragma once

#include "bvh/traverse.hpp"
#include "geometry/aabb.hpp"

#include <vector>

namespace raypick::detail {

/// Set in a node's `Child::bits`, in its parent, if their origins differ. `Child::number` ignores it.
inline constexpr std::uint32_t own_origin_bit = 2;

class DynamicBvh {
public:
    /// A leaf keeps its number until it is removed. Numbers are small and are reused. A leaf's `Child` has
    /// it as `first`.
    enum class Id : std::uint32_t { none = 0xFFFFFFFF };

    /// A side that is further than this from its node's origin is moved outward, to here or to infinity.
    static constexpr double max_offset = 1e28;

    Id insert(const Box& box);
    void remove(Id leaf);
    /// A leaf that moves gets a fat box, so that the next small moves cost nothing, and is reinserted only
    /// once it has strayed far.
    void move(Id leaf, const Box& box);

    struct Move {
        Id leaf;
        Box box;
    };
    /// For leaves that all move on every frame but stay together, as a character's parts do. Their boxes are
    /// tight, each node is refitted once, and they may stray further.
    void move_together(std::span<const Move> moves);

    /// How many leaves there are. The root exists only if there are some.
    [[nodiscard]] std::size_t size() const { return records_.empty() ? 0 : records_[0].leaf_count; }
    [[nodiscard]] static Child root() { return Child::node(0); }

    [[nodiscard]] const Node& node(Child child) const { return nodes_[child.number()]; }
    /// What a node's boxes are relative to.
    [[nodiscard]] const Vec3& origin(Child node) const { return records_[node.number()].origin; }
    /// A slot's box in the world.
    [[nodiscard]] Box box(Child node, unsigned slot) const {
        return about(origin(node), this->node(node).box(slot));
    }
    /// A leaf's box in the world, which may be fat.
    [[nodiscard]] const Box& box(Id leaf) const { return leaves_[static_cast<std::size_t>(leaf)].box; }
    /// Round all of a node's boxes.
    [[nodiscard]] Box bounds(Child node) const;

private:
    struct NodeRecord {
        Vec3 origin{0, 0, 0};
        Child parent{};
        std::uint32_t leaf_count = 0;
        /// How many more leaves may come or go below it before it is rebuilt.
        std::int32_t edits_left = 0;
        bool awaits_refit = false;
    };
    struct LeafRecord {
        Box box;
        /// The box that it had when it was last inserted.
        Box inserted;
        Child parent{};
    };
    /// A leaf or a subtree, while it is out of the tree.
    struct Item {
        Child child;
        Box box;
    };

    [[nodiscard]] static Box about(const Vec3& origin, const Box& offsets) {
        // This is past all that a scene accepts, and its square is finite.
        const Vec3 edge{1e101};
        return {upper(origin + offsets.min, -edge), lower(origin + offsets.max, edge)};
    }

    void link(Child leaf, const Box& box);
    void unlink(Child leaf);
    void count_edit(Child node, int added_leaves);
    void rebuild(Child node);
    [[nodiscard]] std::vector<Item> take_apart(Child node);
    void fill(Child node, const WideBvh& plan, Child planned, std::span<const Item> items);

    [[nodiscard]] Child new_node(Child parent);
    void reset(Child node, const Box& bounds);
    void set_slot(Child node, unsigned slot, const Item& item);
    void refit_above(Child node);
    [[nodiscard]] unsigned slot_of(Child child) const;
    [[nodiscard]] Item item_of(Child child) const;
    [[nodiscard]] std::uint32_t leaf_count(Child child) const;

    /// The root comes first.
    std::vector<Node> nodes_;
    std::vector<NodeRecord> records_;
    std::vector<LeafRecord> leaves_;
    std::vector<Child> free_nodes_;
    std::vector<Id> free_leaves_;
};

} // namespace raypick::detail
