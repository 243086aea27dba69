#include <raypick/picking/pick.hpp>

#include "picking/ray/filters.hpp"
#include "picking/snap/radius_search.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick {

std::optional<SceneHit> pick(const Scene& scene, const View& view, WindowPoint cursor,
                             const QueryOptions& options) {
    const auto ray = cursor_ray(view, cursor);
    if (!ray)
        return std::nullopt;
    if (detail::lacks_view(scene, options, view))
        return pick(scene, view, cursor, detail::facing(view, options));
    if (detail::greatest_radius(scene, options) > 0)
        return detail::pick_within_radius({scene, view, cursor, *ray, options});
    return scene.detail_data().roles.only_solids() ? cast(scene, *ray, options)
                                                   : detail::winner_along(scene, *ray, options);
}

std::vector<SceneHit> pick_all(const Scene& scene, const View& view, WindowPoint cursor,
                               const QueryOptions& options) {
    const auto ray = cursor_ray(view, cursor);
    if (!ray)
        return {};
    if (detail::lacks_view(scene, options, view))
        return pick_all(scene, view, cursor, detail::facing(view, options));
    std::vector<SceneHit> hits = cast_all(scene, *ray, options);
    if (detail::greatest_radius(scene, options) > 0)
        detail::add_near_misses({scene, view, cursor, *ray, options}, hits);
    return hits;
}

} // namespace raypick
