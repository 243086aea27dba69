#include <raypick/explain/diagnose.hpp>

#include "explain/diagnosis_text.hpp"
#include "explain/hit_search.hpp"
#include "explain/pasted_camera.hpp"
#include "explain/wording.hpp"

#include <raypick/error.hpp>
#include <raypick/picking/intersect.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace raypick {
namespace {

void check_evidence(const Evidence& evidence) {
    if (evidence.samples.empty())
        throw Error{"there is no sample to diagnose: give a cursor and the direction made for it"};
    if (evidence.samples.size() > max_samples)
        throw Error{"there are " + std::to_string(evidence.samples.size()) + " samples, and the limit is " +
                    std::to_string(max_samples)};
    if (!(evidence.viewport.size.width > 0 && evidence.viewport.size.height > 0))
        throw Error{"the viewport is empty"};
    for (const Sample& sample : evidence.samples)
        if (!detail::is_finite(sample.cursor.x) || !detail::is_finite(sample.cursor.y))
            throw Error{"a sample's cursor is not finite"};
}

Diagnosis with_camera_understood(const Evidence& evidence) {
    if (const auto* look_at = std::get_if<LookAt>(&evidence.camera))
        return {.view = View{*look_at, evidence.viewport}};
    detail::UnderstoodCamera camera = detail::understand(std::get<CameraMatrices>(evidence.camera));
    return {.view = View{camera.matrices, evidence.viewport}, .notes = std::move(camera.notes)};
}

std::optional<Vec3> right_hit(const Ray& ray, const std::optional<Target>& target) {
    if (!target)
        return std::nullopt;
    const auto hit =
        std::visit([&](const auto& shape) { return intersect(ray, shape, target->model); }, target->shape);
    return hit ? std::optional{hit->point} : std::nullopt;
}

/// How far along a ray the things that they click on are likely to be.
double working_distance(const Diagnosis& diagnosis) {
    const View& view = diagnosis.view;
    if (diagnosis.expected_hit)
        return glm::distance(*diagnosis.expected_hit, diagnosis.expected.origin);
    if (const auto* look_at = std::get_if<LookAt>(&view.camera().description()))
        return glm::distance(look_at->eye, look_at->target);
    const double half = diagnosis.expected.length / 2;
    return view.is_orthographic()
               ? half
               : std::min(half, 100 * glm::distance(diagnosis.expected.origin, view.eye()));
}

/// The worst sample's distance from its cursor on screen.
std::optional<double> landing_error(const Diagnosis& diagnosis, std::span<const Sample> samples) {
    const View& view = diagnosis.view;
    double worst = 0;
    for (const Sample& sample : samples) {
        const Ray right = ray_through(view, sample.cursor);
        const Vec3 direction = detail::unit_direction(sample);
        const Vec3 origin = sample.origin.value_or(view.is_orthographic() ? right.origin : view.eye());
        const auto lands = project(view, origin + direction * working_distance(diagnosis));
        if (!(glm::dot(direction, right.direction) > 0) || !lands || !detail::is_finite(origin))
            return std::nullopt;
        worst = std::max(worst, std::hypot(lands->x - sample.cursor.x, lands->y - sample.cursor.y));
    }
    return worst;
}

/// Whether each ray starts no later than the near plane, give or take a pixel, and not far behind the eye.
bool starts_in_time(const View& view, std::span<const Sample> samples) {
    return std::all_of(samples.begin(), samples.end(), [&](const Sample& sample) {
        if (!sample.origin)
            return true;
        const Ray right = ray_through(view, sample.cursor);
        const double slack =
            detail::rounding_error(*sample.origin) + detail::one_pixel(view, sample.cursor).origin;
        const double start = glm::dot(*sample.origin - right.origin, right.direction);
        const double eye = glm::dot(view.eye() - right.origin, right.direction);
        return start <= slack && start >= std::min(eye, 0.0) - slack;
    });
}

void name_ray_mistakes(Diagnosis& diagnosis, detail::Trials& trials, std::span<const detail::Fit> fits,
                       std::span<const Sample> samples) {
    const bool lands_on_cursor = diagnosis.off_by && *diagnosis.off_by < 1;
    if (fits.empty()) {
        diagnosis.correct = lands_on_cursor && starts_in_time(diagnosis.view, samples);
        return;
    }
    if (lands_on_cursor && fits.front().causes == Mistakes{Mistake::float_precision}) {
        diagnosis.correct = true;
        diagnosis.notes.emplace_back(
            "Float's noise shows with this camera, though here it stays under a pixel.");
        return;
    }
    diagnosis.causes = fits.front().causes;
    diagnosis.correct = diagnosis.causes.empty();
    detail::Rivals rivals = detail::rivals_of_first(trials, fits, samples);
    diagnosis.alternatives = std::move(rivals.sets);
    diagnosis.telling_cursor = rivals.telling_cursor;
}

/// Returns which of their results is wrong, if either is.
detail::Fault name_hit_mistakes(Diagnosis& diagnosis, detail::Trials& trials, const detail::Fit& ray,
                                const Evidence& evidence) {
    const auto& samples = evidence.samples;
    if (std::none_of(samples.begin(), samples.end(), [](const Sample& sample) { return sample.hit; }))
        return detail::Fault::none;
    if (!evidence.target) {
        diagnosis.notes.emplace_back("The hit point was not checked: that needs the plane or sphere too.");
        return detail::Fault::none;
    }
    const std::vector<Mistakes> sets = detail::find_hit_mistakes(trials, ray, *evidence.target, samples);
    if (!sets.empty() && sets.front().empty())
        return detail::Fault::none;
    diagnosis.correct = false;
    diagnosis.telling_cursor.reset();
    diagnosis.alternatives.clear();
    if (!sets.empty()) {
        diagnosis.causes = sets.front();
        diagnosis.alternatives.assign(sets.begin() + 1, sets.end());
    }
    return detail::Fault::hit;
}

void note_limits_of_samples(Diagnosis& diagnosis, const detail::Fit& fit, std::span<const Sample> samples) {
    const View& view = diagnosis.view;
    const Sample& first = samples.front();
    auto& notes = diagnosis.notes;
    if (fit.code.nudge != WindowPoint{})
        notes.push_back("Your code also moves the cursor by " + detail::in_brackets(fit.code.nudge) +
                        ", as for a pixel's centre or row. That does no harm.");
    if (fit.match != detail::Match::close && !diagnosis.correct)
        notes.emplace_back("Float's noise can hide other mistakes. Mend it, then ask again.");
    if (fit.causes.contains(Mistake::no_w_divide))
        notes.emplace_back(
            "Without the divide the direction does not follow the cursor, which can hide other "
            "mistakes. Mend this one, then ask again.");
    if (std::none_of(samples.begin(), samples.end(), [](const Sample& sample) { return sample.origin; })) {
        if (view.is_orthographic())
            notes.emplace_back(
                "Give the ray's origin too: with an orthographic camera, most mistakes show only there.");
        else if (fit.causes.empty())
            notes.emplace_back(
                "Only the direction was checked. A wrong depth range shows in the origin alone.");
    }
    const detail::Stray pixel = detail::one_pixel(view, first.cursor);
    const double blur =
        view.is_orthographic() ? fit.tolerance.origin / pixel.origin : fit.tolerance.angle / pixel.angle;
    if (fit.match == detail::Match::close && blur > 3)
        notes.push_back("These numbers place the ray only to within " + detail::in_pixels(blur) +
                        ". More digits, or another sample, would make this surer.");
}

void write_fixes(Diagnosis& diagnosis, const detail::Code& code, Vectors vectors, Convention convention) {
    for (const Mistake mistake : diagnosis.causes.list()) {
        std::string& fix = diagnosis.fixes.emplace_back(advise(mistake, vectors, convention));
        if (mistake == Mistake::pixel_scale)
            fix += " Your cursor is " + detail::roughly(std::max(code.scale_factor, 1 / code.scale_factor)) +
                   (code.scale_factor < 1 ? " times too small." : " times too large.");
    }
}

} // namespace

