// A leaf is inserted where it adds the least surface area. Such choices wear a tree down, so a subtree is
// rebuilt by the SAH once edits have reached a fixed share of its leaves: the partial rebuilding of Overmars,
// "The design of dynamic data structures" (1983). The cost for each edit is then constant on each level.
#include "bvh/dynamic_bvh.hpp"

#include "bvh/box_hierarchy.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <queue>
#include <utility>

namespace raypick::detail {
namespace {

/// A moving leaf's box is padded by this fraction of its size.
constexpr double fat_margin = 1.0 / 16;

/// A rebuild takes a subtree apart into about this many pieces at most, so that no edit stalls a frame.
constexpr std::size_t max_rebuilt_items = 4096;

/// A node shares its parent's origin while that is within this many of its own sizes, since a ray is
/// prepared anew for each origin. Rounding then widens a box by a five-hundredth of its node at most.
constexpr double max_origin_distance = 2048;

constexpr float no_side = std::numeric_limits<float>::infinity();

void clear_slot(Node& node, unsigned slot) {
    node.children[slot] = {};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        node.sides[2 * axis][slot] = no_side;
        node.sides[2 * axis + 1][slot] = -no_side;
    }
}

float least_side(double offset) {
    return offset < -DynamicBvh::max_offset ? -no_side
                                            : static_cast<float>(std::min(offset, DynamicBvh::max_offset));
}

/// The least and greatest side along x, then y, then z, padded as a mesh's boxes are.
std::array<float, 6> sides_about(const Vec3& origin, const Box& box) {
    const Box offsets{box.min - origin, box.max - origin};
    const Box padded =
        grown(offsets, box_margin * largest(magnitudes(offsets)) + std::numeric_limits<float>::min());
    return {least_side(padded.min.x),   -least_side(-padded.max.x), least_side(padded.min.y),
            -least_side(-padded.max.y), least_side(padded.min.z),   -least_side(-padded.max.z)};
}

/// The slot of a node's that takes a new box for the least surface area. A leaf would pair up with it.
unsigned cheapest_slot(const Node& node, const std::array<float, 6>& box) {
    const auto& [x0, x1, y0, y1, z0, z1] = node.sides;
    const auto area_of = [](float x, float y, float z) { return x * (y + z) + y * z; };
    // In a full node a pair needs a node of its own, which is mostly empty.
    const unsigned count = node.child_count();
    const float pair_charge = count == tree_width ? 2 : 1;
    std::array<float, tree_width> costs;
    for (unsigned n = 0; n < tree_width; ++n) {
        const float own = area_of(x1[n] - x0[n], y1[n] - y0[n], z1[n] - z0[n]);
        const float joined = area_of(std::max(x1[n], box[1]) - std::min(x0[n], box[0]),
                                     std::max(y1[n], box[3]) - std::min(y0[n], box[2]),
                                     std::max(z1[n], box[5]) - std::min(z0[n], box[4]));
        // A node is charged for its growth, and a little for its size, so that the smaller takes a tie.
        costs[n] = node.children[n].is_leaf() ? pair_charge * joined : joined - 0.99F * own;
    }
    return static_cast<unsigned>(std::min_element(costs.begin(), costs.begin() + count) - costs.begin());
}

} // namespace

DynamicBvh::Id DynamicBvh::insert(const Box& box) {
    if (nodes_.empty()) {
        nodes_.emplace_back();
        records_.emplace_back();
    }
    if (free_leaves_.empty()) {
        free_leaves_.push_back(static_cast<Id>(leaves_.size()));
        leaves_.emplace_back();
    }
    const Id id = free_leaves_.back();
    free_leaves_.pop_back();
    link(Child::leaf(static_cast<std::uint32_t>(id), 1), box);
    return id;
}

void DynamicBvh::remove(Id leaf) {
    unlink(Child::leaf(static_cast<std::uint32_t>(leaf), 1));
    free_leaves_.push_back(leaf);
}

void DynamicBvh::move(Id leaf, const Box& box) {
    const auto number = static_cast<std::uint32_t>(leaf);
    const Child child = Child::leaf(number, 1);
    LeafRecord& record = leaves_[number];
    const double size = largest(box.max - box.min);
    const double inserted_size = largest(record.inserted.max - record.inserted.min);
    // Leaves may stray by half to twice their size. It varies, so that a crowd is not all reinserted at once.
    const double allowance = inserted_size * (0.5 + static_cast<double>(number % 61) / 40);
    if (!encloses(grown(record.inserted, allowance), box) || 2 * size < inserted_size) {
        unlink(child);
        link(child, box);
    } else if (!encloses(record.box, box)) {
        record.box = grown(box, fat_margin * size);
        set_slot(record.parent, slot_of(child), {child, record.box});
        refit_above(record.parent);
    }
}

