// Picks with a radius, and snapping, by branch and bound on the distance from the cursor on screen.
#pragma once

#include "picking/ray/role_order.hpp"
#include "picking/screen/nearest_primitive.hpp"

#include <raypick/picking/pick.hpp>

namespace raypick::detail {

/// In window units. Gaps are compared in these steps, so that of two corners that are drawn as one, as in a
/// plan view, depth chooses and not rounding.
inline constexpr double gap_step = 1.0 / 256;

/// The radius is closed. The margin is the rounding of coordinates 2^16 times as large as it.
inline double closed_radius(double radius) {
    return radius * (1 + 0x1p-36);
}

/// A lower bound on the gap of what a box in the world holds; infinity if nothing in it is within `radius`.
inline double least_gap(const Box& box, const ClipVolume& volume, const ScreenDistanceBound& bound,
                        double radius) {
    const CenteredBox centered{box, volume.screen.eye};
    const double gap = bound.least_gap(centered, radius);
    return gap > radius || is_outside(centered, volume.bounds) ? infinity : gap;
}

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
    /// The cursor's, with a unit direction. Distances count from its origin.
    Ray ray;
    const QueryOptions& options;
    /// Its screen has the cursor for its origin.
    ClipVolume volume;

    RadiusQuery(const Scene& in, const View& from, WindowPoint at, const Ray& along,
                const QueryOptions& with);
};

[[nodiscard]] std::optional<SceneHit> pick_within_radius(const RadiusQuery& query);

/// The point of a part that is drawn nearest the cursor, hidden or not, of those in a piece of the query's
/// volume and within `radius`. Of a surface it sees only the outlines.
[[nodiscard]] std::optional<SceneHit> nearest_point_of(const Instance& part, const RadiusQuery& query,
                                                       const RoleTurn& turn, const ClipVolume& piece,
                                                       double radius);

/// Adds, for each part within the radius that the ray does not hit, its point nearest the cursor.
void add_near_misses(const RadiusQuery& query, std::vector<SceneHit>& hits);

} // namespace raypick::detail
