// Picks with a radius, and snapping, by branch and bound on the distance from the cursor on screen.
#pragma once

#include "scene/scene_data.hpp"

#include <raypick/picking/pick.hpp>

namespace raypick::detail {

/// The radius within which a pick reaches a shape: the greater of the query's and the shape's own.
[[nodiscard]] double radius_for(const Shape& shape, const QueryOptions& options);

/// The same for any shape of a scene. If it is zero, a pick is a plain cast.
[[nodiscard]] inline double greatest_radius(const Scene& scene, const QueryOptions& options) {
    const std::multiset<double>& radii = scene.detail_data().pick_radii;
    return std::max(radii.empty() ? 0 : *radii.rbegin(), options.radius);
}

/// A cursor in the viewport, and a `greatest_radius` that is positive.
struct RadiusQuery {
    const Scene& scene;
    const View& view;
    WindowPoint cursor;
    /// The cursor's.
    Ray ray;
    const QueryOptions& options;
};

[[nodiscard]] std::optional<SceneHit> pick_within_radius(const RadiusQuery& query);

/// Adds, for each part within the radius that the ray does not hit, its point nearest the cursor.
void add_near_misses(const RadiusQuery& query, std::vector<SceneHit>& hits);

} // namespace raypick::detail
