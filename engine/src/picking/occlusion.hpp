/// Whether a surface hides a vertex, or a point of an edge or a line.
#pragma once

#include "picking/part_view.hpp"

namespace raypick::detail {

struct Occluder {
    SceneHit hit;
    /// In world units across the surface: how far behind it a point is surely not on it.
    double depth = 0;
};

/// A surface that the options let a ray hit, between the near plane and a point. One that the point lies on,
/// within the rounding of both, does not count.
[[nodiscard]] std::optional<Occluder> occluder_of(const Scene& scene, const View& view, const SceneHit& point,
                                                  const QueryOptions& options);

/// Any hit as an occluder of what is clearly behind it.
[[nodiscard]] Occluder as_occluder(const Scene& scene, const View& view, const SceneHit& hit);

/// More that the flat piece under an occluder hides, within `reach` window units of the outlook's origin,
/// over `point - eye`. A sphere casts none.
[[nodiscard]] std::optional<ShadowVolume> shadow_of(const Scene& scene, const Outlook& outlook,
                                                    const Occluder& occluder, double reach);

/// For two shadows that meet along a side: one that spans the seam, and lies within the two together.
[[nodiscard]] std::optional<ShadowVolume> joined(const ShadowVolume& first, const ShadowVolume& second);

} // namespace raypick::detail
