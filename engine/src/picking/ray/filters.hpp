// The filters that all queries share, and casts at chosen instances with any of them left out.
#pragma once

#include "scene/scene_data.hpp"

#include <raypick/picking/opacity.hpp>

#include <span>

namespace raypick::detail {

/// What may refuse a hit. The default refuses none.
struct Filters {
    Cull cull = Cull::none;
    std::span<const Plane> sections{};
    /// May be null or empty.
    const std::function<bool(const SceneHit&)>* accept = nullptr;
    Alpha alpha = Alpha::ignore;
    /// With none, billboards are passed by.
    const View* view = nullptr;
};

inline Filters filters_of(const Scene& scene, const QueryOptions& options) {
    return {options.cull, scene.detail_data().sections, &options.accept, options.alpha, options.view};
}

/// Whether the options of a query in a view must go through `facing` first. That copy may allocate, so a
/// scene with no billboards is spared it.
inline bool lacks_view(const Scene& scene, const QueryOptions& options, const View& view) {
    return !scene.detail_data().billboards.empty() && options.view != &view;
}

inline QueryOptions facing(const View& view, QueryOptions options) {
    options.view = &view;
    return options;
}

inline bool admits_layer(const QueryOptions& options, unsigned layer) {
    return (options.layers.bits >> layer & 1) != 0;
}

inline bool is_excluded(const QueryOptions& options, const ObjectId& object) {
    return !options.excluded.empty() && std::ranges::find(options.excluded, object) != options.excluded.end();
}

/// Whether queries see a part at all.
inline bool admits(const QueryOptions& options, const Instance& part) {
    return part.visibility.visible && part.visibility.pickable &&
           admits_layer(options, part.visibility.layer) && options.roles.contains(part.role) &&
           !is_excluded(options, part.object);
}

/// The admitted instances, in the scene's order, leaving out the subtrees whose world AABBs `is_near`
/// refuses. Billboards are among them only with a `view`.
std::vector<const Instance*> admitted_instances(const Scene& scene, const QueryOptions& options,
                                                const std::function<bool(const Box&)>& is_near,
                                                const View* view = nullptr);

/// Whether a point is beyond some section plane by more than its rounding and `error`, a bound for each of
/// its components.
bool is_cut_away(std::span<const Plane> sections, const Vec3& point, const Vec3& error = Vec3{0, 0, 0});

/// The nearest hit on some parts, whatever their visibility. `ray` is in the world.
std::optional<SceneHit> nearest_hit(std::span<const Instance> parts, const BoundedRay& ray, Range range,
                                    const Filters& filters = {});

/// Each hit on some parts once, nearest first, whatever their visibility.
std::vector<SceneHit> all_hits(std::span<const Instance> parts, const BoundedRay& ray, Range range,
                               const Filters& filters = {});

/// The splats of a part that count along a ray, whatever its visibility. Any other shape has none.
std::vector<OpacityStep> opacity_steps(const Instance& part, const BoundedRay& ray, const Filters& filters);

} // namespace raypick::detail
