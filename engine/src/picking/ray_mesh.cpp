// Moves a line up to a mesh, rounds it once and runs the kernel. Highway compiles all of this for each
// instruction set and chooses at run time. No multiply-add in double is fused, so the answers are the same.
#include "mesh/leaves.hpp"
#include "mesh/measure.hpp"
#include "picking/mesh_query.hpp"

#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picking/ray_mesh.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "mesh/position_vectors.inl"

#include "mesh/kernel_triangles.inl"

#include "mesh/kernel_scan.inl"
#include "mesh/kernel_traverse.inl"

struct TriangleJudge {
    const MeshQuery& query;

    HWY_NOINLINE float operator()(const LeafTriangle& triangle) const {
        return judge_triangle(query, triangle);
    }
};

HWY_NOINLINE void traverse_watched(const MeshQuery& query, const KernelRay& ray) {
    traverse(query.mesh, ray, TriangleJudge{query},
             [&query](Child child) { query.sink.watcher->enter(child); });
}

HWY_INLINE std::array<float, 3> to_floats(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

void cross_mesh_here(const Line& in_world, const Space& space, Range range, const MeshData& mesh,
                     CrossingSink& sink) {
    if (!mesh.bounds)
        return;
    const Vec3 origin = space.point_to_local(in_world.origin);
    const Vec3 direction = space.inverse * in_world.direction;
    const Vec3 speeds = magnitudes(direction);
    const double speed = largest(speeds);
    // No less than `Space::to_local` gives for any component, as far along as the mesh could be.
    const double in_world_reach = space.translation_reach + space.gain * mesh.reach;
    const double error = 3 * space.error_gain * (largest(in_world.origin_error) + rounding * in_world_reach);
    const double reach = mesh.reach + 8 * error;

    // Float is fine enough from a few times the mesh's reach, and all that follows would wait for a move.
    const double near_enough = 6 * reach;
    double skipped = 0;
    Vec3 start = origin;
    if (HWY_UNLIKELY(largest(magnitudes(origin)) > near_enough || range.from != 0)) {
        // Up to just before the sphere round all that the mesh reaches.
        const double ahead = std::copysign(largest(magnitudes(origin)), -glm::dot(origin, direction));
        skipped = std::max(range.from, (ahead - 1.75 * reach) / speed);
        start += skipped * direction;
    }
    const double start_reach = largest(magnitudes(start));
    // A line that is still far off misses, and one whose error outgrows every mesh says nothing about any.
    if (!(start_reach <= near_enough && reach <= 2 * double{max_coordinate}))
        return;

    const MeshQuery query{in_world, space, mesh,
                          sink,     range, {origin, direction, error},
                          skipped,  speed, near_enough + 2 * reach};
    const Vec3 inverse = 1.0 / direction;
    const auto reciprocal = [speed](double x) {
        return static_cast<float>(std::copysign(std::min(std::abs(x) * speed, max_reciprocal), x));
    };
    const KernelRay ray{.origin = to_floats(start),
                        .direction = to_floats(direction * smallest(magnitudes(inverse))),
                        .reciprocal = {reciprocal(inverse.x), reciprocal(inverse.y), reciprocal(inverse.z)},
                        .axis = static_cast<unsigned>(largest_axis(speeds)),
                        .margin = static_cast<float>(8 * error + box_margin / 2 * start_reach),
                        .length = query.kernel_length()};
    const TriangleJudge judge{query};
    if (!mesh.has_tree)
        scan(mesh, ray, judge);
    else if (HWY_UNLIKELY(sink.watcher != nullptr))
        traverse_watched(query, ray);
    else
        traverse(mesh, ray, judge, [](Child) {});
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(cross_mesh_here);

void cross_mesh(const Line& in_world, const Space& space, Range range, const MeshData& mesh,
                CrossingSink& sink) {
    HWY_DYNAMIC_DISPATCH(cross_mesh_here)(in_world, space, range, mesh, sink);
}

} // namespace raypick::detail
#endif
