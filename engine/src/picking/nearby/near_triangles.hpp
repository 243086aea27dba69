// The triangles of a mesh that may be the nearest to a point, found by a conservative SIMD filter in float.
// The caller retests each in double, so every CPU gives the same answer, with or without a BVH.
#pragma once

#include "geometry/instance_transform.hpp"
#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

class NearTriangleSink {
public:
    /// The distance in world units beyond which no triangle is wanted. It may fall with each one taken.
    [[nodiscard]] virtual double reach() const = 0;
    virtual void take(const Primitive& triangle) = 0;

protected:
    ~NearTriangleSink() = default;
};

/// Gives the sink at least the triangles within its reach of a point in the world, some perhaps twice. It
/// gives none and returns false if the mesh has no BVH, or is too far off for float to tell its triangles
/// apart.
[[nodiscard]] bool find_near_triangles(const MeshData& mesh, const InstanceTransform& space,
                                       const Vec3& point, NearTriangleSink& sink);

} // namespace raypick::detail
