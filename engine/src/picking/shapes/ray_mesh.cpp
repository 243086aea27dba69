// Ray against mesh: carries the ray into object space, advances it to the mesh, rounds it to float once and
// runs the SIMD kernel. Highway compiles all of this for each instruction set and chooses at run time. No
// multiply-add in double is fused, so the answers are the same.
#include "bvh/prefetch.hpp"
#include "mesh/posed.hpp"
#include "picking/shapes/mesh_retest.hpp"

#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picking/shapes/ray_mesh.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "bvh/slab_test.inl"
#include "mesh/simd/position_vectors.inl"

#include "mesh/simd/triangle_filter.inl"

#include "mesh/simd/scan.inl"
#include "mesh/simd/traverse.inl"

struct Retest {
    const MeshQuery& query;

    HWY_NOINLINE float operator()(const LeafTriangle& triangle) const {
        retest_triangle(query, triangle);
        return query.kernel_length();
    }
};

HWY_NOINLINE void traverse_posed_or_observed(const MeshQuery& query, const KernelRay& ray) {
    const auto observe = [observer = query.sink.observer](Child child) {
        if (observer != nullptr)
            observer->enter(child);
    };
    if (query.mesh.pose)
        traverse_posed(query.mesh, Child::node(0), ray, std::bit_cast<BoxKey>(ray.length), Retest{query},
                       observe);
    else
        traverse(query.mesh, ray, Retest{query}, observe);
}

void intersect_mesh_simd(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                         const MeshData& mesh, HitSink& sink) {
    if (!mesh.bounds)
        return;
    const CoarseRay local = coarse_ray(in_world, space, mesh.magnitude);
    const Approach approach = approach_of(local, range.from, mesh.magnitude);
    if (!approach.is_in_reach)
        return;
    const MeshQuery query{{in_world, space, mesh, sink, range, local}, approach.scale};
    const KernelRay ray = kernel_ray(approach.start, local.direction, 8 * local.error, query.kernel_length());
    const Retest retest{query};
    if (!mesh.has_tree)
        scan(mesh, ray, retest);
    else if (HWY_UNLIKELY(sink.observer != nullptr || mesh.pose))
        traverse_posed_or_observed(query, ray);
    else
        traverse(mesh, ray, retest, [](Child) {});
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(intersect_mesh_simd);

void intersect_mesh(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                    const MeshData& mesh, HitSink& sink) {
    HWY_DYNAMIC_DISPATCH(intersect_mesh_simd)(in_world, space, range, mesh, sink);
}

void intersect_triangle(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                        const MeshData& mesh, std::uint32_t triangle, HitSink& sink) {
    const std::uint32_t* indices = &mesh.topology->indices[std::size_t{3} * triangle];
    LeafRows rows;
    write_leaf_rows(1, rows.data(), [&](std::size_t n) { return Vec3f{vertex_at(mesh, indices[n])}; });
    retest_triangle({in_world, space, mesh, sink, range, coarse_ray(in_world, space, mesh.magnitude)},
                    {rows.data(), 1, triangle, indices});
}

} // namespace raypick::detail
#endif