void DynamicBvh::move_together(std::span<const Move> moves) {
    if (moves.empty())
        return;
    Box all = moves.front().box;
    for (const Move& each : moves)
        all = merged(all, each.box);
    // A leaf may stray by about the size of a node of such leaves.
    const double allowance =
        largest(all.max - all.min) * std::min(1.0, std::cbrt(tree_width / static_cast<double>(moves.size())));
    // A reinsertion can free nodes, so these come before any node is noted.
    for (const auto& [leaf, box] : moves)
        if (!encloses(grown(leaves_[static_cast<std::size_t>(leaf)].inserted, allowance), box))
            move(leaf, box);

    std::vector<Child> parents;
    parents.reserve(moves.size());
    for (const auto& [leaf, box] : moves) {
        const Child child = Child::leaf(static_cast<std::uint32_t>(leaf), 1);
        LeafRecord& record = leaves_[child.first()];
        record.box = box;
        set_slot(record.parent, slot_of(child), {child, box});
        if (!std::exchange(records_[record.parent.number()].awaits_refit, true))
            parents.push_back(record.parent);
    }
    for (const Child parent : parents) {
        records_[parent.number()].awaits_refit = false;
        refit_above(parent);
    }
}

Box DynamicBvh::bounds(Child node) const {
    const auto& [x0, x1, y0, y1, z0, z1] = this->node(node).sides;
    return about(origin(node),
                 {{extreme(x0, std::less{}), extreme(y0, std::less{}), extreme(z0, std::less{})},
                  {extreme(x1, std::greater{}), extreme(y1, std::greater{}), extreme(z1, std::greater{})}});
}

void DynamicBvh::link(Child leaf, const Box& box) {
    leaves_[leaf.first()] = {box, box};
    if (size() == 0)
        reset(root(), box);
    Child parent = root();
    while (node(parent).child_count() != 0) {
        const unsigned slot = cheapest_slot(node(parent), sides_about(origin(parent), box));
        const Child chosen = node(parent).children[slot];
        if (chosen.is_leaf() && node(parent).child_count() < tree_width)
            break;
        if (chosen.is_leaf()) {
            const Item neighbour = item_of(chosen);
            const Child pair = new_node(parent);
            reset(pair, merged(neighbour.box, box));
            set_slot(pair, 0, neighbour);
            records_[pair.number()].leaf_count = 1;
            nodes_[parent.number()].children[slot] = pair;
        }
        parent = node(parent).children[slot];
        if (chosen.is_leaf())
            break;
    }
    set_slot(parent, node(parent).child_count(), {leaf, box});
    refit_above(parent);
    count_edit(parent, 1);
}

void DynamicBvh::unlink(Child leaf) {
    Child parent = leaves_[leaf.first()].parent;
    Node& siblings = nodes_[parent.number()];
    const unsigned slot = slot_of(leaf);
    const unsigned last = siblings.child_count() - 1;
    siblings.children[slot] = siblings.children[last];
    for (auto& row : siblings.sides)
        row[slot] = row[last];
    clear_slot(siblings, last);
    if (last == 1 && parent.bits != root().bits) {
        const Child above = records_[parent.number()].parent;
        set_slot(above, slot_of(parent), item_of(siblings.children[0]));
        free_nodes_.push_back(parent);
        parent = above;
    }
    refit_above(parent);
    count_edit(parent, -1);
}

/// Tells a node and all above it, and rebuilds the highest that has had its share of edits.
void DynamicBvh::count_edit(Child node, int added_leaves) {
    std::optional<Child> worn;
    while (true) {
        NodeRecord& record = records_[node.number()];
        record.leaf_count += added_leaves;
        if (--record.edits_left <= 0)
            worn = node;
        if (node.bits == root().bits)
            break;
        node = record.parent;
    }
    if (worn && size() != 0)
        rebuild(*worn);
}

void DynamicBvh::rebuild(Child node) {
    const std::vector<Item> items = take_apart(node);
    std::vector<Box> boxes(items.size());
    std::ranges::transform(items, boxes.begin(), &Item::box);
    fill(node, hierarchy_over(boxes), Child::node(0), items);
    refit_above(node);
}

