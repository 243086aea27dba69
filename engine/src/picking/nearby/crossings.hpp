// The signed count of a mesh's triangles straight above a point, which for a closed mesh is its winding
// number.
#pragma once

#include "mesh/posed.hpp"

namespace raypick::detail {

/// The ray runs along z in the mesh's space, and a triangle that it meets from behind counts 1. There is no
/// count for a point within `error` of a triangle.
[[nodiscard]] std::optional<int> signed_crossings(const MeshData& mesh, const Vec3& point, double error);

} // namespace raypick::detail
