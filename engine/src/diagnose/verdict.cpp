#include "diagnose/verdict.hpp"

#include "diagnose/clicks.hpp"
#include "diagnose/fit/describe_rays.hpp"
#include "diagnose/parse/pasted_camera.hpp"

#include <raypick/picking/intersect.hpp>

namespace raypick::detail {
namespace {

/// What each step of the decision works from, and the notes that it has taken so far.
struct Inquiry {
    const Evidence& evidence;
    const Landings& landings;
    const Clicks& clicks;
    Simulator& simulator;
    /// As they were printed, so some may be from another camera than its `view`.
    const ObservedRays& rays;
    std::vector<Note>& notes;
};

std::optional<Vec3> right_hit(const Ray& ray, const std::optional<Target>& target) {
    if (!target)
        return std::nullopt;
    const auto hit =
        std::visit([&](const auto& shape) { return intersect(ray, shape, target->model); }, target->shape);
    return hit ? std::optional{hit->point} : std::nullopt;
}

std::vector<Hypothesis> fixed_hypotheses(const Inquiry& inquiry) {
    const std::vector<Sample>& samples = inquiry.evidence.samples;
    const auto has_no_direction = [](const Sample& sample) { return is_zero(sample.direction); };
    if (std::ranges::all_of(samples, has_no_direction))
        return zero_hypotheses(*inquiry.rays.samples.front().simulator, samples.front().cursor);
    if (std::ranges::any_of(samples, has_no_direction))
        return {};
    std::vector<Hypothesis> found = find_hypotheses(inquiry.simulator, inquiry.rays.samples);
    // JavaScript computes in double.
    if (inquiry.evidence.engine == GameEngine::three)
        std::erase_if(found, [](const Hypothesis& one) { return one.match != Match::close; });
    return found;
}

bool is_harmless_noise(const Inquiry& inquiry, const Hypothesis& best) {
    return best.causes == Mistakes{Mistake::float_precision} && inquiry.landings.are_on_cursors;
}

/// Notes what the samples cannot show, given the picker that makes them.
void note_limits(const Inquiry& inquiry, const Hypothesis& best) {
    const View& view = inquiry.rays.samples.front().simulator->view();
    const std::vector<Sample>& samples = inquiry.evidence.samples;
    std::vector<Note>& notes = inquiry.notes;
    if (best.picker.pixel_offset != WindowPoint{})
        notes.emplace_back(HarmlessOffset{best.picker.pixel_offset});
    if (best.match != Match::close && !is_harmless_noise(inquiry, best))
        notes.emplace_back(Remark::noise_hides_mistakes);
    if (best.causes.contains(Mistake::no_w_divide))
        notes.emplace_back(Remark::no_divide_hides_mistakes);
    if (!has_any(samples, &Sample::origin) && (view.is_orthographic() || best.causes.empty()))
        notes.emplace_back(view.is_orthographic() ? Remark::origin_needed : Remark::origin_unchecked);
    const double pixels = pixels_of(best.tolerance, view, samples.front().cursor);
    if (best.match == Match::close && pixels > 3)
        notes.emplace_back(FewDigits{pixels});
}

/// With no right picker that makes their rays, nothing tells how far off a right hit point may be. `fixed`
/// are mistakes that make them, and do no harm at these cursors.
AllRight judge_nearly_right_rays(const Inquiry& inquiry, std::span<const Hypothesis> fixed) {
    const Evidence& evidence = inquiry.evidence;
    if (has_any(evidence.samples, &Sample::hit))
        inquiry.notes.emplace_back(evidence.target ? Remark::hit_needs_exact_ray : Remark::hit_needs_target);
    if (!has_any(evidence.samples, &Sample::origin) && inquiry.rays.view.is_orthographic())
        inquiry.notes.emplace_back(Remark::origin_needed);
    if (fixed.empty() || fixed.front().causes.size() > 1)
        return {Checked::rays, {}};
    return {Checked::rays, {{fixed.front().causes}, next_click(evidence.viewport, evidence.samples)}};
}

/// The first of `hypotheses` makes their rays, with no mistake that does harm.
Verdict judge_right_rays(const Inquiry& inquiry, std::span<const Hypothesis> hypotheses) {
    const Evidence& evidence = inquiry.evidence;
    const Hypothesis& best = hypotheses.front();
    const bool is_noisy = is_harmless_noise(inquiry, best);
    if (is_noisy)
        inquiry.notes.emplace_back(Remark::harmless_noise);
    note_limits(inquiry, best);
    if (evidence.target) {
        std::vector<Mistakes> causes =
            find_hit_mistakes(best, *evidence.target, evidence.samples, inquiry.rays.samples);
        if (causes.empty() || !causes.front().empty())
            return WrongHit{std::move(causes)};
    } else if (has_any(evidence.samples, &Sample::hit)) {
        inquiry.notes.emplace_back(Remark::hit_needs_target);
    }
    return AllRight{evidence.target && evidence.samples.front().hit ? Checked::rays_and_hit : Checked::rays,
                    is_noisy ? Alternatives{}
                             : alternatives_to_first(inquiry.simulator, hypotheses, evidence.samples)};
}

bool mixes_point_and_direction(Mistakes causes) {
    return causes.contains(Mistake::point_as_direction) || causes.contains(Mistake::direction_as_point);
}

/// Whether anything but the direction speaks for a fitted depth: it is a round number, or gives their
/// vector's length.
bool is_depth_confirmed(const Inquiry& inquiry, const Picker& picker) {
    // A thousandth is far over float's error, and too narrow to be met by chance.
    constexpr double closeness = 1e-3;
    const Sample& first = inquiry.evidence.samples.front();
    const double value = picker.point->value;
    const double length = made_for(inquiry.rays.samples.front(), picker).length;
    return value == 0 || significant_digits(value, value * closeness / 5) <= 2 ||
           std::abs(length / glm::length(first.direction) - 1) < closeness;
}

/// A wrong name is worse than none, so one that fits only by a coincidence of the camera gives way to a
/// description.
bool yields_to(const Inquiry& inquiry, const Hypothesis& named, const Fit& fit) {
    const Observation& first = inquiry.rays.samples.front();
    const View& view = first.simulator->view();
    // Among the many sets of several mistakes, some give almost any one ray for every cursor.
    if (std::holds_alternative<IgnoredCursorFit>(fit) && named.causes.size() > 1)
        return true;
    // Wide noise lets almost any mistake fit, so one that is ten times further off than the fit yields. But
    // noise alone can look like another camera, as it rounds the matrix.
    if (named.match == Match::noisy)
        return named.causes.size() > 1 && named.residual * named.tolerance.angle > 10 * first.tolerance.angle;
    // For a camera that looks at the world's origin, adding the eye to a direction is the same as another
    // lens.
    if (mixes_point_and_direction(named.causes) && keeps_center(fit, view.viewport()))
        return !is_depth_confirmed(inquiry, named.picker);
    if (!std::holds_alternative<IgnoredCursorFit>(fit))
        return false;
    // A mistake that gives one ray for every cursor gives the right ray of some cursor only by chance.
    const auto cursor = cursor_of(view, first);
    const Viewport& viewport = view.viewport();
    const Viewport window{
        {viewport.offset.x + viewport.size.width + 2, viewport.offset.y + viewport.size.height + 2},
        {-1, -1}};
    const bool is_unlikely =
        named.causes.contains(Mistake::wrong_origin) ||
        (named.causes.contains(Mistake::no_w_divide) && inquiry.evidence.engine != GameEngine::none);
    return is_unlikely && cursor && contains(window, *cursor) &&
           starts_in_time(view, inquiry.evidence.samples.front());
}

/// Whether a description of named rays points to another slip than the name does.
bool is_other_reading(Mistakes causes, const Fit& fit, const Viewport& viewport) {
    if (std::holds_alternative<IgnoredCursorFit>(fit))
        return true;
    if (mixes_point_and_direction(causes))
        return keeps_center(fit, viewport);
    return causes.size() > 1 || causes.contains(Mistake::wrong_origin) ||
           causes.contains(Mistake::integer_aspect) ||
           (causes.contains(Mistake::pixel_scale) && viewport.scale == 1);
}

Named by_name(const Inquiry& inquiry, std::span<const Hypothesis> names, const RayDescription& description) {
    const Hypothesis& best = names.front();
    if (description.fit && is_other_reading(best.causes, *description.fit, inquiry.evidence.viewport))
        inquiry.notes.emplace_back(description.readings.front());
    note_limits(inquiry, best);
    return {best, alternatives_to_first(inquiry.simulator, names, inquiry.evidence.samples)};
}

/// `names` are those that have yielded to the fit.
Fitted by_fit(const Inquiry& inquiry, std::span<const Hypothesis> names, const RayDescription& description) {
    if (!names.empty() && names.front().causes.size() == 1)
        inquiry.notes.emplace_back(Coincidence{names.front().causes.list().front()});
    inquiry.notes.insert(inquiry.notes.end(), description.readings.begin() + 1, description.readings.end());
    return {*description.fit, description.readings.front()};
}

/// Clicks within a tenth of the viewport are too much in one row or column.
bool are_clicks_spread(const ObservedRays& rays) {
    const auto spread = [&](double WindowPoint::* axis) {
        const auto [low, high] = extremes(rays, axis);
        return high.cursor.*axis - low.cursor.*axis;
    };
    const WindowSize size = rays.view.viewport().size;
    return separate_clicks(rays) >= 3 && spread(&WindowPoint::x) >= size.width / 10 &&
           spread(&WindowPoint::y) >= size.height / 10;
}

Unexplained by_pattern(const Inquiry& inquiry, const RayDescription& description) {
    const ObservedRays& rays = inquiry.rays;
    const bool needs_origin = rays.view.is_orthographic() && !rays.samples.front().origin;
    if (needs_origin)
        inquiry.notes.emplace_back(Remark::origin_needed);
    if (!description.readings.empty())
        return {.pattern = description.readings.front()};
    if (needs_origin || are_clicks_spread(rays))
        return {};
    return {.next_click = next_click(inquiry.evidence.viewport, inquiry.evidence.samples)};
}

/// A ray along an axis and from the origin is more likely never set than made by several mistakes.
bool looks_unset(const Observation& seen) {
    return is_zero(seen.origin.value_or(Vec3{0, 0, 0})) && largest(magnitudes(seen.direction)) == 1;
}

/// The names of rays that their code made for a cursor with a fraction, which the printed one lacks. So wide
/// a tolerance lets no third mistake in, and says little of rays that are under ten such tolerances off.
std::vector<Hypothesis> names_within_a_unit(const Inquiry& inquiry) {
    if (inquiry.landings.off_by.value_or(infinity) < 14)
        return {};
    const std::vector<Observation> loose = inquiry.clicks.observations(CursorTrust::within_a_unit);
    std::vector<Hypothesis> names = find_hypotheses(inquiry.simulator, loose);
    std::erase_if(
        names, [](const Hypothesis& name) { return name.match != Match::close || name.causes.size() > 2; });
    if (!names.empty() && names.front().causes.size() < 2)
        return names.front().causes.empty() ? std::vector<Hypothesis>{} : names;
    const std::vector<Hypothesis> free = find_free_hypotheses(inquiry.simulator, loose);
    return names.empty() || (!free.empty() && free.front().causes.size() < 2) ? free : names;
}

/// `names` are those with no free number that fit to the digit, which may be none.
std::vector<Hypothesis> names_from_several_clicks(const Inquiry& inquiry, std::vector<Hypothesis> names,
                                                  const RayDescription& description) {
    if (names.empty())
        names = find_free_hypotheses(inquiry.simulator, inquiry.rays.samples);
    if (names.empty())
        return description.fit && description.is_exact ? names : names_within_a_unit(inquiry);
    if (names.front().causes.size() < 2 || names.front().match != Match::close)
        return names;
    // A second mistake may only stand in for the cursor's fraction.
    const std::vector<Hypothesis> loose = names_within_a_unit(inquiry);
    const bool is_enough = !loose.empty() && loose.front().causes.size() == 1 &&
                           names.front().causes.contains(loose.front().causes.list().front());
    return is_enough ? loose : names;
}

/// `carried` are the rays as they would be if the camera had stood still. But a ray that is never set, or
/// that comes from a forgotten camera, stays in the world while the camera moves.
RayDescription describe_moving(const ObservedRays& rays, const std::optional<ObservedRays>& carried) {
    if (RayDescription ignored = fit_cursor_ignored(rays); ignored.fit || !carried)
        return ignored;
    RayDescription description = describe_rays(*carried);
    const bool has_moved = std::ranges::any_of(rays.samples, [&](const Observation& seen) {
        return seen.simulator != rays.samples.back().simulator;
    });
    if (description.fit || !has_moved)
        return description;
    const RayDescription in_world = describe_rays(rays);
    return in_world.fit && std::holds_alternative<CameraFit>(*in_world.fit) ? in_world : description;
}

/// A name comes before a fit, and a fit before a pattern.
Attribution explain_wrong_rays(const Inquiry& inquiry, std::vector<Hypothesis> names) {
    const ObservedRays& rays = inquiry.rays;
    if (inquiry.landings.miss == Miss::not_a_ray) {
        if (!names.empty())
            return by_name(inquiry, names, {});
        inquiry.notes.emplace_back(Remark::not_a_ray);
        return Unexplained{};
    }
    const std::optional<ObservedRays> carried = carried_to(rays.view, rays.samples);
    const RayDescription description = describe_moving(rays, carried);
    if (carried)
        for (const Remark remark : doubts_on_pasting(*carried))
            inquiry.notes.emplace_back(remark);
    if (separate_clicks(rays) < 2) {
        if (!names.empty() && names.front().causes.size() > 1 && looks_unset(rays.samples.front()))
            names.clear();
    } else if (!is_forward_negated(carried.value_or(rays))) {
        names = names_from_several_clicks(inquiry, std::move(names), description);
    }
    if (description.fit && (names.empty() || yields_to(inquiry, names.front(), *description.fit)))
        return by_fit(inquiry, names, description);
    if (!names.empty())
        return by_name(inquiry, names, description);
    return by_pattern(inquiry, description);
}

Verdict judge(const Inquiry& inquiry) {
    const std::vector<Hypothesis> fixed = fixed_hypotheses(inquiry);
    if (!fixed.empty() && (fixed.front().causes.empty() || is_harmless_noise(inquiry, fixed.front())))
        return judge_right_rays(inquiry, fixed);
    // A wrong depth range is the one mistake that never shows in where a ray lands.
    if (inquiry.landings.are_near_enough() &&
        (fixed.empty() || !fixed.front().causes.contains(Mistake::depth_range)))
        return judge_nearly_right_rays(inquiry, fixed);
    return WrongRays{inquiry.landings.miss, explain_wrong_rays(inquiry, fixed)};
}

} // namespace

Findings examine_together(const Evidence& evidence) {
    const std::vector<Sample>& samples = evidence.samples;
    auto [camera, notes] = understand(evidence.camera);
    const View view{camera, evidence.viewport};
    Clicks clicks{evidence, view};
    std::vector<View> views = clicks.views();
    if (!std::ranges::equal(views, samples, [](const View& own, const Sample& sample) {
            return contains(own.viewport(), sample.cursor);
        }))
        notes.emplace_back(Remark::cursor_outside);
    const Ray expected = ray_through(views.front(), samples.front().cursor);
    const std::optional<Vec3> expected_hit = right_hit(expected, evidence.target);
    const Landings landings = landings_of(
        views, samples,
        expected_hit ? std::optional{glm::distance(*expected_hit, expected.origin)} : std::nullopt);

    const ObservedRays rays{view, clicks.observations(CursorTrust::as_printed)};
    Verdict verdict = judge({evidence, landings, clicks, clicks.simulator(), rays, notes});
    return {view, std::move(views), expected, expected_hit, landings, std::move(verdict), std::move(notes)};
}

} // namespace raypick::detail
