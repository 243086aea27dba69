// The scalar half of a cast at a mesh: what judges the kernel's candidates.
#pragma once

#include "mesh/kernel.hpp"
#include "picking/plain_triangle.hpp"

#include <hwy/cache_control.h>

namespace raypick::detail {

/// What `cross_mesh` was asked, and what it has worked out before the kernel runs.
struct MeshQuery {
    const Line& in_world;
    const Space& space;
    const MeshData& mesh;
    CrossingSink& sink;
    Range range;
    PlainLine line;
    /// The kernel's distances start here, grow by `speed` for each world unit, and end by `longest`.
    double skipped;
    double speed;
    double longest;

    [[nodiscard]] RAYPICK_INLINE float kernel_length() const {
        const double length = (std::min(range.to, sink.horizon) - skipped) * speed;
        return static_cast<float>(std::min(std::max(length, -1.0), longest));
    }
};

RAYPICK_INLINE Corners to_doubles(const LeafTriangle& triangle) {
    return {Vec3{triangle.corner(0)}, Vec3{triangle.corner(1)}, Vec3{triangle.corner(2)}};
}

HWY_NOINLINE inline bool cross_with_care(const MeshQuery& query, const LeafTriangle& triangle,
                                         Crossing& crossing) {
    const Line line = query.space.to_local(query.in_world);
    return cross_triangle(sheared(line), query.range, to_doubles(triangle), grain_of_mesh(*query.mesh.bounds),
                          crossing);
}

/// Returns what the kernel's judge does.
RAYPICK_INLINE float judge_triangle(const MeshQuery& query, const LeafTriangle& triangle) {
    // A hit will want this, and in a large mesh it is far from the leaf.
    if (const auto& faces = query.mesh.topology->faces; !faces.empty())
        hwy::Prefetch(&faces[triangle.number]);

    Crossing crossing;
    crossing.triangle = triangle.number;
    crossing.corners = triangle.indices;
    const Verdict verdict = cross_plainly(query.line, query.range, to_doubles(triangle),
                                          grain_of_mesh(*query.mesh.bounds), crossing);
    if (verdict == Verdict::crossed ||
        (verdict == Verdict::unclear && cross_with_care(query, triangle, crossing)))
        query.sink.take(crossing);
    return query.kernel_length();
}

} // namespace raypick::detail
