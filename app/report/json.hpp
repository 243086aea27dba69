/// Hits and rays as JSON.
#pragma once

#include <raypick/io/json_text.hpp>
#include <raypick/picking/hit.hpp>
#include <raypick/scene/scene.hpp>

#include <map>

namespace raypick::report {

using Json = io::JsonText;

/// A JSON reader would keep only one of two equal keys, so the second becomes "name (2)".
class UniqueKeys {
public:
    [[nodiscard]] std::string operator()(const std::string& name) {
        std::string key = name;
        while (!uses_.try_emplace(key, 1).second)
            key = name + " (" + std::to_string(++uses_[name]) + ")";
        return key;
    }

private:
    std::map<std::string, std::size_t> uses_;
};

/// `{"hit": true, "object": …}` or `{"hit": false}`.
[[nodiscard]] Json hit_json(const Scene& scene, const std::optional<SceneHit>& hit);

/// The same for a pick, with `"element"` and, where the cursor has a ray, `"ray"`.
[[nodiscard]] Json pick_json(const Scene& scene, const std::optional<SceneHit>& hit,
                             const std::optional<Ray>& ray);

/// `{"origin", "direction"}`.
[[nodiscard]] Json ray_json(const Ray& ray);

} // namespace raypick::report
