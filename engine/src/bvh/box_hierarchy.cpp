#include "bvh/box_hierarchy.hpp"

#include "bvh/collapse.hpp"
#include "bvh/sah_split.hpp"
#include "geometry/aabb.hpp"

#include <vector>

namespace raypick::detail {
namespace {

/// Boxes whose union has less area than this, in a frame of size 1, are close to being one in float.
constexpr float least_resolved_area = 0x1p-24F;

Split split_pair(PackedAabb first, const PackedAabb& second) {
    first.include(second);
    return {1, first.half_area()};
}

/// Builds the binary BVH. The SAH works in float, so each cluster is measured in a frame of its own.
class BoxSplitter {
public:
    explicit BoxSplitter(std::span<const Box> boxes) : boxes_{boxes}, packed_(boxes.size()) {
        nodes_.reserve(boxes.size());
        for (std::size_t i = 0; i < boxes.size(); ++i)
            set_number(packed_[i], i);
        root_ = pack(packed_);
    }

    void build(Subtree& root) { build(root, 0, root_); }
    [[nodiscard]] std::uint32_t number_at(std::size_t place) const { return number_of(packed_[place]); }

private:
    struct Frame {
        double size = 0;
        /// What a node costs on top of its area. Fewer and fuller nodes stay in the cache.
        float node_weight = 0;
    };

    /// Writes some boxes relative to their union's centre and size.
    Frame pack(std::span<PackedAabb> run) const {
        Box all = boxes_[number_of(run[0])];
        for (const PackedAabb& box : run)
            all = merged(all, boxes_[number_of(box)]);
        const Vec3 center = center_of(all);
        const double size = std::max(largest(all.max - all.min), std::numeric_limits<double>::min());
        for (PackedAabb& box : run) {
            const std::uint32_t number = number_of(box);
            box = PackedAabb::around(Vec3f{(boxes_[number].min - center) / size});
            box.include(PackedAabb::around(Vec3f{(boxes_[number].max - center) / size}));
            set_number(box, number);
        }
        const Vec3 sides = (all.max - all.min) / size;
        const double area = sides.x * (sides.y + sides.z) + sides.y * sides.z;
        return {size, static_cast<float>(8 * area / static_cast<double>(run.size()))};
    }

    void build(Subtree& subtree, unsigned depth, Frame frame) {
        if (subtree.count == 1)
            return;
        const std::span<PackedAabb> run = std::span{packed_}.subspan(subtree.first, subtree.count);
        const double outer_size = frame.size;
        Split sides = run.size() == 2 ? split_pair(run[0], run[1]) : split(run, depth);
        if (sides.half_area < least_resolved_area && subtree.count > tree_width) {
            frame = pack(run);
            sides = split(run, depth);
        }
        BinaryNode& node = *(subtree.node = &nodes_.emplace_back());
        node.sides = {Subtree{subtree.first, sides.first_side},
                      Subtree{subtree.first + sides.first_side, subtree.count - sides.first_side}};
        // In a node that spans far more than this cluster, rounding would make its pieces overlap.
        node.may_merge = frame.size > outer_size / 1024;
        const double scale = frame.size / root_.size;
        node.weight = (sides.half_area + frame.node_weight) * static_cast<float>(scale * scale);
        for (Subtree& side : node.sides)
            build(side, depth + 1, frame);
        compute_costs(node);
    }

    std::span<const Box> boxes_;
    std::vector<PackedAabb> packed_;
    /// It never grows past what is reserved, so pointers to its nodes last.
    std::vector<BinaryNode> nodes_;
    Frame root_;
};

} // namespace

WideBvh hierarchy_over(std::span<const Box> boxes) {
    const auto count = static_cast<std::uint32_t>(boxes.size());
    if (count <= tree_width) {
        WideBvh flat{Buffer<Node>{1}, Buffer<std::uint32_t>{count}};
        flat.nodes[0].children = {};
        for (std::uint32_t n = 0; n < count; ++n)
            flat.nodes[0].children[n] = Child::leaf(flat.order[n] = n, 1);
        return flat;
    }
    BoxSplitter splitter{boxes};
    Subtree root{0, count};
    splitter.build(root);
    WideBvh tree{collapse(root), Buffer<std::uint32_t>{boxes.size()}};
    for (std::size_t place = 0; place < boxes.size(); ++place)
        tree.order[place] = splitter.number_at(place);
    return tree;
}

} // namespace raypick::detail
