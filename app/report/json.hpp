/// Hits and rays as JSON.
#pragma once

#include <raypick/io/json_text.hpp>
#include <raypick/picking/hit.hpp>
#include <raypick/scene/scene.hpp>

#include <span>

namespace raypick::report {

using Json = io::JsonText;

/// `{"hit": true, "object": …}` or `{"hit": false}`.
[[nodiscard]] Json hit_json(const Scene& scene, const std::optional<SceneHit>& hit);

/// The same for a pick, with `"element"` and, where the cursor has a ray, `"ray"`.
[[nodiscard]] Json pick_json(const Scene& scene, const std::optional<SceneHit>& hit,
                             const std::optional<Ray>& ray);

/// `{"origin", "direction"}`.
[[nodiscard]] Json ray_json(const Ray& ray);

} // namespace raypick::report
