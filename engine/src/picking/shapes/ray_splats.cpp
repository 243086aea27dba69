// Ray against splats. As for a mesh, the BVH and a filter work in float, and one scalar function retests what
// they leave in double, so every CPU gives the same answer. Highway compiles this for each instruction set.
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

#include "picking/shapes/splat_filter.inl"

/// Up to `leaf_capacity` splats, and where the numbers of their primitives start.
struct SplatRun {
    SplatRows rows;
    std::uint32_t first;
    std::uint32_t count;
};

/// A ray meets a hundred overlapping leaves, so their order hardly matters, and a branch for each would be
/// mispredicted. They are queued while they load, and then tested several at a time.
class SplatWalk {
public:
    SplatWalk(const SplatQuery& query, MetSplats& met)
        : query_{query}, splats_{query.splats}, met_{met}, speed_{largest(magnitudes(query.ray.direction))},
          heading_{query.ray.direction / speed_},
          error_{largest(query.ray.origin_error) + rounding * largest(magnitudes(*splats_.bounds))} {}

    void scan() {
        const auto count = static_cast<std::uint32_t>(splats_.primitive_count);
        for (std::uint32_t first = 0; first < count; first += leaf_capacity) {
            queue_[queued_++] = {splats_.rows_from(first), first, std::min(leaf_capacity, count - first)};
            if (queued_ == batch_size)
                test_queue();
        }
        test_queue();
    }

    void traverse() {
        const BoundedRay& ray = query_.ray;
        const Approach approach = approach_of({ray.origin, ray.direction, error_}, query_.range.from,
                                              largest(magnitudes(splats_.reach)));
        if (!approach.is_in_reach)
            return;
        scale_ = approach.scale;
        const KernelRay rounded = kernel_ray(approach.start, ray.direction, 8 * error_, 0);
        for (std::size_t axis = 0; axis < 3; ++axis)
            slabs_[axis] = slab_of(splats_.tree.nodes[0], axis, rounded.origin[axis],
                                   rounded.reciprocal[axis], rounded.margin);
        t_max_ = std::bit_cast<BoxKey>(scale_.length_to(limit()));
        enter(Child::node(0));
        test_queue();
    }

private:
    /// The splats of so many leaves have a bit each in one word.
    static constexpr std::size_t batch_size = 64 / leaf_capacity;

    [[nodiscard]] HWY_INLINE double limit() const {
        return std::min({met_.limit(), query_.sink.t_max, query_.range.to});
    }

    /// Each loop but the last is free of branches that depend on the splats.
    HWY_INLINE void test(std::span<const SplatRun> runs) {
        std::uint64_t possible = 0;
        for (std::size_t n = 0; n < runs.size(); ++n)
            possible |= std::uint64_t{possible_splats(runs[n].rows, runs[n].count, line_)}
                        << n * leaf_capacity;

        struct Found {
            DensestPoint point;
            float opacity;
            std::uint32_t place;
        };
        std::array<Found, 64> found;
        std::size_t count = 0;
        const double slack = 2 * SplatQuery::max_error_growth * error_ / speed_;
        const Range range{query_.range.from * (1 - 0x1p-20) - slack, limit() * (1 + 0x1p-20) + slack};
        for (; possible != 0; possible &= possible - 1) {
            const auto n = static_cast<std::uint32_t>(std::countr_zero(possible));
            const SplatRun& run = runs[n / leaf_capacity];
            const PackedSplat splat = run.rows[n % leaf_capacity];
            const DensestPoint point = densest_point(splat, query_.ray.origin, heading_, speed_);
            found[count] = {point, splat.opacity, run.first + n % leaf_capacity};
            count += unsigned{point.squared_deviations <= Splat::cutoff * Splat::cutoff} &
                     unsigned{point.distance >= range.from} & unsigned{point.distance <= range.to};
        }

        for (const auto& [point, opacity, place] : std::span{found}.first(count)) {
            MetSplat splat{point.distance,
                           std::min(opacity * std::exp(-point.squared_deviations / 2), Splat::max_alpha),
                           splats_.has_tree ? splats_.tree.order[place] : place};
            if (splat.alpha > 0 && query_.counts(splat))
                met_.add(splat);
        }
        if (count > 0)
            met_.drop_hidden();
    }

    HWY_NOINLINE void test_queue() {
        for (std::size_t first = 0; first < queued_; first += batch_size)
            test(std::span{queue_}.subspan(first, std::min(batch_size, queued_ - first)));
        queued_ = 0;
        t_max_ = std::bit_cast<BoxKey>(scale_.length_to(limit()));
    }

    /// Takes the keys of a node's leaves out, and returns a bit for each of them.
    HWY_INLINE static unsigned take_leaves(const Node& node, OpenNode& open) {
        const hn::RebindToSigned<Eight> d;
        const auto* children = reinterpret_cast<const std::int32_t*>(node.children.data());
        unsigned leaves = 0;
        for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(d)) {
            const auto is_leaf = hn::TestBit(hn::Load(d, children + lane), hn::Set(d, 1));
            BoxKey* keys = open.keys.data() + lane;
            hn::Store(hn::IfThenElse(is_leaf, hn::Set(d, no_box), hn::Load(d, keys)), d, keys);
            leaves |= bits_of(d, is_leaf) << lane;
        }
        return leaves;
    }

    HWY_NOINLINE void enter(Child parent) {
        const Node& node = splats_.tree.nodes[parent.number()];
        OpenNode open;
        const unsigned entered = enter_node(parent.byte_offset(), slabs_, t_max_, open);
        const unsigned leaves = take_leaves(node, open);
        for (unsigned bits = entered & ~leaves; bits != 0; bits &= bits - 1)
            prefetch_all(&splats_.tree.nodes[node.children[std::countr_zero(bits)].number()]);
        for (unsigned bits = entered & leaves; bits != 0; bits &= bits - 1) {
            const Child leaf = node.children[std::countr_zero(bits)];
            queue_[queued_++] = {splats_.rows_of(leaf), leaf.first(), leaf.count()};
            prefetch_all(splats_.rows_of(leaf).first, floats_per_splat * leaf_capacity);
            hwy::Prefetch(&splats_.tree.order[leaf.first()]);
        }
        if (queued_ >= batch_size)
            test_queue();
        for (BoxKey key = least_key_from(open, 0); key <= (t_max_ | slot_bits);
             key = least_key_from(open, key + 1))
            enter(node.children[key & slot_bits]);
    }

    const SplatQuery& query_;
    const SplatData& splats_;
    MetSplats& met_;
    /// A transform can make the direction so long or short that its square would be out of range.
    double speed_;
    Vec3 heading_;
    double error_;
    FilterLine line_ = filter_line(query_.ray);
    KernelScale scale_{};
    std::array<Slab, 3> slabs_{};
    BoxKey t_max_ = 0;
    std::array<SplatRun, batch_size + tree_width> queue_;
    std::size_t queued_ = 0;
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
