#include "diagnose/verdict.hpp"

#include "diagnose/fit/describe_rays.hpp"
#include "diagnose/parse/pasted_camera.hpp"

#include <raypick/picking/intersect.hpp>

namespace raypick::detail {
namespace {

/// What each step of the decision works from, and the notes that it has taken so far.
struct Inquiry {
    const Evidence& evidence;
    const Landings& landings;
    Simulator& simulator;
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
        return zero_hypotheses(inquiry.simulator, samples.front().cursor);
    if (std::ranges::any_of(samples, has_no_direction))
        return {};
    std::vector<Hypothesis> found = find_hypotheses(inquiry.simulator, inquiry.rays.samples);
    // JavaScript computes in double.
    if (inquiry.evidence.engine == GameEngine::three)
        std::erase_if(found, [](const Hypothesis& one) { return one.match != Match::close; });
    return found;
}

bool is_harmless_noise(const Inquiry& inquiry, const Hypothesis& best) {
    return best.causes == Mistakes{Mistake::float_precision} && inquiry.landings.off_by.value_or(1) < 1;
}

/// Notes what the samples cannot show, given the picker that makes them.
void note_limits(const Inquiry& inquiry, const Hypothesis& best) {
    const View& view = inquiry.rays.view;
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

/// With no picker that makes their rays, nothing tells how far off a right hit point may be.
AllRight judge_nearly_right_rays(const Inquiry& inquiry) {
    if (inquiry.evidence.target && has_any(inquiry.evidence.samples, &Sample::hit))
        inquiry.notes.emplace_back(Remark::hit_needs_exact_ray);
    return {Checked::rays, {}};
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
            find_hit_mistakes(inquiry.simulator, best, *evidence.target, evidence.samples);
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
    const double length = inquiry.simulator.exact_ray(picker, first.cursor).length;
    return value == 0 || significant_digits(value, value * closeness / 5) <= 2 ||
           std::abs(length / glm::length(first.direction) - 1) < closeness;
}

/// A wrong name is worse than none, so one that fits only by a coincidence of the camera gives way to a
/// description.
bool yields_to(const Inquiry& inquiry, const Hypothesis& named, const Fit& fit) {
    const View& view = inquiry.rays.view;
    const Observation& first = inquiry.rays.samples.front();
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
    // Several sets of mistakes give one ray for every cursor, but it is the right ray of some cursor only by
    // chance.
    const auto cursor = cursor_of(view, first);
    const Viewport& viewport = view.viewport();
    const Viewport window{
        {viewport.offset.x + viewport.size.width + 2, viewport.offset.y + viewport.size.height + 2},
        {-1, -1}};
    const bool is_unlikely =
        named.causes.size() > 1 || named.causes.contains(Mistake::wrong_origin) ||
        (named.causes.contains(Mistake::no_w_divide) && inquiry.evidence.engine != GameEngine::none);
    return is_unlikely && cursor && contains(window, *cursor) &&
           starts_in_time(view, inquiry.evidence.samples);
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

/// A name comes before a fit, and a fit before a pattern.
Attribution explain_wrong_rays(const Inquiry& inquiry, const std::vector<Hypothesis>& fixed) {
    const ObservedRays& rays = inquiry.rays;
    if (inquiry.landings.miss == Miss::not_a_ray) {
        if (!fixed.empty())
            return by_name(inquiry, fixed, {});
        inquiry.notes.emplace_back(Remark::not_a_ray);
        return Unexplained{};
    }
    for (const Remark remark : doubts_on_pasting(rays))
        inquiry.notes.emplace_back(remark);
    const std::vector<Hypothesis> names =
        fixed.empty() && separate_clicks(rays) >= 2 && !is_forward_negated(rays)
            ? find_free_hypotheses(inquiry.simulator, rays.samples)
            : fixed;
    const RayDescription description = describe_rays(rays);
    if (description.fit && (names.empty() || yields_to(inquiry, names.front(), *description.fit)))
        return by_fit(inquiry, names, description);
    if (!names.empty())
        return by_name(inquiry, names, description);
    return by_pattern(inquiry, description);
}

Verdict judge(const Inquiry& inquiry) {
    const std::vector<Hypothesis> fixed = fixed_hypotheses(inquiry);
    if (fixed.empty() && inquiry.landings.are_near_enough)
        return judge_nearly_right_rays(inquiry);
    if (!fixed.empty() && (fixed.front().causes.empty() || is_harmless_noise(inquiry, fixed.front())))
        return judge_right_rays(inquiry, fixed);
    return WrongRays{inquiry.landings.miss, explain_wrong_rays(inquiry, fixed)};
}

} // namespace

Findings examine(const Evidence& evidence) {
    const std::vector<Sample>& samples = evidence.samples;
    auto [camera, notes] = understand(evidence.camera);
    const View view{camera, evidence.viewport};
    if (!contains(evidence.viewport, samples.front().cursor))
        notes.emplace_back(Remark::cursor_outside);
    const Ray expected = ray_through(view, samples.front().cursor);
    const std::optional<Vec3> expected_hit = right_hit(expected, evidence.target);
    const Landings landings = landings_of(view, samples, expected, expected_hit);

    Simulator simulator{view};
    ObservedRays rays{view, {}};
    for (const Sample& sample : samples)
        rays.samples.push_back(observe(sample, simulator));
    Verdict verdict = judge({evidence, landings, simulator, rays, notes});
    return {view, expected, expected_hit, landings, std::move(verdict), std::move(notes)};
}

} // namespace raypick::detail
