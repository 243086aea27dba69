// Branch and bound over a mesh's BVH, a node's boxes or a leaf's triangles at a time. Highway compiles this
// for each instruction set and chooses at run time.
#include "picking/nearby/near_triangles.hpp"

#include "bvh/prefetch.hpp"
#include "geometry/stretch.hpp"
#include "mesh/posed.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picking/nearby/near_triangles.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "picking/nearby/distance_bounds.inl"

/// Returns the least key that is not below `floor`, if there is one. Those below it wrap round to the top.
template <std::size_t count>
HWY_INLINE DistanceKey least_key(const std::array<DistanceKey, count>& keys, DistanceKey floor) {
    const hn::RebindToUnsigned<Floats> d;
    auto least = hn::Set(d, no_key - floor);
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(d))
        least = hn::Min(least, hn::Sub(hn::LoadU(d, keys.data() + lane), hn::Set(d, floor)));
    return floor + hn::GetLane(hn::MinOfLanes(d, least));
}

HWY_INLINE DistanceKey key_past(double distance) {
    // No distance is near the cap, whose square is still a float.
    const double capped = std::min(distance, 1e18);
    return std::bit_cast<DistanceKey>(static_cast<float>(capped * capped)) | lane_bits;
}

/// A retest costs as much as several leaves, and most triangles that are the nearest so far are soon beaten.
/// So the search trusts that a triangle is about as near as its bound, and retests only those that are left
/// at the end. If they turn out further, or the sink refuses them, it searches again without trust.
class NearSearch {
public:
    /// `scale` goes from world units to the probe's, in which `margin` bounds the rounding of its point.
    NearSearch(const MeshData& mesh, NearTriangleSink& sink, const FloatProbe& probe, double scale,
               double margin)
        : mesh_{mesh}, sink_{sink}, probe_{probe}, scale_{scale}, margin_{margin}, limit_{sink_limit()} {}

    void run() {
        Node scratch;
        const Node& root = node_at(mesh_, Child::node(0), scratch);
        enter_node(root);
        retest_pending();
        if (sink_limit() <= limit_)
            return;
        is_trusting_ = false;
        limit_ = sink_limit();
        enter_node(root);
    }

private:
    struct Pending {
        DistanceKey key;
        Child leaf;
    };

    [[nodiscard]] DistanceKey sink_limit() const {
        return key_past((sink_.reach() * scale_ + margin_) * (1 + box_margin));
    }

    [[nodiscard]] Primitive triangle_of(const Pending& pending) const {
        const std::size_t lane = pending.key & lane_bits;
        const std::size_t row = pending.leaf.count();
        const auto corner = [&](std::size_t n) {
            if (mesh_.doubles != nullptr || mesh_.pose)
                return Vec4{vertex_at(mesh_, vertices_in(mesh_, pending.leaf)[3 * lane + n]), 1};
            const float* x = rows_of(pending.leaf) + 3 * n * row + lane;
            return Vec4{x[0], x[row], x[2 * row], 1};
        };
        return {{corner(0), corner(1), corner(2)},
                PrimitiveKind::triangle,
                mesh_.tree.order[pending.leaf.first() + lane]};
    }

    /// The lowest number wins a tie, so taking it first lets the sink dismiss the others quickly.
    HWY_NOINLINE void retest_pending() {
        const auto number_of = [&](const Pending& pending) {
            return mesh_.tree.order[pending.leaf.first() + (pending.key & lane_bits)];
        };
        Pending* const first = pending_.data();
        Pending* const end =
            std::remove_if(first, first + pending_count_, [&](const Pending& p) { return p.key > limit_; });
        std::ranges::sort(first, end, {}, number_of);
        for (const Pending& pending : std::span{first, end})
            if (pending.key <= limit_) {
                sink_.take(triangle_of(pending));
                limit_ = std::min(limit_, sink_limit());
            }
        pending_count_ = 0;
    }

    HWY_INLINE void prefetch_corners(const Pending& pending) const {
        const std::size_t lane = pending.key & lane_bits;
        prefetch_all(&mesh_.topology->indices[std::size_t{3} * mesh_.tree.order[pending.leaf.first() + lane]],
                     3);
        if (mesh_.doubles != nullptr)
            for (const std::uint32_t vertex : vertices_in(mesh_, pending.leaf).subspan(3 * lane, 3))
                prefetch_all(&mesh_.doubles[vertex]);
    }

