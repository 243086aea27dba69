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

} // namespace raypick
