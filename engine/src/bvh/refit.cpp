#include "bvh/refit.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace raypick::detail {
namespace {

void set_box(Node& node, unsigned slot, const PackedAabb& box) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        node.sides[2 * axis][slot] = box.least(axis);
        node.sides[2 * axis + 1][slot] = box.greatest(axis);
    }
}

PackedAabb with_margin(PackedAabb box) {
    // The smallest normal float keeps a margin where the product would vanish.
    const float magnitude =
        -std::min({box.lanes[0], box.lanes[1], box.lanes[2], box.lanes[4], box.lanes[5], box.lanes[6]});
    const float margin = box_margin * magnitude + std::numeric_limits<float>::min();
    for (float& lane : box.lanes)
        lane -= margin;
    return box;
}

struct Probe {
    Vec3f point;
    /// Bit n is set if box n of the node at hand holds the point.
    unsigned slots;
};

unsigned slots_holding(const Node& node, const Vec3f& p) {
    const auto& [x0, x1, y0, y1, z0, z1] = node.sides;
    constexpr std::array<unsigned, tree_width> bits{1,   2,   4,    8,    16,   32,   64,    128,
                                                    256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    unsigned slots = 0;
    for (unsigned n = 0; n < tree_width; ++n) {
        // With no branch, compilers vectorise this loop.
        const float outside =
            std::max(std::max(std::max(x0[n] - p.x, p.x - x1[n]), std::max(y0[n] - p.y, p.y - y1[n])),
                     std::max(z0[n] - p.z, p.z - z1[n]));
        slots |= bits[n] & (0U - static_cast<unsigned>(outside <= 0));
    }
    return slots;
}

/// `probes` is a stack, on which those from `first` up are in this node.
void refit_below(WideBvh& tree, Node& node, std::vector<Probe>& probes, std::size_t first,
                 const LeafBounds& box_of_leaf) {
    const std::size_t end = probes.size();
    unsigned touched = 0;
    for (Probe& probe : std::span{probes}.subspan(first))
        touched |= probe.slots = slots_holding(node, probe.point);
    for (; touched != 0; touched &= touched - 1) {
        const auto slot = static_cast<unsigned>(std::countr_zero(touched));
        const Child child = node.children[slot];
        if (child.is_leaf()) {
            set_box(node, slot, with_margin(box_of_leaf(child)));
            continue;
        }
        for (std::size_t i = first; i < end; ++i)
            if ((probes[i].slots >> slot & 1) != 0)
                probes.push_back(probes[i]);
        Node& below = tree.nodes[child.number()];
        refit_below(tree, below, probes, end, box_of_leaf);
        probes.resize(end);
        set_box(node, slot, box_around(below));
    }
}

} // namespace

PackedAabb box_around(const Node& node) {
    PackedAabb box{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.lanes[axis] = extreme(node.sides[2 * axis], std::less{});
        box.lanes[4 + axis] = -extreme(node.sides[2 * axis + 1], std::greater{});
    }
    return box;
}

WideBvh copy_hierarchy(const WideBvh& tree) {
    WideBvh copy{Buffer<Node>{tree.nodes.size()}, tree.order};
    for (std::size_t number = 0; number < tree.nodes.size(); ++number)
        copy.nodes[number].children = tree.nodes[number].children;
    return copy;
}

void refit_around(WideBvh& tree, std::span<const Vec3f> points, const LeafBounds& box_of_leaf) {
    std::vector<Probe> probes;
    probes.reserve(4 * points.size());
    for (const Vec3f& point : points)
        probes.push_back({point, 0});
    refit_below(tree, tree.nodes[0], probes, 0, box_of_leaf);
}

bool BoxFitter::resume(WideBvh& tree, const LeafBounds& box_of_leaf, Budget& budget) {
    constexpr double cost_of_leaves = 14;
    constexpr double cost_of_nodes = 1;
    const std::size_t count = tree.nodes.size();
    const auto fit_leaves = [&](std::size_t first, std::size_t end) {
        for (Node& node : std::span{tree.nodes.data() + first, end - first})
            for (unsigned slot = 0; slot < tree_width; ++slot) {
                const Child child = node.children[slot];
                set_box(node, slot, child.is_leaf() ? with_margin(box_of_leaf(child)) : PackedAabb::empty());
            }
    };
    const auto fit_nodes = [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            Node& node = tree.nodes[count - 1 - i];
            for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot)
                if (const Child child = node.children[slot]; !child.is_leaf())
                    set_box(node, slot, box_around(tree.nodes[child.number()]));
        }
    };
    return budget.advance_in_parallel(with_leaves_, count, cost_of_leaves, fit_leaves) &&
           budget.advance(finished_, count, cost_of_nodes, fit_nodes);
}

void fit_boxes(WideBvh& tree, unsigned threads, const LeafBounds& box_of_leaf) {
    Budget unlimited{BuildOptions{.threads = threads}};
    BoxFitter{}.resume(tree, box_of_leaf, unlimited);
}

} // namespace raypick::detail
