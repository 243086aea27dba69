#include <raypick/picking/cone.hpp>

#include "picking/snap/cone_view.hpp"
#include "picking/snap/radius_search.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick {

using namespace detail;

namespace {

/// A cone as a pick with a radius.
class ConePick {
public:
    ConePick(const Scene& scene, const Cone& cone, QueryOptions options)
        : scene_{scene}, ray_{cone.ray}, options_{std::move(options)} {
        options_.radius = window_radius_of(cone);
        if (const double radius = greatest_radius(scene, options_); radius > 0)
            view_ = view_about(cone.ray, radius);
    }

    /// None if only the ray itself can hit anything.
    [[nodiscard]] std::optional<RadiusQuery> query() const {
        if (!view_)
            return std::nullopt;
        RadiusQuery query{scene_, *view_, {0, 0}, ray_, options_};
        query.ray.direction = unit(ray_.direction);
        // What crosses so close a near plane would be drawn too far off to compute with.
        query.volume.limit_to(rect_of(view_->viewport()));
        return query;
    }

private:
    const Scene& scene_;
    const Ray& ray_;
    QueryOptions options_;
    std::optional<View> view_;
};

} // namespace

std::optional<SceneHit> pick(const Scene& scene, const Cone& cone, const QueryOptions& options) {
    const ConePick cone_pick{scene, cone, options};
    const auto query = cone_pick.query();
    return query ? pick_within_radius(*query) : winner_along(scene, cone.ray, options);
}

std::vector<SceneHit> pick_all(const Scene& scene, const Cone& cone, const QueryOptions& options) {
    const ConePick cone_pick{scene, cone, options};
    std::vector<SceneHit> hits = cast_all(scene, cone.ray, options);
    if (const auto query = cone_pick.query())
        add_near_misses(*query, hits);
    return hits;
}

} // namespace raypick
