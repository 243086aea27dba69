// Occluder fusion. The triangles of fine terrain each hide next to nothing, but a patch of them hides whole
// props.
#pragma once

#include "picking/screen/nearest_primitive.hpp"
#include "picking/screen/occlusion.hpp"

namespace raypick::detail {

struct PatchShadow {
    /// In camera-relative space.
    std::optional<ShadowVolume> shadow{};
    /// How many triangles were read to make it.
    std::size_t cost = 0;
};

/// A convex part of the shadow of the mesh's triangles that lie round an occluder, and before the point that
/// it hides. It holds within `radius` window units of the screen's origin.
[[nodiscard]] PatchShadow patch_shadow_of(const Scene& scene, const ClipVolume& volume,
                                          const Occluder& occluder, const Vec3& hidden, double radius);

} // namespace raypick::detail
