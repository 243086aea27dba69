// The primitives that a thick ray may touch. It is the engine's conservative filter without its retest, which
// three.js's own code then does. WebAssembly has one instruction set, so there is no dispatch.
#include "geometry.hpp"

#include "bvh/build.hpp"
#include "bvh/prefetch.hpp"
#include "geometry/slabs.hpp"
#include "mesh/checks.hpp"
#include "mesh/posed.hpp"
#include "mesh/simd/kernel.hpp"
#include "mesh/simd/reductions.hpp"

#include <raypick/overloaded.hpp>

#include <glm/matrix.hpp>
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <bit>
#include <cstring>
#include <utility>

namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "bvh/slab_test.inl"
#include "mesh/simd/position_vectors.inl"

#include "mesh/simd/triangle_filter.inl"

#include "mesh/simd/scan.inl"
#include "mesh/simd/traverse.inl"

struct ThickRay {
    Vec3 origin;
    Vec3 direction;
    /// Along each axis, so it may touch a little more than a cylinder would.
    double radius;
};

/// Keeps the primitives from `first` up to `end`.
struct Gatherer {
    std::vector<std::uint32_t>& found;
    std::uint32_t first;
    std::uint32_t end;

    void add(std::uint32_t primitive) const {
        if (primitive >= first && primitive < end)
            found.push_back(primitive);
    }
};

/// The part of the ray that is near the bounds, if any is.
std::optional<KernelRay> clipped_ray(const ThickRay& ray, const std::optional<Box>& bounds) {
    if (!bounds)
        return std::nullopt;
    // Besides the radius, this covers rounding the vertices to float and advancing the ray in double.
    const double reach = ray.radius + box_margin * (largest(magnitudes(*bounds)) + ray.radius) +
                         64 * rounding * largest(magnitudes(ray.origin));
    const Range inside = SlabRay{ray.origin, ray.direction, 2 * reach}.clip(*bounds, {0, infinity});
    if (!(inside.from <= inside.to))
        return std::nullopt;
    const double speed = largest(magnitudes(ray.direction));
    // The kernel shears the ray onto an axis, which can double a sideways distance.
    return kernel_ray(ray.origin + inside.from * ray.direction, ray.direction, 2 * reach,
                      static_cast<float>((inside.to - inside.from) * speed + reach));
}

/// Takes the place of the kernel's retest, and never shortens the ray.
struct TakeEach {
    const Gatherer& gatherer;
    float length;

    float operator()(const LeafTriangle& triangle) const {
        gatherer.add(triangle.number);
        return length;
    }
};

/// Searches below a node of the rest shape.
HWY_NOINLINE void gather_at_rest(const MeshData& mesh, Child node, const ThickRay& thick,
                                 const Gatherer& gatherer) {
    if (const std::optional<KernelRay> ray = clipped_ray(thick, mesh.rest_bounds))
        traverse(mesh, *ray, TakeEach{gatherer, ray->length}, [](Child) {}, node);
}

/// If one joint alone moves all that is below a node, this is the ray as the rest shape sees it. No box or
/// vertex then needs posing.
std::optional<ThickRay> ray_at_rest(const MeshData& mesh, Child node, const ThickRay& ray) {
    const PoseData& pose = *mesh.pose;
    const RigBounds::OfNode& moves = mesh.rig_bounds->nodes[node.number()];
    if (pose.joints == nullptr || moves.joints.size() != 1 ||
        moves.joints[0].number >= mesh.rig->joint_count || (pose.morph_count != 0 && !moves.morphs.empty()))
        return std::nullopt;
    const Mat4& joint = pose.palette->pose.joints.values[moves.joints[0].number].matrix;
    const Mat3 inverse = glm::inverse(Mat3{joint});
    const auto gain_of = [](const Mat3& m) {
        return largest(magnitudes(m[0]) + magnitudes(m[1]) + magnitudes(m[2]));
    };
    const double gain = gain_of(inverse);
    // A joint that nearly flattens its vertices has no inverse to trust.
    if (!(gain * gain_of(Mat3{joint}) < 1e3 && gain < 1e6 && is_finite(inverse[0] + inverse[1] + inverse[2])))
        return std::nullopt;
    return ThickRay{inverse * (ray.origin - Vec3{joint[3]}), inverse * ray.direction,
                    gain * (ray.radius + 1e4 * rounding * largest(magnitudes(ray.origin)))};
}

struct PosedSearch {
    const MeshData& mesh;
    const ThickRay& thick;
    const KernelRay& ray;
    const Gatherer& gatherer;

    HWY_NOINLINE void enter(Child child) const {
        if (child.is_leaf()) {
            LeafRows rows{};
            enter_leaf(mesh, child, leaf_rows_at(mesh, child, rows), ray, shear_of(ray),
                       TakeEach{gatherer, 0}, 0);
        } else if (const std::optional<ThickRay> at_rest = ray_at_rest(mesh, child, thick)) {
            gather_at_rest(mesh, child, *at_rest, gatherer);
        } else {
            Node scratch;
            const Node& node = node_at(mesh, child, scratch);
            OpenNode open;
            for (unsigned slots = enter_node(0, slabs_of(ray, node), std::bit_cast<BoxKey>(ray.length), open);
                 slots != 0; slots &= slots - 1)
                enter(node.children[std::countr_zero(slots)]);
        }
    }
};

