#include "bvh/build.hpp"

#include "geometry/aabb.hpp"

namespace raypick::detail {
namespace {

/// A power of two that scales the boxes to about 1, so that no area overflows or vanishes.
double scale_of(const Box& bounds) {
    return std::exp2(-std::ceil(std::log2(std::max(largest(magnitudes(bounds)), 1e-30))));
}

/// Every node is charged a few leaves' area on top of its own, so that of two trees that are as quick the
/// smaller is chosen.
float node_weight_of(const Box& bounds, std::size_t count) {
    const Vec3 size = scale_of(bounds) * (bounds.max - bounds.min);
    const double leaf_area =
        (size.x * (size.y + size.z) + size.y * size.z) * leaf_capacity / static_cast<double>(count);
    return static_cast<float>(4 * leaf_area);
}

} // namespace

PrimitiveBoxes boxes_of(const Primitives& primitives) {
    return {primitives.count, [primitives](std::size_t first, std::span<PackedAabb> boxes) {
                const Primitives own = primitives; // No write to a box can change a local.
                for (PackedAabb& box : boxes)
                    box = own.box_of(first++);
            }};
}

HierarchyBuilder::HierarchyBuilder(const PrimitiveBoxes& primitives, const Box& bounds)
    : primitives_{primitives}, scale_{static_cast<float>(scale_of(bounds))}, boxes_{primitives.count},
      root_{0, static_cast<std::uint32_t>(primitives.count)},
      binary_{boxes_.data(), node_weight_of(bounds, primitives.count), root_}, collapser_{root_} {}

bool HierarchyBuilder::make_boxes(Budget& budget) {
    constexpr double cost_of_box = 0.12;
    constexpr std::size_t cached_boxes = 256;
    const auto make = [&](std::size_t first, std::size_t end) {
        const float scale = scale_;
        while (first < end) {
            const std::span run{&boxes_[first], std::min(cached_boxes, end - first)};
            primitives_.write(first, run);
            for (PackedAabb& box : run) {
                for (float& lane : box.lanes)
                    lane *= scale;
                set_number(box, first++);
            }
        }
    };
    return budget.advance_in_parallel(boxed_, primitives_.count, cost_of_box, make);
}

bool HierarchyBuilder::write_order(Budget& budget) {
    constexpr double cost_of_number = 0.02;
    if (order_.size() == 0)
        order_ = Buffer<std::uint32_t>{primitives_.count};
    return budget.advance_in_parallel(
        ordered_, order_.size(), cost_of_number, [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i)
                order_[i] = number_of(boxes_[i]);
            // To free all the boxes at the end would take one long step.
            if (budget.is_limited())
                discard_pages(std::as_writable_bytes(std::span{boxes_.data(), end}),
                              first * sizeof(PackedAabb));
        });
}

std::optional<WideBvh> HierarchyBuilder::resume(Budget& budget) {
    if (!(make_boxes(budget) && binary_.resume(budget) && collapser_.resume(budget) && write_order(budget) &&
          binary_.release(budget)))
        return std::nullopt;
    boxes_ = {};
    return WideBvh{collapser_.nodes(), order_};
}

std::optional<WideBvh> build_hierarchy(const PrimitiveBoxes& primitives, const Box& bounds,
                                       const BuildOptions& options) {
    Budget budget{options};
    return HierarchyBuilder{primitives, bounds}.resume(budget);
}

LeafBounds leaf_bounds_of(const WideBvh& tree, const Primitives& primitives) {
    return [&tree, primitives](Child leaf) {
        PackedAabb box = PackedAabb::empty();
        for (const std::uint32_t primitive : tree.primitives_under(leaf))
            box.include(primitives.box_of(primitive));
        return box;
    };
}

} // namespace raypick::detail
