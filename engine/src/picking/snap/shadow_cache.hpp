// Occlusion culling for snapping, with the shadow volumes of the triangles that have hidden something so far.
// What hides one vertex often hides whole subtrees of a BVH, each of whose vertices would cost a ray.
#pragma once

#include "picking/screen/nearest_primitive.hpp"
#include "picking/screen/occlusion.hpp"

namespace raypick::detail {

/// The occluding triangle's shadow volume: its sides, moved out by `margin` window units, and then its front.
/// It is in camera-relative space, and holds within `radius` window units of the screen's origin. A sphere
/// casts none, and nor does a triangle with an alpha mask.
[[nodiscard]] std::optional<ShadowVolume> shadow_of(const Scene& scene, const ClipVolume& volume,
                                                    const Occluder& occluder, double radius,
                                                    double margin = 0);

/// Puts the occluder's shadow volume, if it has one, first in the cache.
void cache_shadow(std::vector<ShadowVolume>& cache, const Scene& scene, const ClipVolume& volume,
                  const Occluder& occluder, double radius);

} // namespace raypick::detail
