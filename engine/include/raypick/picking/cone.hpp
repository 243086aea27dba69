/// Picking with a cone, for controllers and gaze.
#pragma once

#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <optional>
#include <vector>

namespace raypick {

/// What lies within an angle of a ray, as seen from the ray's origin. The ray's near distance and length cut
/// it square to the ray, as near and far planes do.
struct Cone {
    Ray ray;
    /// From the ray to the cone's side. Queries throw `Error` unless it is at least 0 and under 90.
    double degrees;

    Cone(const Ray& axis, double half_angle) : ray{axis}, degrees{half_angle} {}
};

/// What a pick with a radius would take, with the angle for the radius and the ray's origin for the eye. It
/// follows roles, and snaps if asked to. The hit's `distance` is from the ray's origin.
///
/// `options.radius` plays no part. A shape's own pick radius counts in the reference pixels of CSS, of which
/// 47 make one degree.
[[nodiscard]] std::optional<SceneHit> pick(const Scene& scene, const Cone& cone,
                                           const QueryOptions& options = {});

/// All that the ray crosses, and the point nearest to it in angle of each other part in the cone, hidden or
/// not. They are in order of distance.
[[nodiscard]] std::vector<SceneHit> pick_all(const Scene& scene, const Cone& cone,
                                             const QueryOptions& options = {});

} // namespace raypick
