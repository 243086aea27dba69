#include "explain/explain_query.hpp"

#include "picking/screen/occlusion.hpp"
#include "picking/snap/cone_view.hpp"
#include "picking/snap/radius_search.hpp"

#include <raypick/picking/cast.hpp>
#include <raypick/picking/pick.hpp>

namespace raypick::detail {
namespace {

OutOfRange out_of_range_at(const BoundedRay& line, double distance, Reason reason) {
    const bool is_past_end = distance > line.near_distance;
    const double end = is_past_end ? line.length : line.near_distance;
    return {reason, Gap{std::abs(distance - end), line.at(end), line.at(distance)}, is_past_end};
}

/// The hit before the ray's start that is nearest to it.
std::optional<double> last_crossing_before(Instances parts, const BoundedRay& line, const Filters& filters) {
    BoundedRay backward = line;
    backward.direction = -line.direction;
    backward.departure = nullptr;
    const auto hit = nearest_hit(parts, backward, Range{}, filters);
    return hit ? std::optional{-hit->distance} : std::nullopt;
}

/// The point of the parts that is drawn nearest the screen's origin.
std::optional<ScreenNearest> nearest_of(Instances parts, const ClipVolume& volume) {
    std::optional<ScreenNearest> best;
    for (const Instance& part : parts) {
        if (!has_geometry(part))
            continue;
        const double limit = best ? glm::length(best->offset) : infinity;
        const auto nearest = nearest_on_screen({volume, part}, limit);
        if (nearest && glm::length(nearest->offset) < limit)
            best = nearest;
    }
    return best;
}

} // namespace

double ExplainQuery::radius(Instances parts) const {
    double greatest = 0;
    for (const Instance& part : parts)
        if (click || cone != nullptr)
            greatest = std::max(greatest, radius_for(*part.shape, options));
    return greatest;
}

ExplainQuery explain_query(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return {bounded_ray(ray), std::nullopt, &scene, options, cast(scene, ray, options)};
}

ExplainQuery explain_query(const Scene& scene, const View& view, WindowPoint cursor,
                           const QueryOptions& options) {
    const auto ray = cursor_ray(view, cursor);
    return {ray ? bounded_ray(*ray) : std::nullopt, CursorInView{view, cursor}, &scene, facing(view, options),
            pick(scene, view, cursor, options)};
}

ExplainQuery explain_query(const Scene& scene, const Cone& cone, const QueryOptions& options) {
    ExplainQuery query{bounded_ray(cone.ray),      std::nullopt, &scene, options,
                       pick(scene, cone, options), &cone};
    query.options.radius = window_radius_of(cone);
    return query;
}

std::optional<OutOfRange> out_of_range_of(Instances parts, const ExplainQuery& query) {
    const BoundedRay& line = *query.line;
    const Filters in_view{.view = query.options.view};
    if (line.near_distance > 0)
        if (const std::vector<SceneHit> passed = all_hits(parts, line, {0, line.near_distance}, in_view);
            !passed.empty())
            return out_of_range_at(line, passed.back().distance, Reason::clipped);
    std::optional<SceneHit> beyond;
    if (line.length < Ray::endless) // The splats that are in range count toward a hit beyond it.
        beyond = nearest_hit(parts, line, {line.near_distance, Ray::endless}, in_view);
    const auto before = last_crossing_before(parts, line, in_view);
    if (before && query.click) {
        const double eye = glm::dot(query.click->view.eye() - line.origin, line.direction);
        if (*before >= eye && (!beyond || -*before <= beyond->distance - line.length))
            return out_of_range_at(line, *before, Reason::clipped);
    }
    if (beyond)
        return out_of_range_at(line, beyond->distance, query.click ? Reason::clipped : Reason::too_short);
    if (before)
        return out_of_range_at(line, *before, Reason::behind);
    return std::nullopt;
}

std::optional<ScreenGap> gap_on_screen(Instances parts, const ExplainQuery& query, FarPlane far_plane) {
    const CursorInView& click = *query.click;
    ClipVolume volume =
        clip_volume(click.view, click.cursor, {}, {.alpha = query.options.alpha, .view = query.options.view});
    if (far_plane == FarPlane::ignored)
        volume.bounds = {volume.screen.near_side};
    const auto nearest = nearest_of(parts, volume);
    if (!nearest)
        return std::nullopt;
    return ScreenGap{glm::length(nearest->offset), click.cursor, to_vector(click.cursor) + nearest->offset};
}

std::optional<ScreenNearest> nearest_to_axis(Instances parts, const ExplainQuery& query) {
    const auto view = view_about(Ray{query.line->origin, query.line->direction}, query.options.radius);
    if (!view)
        return std::nullopt;
    return nearest_of(
        parts, clip_volume(*view, {0, 0}, {}, {.alpha = query.options.alpha, .view = query.options.view}));
}

std::optional<SceneHit> hider_of(const SceneHit& hit, Role role, const ExplainQuery& query) {
    const auto view =
        query.click ? std::optional{query.click->view} : view_about(query.cone->ray, query.options.radius);
    // A solid surface in front of another surface would have been the hit, unless a backdrop hid both.
    const Roles hiders = hit.element == Element::face ? Roles{Role::backdrop} : hiders_of(role);
    const auto occluder =
        view ? occluder_of(*query.scene, *view, hit, narrowed(query.options, hiders)) : std::nullopt;
    return occluder ? std::optional{occluder->hit} : std::nullopt;
}

} // namespace raypick::detail
