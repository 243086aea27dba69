// Ray against splats. The BVH is traversed in float, as a mesh's is, and each leaf is tested whole in double.
// Highway compiles this for each instruction set. No multiply-add is fused, so the answers are the same.
#include "bvh/prefetch.hpp"
#include "mesh/simd/kernel.hpp"
#include "picking/shapes/densest_point.hpp"
#include "picking/shapes/median_depth.hpp"
#include "picking/shapes/mesh_approach.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picking/shapes/ray_splats.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "bvh/slab_test.inl"

class SplatWalk {
public:
    SplatWalk(const SplatQuery& query, MetSplats& met)
        : query_{query}, splats_{query.splats}, met_{met}, speed_{largest(magnitudes(query.ray.direction))},
          heading_{query.ray.direction / speed_} {}

    void scan() {
        for (std::size_t first = 0; first < splats_.primitive_count; first += leaf_capacity)
            test(splats_.rows_from(first),
                 std::min<std::size_t>(leaf_capacity, splats_.primitive_count - first),
                 [first](std::size_t lane) { return static_cast<std::uint32_t>(first + lane); });
    }

    void traverse() {
        const BoundedRay& ray = query_.ray;
        const double error = largest(ray.origin_error) + rounding * largest(magnitudes(*splats_.bounds));
        const Approach approach = approach_of({ray.origin, ray.direction, error}, query_.range.from,
                                              largest(magnitudes(splats_.reach)));
        if (!approach.is_in_reach)
            return;
        scale_ = approach.scale;
        const KernelRay rounded = kernel_ray(approach.start, ray.direction, 8 * error, 0);
        for (std::size_t axis = 0; axis < 3; ++axis)
            slabs_[axis] = slab_of(splats_.tree.nodes[0], axis, rounded.origin[axis],
                                   rounded.reciprocal[axis], rounded.margin);
        update_t_max();
        enter(Child::node(0));
    }

private:
    [[nodiscard]] HWY_INLINE double limit() const { return std::min(met_.limit(), query_.sink.t_max); }

    HWY_INLINE void update_t_max() {
        t_max_ = std::bit_cast<BoxKey>(scale_.length_to(std::min(limit(), query_.range.to)));
    }

    template <typename PrimitiveAt>
    HWY_INLINE void test(const SplatRows& rows, std::size_t count, const PrimitiveAt& primitive_at) {
        std::array<double, leaf_capacity> squared_deviations;
        std::array<double, leaf_capacity> along;
        std::array<double, leaf_capacity> denominator;
        const Vec3 origin = query_.ray.origin;
        const Vec3 heading = heading_;
        for (std::size_t lane = 0; lane < leaf_capacity; ++lane) {
            const DensestPoint point = densest_point(rows[lane], origin, heading);
            squared_deviations[lane] = point.squared_deviations;
            along[lane] = point.along;
            denominator[lane] = point.denominator;
        }
        unsigned within = 0;
        for (std::size_t lane = 0; lane < leaf_capacity; ++lane)
            within |= unsigned{squared_deviations[lane] <= Splat::cutoff * Splat::cutoff * denominator[lane]}
                      << lane;
        for (within &= (1U << count) - 1; within != 0; within &= within - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(within));
            // Seen edge on, a splat is at no number.
            if (const double distance = along[lane] / (denominator[lane] * speed_); distance <= limit())
                meet({distance, 0, primitive_at(lane)}, rows[lane].opacity,
                     squared_deviations[lane] / denominator[lane]);
        }
    }

    HWY_INLINE void meet(MetSplat splat, double opacity, double squared_deviations) {
        splat.alpha = std::min(Splat::max_alpha, opacity * std::exp(-squared_deviations / 2));
        if (splat.alpha > 0 && query_.counts(splat))
            met_.add(splat);
    }

    HWY_NOINLINE void enter(Child parent) {
        const Node& node = splats_.tree.nodes[parent.number()];
        OpenNode open;
        for (unsigned bits = enter_node(parent.byte_offset(), slabs_, t_max_, open); bits != 0;
             bits &= bits - 1) {
            const Child child = node.children[std::countr_zero(bits)];
            if (child.is_leaf()) {
                prefetch_all(splats_.rows_of(child).first, floats_per_splat * leaf_capacity);
                hwy::Prefetch(&splats_.tree.order[child.first()]);
            } else {
                prefetch_all(&splats_.tree.nodes[child.number()]);
            }
        }
        for (BoxKey key = least_key_from(open, 0); key <= (t_max_ | slot_bits);
             key = least_key_from(open, key + 1)) {
            const Child child = node.children[key & slot_bits];
            if (!child.is_leaf()) {
                enter(child);
                continue;
            }
            test(splats_.rows_of(child), child.count(),
                 [&](std::size_t lane) { return splats_.tree.order[child.first() + lane]; });
            update_t_max();
        }
    }

    const SplatQuery& query_;
    const SplatData& splats_;
    MetSplats& met_;
    /// A transform can make the direction so long or short that its square would be out of range.
    double speed_;
    Vec3 heading_;
    KernelScale scale_{};
    std::array<Slab, 3> slabs_{};
    BoxKey t_max_ = 0;
};

void meet_splats_simd(const SplatQuery& query, MetSplats& met) {
    if (!query.splats.bounds)
        return;
    SplatWalk walk{query, met};
    query.splats.has_tree ? walk.traverse() : walk.scan();
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(meet_splats_simd);

void meet_splats(const SplatQuery& query, MetSplats& met) {
    HWY_DYNAMIC_DISPATCH(meet_splats_simd)(query, met);
}

} // namespace raypick::detail
#endif
