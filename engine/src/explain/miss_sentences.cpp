#include "explain/miss_sentences.hpp"

#include "picking/ray/role_order.hpp"
#include "picking/snap/cone_view.hpp"
#include "text/wording.hpp"

#include <ostream>

namespace raypick::detail {
namespace {

std::string name_in_sentence(const Scene& scene, ObjectId id) {
    const std::string& name = scene.object(id).name;
    return name.empty() ? "object " + std::to_string(static_cast<std::uint64_t>(id)) : "`" + name + "`";
}

/// Where the cursor is, seen from the object. Within 22.5 degrees of an axis, only that axis is named.
std::string side_of(const ScreenGap& gap) {
    const Vec2 away = to_vector(gap.cursor) - to_vector(gap.on_object);
    const double tangent = std::numbers::sqrt2 - 1;
    const std::string across = away.x < 0 ? "left" : "right";
    const std::string height = away.y < 0 ? "above it" : "below it";
    if (std::abs(away.y) <= tangent * std::abs(away.x))
        return "to its " + across;
    return std::abs(away.x) <= tangent * std::abs(away.y) ? height : height + ", to the " + across;
}

std::string passing_on_screen(const ScreenGap& gap) {
    return gap.length > 0 ? "passes " + in_pixels(gap.length) + " " + side_of(gap) : "under the cursor";
}

std::string in_degrees(double angle) {
    const std::string number = roughly(angle);
    return number + (number == "1" ? " degree" : " degrees");
}

bool lacks_surface(const Instance& part) {
    return ShapePrimitives{*part.shape}.element() != Element::face;
}

/// Whether the query's answer is a surface on the ray, and not one that is only in reach.
bool is_direct_hit(const ExplainQuery& query) {
    return query.line && query.hit && query.hit->element == Element::face &&
           norm(query.hit->point - query.line->at(query.hit->distance)) <=
               8 * largest(query.line->error_at(query.hit->distance));
}

} // namespace

std::string no_ray_sentence(const ExplainQuery& query) {
    if (!query.click)
        return "the ray has no length or no direction, is not finite, or has a near distance outside its "
               "length";
    const Viewport& viewport = query.click->view.viewport();
    if (contains(viewport, query.click->cursor))
        return "nothing lies between the near and far planes at this cursor";
    const Vec2 cursor = to_vector(query.click->cursor);
    if (!contains(viewport, viewport.offset))
        return "the viewport is empty";
    const ScreenRect rect = rect_of(viewport);
    const double outside = glm::distance(cursor, glm::clamp(cursor, rect.min, rect.max));
    return is_finite(outside) ? "the cursor is " + in_pixels(outside) + " outside the viewport"
                              : "the cursor is not finite";
}

std::string occluded_sentence(const ExplainQuery& query, Instances parts, const SceneHit& own) {
    const std::string other = name_in_sentence(*query.scene, query.hit->object);
    const Role role = parts.front().role;
    const Role winner = role_of(*query.scene, *query.hit);
    if (query.follows_roles() && outranks(winner, role))
        return "its role is " + std::string{role_name(role)} + ", so it yields to " + other +
               ", whose role is " + std::string{role_name(winner)};
    const double lead = own.distance - query.hit->distance;
    // Under a float epsilon of the distance, the difference is mostly a mesh's rounding to float.
    if (lead > 1e-7 * own.distance)
        return "behind " + other + ", which is hit " + roughly(lead) + " sooner";
    if (query.radius(parts) > 0 || query.hit->element != Element::face)
        return std::string{query.cone != nullptr ? "in the cone" : "within the radius"} + ", but " + other +
               " takes precedence" +
               (is_direct_hit(query) && winner != Role::backdrop
                    ? ", since the ray itself hits it; give it the role backdrop to make it yield"
                    : "");
    return "level with " + other + " at " + roughly(own.distance) + ", which comes first";
}

std::string hidden_sentence(const Scene& scene, ObjectId hider) {
    return "hidden behind " + name_in_sentence(scene, hider);
}

std::string unpickable_part_sentence(const Object& object, std::uint32_t part) {
    if (object.parts.size() == 1)
        return "not pickable";
    const std::string& name = object.parts[part].name;
    return "its part " + (name.empty() ? std::to_string(part) : "`" + name + "`") + " is not pickable";
}

std::string sectioned_sentence(const ExplainQuery& query, const SceneHit& own) {
    double deepest = 0;
    for (const Plane& section : query.scene->sections())
        deepest = std::max(deepest, glm::dot(own.point - section.point, unit(section.normal)));
    return "cut away where the ray meets it, " + roughly(deepest) + " beyond a section plane";
}

std::string out_of_range_sentence(const ExplainQuery& query, const OutOfRange& out_of_range) {
    const std::string length = roughly(out_of_range.gap.length);
    if (out_of_range.reason == Reason::clipped && !query.click)
        return length + " before the ray's near distance";
    if (out_of_range.reason == Reason::clipped)
        return length + (out_of_range.is_past_end ? " past the far plane" : " before the near plane");
    if (out_of_range.reason == Reason::too_short)
        return "the segment ends " + length + " short of it";
    if (query.line && query.line->departure != nullptr && out_of_range.gap.length == 0)
        return "the ray starts on it, and leaves it";
    return "the ray points away: it lies " + length + " behind the start";
}

std::string passing_sentence(const ExplainQuery& query, Instances parts, const Explanation& explanation) {
    const auto is_billboard = [](const Instance& part) { return billboards_of(*part.shape) != nullptr; };
    if (query.options.view == nullptr && std::ranges::any_of(parts, is_billboard))
        return std::ranges::all_of(parts, is_billboard)
                   ? "a billboard faces a camera, so a ray passes it by unless the query is given a view"
                   : "passes by; it has a billboard too, which a ray hits only if the query is given a view";
    std::string text = "passes by";
    if (const auto& gap = explanation.screen_gap)
        text = passing_on_screen(*gap);
    else if (explanation.gap_degrees)
        text = "passes " + in_degrees(*explanation.gap_degrees) + " from it";
    else if (explanation.gap)
        text = explanation.gap->length > 0 ? "passes " + roughly(explanation.gap->length) + " from it"
                                           : "on the ray's line";

    if (query.click && !explanation.screen_gap)
        return text + ", and none of it is between the near and far planes";
    if (std::ranges::all_of(parts, [](const Instance& part) { return splats_of(*part.shape) != nullptr; }))
        return text + ", going by the nearest splat's centre" +
               (query.cone != nullptr     ? "; a cone does not widen splats"
                : query.radius(parts) > 0 ? "; a radius does not widen splats"
                                          : "");
    if (query.cone != nullptr)
        return text + "; the cone reaches " + in_degrees(degrees_off_axis(query.radius(parts)));
    if (query.radius(parts) > 0)
        return text + "; the radius is " + in_pixels(query.radius(parts));
    if (std::ranges::all_of(parts, lacks_surface))
        return text + "; it has no surface, so only a pick with a radius reaches it";
    if (explanation.gap && explanation.gap->length == 0 && std::ranges::none_of(parts, lacks_surface))
        return text + ", but edge on, so the ray crosses none of its faces";
    return text;
}

std::string faint_sentence(double opacity) {
    // It is rounded down, so that a miss is never said to be half opaque.
    const int percent = static_cast<int>(100 * opacity * (1 + 0x1p-20));
    return (percent == 0 ? "it is less than 1%" : "it is only " + std::to_string(percent) + "%") +
           " opaque here, and a hit needs more than 50%";
}

std::string past_far_plane_sentence(const ScreenGap& gap) {
    return passing_on_screen(gap) + ", and it is past the far plane";
}

} // namespace raypick::detail

namespace raypick {

std::string_view id_of(Reason reason) {
    constexpr std::array<std::string_view, 16> ids{
        "hit",       "outside_viewport", "zero_length", "hidden",     "filtered",  "degenerate",
        "coplanar",  "parallel",         "occluded",    "sectioned",  "back_face", "clipped",
        "too_short", "behind",           "passes_by",   "transparent"};
    static_assert(ids.size() == static_cast<std::size_t>(Reason::transparent) + 1);
    return ids.at(static_cast<std::size_t>(reason));
}

std::ostream& operator<<(std::ostream& stream, const Explanation& explanation) {
    return stream << explanation.text;
}

} // namespace raypick