void gather(const MeshData& mesh, const ThickRay& thick, const Gatherer& gatherer) {
    if (mesh.has_tree && !mesh.pose)
        return gather_at_rest(mesh, Child::node(0), thick, gatherer);
    const std::optional<KernelRay> ray = clipped_ray(thick, mesh.bounds);
    if (ray && mesh.has_tree)
        PosedSearch{mesh, thick, *ray, gatherer}.enter(Child::node(0));
    else if (ray)
        scan(mesh, *ray, TakeEach{gatherer, ray->length});
}

/// Segments and points are known by their boxes alone.
struct BoxSearch {
    const WideBvh& tree;
    Primitives primitives;
    const KernelRay& ray;
    const Gatherer& gatherer;

    HWY_INLINE void test(std::uint32_t primitive) const {
        const PackedAabb box = primitives.box_of(primitive);
        float entry = 0;
        float exit = ray.length;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float low = (box.least(axis) - ray.margin - ray.origin[axis]) * ray.reciprocal[axis];
            const float high = (box.greatest(axis) + ray.margin - ray.origin[axis]) * ray.reciprocal[axis];
            entry = std::max(entry, std::min(low, high));
            exit = std::min(exit, std::max(low, high));
        }
        if (entry <= exit)
            gatherer.add(primitive);
    }

    /// Tests the points that have no side code. A segment may stand for its whole box, which the codes of its
    /// ends do not bound.
    void scan_points(float margin) const {
        std::array<std::uint8_t, longest_run + widest> codes;
        for (std::size_t first = 0; first < primitives.count; first += longest_run) {
            const std::size_t count = std::min(longest_run, primitives.count - first);
            write_side_codes(primitives.positions.subspan(first, count), ray, margin, codes.data());
            for (std::size_t i = 0; i < count; ++i)
                if (codes[i] == 0)
                    test(static_cast<std::uint32_t>(first + i));
        }
    }

    void enter(Child child, const std::array<Slab, 3>& slabs) const {
        if (child.is_leaf()) {
            for (const std::uint32_t primitive : tree.primitives_under(child))
                test(primitive);
            return;
        }
        OpenNode open;
        for (unsigned slots = enter_node(child.byte_offset(), slabs, std::bit_cast<BoxKey>(ray.length), open);
             slots != 0; slots &= slots - 1)
            enter(tree.nodes[child.number()].children[std::countr_zero(slots)], slabs);
    }
};

void gather(const WireData& wire, const ThickRay& thick, const Gatherer& gatherer) {
    const std::optional<KernelRay> ray = clipped_ray(thick, wire.bounds);
    if (!ray)
        return;
    const BoxSearch search{wire.tree,
                           {wire.vertices->floats, wire.index_data(), wire.size(), wire.corner_count},
                           *ray,
                           gatherer};
    if (wire.has_tree)
        return search.enter(Child::node(0), slabs_of(*ray, wire.tree.nodes[0]));
    if (!wire.indices)
        return search.scan_points(ray->margin +
                                  box_margin * static_cast<float>(largest(magnitudes(*wire.bounds))));
    for (std::uint32_t primitive = 0; primitive < search.primitives.count; ++primitive)
        search.test(primitive);
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE

namespace raypick::three {

/// JavaScript reads the first member.
struct Candidates {
    const std::uint32_t* first = nullptr;
    std::vector<std::uint32_t> found;
};

RAYPICK_EXPORT Candidates* candidates_new() {
    return new Candidates;
}

RAYPICK_EXPORT int candidates_find(Candidates* candidates, const Geometry* geometry, double x, double y,
                                   double z, double along_x, double along_y, double along_z, double radius,
                                   std::uint32_t first, std::uint32_t end) try {
    namespace simd = detail::HWY_NAMESPACE;
    const simd::ThickRay ray{{x, y, z}, {along_x, along_y, along_z}, radius + geometry->pose_error};
    const double limit = detail::max_coordinate;
    if (!(ray.radius >= 0 && ray.radius < limit / 8 && detail::norm(ray.origin) < limit &&
          detail::norm(ray.direction) > 0.5))
        return -1;
    std::vector<std::uint32_t>& found = candidates->found;
    found.clear();
    std::visit(Overloaded{[&](const OneOf<Mesh, Lines, Points> auto& shape) {
                              simd::gather(shape.detail_data(), ray, {found, first, end});
                          },
                          [](const OneOf<Plane, Sphere, Box, Billboards, Splats> auto&) {}},
               geometry->shape());
    std::ranges::sort(found);
    candidates->first = found.data();
    return static_cast<int>(found.size());
} catch (const std::exception&) {
    return -1;
}

} // namespace raypick::three
