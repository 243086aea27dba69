// The ray-triangle test of Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013), in double
// and with no fused multiply-add. A ray that passes within rounding of an edge also hits, so the edges and
// corners of an open mesh are hit as its faces are.
#pragma once

#include "mesh/mesh_data.hpp"
#include "picking/shapes/surface_hit.hpp"

namespace raypick::detail {

using Corners = std::array<Vec3, 3>;

/// A ray with the permutation and shear that make it the z axis.
struct ShearedRay {
    const BoundedRay& ray;
    int x;
    int y;
    int z;
    double x_per_z;
    double y_per_z;
    /// Distance along the ray for one unit of z.
    double per_z;
};

RAYPICK_INLINE ShearedRay sheared(const BoundedRay& ray) {
    const int z = largest_axis(magnitudes(ray.direction));
    const int x = (1 << z) & 3; // 0, 1, 2 give 1, 2, 0
    const int y = (1 << x) & 3;
    const double per_z = 1 / component(ray.direction, z);
    return {ray, x, y, z, component(ray.direction, x) * per_z, component(ray.direction, y) * per_z, per_z};
}

/// The bound on a vertex's rounding: relative to each coordinate, up to an absolute limit.
struct VertexError {
    double relative = rounding;
    double limit = infinity;
};

/// The limit keeps a small mesh that is far from its origin from growing a wide rim.
inline VertexError vertex_error_of(const MeshData& mesh) {
    return {mesh.precision(), mesh.precision() * largest(mesh.bounds->max - mesh.bounds->min)};
}

/// The rounding of a triangle's normal goes with these terms of its cross product, which for a sliver are far
/// larger than itself.
RAYPICK_INLINE Vec3 normal_terms(const Corners& corners) {
    const Vec3 a = magnitudes(corners[1] - corners[0]);
    const Vec3 b = magnitudes(corners[2] - corners[0]);
    return {a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x};
}

/// Bounds the rounding of the distance to a triangle's plane, from that of the ray's point there.
RAYPICK_INLINE double distance_error(const Corners& corners, const Vec3& point_error, double rate) {
    return glm::dot(normal_terms(corners), point_error + rounding * magnitudes(corners[0])) / std::abs(rate);
}

/// Returns false for a miss, and for a ray in the triangle's plane.
bool intersect_watertight(const ShearedRay& shear, Range range, const Corners& corners,
                          VertexError vertex_error, SurfaceHit& surface);

/// For a triangle that is hit, bit n is set for each corner of the feature that the ray touches: one for a
/// vertex, two for an edge and all three for the inside.
unsigned touched_corners(const ShearedRay& shear, const Corners& corners, VertexError vertex_error);

} // namespace raypick::detail
