// A 16-wide BVH over a shape's primitives: triangles, segments or points. A node holds its children's AABBs
// as a structure of arrays, so that one SIMD slab test covers them all.
#pragma once

#include "bvh/buffer.hpp"

#include <raypick/geometry/shapes.hpp>

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

namespace raypick::detail {

/// A pick waits for each node in turn, so fewer and wider ones are quicker: a tenth quicker than 8-wide.
inline constexpr unsigned tree_width = 16;
inline constexpr unsigned leaf_capacity = 8;
/// No leaf lies deeper, which bounds every traversal's stack.
inline constexpr unsigned max_tree_depth = 72;
inline constexpr std::size_t max_primitives = (std::size_t{1} << 28) - leaf_capacity;

/// AABBs are padded by this fraction of their largest coordinate, which is 16 roundings to float. A vertex's
/// own rounding takes one. The slab test's direction, reciprocal and multiply-add take one each, at both the
/// entry and the exit; the rest is spare.
inline constexpr float box_margin = 0x1p-20F;

inline constexpr std::uint32_t node_bytes = 448;

/// A node, by its offset in steps of 16 bytes, or a leaf: a run of `WideBvh::order`. Only a leaf's is odd.
struct Child {
    std::uint32_t bits;

    static Child node(std::size_t number) { return {static_cast<std::uint32_t>(number) * (node_bytes / 16)}; }
    static Child leaf(std::uint32_t first, std::uint32_t count) {
        assert(first < max_primitives && count >= 1 && count <= leaf_capacity);
        return {first << 4 | (count - 1) << 1 | 1};
    }

    [[nodiscard]] bool is_leaf() const { return (bits & 1) != 0; }
    [[nodiscard]] std::uint32_t number() const { return bits / (node_bytes / 16); }
    [[nodiscard]] std::size_t byte_offset() const { return std::size_t{bits} * 16; }
    [[nodiscard]] std::uint32_t first() const { return bits >> 4; }
    [[nodiscard]] std::uint32_t count() const { return (bits >> 1 & 7) + 1; }
};

/// The first of a node's row in some order. Compilers vectorise it four lanes at a time.
template <typename Before>
float extreme(const std::array<float, tree_width>& row, Before before) {
    const auto first_of = [&](float a, float b) { return before(a, b) ? a : b; };
    std::array<float, 4> lanes;
    for (std::size_t n = 0; n < lanes.size(); ++n)
        lanes[n] = first_of(first_of(row[n], row[n + 4]), first_of(row[n + 8], row[n + 12]));
    return first_of(first_of(lanes[0], lanes[2]), first_of(lanes[1], lanes[3]));
}

/// Children fill the slots from the left, in the order of their primitives. An empty slot has an inside-out
/// box and names the root, which is nobody's child.
struct alignas(64) Node {
    /// `sides[2 * axis][slot]` is a box's least coordinate, and `sides[2 * axis + 1][slot]` its greatest.
    std::array<std::array<float, tree_width>, 6> sides;
    std::array<Child, tree_width> children;

    [[nodiscard]] unsigned child_count() const {
        unsigned count = 0;
        while (count < tree_width && children[count].bits != 0)
            ++count;
        return count;
    }
    [[nodiscard]] Box box(unsigned slot) const {
        return {{sides[0][slot], sides[2][slot], sides[4][slot]},
                {sides[1][slot], sides[3][slot], sides[5][slot]}};
    }
};

static_assert(sizeof(Node) == node_bytes);

struct WideBvh {
    /// The root comes first, and every node before its children.
    Buffer<Node> nodes;
    /// The primitives' numbers, leaf after leaf.
    Buffer<std::uint32_t> order;

    [[nodiscard]] bool empty() const { return nodes.size() == 0; }

    /// Every primitive in a leaf or below a node.
    [[nodiscard]] std::span<const std::uint32_t> primitives_under(Child child) const {
        Child left = child;
        Child right = child;
        while (!left.is_leaf())
            left = nodes[left.number()].children[0];
        while (!right.is_leaf())
            right = nodes[right.number()].children[nodes[right.number()].child_count() - 1];
        return {order.data() + left.first(), order.data() + right.first() + right.count()};
    }
};

} // namespace raypick::detail
