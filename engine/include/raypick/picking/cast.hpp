/// A ray or segment against a scene. `intersect.hpp` says what counts as a hit.
///
/// Equal distances go to the earlier object, then the lower part, face and triangle.
#pragma once

#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <optional>
#include <vector>

namespace raypick {

/// The nearest hit. It allocates nothing.
[[nodiscard]] std::optional<SceneHit> cast(const Scene& scene, const Ray& ray,
                                           const QueryOptions& options = {});

/// Whichever hit is found first, for when only "is anything in the way" matters.
[[nodiscard]] std::optional<SceneHit> cast_any(const Scene& scene, const Ray& ray,
                                               const QueryOptions& options = {});

/// Each crossing once, nearest first, also where it falls on a shared edge or vertex.
[[nodiscard]] std::vector<SceneHit> cast_all(const Scene& scene, const Ray& ray,
                                             const QueryOptions& options = {});

/// A ray from a hit that does not meet the hit's surface again where it starts: onward through the surface,
/// reflected, or toward a light. It passes over only what is within rounding of its start, so it does meet
/// the far side of a thin wall. Of surfaces that coincide with the hit's, it meets none.
/// Throws `Error` if the hit's object, part or triangle is not in the scene.
[[nodiscard]] Ray leave(const Scene& scene, const SceneHit& hit, const Xyz& direction,
                        double length = Ray::endless);

} // namespace raypick
