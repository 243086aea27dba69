// A ray through the top level of a scene, with the SIMD slab test that meshes use. Highway compiles this for
// each instruction set and chooses at run time.
#include "mesh/simd/kernel.hpp"
#include "picking/ray/collector.hpp"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picking/ray/ray_scene.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "bvh/slab_test.inl"

/// The ray, prepared for the nodes that share an origin.
struct LocalSlabs {
    Vec3 origin;
    std::array<Slab, 3> slabs;
};

class TopLevelWalk {
public:
    HWY_INLINE TopLevelWalk(const TopLevel& level, RaySearch& search)
        : level_{level}, root_{level.tree.node(DynamicBvh::root())}, search_{search},
          skipped_{search.collector().open_range().from} {
        const BoundedRay& ray = search.collector().ray();
        start_ = ray.at(skipped_);
        error_ = RaySearch::error_growth * largest(ray.error_at(skipped_));
        for (int axis = 0; axis < 3; ++axis) {
            constexpr auto greatest = static_cast<float>(max_reciprocal);
            const float inverse = 1 / static_cast<float>(component(ray.direction, axis));
            reciprocal_[axis] = std::min(std::max(inverse, -greatest), greatest);
        }
    }

    /// Prepares the ray for a node's origin, and enters it.
    HWY_NOINLINE void enter_anew(Child node) {
        const Vec3& origin = level_.tree.origin(node);
        const Vec3 start = start_ - origin;
        const double magnitude = largest(magnitudes(start));
        if (HWY_UNLIKELY(!(magnitude + error_ <= DynamicBvh::max_offset)))
            return traverse_below(level_, node, search_);
        const auto margin = static_cast<float>(error_ + box_margin / 2 * magnitude);
        const auto along = [&](int axis) {
            return slab_of(root_, axis, static_cast<float>(component(start, axis)), reciprocal_[axis],
                           margin);
        };
        enter(node, {origin, {along(0), along(1), along(2)}});
    }

private:
    /// Rounded up. It is negative once nothing more is wanted.
    [[nodiscard]] HWY_INLINE BoxKey t_max() const {
        const double length = (search_.collector().open_range().to - skipped_) * (1 + double{box_margin});
        return std::bit_cast<BoxKey>(
            static_cast<float>(std::min(std::max(length, -1.0), double{std::numeric_limits<float>::max()})));
    }

    HWY_INLINE void prefetch(Child child) const {
        constexpr std::size_t cache_line = 64;
        if (child.is_leaf()) {
            const auto* bytes = reinterpret_cast<const std::byte*>(level_.leaves[child.first()]);
            for (std::size_t offset = 0; offset < sizeof(Instance); offset += cache_line)
                hwy::Prefetch(bytes + offset);
        } else {
            for (std::size_t offset = 0; offset < node_bytes; offset += cache_line)
                hwy::Prefetch(reinterpret_cast<const std::byte*>(&root_) + child.byte_offset() + offset);
        }
    }

    void enter(Child parent, const LocalSlabs& ray) {
        const Node& node =
            *reinterpret_cast<const Node*>(reinterpret_cast<const std::byte*>(&root_) + parent.byte_offset());
        OpenNode open;
        const unsigned entered = enter_node(parent.byte_offset(), ray.slabs, t_max(), open);
        if (entered == 0)
            return;
        for (unsigned bits = entered; bits != 0; bits &= bits - 1)
            prefetch(node.children[std::countr_zero(bits)]);
        for (BoxKey key = least_key_from(open, 0); key <= (t_max() | slot_bits);) {
            const Child child = node.children[key & slot_bits];
            key = least_key_from(open, key + 1);
            if (child.is_leaf())
                search_.visit(*level_.leaves[child.first()]);
            else if (HWY_LIKELY(level_.tree.origin(child) == ray.origin))
                enter(child, ray);
            else
                enter_anew(child);
        }
    }

    const TopLevel& level_;
    const Node& root_;
    RaySearch& search_;
    /// The slabs' distances start here.
    double skipped_;
    Vec3 start_;
    double error_;
    std::array<float, 3> reciprocal_;
};

void traverse_top_level(const TopLevel& level, RaySearch& search) {
    TopLevelWalk{level, search}.enter_anew(DynamicBvh::root());
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(traverse_top_level);

void traverse_nodes(const TopLevel& level, RaySearch& search) {
    HWY_DYNAMIC_DISPATCH(traverse_top_level)(level, search);
}

} // namespace raypick::detail
#endif