    HWY_NOINLINE void gather(Child leaf, const float* rows) {
        // A retest will want these, and in a large mesh they are far from the leaf.
        prefetch_all(&mesh_.tree.order[leaf.first()], leaf.count());
        prefetch_all(vertices_in(mesh_, leaf).data(), std::size_t{3} * leaf.count());
        std::array<DistanceKey, leaf_capacity> keys;
        write_triangle_keys(rows, leaf.count(), probe_, keys.data());
        const DistanceKey least = least_key(keys, 0);
        if (least > limit_)
            return;
        prefetch_corners({least, leaf});
        if (is_trusting_) {
            // This is more than a bound usually falls short by. Only the speed depends on it.
            constexpr double shortfall = 0x1p-16;
            const double bound = std::sqrt(std::bit_cast<float>(least));
            limit_ = std::min(limit_, key_past(bound + shortfall * (1 + bound) + 2 * margin_));
        }
        for (const DistanceKey key : keys) {
            pending_[pending_count_] = {key, leaf};
            pending_count_ += key <= limit_ ? 1 : 0;
        }
        if (!is_trusting_ || pending_count_ + leaf_capacity > pending_.size())
            retest_pending();
    }

    [[nodiscard]] const float* rows_of(Child leaf) const {
        return &mesh_.leaf_corners[std::size_t{9} * leaf.first()];
    }

    HWY_NOINLINE void enter_posed(Child child) {
        if (child.is_leaf()) {
            LeafRows rows{};
            gather(child, leaf_rows_at(mesh_, child, rows));
        } else {
            Node scratch;
            enter_node(node_at(mesh_, child, scratch));
        }
    }

    HWY_INLINE void prefetch(Child child) const {
        const auto* start = child.is_leaf() ? reinterpret_cast<const std::byte*>(rows_of(child))
                                            : reinterpret_cast<const std::byte*>(mesh_.tree.nodes.data()) +
                                                  child.byte_offset();
        for (std::size_t offset = 0; offset < node_bytes; offset += cache_line)
            hwy::Prefetch(start + offset);
    }

    void enter_node(const Node& node) {
        std::array<DistanceKey, tree_width> keys;
        write_box_keys(node, probe_, keys.data());
        for (DistanceKey key = least_key(keys, 0); key <= limit_;) {
            const Child child = node.children[key & lane_bits];
            key = least_key(keys, key + 1);
            prefetch(node.children[key & lane_bits]);
            if (mesh_.pose)
                enter_posed(child);
            else if (!child.is_leaf())
                enter_node(mesh_.tree.nodes[child.number()]);
            else if (!is_out_of_reach(rows_of(child), child.count(), probe_, std::bit_cast<float>(limit_)))
                gather(child, rows_of(child));
        }
    }

    const MeshData& mesh_;
    NearTriangleSink& sink_;
    FloatProbe probe_;
    double scale_;
    double margin_;
    DistanceKey limit_;
    bool is_trusting_ = true;
    std::size_t pending_count_ = 0;
    std::array<Pending, 64> pending_;
};

bool find_near_triangles_simd(const MeshData& mesh, const InstanceTransform& space, const Vec3& point,
                              NearTriangleSink& sink) {
    const Vec3 local = space.point_to_local(point);
    const double remoteness = largest(magnitudes(local)) / mesh.magnitude;
    if (mesh.tree.empty() || !(remoteness < 1024) || mesh.magnitude < 1e-18)
        return false;

    // With its rows made unit vectors, the inverse of a scale and then a rotation stretches nothing, and the
    // boxes' distances are exact.
    const double scale = 1 / (space.gain * mesh.magnitude);
    const Vec3 per_row = 1.0 / row_lengths(space.inverse);
    const Mat3 unit_rows{space.inverse[0] * per_row, space.inverse[1] * per_row, space.inverse[2] * per_row};
    const Mat3 rows = glm::transpose(space.linear) * scale;
    const FloatProbe probe{Vec3f{local},
                           Vec3f{per_row * (scale / greatest_stretch(unit_rows))},
                           {Vec3f{rows[0]}, Vec3f{rows[1]}, Vec3f{rows[2]}},
                           static_cast<float>(2 * box_margin / mesh.magnitude)};

    // The point's rounding to float, and as much of a vertex's, take 2 sqrt(3) of the 8 roundings here. The
    // second term is `ContactBound`'s error, and the last keeps the square of a reach from vanishing.
    const double in_double = 64 * rounding * space.gain * space.error_gain *
                             (largest(magnitudes(point)) + space.translation_magnitude);
    NearSearch{mesh, sink, probe, scale, box_margin / 2 * remoteness + in_double * scale + 1e-18}.run();
    return true;
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(find_near_triangles_simd);

bool find_near_triangles(const MeshData& mesh, const InstanceTransform& space, const Vec3& point,
                         NearTriangleSink& sink) {
    return HWY_DYNAMIC_DISPATCH(find_near_triangles_simd)(mesh, space, point, sink);
}

} // namespace raypick::detail
#endif
