#include "explain/question.hpp"

#include "explain/world_gap.hpp"

#include <raypick/picking/cast.hpp>
#include <raypick/picking/pick.hpp>

namespace raypick::detail {
namespace {

Shortfall shortfall_at(const Line& line, double distance, Reason reason) {
    const bool is_past_end = distance > 0;
    const double end = is_past_end ? line.length : 0;
    return {reason, Gap{std::abs(distance - end), line.at(end), line.at(distance)}, is_past_end};
}

/// The crossing before the ray's start that is nearest to it.
std::optional<double> last_crossing_before(std::span<const PlacedPart> parts, const Line& line) {
    Line backward = line;
    backward.direction = -line.direction;
    const auto hit = nearest_hit(parts, backward, Range{});
    return hit ? std::optional{-hit->distance} : std::nullopt;
}

} // namespace

std::optional<Line> line_under(const Click& click) {
    const auto ray = cursor_ray(click.view, click.cursor);
    return ray ? line_of(*ray) : std::nullopt;
}

Question question_of(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return {line_of(ray), std::nullopt, &scene, options, cast(scene, ray, options)};
}

Question question_of(const Scene& scene, const Click& click, const QueryOptions& options) {
    return {line_under(click), click, &scene, options, pick(scene, click.view, click.cursor, options)};
}

std::optional<Shortfall> shortfall_of(std::span<const PlacedPart> parts, const Question& question) {
    const Line& line = *question.line;
    const auto beyond =
        line.length < Ray::endless ? nearest_hit(parts, line, {line.length, Ray::endless}) : std::nullopt;
    const auto before = last_crossing_before(parts, line);
    if (before && question.click) {
        const double eye = glm::dot(question.click->view.eye() - line.origin, line.direction);
        if (*before >= eye && (!beyond || -*before <= beyond->distance - line.length))
            return shortfall_at(line, *before, Reason::clipped);
    }
    if (beyond)
        return shortfall_at(line, beyond->distance, question.click ? Reason::clipped : Reason::too_short);
    if (before)
        return shortfall_at(line, *before, Reason::behind);
    return std::nullopt;
}

std::optional<ScreenGap> gap_on_screen(std::span<const PlacedPart> parts, const Click& click,
                                       FarPlane far_plane) {
    std::optional<ScreenGap> gap;
    for (const PlacedPart& part : parts) {
        if (!has_substance(part))
            continue;
        const double limit = gap ? gap->length : infinity;
        const auto nearest =
            nearest_on_screen(click.view, click.cursor, *part.shape, part.space, limit, far_plane);
        if (nearest && nearest->gap < limit)
            gap = ScreenGap{nearest->gap, click.cursor, nearest->at};
    }
    return gap;
}

} // namespace raypick::detail
