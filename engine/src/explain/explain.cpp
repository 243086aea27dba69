#include <raypick/explain/explain.hpp>

#include "explain/miss_sentences.hpp"
#include "explain/wording.hpp"
#include "explain/world_gap.hpp"

#include <raypick/picking/pick.hpp>

namespace raypick::detail {
namespace {

using PlacedParts = std::span<const PlacedPart>;

Explanation because(Reason reason, std::string text, const std::optional<Gap>& gap = {}) {
    return {.reason = reason, .text = std::move(text), .gap = gap};
}

/// Runs the query on one object with nothing else in the way, and with any of its filters.
class Alone {
public:
    Alone(const Question& question, PlacedParts parts) : question_{question}, parts_{parts} {
        if (question.radius() > 0)
            scene_.emplace().add(question.scene->object(parts.front().object));
    }

    std::optional<SceneHit> hit(const Filters& filters) {
        if (!scene_)
            return nearest_hit(parts_, *question_.line, question_.line->range(), filters);
        QueryOptions options{
            .cull = filters.cull, .radius = question_.options.radius, .snap = question_.options.snap};
        if (filters.accept != nullptr && *filters.accept)
            options.accept = [&](SceneHit hit) {
                hit.object = parts_.front().object;
                return (*filters.accept)(hit);
            };
        scene_->set_sections({filters.sections.begin(), filters.sections.end()});
        return pick(*scene_, question_.click->view, question_.click->cursor, options);
    }

private:
    const Question& question_;
    PlacedParts parts_;
    /// A pick with a radius takes a scene.
    std::optional<Scene> scene_;
};

std::optional<Explanation> why_unseen(const Visibility& visibility, const QueryOptions& options) {
    if (!visibility.visible)
        return because(Reason::hidden, "hidden");
    if (!visibility.pickable)
        return because(Reason::filtered, "not pickable");
    if (!admits(options, visibility))
        return because(Reason::filtered,
                       "on layer " + std::to_string(visibility.layer) + ", which is left out");
    return std::nullopt;
}

std::optional<Explanation> why_degenerate(PlacedParts parts) {
    if (std::any_of(parts.begin(), parts.end(), has_substance))
        return std::nullopt;
    const bool is_flat =
        std::any_of(parts.begin(), parts.end(), [](const PlacedPart& part) { return part.space.flat; });
    return because(Reason::degenerate,
                   is_flat ? "its transform flattens it" : "empty: it has nothing to hit");
}

/// For an object of planes alone, none of which the line crosses.
std::optional<Explanation> why_alongside(PlacedParts parts, const Line& line) {
    bool lies_in_one = false;
    for (const PlacedPart& part : parts) {
        if (!has_substance(part))
            continue;
        const auto* plane = std::get_if<Plane>(part.shape);
        const Course course =
            plane != nullptr ? course_of(part.space.to_local(line), *plane) : Course::crossing;
        if (course == Course::crossing)
            return std::nullopt;
        lies_in_one = lies_in_one || course == Course::coplanar;
    }
    if (lies_in_one)
        return because(Reason::coplanar, "the ray lies in the plane, so they share no single point");
    const std::optional<Gap> gap = gap_from_line(parts, line);
    return because(Reason::parallel,
                   "the ray is parallel to it, " + roughly(gap.value_or(Gap{}).length) + " away", gap);
}

/// For an object that the query reaches when its filters are taken away, one by one.
std::optional<Explanation> why_passed_over(const Question& question, PlacedParts parts) {
    Alone alone{question, parts};
    const auto unfiltered = alone.hit({});
    if (!unfiltered)
        return std::nullopt;
    const auto sections = question.scene != nullptr ? question.scene->sections() : std::span<const Plane>{};
    const Cull cull = question.options.cull;
    if (const auto own = alone.hit({cull, sections, &question.options.accept}); own && question.hit) {
        Explanation occluded = because(Reason::occluded, occluded_sentence(question, *own));
        occluded.by = question.hit->object;
        return occluded;
    }
    if (const auto own = alone.hit({cull, sections}))
        return because(Reason::filtered, "the predicate refuses its hit at " + roughly(own->distance));
    if (const auto own = alone.hit({Cull::none, sections}))
        return because(Reason::back_face, "the ray meets only its back, at " + roughly(own->distance) +
                                              ", and back faces are culled");
    return because(Reason::sectioned, sectioned_sentence(question, *unfiltered));
}

/// For a pick with a radius, whose nearest point is within it on screen but outside the depth range.
std::optional<Shortfall> clipped_within_radius(const Question& question, const Gap& gap) {
    if (question.radius() == 0)
        return std::nullopt;
    const auto& [view, cursor] = *question.click;
    const auto at = project(view, gap.on_object);
    if (!at || glm::distance(to_vector(*at), to_vector(cursor)) > question.radius())
        return std::nullopt;
    const Ray ray = ray_through(view, *at);
    const double distance = glm::dot(gap.on_object - ray.origin, ray.direction);
    const double end = std::clamp(distance, 0.0, ray.length);
    if (distance == end || glm::dot(gap.on_object - view.eye(), ray.direction) < 0)
        return std::nullopt;
    return Shortfall{Reason::clipped,
                     {std::abs(distance - end), ray.origin + end * ray.direction, gap.on_object},
                     distance > 0};
}

Explanation why_out_of_reach(const Question& question, PlacedParts parts) {
    std::optional<Shortfall> shortfall = shortfall_of(parts, question);
    const std::optional<Gap> gap = shortfall ? std::nullopt : gap_from_line(parts, *question.line);
    if (gap)
        shortfall = clipped_within_radius(question, *gap);
    if (shortfall)
        return because(shortfall->reason, shortfall_sentence(*shortfall), shortfall->gap);

    Explanation passing = because(Reason::passes_by, {}, gap);
    if (question.click)
        passing.screen_gap = gap_on_screen(parts, *question.click);
    passing.text = passing_sentence(question, parts, passing);
    if (question.click && !passing.screen_gap) {
        passing.screen_gap = gap_on_screen(parts, *question.click, FarPlane::ignored);
        if (passing.screen_gap)
            passing.text = past_far_plane_sentence(*passing.screen_gap);
    }
    return passing;
}

Explanation why_not(const Question& question, PlacedParts parts, const Visibility& visibility) {
    if (!question.line) {
        const bool is_outside =
            question.click && !contains(question.click->view.viewport(), question.click->cursor);
        return because(is_outside ? Reason::outside_viewport : Reason::zero_length,
                       no_ray_sentence(question));
    }
    if (auto unseen = why_unseen(visibility, question.options))
        return *unseen;
    if (auto degenerate = why_degenerate(parts))
        return *degenerate;
    if (auto alongside = why_alongside(parts, *question.line))
        return *alongside;
    if (auto passed_over = why_passed_over(question, parts))
        return *passed_over;
    return why_out_of_reach(question, parts);
}

Explanation as_the_hit(const Hit& hit) {
    return because(Reason::hit, "hit at " + roughly(hit.distance) + " along the ray");
}

Explanation explain_shape(const Question& question, const Shape& shape, const Transform& transform) {
    if (question.line) {
        if (std::string fault = fault_of(shape); !fault.empty())
            return because(Reason::degenerate, std::move(fault));
        if (const std::string fault = fault_of(transform); !fault.empty())
            return because(Reason::degenerate, "its transform " + fault);
    }
    const std::array parts{PlacedPart{.shape = &shape, .space = space_of(transform)}};
    if (question.line && has_substance(parts.front()))
        if (const auto hit =
                nearest_hit(parts, *question.line, question.line->range(), {question.options.cull}))
            return as_the_hit(*hit);
    return why_not(question, parts, {});
}

} // namespace

Explanation explain_object(const Question& question, ObjectId id) {
    const SceneEntry& entry = entry_of(*question.scene, id);
    Explanation explanation = question.hit && question.hit->object == id
                                  ? as_the_hit(*question.hit)
                                  : why_not(question, entry.parts, entry.object.visibility);
    explanation.object = id;
    return explanation;
}

} // namespace raypick::detail

namespace raypick {

Explanation explain(const Scene& scene, const Ray& ray, ObjectId id, const QueryOptions& options) {
    return detail::explain_object(detail::question_of(scene, ray, options), id);
}

Explanation explain(const Scene& scene, const View& view, WindowPoint cursor, ObjectId id,
                    const QueryOptions& options) {
    return detail::explain_object(detail::question_of(scene, detail::Click{view, cursor}, options), id);
}

Explanation explain(const Ray& ray, const Shape& shape, const Transform& transform, Cull cull) {
    return detail::explain_shape({.line = detail::line_of(ray), .options = {.cull = cull}}, shape, transform);
}

Explanation explain(const View& view, WindowPoint cursor, const Shape& shape, const Transform& transform,
                    Cull cull) {
    const detail::Click click{view, cursor};
    return detail::explain_shape(
        {.line = detail::line_under(click), .click = click, .options = {.cull = cull}}, shape, transform);
}

} // namespace raypick
