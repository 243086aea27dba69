#include "explain/miss_sentences.hpp"

#include "explain/wording.hpp"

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

bool lacks_surface(const PlacedPart& part) {
    return std::holds_alternative<Lines>(*part.shape) || std::holds_alternative<Points>(*part.shape);
}

} // namespace

std::string no_ray_sentence(const Question& question) {
    if (!question.click)
        return "the ray has no length or no direction, or is not finite";
    const Viewport& viewport = question.click->view.viewport();
    if (contains(viewport, question.click->cursor))
        return "nothing lies between the near and far planes at this cursor";
    const Vec2 cursor = to_vector(question.click->cursor);
    const Vec2 corner = to_vector(viewport.offset);
    const Vec2 size{viewport.size.width, viewport.size.height};
    if (!(size.x > 0 && size.y > 0))
        return "the viewport is empty";
    const double outside = glm::distance(cursor, glm::clamp(cursor, corner, corner + size));
    return is_finite(outside) ? "the cursor is " + in_pixels(outside) + " outside the viewport"
                              : "the cursor is not finite";
}

std::string occluded_sentence(const Question& question, const SceneHit& own) {
    const std::string other = name_in_sentence(*question.scene, question.hit->object);
    const double lead = own.distance - question.hit->distance;
    // Nearer than this, the difference is mostly a mesh's rounding to float.
    if (lead > 1e-7 * own.distance)
        return "behind " + other + ", which is hit " + roughly(lead) + " sooner";
    if (question.radius() > 0)
        return "within the radius, but " + other + " takes precedence";
    return "level with " + other + " at " + roughly(own.distance) + ", which comes first";
}

std::string sectioned_sentence(const Question& question, const SceneHit& own) {
    double deepest = 0;
    for (const Plane& section : question.scene->sections())
        deepest = std::max(deepest, glm::dot(own.point - section.point, unit(section.normal)));
    return "cut away where the ray meets it, " + roughly(deepest) + " beyond a section plane";
}

std::string shortfall_sentence(const Shortfall& shortfall) {
    const std::string length = roughly(shortfall.gap.length);
    if (shortfall.reason == Reason::clipped)
        return length + (shortfall.is_past_end ? " past the far plane" : " before the near plane");
    if (shortfall.reason == Reason::too_short)
        return "the segment ends " + length + " short of it";
    return "the ray points away: it lies " + length + " behind the start";
}

std::string passing_sentence(const Question& question, std::span<const PlacedPart> parts,
                             const Explanation& explanation) {
    std::string text = "passes by";
    if (const auto& gap = explanation.screen_gap)
        text = passing_on_screen(*gap);
    else if (explanation.gap)
        text = explanation.gap->length > 0 ? "passes " + roughly(explanation.gap->length) + " from it"
                                           : "on the ray's line";

    if (question.click && !explanation.screen_gap)
        return text + ", and none of it is between the near and far planes";
    if (question.radius() > 0)
        return text + "; the radius is " + in_pixels(question.radius());
    if (std::all_of(parts.begin(), parts.end(), lacks_surface))
        return text + "; it has no surface, so only a pick with a radius reaches it";
    if (explanation.gap && explanation.gap->length == 0 &&
        std::none_of(parts.begin(), parts.end(), lacks_surface))
        return text + ", but edge on, so the ray crosses none of its faces";
    return text;
}

std::string past_far_plane_sentence(const ScreenGap& gap) {
    return passing_on_screen(gap) + ", and it is past the far plane";
}

} // namespace raypick::detail

namespace raypick {

std::string_view id_of(Reason reason) {
    constexpr std::array<std::string_view, 15> ids{"hit",       "outside_viewport", "zero_length", "hidden",
                                                   "filtered",  "degenerate",       "coplanar",    "parallel",
                                                   "occluded",  "sectioned",        "back_face",   "clipped",
                                                   "too_short", "behind",           "passes_by"};
    static_assert(ids.size() == static_cast<std::size_t>(Reason::passes_by) + 1);
    return ids.at(static_cast<std::size_t>(reason));
}

std::ostream& operator<<(std::ostream& stream, const Explanation& explanation) {
    return stream << explanation.text;
}

} // namespace raypick