/// Frees the nodes below one, those with the most leaves first, and returns what they held.
std::vector<DynamicBvh::Item> DynamicBvh::take_apart(Child node) {
    std::vector<Item> items;
    std::priority_queue<std::pair<std::uint32_t /* leaves */, std::uint32_t /* Child::bits */>> subtrees;
    const auto open = [&](const Node& opened) {
        for (const Child child : std::span{opened.children}.first(opened.child_count()))
            if (child.is_leaf())
                items.push_back(item_of(child));
            else
                subtrees.emplace(leaf_count(child), child.bits);
    };
    open(this->node(node));
    while (!subtrees.empty()) {
        const Child largest{subtrees.top().second};
        subtrees.pop();
        if (items.size() + subtrees.size() < max_rebuilt_items) {
            open(this->node(largest));
            free_nodes_.push_back(largest);
        } else {
            items.push_back(item_of(largest));
        }
    }
    return items;
}

/// Makes a node what the plan's node is, with new nodes below it.
void DynamicBvh::fill(Child node, const WideBvh& plan, Child planned, std::span<const Item> items) {
    const std::span<const std::uint32_t> numbers = plan.primitives_under(planned);
    Box all = items[numbers[0]].box;
    std::uint32_t leaves = 0;
    for (const std::uint32_t number : numbers) {
        all = merged(all, items[number].box);
        leaves += leaf_count(items[number].child);
    }
    reset(node, all);
    records_[node.number()].leaf_count = leaves;
    // A new node over subtrees that were left whole is soon rebuilt itself, with finer pieces.
    if (leaves == numbers.size() || numbers.size() == items.size())
        records_[node.number()].edits_left += static_cast<std::int32_t>(leaves / 2);

    const Node& model = plan.nodes[planned.number()];
    for (unsigned slot = 0, count = model.child_count(); slot < count; ++slot) {
        const Child child = model.children[slot];
        if (child.is_leaf()) {
            set_slot(node, slot, items[plan.order[child.first()]]);
        } else {
            const Child below = new_node(node);
            fill(below, plan, child, items);
            set_slot(node, slot, item_of(below));
        }
    }
}

Child DynamicBvh::new_node(Child parent) {
    if (free_nodes_.empty()) {
        free_nodes_.push_back(Child::node(nodes_.size()));
        nodes_.emplace_back();
        records_.emplace_back();
    }
    const Child node = free_nodes_.back();
    free_nodes_.pop_back();
    records_[node.number()].parent = parent;
    return node;
}

/// Empties a node, and gives it an origin that suits what it will hold.
void DynamicBvh::reset(Child node, const Box& bounds) {
    for (unsigned slot = 0; slot < tree_width; ++slot)
        clear_slot(nodes_[node.number()], slot);
    NodeRecord& record = records_[node.number()];
    const Vec3 inherited = origin(record.parent); // The root is its own parent.
    const bool is_close = largest(magnitudes(center_of(bounds) - inherited)) <=
                          max_origin_distance * largest(bounds.max - bounds.min);
    record = {is_close ? inherited : center_of(bounds), record.parent, 0, tree_width};
}

void DynamicBvh::set_slot(Child node, unsigned slot, const Item& item) {
    Node& wide = nodes_[node.number()];
    const bool has_own_origin = !item.child.is_leaf() && origin(item.child) != origin(node);
    wide.children[slot] = {(item.child.bits & ~own_origin_bit) | (has_own_origin ? own_origin_bit : 0)};
    const std::array<float, 6> sides = sides_about(origin(node), item.box);
    for (std::size_t side = 0; side < sides.size(); ++side)
        wide.sides[side][slot] = sides[side];
    (item.child.is_leaf() ? leaves_[item.child.first()].parent : records_[item.child.number()].parent) = node;
}

void DynamicBvh::refit_above(Child node) {
    while (node.bits != root().bits) {
        const Child parent = records_[node.number()].parent;
        const unsigned slot = slot_of(node);
        const Box before = this->node(parent).box(slot);
        set_slot(parent, slot, item_of(node));
        const Box after = this->node(parent).box(slot);
        if (before.min == after.min && before.max == after.max)
            return;
        node = parent;
    }
}

unsigned DynamicBvh::slot_of(Child child) const {
    const auto& siblings =
        node(child.is_leaf() ? leaves_[child.first()].parent : records_[child.number()].parent).children;
    const auto found = std::ranges::find(siblings, child.bits | own_origin_bit,
                                         [](Child sibling) { return sibling.bits | own_origin_bit; });
    assert(found != siblings.end());
    return static_cast<unsigned>(found - siblings.begin());
}

DynamicBvh::Item DynamicBvh::item_of(Child child) const {
    return {child, child.is_leaf() ? leaves_[child.first()].box : bounds(child)};
}

std::uint32_t DynamicBvh::leaf_count(Child child) const {
    return child.is_leaf() ? 1 : records_[child.number()].leaf_count;
}

} // namespace raypick::detail
