// Which hits a ray that leaves a surface passes over. The usual cure for self-intersection lifts the origin
// off the surface, and so steps over whatever is nearer than the lift. Here the origin stays, and each hit is
// asked whether its surface is the one that the ray is leaving, as far as rounding lets anyone tell.
#pragma once

#include "picking/shapes/shape.hpp"

namespace raypick::detail {

/// `ray` is in the world, and has a departure.
bool is_at_departure(const BoundedRay& ray, const Instance& part, const SurfaceHit& surface);

} // namespace raypick::detail
