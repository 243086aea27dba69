// Which side of a mesh a point is on, where its nearest point is on an edge or a vertex and the triangles
// there disagree. Their normals, each weighted by its angle there, sum to one that tells (Bærentzen and
// Aanæs, "Signed distance computation using the angle weighted pseudonormal", 2005).
#pragma once

#include "picking/nearby/sphere_probe.hpp"

#include <functional>

namespace raypick::detail {

struct TouchedPrimitive {
    Primitive primitive;
    PrimitiveContact contact;
};

/// Of the accepted triangles that meet at `nearest`, the lowest that has `start` on the same side as the
/// surface does. `part` must be projected about `start`.
[[nodiscard]] TouchedPrimitive on_surfaces_side(const ProjectedShape& part, const Vec3& start,
                                                const TouchedPrimitive& nearest,
                                                const std::function<bool(const TouchedPrimitive&)>& accept);

} // namespace raypick::detail
