// A ray through the top level of a scene, with the SIMD slab test that meshes use. Highway compiles this for
// each instruction set and chooses at run time.
#include "bvh/prefetch.hpp"
#include "mesh/simd/kernel.hpp"
#include "picking/ray/collector.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picking/ray/ray_scene.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "bvh/slab_test.inl"

/// In a large scene a ray mostly waits for memory. So every child that it enters starts loading at once, and
/// an instance is tested only when the next has been found, as in the speculative traversal of Aila and
/// Laine, "Understanding the efficiency of ray traversal on GPUs" (2009).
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
        update_t_max();
    }

    HWY_INLINE void run() {
        enter_anew(DynamicBvh::root());
        visit_postponed();
    }

private:
    /// Rounds up. It is negative once nothing more is wanted.
    HWY_INLINE void update_t_max() {
        const double length = (search_.collector().open_range().to - skipped_) * (1 + double{box_margin});
        t_max_ = std::bit_cast<BoxKey>(
            static_cast<float>(std::min(std::max(length, -1.0), double{std::numeric_limits<float>::max()})));
    }

    [[nodiscard]] HWY_INLINE bool is_in_range(BoxKey key) const { return key <= (t_max_ | slot_bits); }

    HWY_INLINE void visit_postponed() {
        if (!is_in_range(postponed_key_))
            return;
        search_.visit(*postponed_);
        update_t_max();
    }

    [[nodiscard]] HWY_INLINE const std::byte* address_of(Child node) const {
        return reinterpret_cast<const std::byte*>(&root_) + node.byte_offset();
    }

    /// It has no branch, since a node's children are of either kind.
    HWY_INLINE void prefetch(Child child) const {
        const std::size_t leaf = child.is_leaf() ? 1 : 0;
        const std::array<const std::byte*, 2> starts{
            address_of({child.bits & static_cast<std::uint32_t>(leaf - 1)}),
            reinterpret_cast<const std::byte*>(level_.leaves[child.first() & (0 - leaf)])};
        std::size_t offset = 0;
        for (; offset < Instance::bytes_for_rays; offset += cache_line)
            hwy::Prefetch(starts[leaf] + offset);
        for (; offset < node_bytes; offset += cache_line)
            hwy::Prefetch(starts[0] + offset);
    }

    /// Prepares the ray for a node's origin, and enters it.
    HWY_NOINLINE void enter_anew(Child node) {
        const Vec3 start = start_ - level_.tree.origin(node);
        const double magnitude = largest(magnitudes(start));
        if (HWY_UNLIKELY(!(magnitude + error_ <= DynamicBvh::max_offset)))
            return traverse_below(level_, node, search_);
        const auto margin = static_cast<float>(error_ + box_margin / 2 * magnitude);
        const auto along = [&](int axis) {
            return slab_of(root_, axis, static_cast<float>(component(start, axis)), reciprocal_[axis],
                           margin);
        };
        enter(Child::node(node.number()), {along(0), along(1), along(2)});
    }

    HWY_INLINE void enter(Child child, const std::array<Slab, 3>& slabs) {
        std::array<OpenNode, 16> stack;
        OpenNode* top = stack.data();
        BoxKey key = 0;
        while (true) {
            if (child.is_leaf()) {
                visit_postponed();
                postponed_ = level_.leaves[child.first()];
                postponed_key_ = key;
            } else if (HWY_UNLIKELY((child.bits & own_origin_bit) != 0 ||
                                    top == stack.data() + stack.size())) {
                enter_anew(child);
            } else if (const unsigned entered = enter_node(child.byte_offset(), slabs, t_max_, *top);
                       entered != 0) {
                const Node& node = *reinterpret_cast<const Node*>(address_of(child));
                key = least_key_from(*top, 0);
                child = node.children[key & slot_bits];
                for (unsigned bits = entered; bits != 0; bits &= bits - 1)
                    prefetch(node.children[std::countr_zero(bits)]);
                top->node = &node;
                top->next = least_key_from(*top, key + 1);
                top += (entered & (entered - 1)) != 0 ? 1 : 0;
                continue;
            }
            while (top != stack.data() && !is_in_range(top[-1].next))
                --top;
            if (top == stack.data())
                return;
            OpenNode& open = top[-1];
            key = open.next;
            child = open.node->children[key & slot_bits];
            open.next = least_key_from(open, key + 1);
            top -= open.next == no_box ? 1 : 0;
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
    BoxKey t_max_;
    const Instance* postponed_ = nullptr;
    BoxKey postponed_key_ = no_box;
};

void traverse_top_level(const TopLevel& level, RaySearch& search) {
    TopLevelWalk{level, search}.run();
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