Diagnosis diagnose(const Evidence& evidence) {
    check_evidence(evidence);
    const std::vector<Sample>& samples = evidence.samples;
    Diagnosis diagnosis = with_camera_understood(evidence);
    if (!contains(evidence.viewport, samples.front().cursor))
        diagnosis.notes.emplace_back("The cursor is outside the viewport. Give it in window units from the "
                                     "window's top left, before your code changes it.");
    diagnosis.expected = ray_through(diagnosis.view, samples.front().cursor);
    diagnosis.expected_hit = right_hit(diagnosis.expected, evidence.target);
    diagnosis.off_by = landing_error(diagnosis, samples);

    detail::Trials trials{diagnosis.view};
    const std::vector<detail::Fit> fits = detail::find_fits(trials, samples);
    name_ray_mistakes(diagnosis, trials, fits, samples);
    detail::Fault fault = diagnosis.correct ? detail::Fault::none : detail::Fault::ray;
    if (!fits.empty()) {
        note_limits_of_samples(diagnosis, fits.front(), samples);
        if (diagnosis.correct)
            fault = name_hit_mistakes(diagnosis, trials, fits.front(), evidence);
        write_fixes(diagnosis, fits.front().code, evidence.vectors, trials.convention());
    }
    diagnosis.text = detail::diagnosis_text(diagnosis, evidence, fault);
    return diagnosis;
}

Diagnosis diagnose(const View& view, const Sample& sample) {
    return diagnose(
        Evidence{.camera = view.camera().description(), .viewport = view.viewport(), .samples = {sample}});
}

std::ostream& operator<<(std::ostream& stream, const Diagnosis& diagnosis) {
    return stream << diagnosis.text;
}

} // namespace raypick
