#include <raypick/picking/pick.hpp>

#include <raypick/picking/cast.hpp>

namespace raypick {

std::optional<SceneHit> pick(const Scene& scene, const View& view, WindowPoint cursor,
                             const QueryOptions& options) {
    const auto ray = cursor_ray(view, cursor);
    return ray ? cast(scene, *ray, options) : std::nullopt;
}

std::vector<SceneHit> pick_all(const Scene& scene, const View& view, WindowPoint cursor,
                               const QueryOptions& options) {
    const auto ray = cursor_ray(view, cursor);
    return ray ? cast_all(scene, *ray, options) : std::vector<SceneHit>{};
}

} // namespace raypick
