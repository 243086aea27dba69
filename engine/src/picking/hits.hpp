// The casts behind every query, over any range of a line and with any of the filters.
#pragma once

#include "scene/scene_data.hpp"

#include <raypick/picking/options.hpp>

#include <span>

namespace raypick::detail {

/// What may refuse a crossing. The default refuses none.
struct Filters {
    Cull cull = Cull::none;
    std::span<const Plane> sections{};
    /// May be null or empty.
    const std::function<bool(const SceneHit&)>* accept = nullptr;
};

inline Filters filters_of(const Scene& scene, const QueryOptions& options) {
    return {options.cull, scene.detail_data().sections, &options.accept};
}

/// Whether queries see an object at all.
inline bool admits(const QueryOptions& options, const Visibility& visibility) {
    return visibility.visible && visibility.pickable && (options.layers.bits >> visibility.layer & 1) != 0;
}

/// Whether a point is beyond some section plane by more than its rounding and `error`, a bound for each of
/// its components.
bool is_cut_away(std::span<const Plane> sections, const Vec3& point, const Vec3& error = Vec3{0, 0, 0});

/// The nearest hit on some parts, whatever their visibility. `line` is in the world.
std::optional<SceneHit> nearest_hit(std::span<const PlacedPart> parts, const Line& line, Range range,
                                    const Filters& filters = {});

/// Each crossing of some parts once, nearest first, whatever their visibility.
std::vector<SceneHit> all_hits(std::span<const PlacedPart> parts, const Line& line, Range range,
                               const Filters& filters = {});

enum class Course { crossing, parallel, coplanar };

/// How a line runs relative to a plane in the same space. Only a crossing one can hit it.
Course course_of(const Line& line, const Plane& plane);

} // namespace raypick::detail
