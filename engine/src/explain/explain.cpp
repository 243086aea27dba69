// Explains a miss by elimination: the query is run again on the one object, with its filters taken away in
// turn.
#include <raypick/explain/explain.hpp>

#include "explain/miss_sentences.hpp"
#include "picking/ray/role_order.hpp"
#include "picking/shapes/plane.hpp"
#include "picking/snap/cone_view.hpp"
#include "text/wording.hpp"

#include <raypick/picking/pick.hpp>

#include <algorithm>
#include <iterator>

namespace raypick::detail {
namespace {

Explanation because(Reason reason, std::string text, const std::optional<Gap>& gap = {}) {
    return {.reason = reason, .text = std::move(text), .gap = gap};
}

/// Runs the query on some parts of one object, pickable or not, with nothing else in the way, and with any of
/// its filters.
class IsolatedQuery {
public:
    IsolatedQuery(const ExplainQuery& query, Instances parts) : query_{query}, parts_{parts} {
        if (query.radius(parts) == 0)
            return;
        Object object = query.scene->object(parts.front().object);
        for (Part& part : object.parts)
            part.pickable = false;
        for (const Instance& part : parts)
            object.parts[part.part].pickable = true;
        scene_.emplace().add(std::move(object));
    }

    std::optional<SceneHit> hit(Filters filters) {
        filters.view = query_.options.view;
        if (!scene_)
            return nearest_hit(parts_, *query_.line, query_.line->range(), filters);
        QueryOptions options{.cull = filters.cull,
                             .radius = query_.options.radius,
                             .snap = query_.options.snap,
                             .alpha = filters.alpha,
                             .view = filters.view};
        if (filters.accept != nullptr && *filters.accept)
            options.accept = [&](SceneHit hit) {
                hit.object = parts_.front().object;
                return (*filters.accept)(hit);
            };
        scene_->set_sections({filters.sections.begin(), filters.sections.end()});
        return query_.click ? pick(*scene_, query_.click->view, query_.click->cursor, options)
                            : pick(*scene_, *query_.cone, options);
    }

private:
    const ExplainQuery& query_;
    Instances parts_;
    /// A pick with a radius takes a scene.
    std::optional<Scene> scene_;
};

std::optional<Explanation> why_unseen(Instances parts, const Visibility& visibility,
                                      const QueryOptions& options) {
    if (!visibility.visible)
        return because(Reason::hidden, "hidden");
    if (!visibility.pickable)
        return because(Reason::filtered, "not pickable");
    if (!admits_layer(options, visibility.layer))
        return because(Reason::filtered,
                       "on layer " + std::to_string(visibility.layer) + ", which is left out");
    if (!parts.empty() && is_excluded(options, parts.front().object))
        return because(Reason::filtered, "on the query's list of excluded objects");
    if (!parts.empty() && !options.roles.contains(parts.front().role))
        return because(Reason::filtered,
                       "its role is " + std::string{role_name(parts.front().role)} + ", which is left out");
    return std::nullopt;
}

std::optional<Explanation> why_degenerate(Instances parts) {
    if (std::ranges::any_of(parts, has_geometry))
        return std::nullopt;
    const bool is_flat = std::ranges::any_of(parts, [](const Instance& part) { return part.space.singular; });
    return because(Reason::degenerate,
                   is_flat ? "its transform flattens it" : "empty: it has nothing to hit");
}

/// For an object of planes alone, none of which the line crosses.
std::optional<Explanation> why_alongside(Instances parts, const BoundedRay& line) {
    bool lies_in_one = false;
    for (const Instance& part : parts) {
        if (!has_geometry(part))
            continue;
        const auto* plane = std::get_if<Plane>(part.shape);
        const Incidence incidence =
            plane != nullptr ? incidence_of(part.space.to_local(line), *plane) : Incidence::crossing;
        if (incidence == Incidence::crossing)
            return std::nullopt;
        lies_in_one = lies_in_one || incidence == Incidence::coplanar;
    }
    if (lies_in_one)
        return because(Reason::coplanar, "the ray lies in the plane, so they share no single point");
    const std::optional<Gap> gap = gap_from_line(parts, line, {});
    return because(Reason::parallel,
                   "the ray is parallel to it, " + roughly(gap.value_or(Gap{}).length) + " away", gap);
}

/// `own` is what the query hits with nothing else in the way.
std::optional<Explanation> why_occluded(const ExplainQuery& query, Instances parts, SceneHit own) {
    const Role role = parts.front().role;
    own.object = parts.front().object;
    // What hides the object need not be what is hit in its place.
    const bool should_win = !query.hit || outranks(role, role_of(*query.scene, *query.hit));
    const auto hider = query.follows_roles() && should_win ? hider_of(own, role, query) : std::nullopt;
    if (!hider && !query.hit)
        return std::nullopt;
    Explanation occluded = because(Reason::occluded, hider ? hidden_sentence(*query.scene, hider->object)
                                                           : occluded_sentence(query, parts, own));
    occluded.by = (query.hit ? query.hit : hider).value_or(own).object;
    return occluded;
}

/// For an object that the query hits when its filters are taken away, one by one.
std::optional<Explanation> why_passed_over(const ExplainQuery& query, Instances parts) {
    IsolatedQuery alone{query, parts};
    const auto unfiltered = alone.hit({});
    if (!unfiltered)
        return std::nullopt;
    const auto sections = query.scene != nullptr ? query.scene->sections() : std::span<const Plane>{};
    const Cull cull = query.options.cull;
    const Alpha alpha = query.options.alpha;
    if (const auto own = alone.hit({cull, sections, &query.options.accept, alpha}))
        if (auto occluded = why_occluded(query, parts, *own))
            return occluded;
    if (const auto own = alone.hit({cull, sections, nullptr, alpha}))
        return because(Reason::filtered, "the predicate refuses its hit at " + roughly(own->distance));
    if (const auto own = alone.hit({Cull::none, sections, nullptr, alpha}))
        return because(Reason::back_face, "the ray meets only its back, at " + roughly(own->distance) +
                                              ", and back faces are culled");
    if (const auto own = alone.hit({Cull::none, sections}))
        return because(Reason::transparent,
                       "the ray meets it only where it is transparent, at " + roughly(own->distance));
    return because(Reason::sectioned, sectioned_sentence(query, *unfiltered));
}

/// The opacity at the ray's end, in the part where it is greatest. It is zero if no splat counts.
double opacity_of_splats(Instances parts, const BoundedRay& line, const Filters& filters) {
    double greatest = 0;
    for (const Instance& part : parts)
        if (const std::vector<OpacityStep> steps = opacity_steps(part, line, filters); !steps.empty())
            greatest = std::max({greatest, steps.back().opacity, steps.front().alpha});
    return greatest;
}

/// For parts that the ray would miss at any length, and with no filters.
std::optional<Explanation> why_too_faint(const ExplainQuery& query, Instances parts) {
    const double opacity = opacity_of_splats(
        parts, *query.line, query.scene != nullptr ? filters_of(*query.scene, query.options) : Filters{});
    return opacity > 0 ? std::optional{because(Reason::transparent, faint_sentence(opacity))} : std::nullopt;
}

/// For a pick with a radius, whose nearest point is within it on screen but outside the depth range.
std::optional<OutOfRange> clipped_within_radius(const ExplainQuery& query, Instances parts, const Gap& gap) {
    if (!query.click || query.radius(parts) == 0)
        return std::nullopt;
    const auto& [view, cursor] = *query.click;
    const auto at = project(view, gap.on_object);
    if (!at || glm::distance(to_vector(*at), to_vector(cursor)) > query.radius(parts))
        return std::nullopt;
    const Ray ray = ray_through(view, *at);
    const double distance = glm::dot(gap.on_object - ray.origin, ray.direction);
    const double end = std::clamp(distance, 0.0, ray.length);
    if (distance == end || glm::dot(gap.on_object - view.eye(), ray.direction) < 0)
        return std::nullopt;
    return OutOfRange{Reason::clipped,
                      {std::abs(distance - end), ray.origin + end * ray.direction, gap.on_object},
                      distance > 0};
}

/// For a point that is within a cone's angle. None if it is in the range of its ray too.
std::optional<OutOfRange> beyond_cone_ends(const BoundedRay& line, const Vec3& point) {
    const double depth = glm::dot(point - line.origin, line.direction);
    const double end = std::clamp(depth, line.near_distance, line.length);
    if (depth == end)
        return std::nullopt;
    return OutOfRange{depth > end ? Reason::too_short : Reason::clipped,
                      {std::abs(depth - end), glm::mix(line.origin, point, end / depth), point},
                      depth > end};
}

Explanation why_out_of_range(const ExplainQuery& query, Instances parts) {
    std::optional<OutOfRange> out_of_range = out_of_range_of(parts, query);
    if (!out_of_range || out_of_range->reason == Reason::behind)
        if (auto faint = why_too_faint(query, parts))
            return *faint;
    const std::optional<Gap> gap =
        out_of_range ? std::nullopt : gap_from_line(parts, *query.line, query.options);
    if (!gap && !out_of_range && query.options.alpha == Alpha::honor)
        return because(Reason::transparent, "all of it is transparent");
    if (gap)
        out_of_range = clipped_within_radius(query, parts, *gap);
    Explanation passing = because(Reason::passes_by, {}, gap);
    if (gap && query.cone != nullptr) {
        if (const auto nearest = nearest_to_axis(parts, query)) {
            passing.gap_degrees = degrees_off_axis(glm::length(nearest->offset));
            if (glm::length(nearest->offset) <= query.radius(parts))
                out_of_range = beyond_cone_ends(*query.line, nearest->point);
        }
    }
    if (out_of_range)
        return because(out_of_range->reason, out_of_range_sentence(query, *out_of_range), out_of_range->gap);

    if (query.click)
        passing.screen_gap = gap_on_screen(parts, query);
    passing.text = passing_sentence(query, parts, passing);
    if (query.click && !passing.screen_gap) {
        passing.screen_gap = gap_on_screen(parts, query, FarPlane::ignored);
        if (passing.screen_gap)
            passing.text = past_far_plane_sentence(*passing.screen_gap);
    }
    return passing;
}

Explanation why_missed(const ExplainQuery& query, Instances parts) {
    if (auto degenerate = why_degenerate(parts))
        return *degenerate;
    if (auto alongside = why_alongside(parts, *query.line))
        return *alongside;
    if (auto passed_over = why_passed_over(query, parts))
        return *passed_over;
    return why_out_of_range(query, parts);
}

bool is_pickable(const Instance& part) {
    return part.visibility.pickable;
}

/// Whether a hit on something of this role would be taken in place of the query's own.
bool would_win(const ExplainQuery& query, const SceneHit& hit, Role role) {
    if (!query.hit)
        return true;
    const Role winner = role_of(*query.scene, *query.hit);
    // Only a backdrop can hide what outranks it.
    const bool role_decides =
        query.follows_roles() && winner != role && (winner != Role::backdrop || role == Role::overlay);
    return role_decides ? outranks(role, winner) : hit.distance < query.hit->distance;
}

/// For an object that has a part which is not pickable. Any distance is measured to its other parts.
Explanation why_partly_pickable(const ExplainQuery& query, Instances parts) {
    std::vector<Instance> pickable;
    std::vector<Instance> unpickable;
    std::ranges::partition_copy(parts, std::back_inserter(pickable), std::back_inserter(unpickable),
                                is_pickable);
    const auto met = IsolatedQuery{query, unpickable}.hit(filters_of(*query.scene, query.options));
    if (!met && std::ranges::none_of(pickable, has_geometry))
        return because(Reason::filtered, "not pickable");
    // Such a part is the cause if it would have been the hit, or if it is all that lies on the ray.
    const bool comes_first = met && would_win(query, *met, parts.front().role);
    if (comes_first || (met && !IsolatedQuery{query, pickable}.hit({})))
        return because(Reason::filtered,
                       unpickable_part_sentence(query.scene->object(parts.front().object), met->part));
    return why_missed(query, pickable);
}

Explanation why_not(const ExplainQuery& query, Instances parts, const Visibility& visibility) {
    if (!query.line) {
        const bool is_outside = query.click && !contains(query.click->view.viewport(), query.click->cursor);
        return because(is_outside ? Reason::outside_viewport : Reason::zero_length, no_ray_sentence(query));
    }
    if (auto unseen = why_unseen(parts, visibility, query.options))
        return *unseen;
    return std::ranges::all_of(parts, is_pickable) ? why_missed(query, parts)
                                                   : why_partly_pickable(query, parts);
}

Explanation as_the_hit(const Hit& hit) {
    return because(Reason::hit, "hit at " + roughly(hit.distance) + " along the ray");
}

Explanation explain_shape(const ExplainQuery& query, const Shape& shape, const Transform& transform) {
    if (!query.line)
        return because(Reason::zero_length, no_ray_sentence(query));
    if (std::string fault = fault_of(shape); !fault.empty())
        return because(Reason::degenerate, std::move(fault));
    if (const std::string fault = fault_of(transform); !fault.empty())
        return because(Reason::degenerate, "its transform " + fault);
    const Object owner{.parts = {{shape}}, .transform = transform};
    const std::array parts{
        Instance{.shape = &shape, .space = instance_transform(shape, transform), .owner = &owner}};
    if (has_geometry(parts.front()))
        if (const auto hit = nearest_hit(parts, *query.line, query.line->range(),
                                         {.cull = query.options.cull, .alpha = query.options.alpha}))
            return as_the_hit(*hit);
    return why_not(query, parts, {});
}

} // namespace

Explanation explain_object(const ExplainQuery& query, ObjectId id) {
    const SceneEntry& entry = entry_of(*query.scene, id);
    Explanation explanation = query.hit && query.hit->object == id
                                  ? as_the_hit(*query.hit)
                                  : why_not(query, entry.parts, entry.object.visibility);
    explanation.object = id;
    return explanation;
}

} // namespace raypick::detail

namespace raypick {

Explanation explain(const Scene& scene, const Ray& ray, ObjectId id, const QueryOptions& options) {
    return detail::explain_object(detail::explain_query(scene, ray, options), id);
}

Explanation explain(const Scene& scene, const View& view, WindowPoint cursor, ObjectId id,
                    const QueryOptions& options) {
    return detail::explain_object(detail::explain_query(scene, view, cursor, options), id);
}

Explanation explain(const Scene& scene, const Cone& cone, ObjectId id, const QueryOptions& options) {
    return detail::explain_object(detail::explain_query(scene, cone, options), id);
}

Explanation explain(const Ray& ray, const Shape& shape, const Transform& transform, Cull cull) {
    return detail::explain_shape({.line = detail::bounded_ray(ray), .options = {.cull = cull}}, shape,
                                 transform);
}

} // namespace raypick
