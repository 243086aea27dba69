#include <raypick/explain/diagnose.hpp>

#include "diagnose/landing.hpp"
#include "diagnose/parse/pasted_camera.hpp"
#include "diagnose/search/hit_search.hpp"
#include "diagnose/verdict.hpp"
#include "diagnose/wording/diagnosis_text.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>
#include <raypick/picking/intersect.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace raypick {

using namespace detail;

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
        if (!is_finite(sample.cursor.x) || !is_finite(sample.cursor.y))
            throw Error{"a sample's cursor is not finite"};
}

Diagnosis with_camera_understood(const Evidence& evidence) {
    if (const auto* look_at = std::get_if<LookAt>(&evidence.camera))
        return {.view = View{*look_at, evidence.viewport}};
    UnderstoodCamera camera = understand(std::get<CameraMatrices>(evidence.camera));
    return {.view = View{camera.matrices, evidence.viewport}, .notes = std::move(camera.notes)};
}

std::optional<Vec3> right_hit(const Ray& ray, const std::optional<Target>& target) {
    if (!target)
        return std::nullopt;
    const auto hit =
        std::visit([&](const auto& shape) { return intersect(ray, shape, target->model); }, target->shape);
    return hit ? std::optional{hit->point} : std::nullopt;
}

/// Returns which of their results is wrong, if either is.
Fault name_hit_mistakes(Diagnosis& diagnosis, Simulator& simulator, const Hypothesis& ray,
                        const Evidence& evidence) {
    const auto& samples = evidence.samples;
    if (std::ranges::none_of(samples, [](const Sample& sample) { return sample.hit.has_value(); }))
        return Fault::none;
    if (!evidence.target) {
        diagnosis.notes.emplace_back("The hit point was not checked: that needs the plane or sphere too.");
        return Fault::none;
    }
    const std::vector<Mistakes> sets = find_hit_mistakes(simulator, ray, *evidence.target, samples);
    if (!sets.empty() && sets.front().empty())
        return Fault::none;
    diagnosis.correct = false;
    diagnosis.telling_cursor.reset();
    diagnosis.alternatives.clear();
    if (!sets.empty()) {
        diagnosis.causes = sets.front();
        diagnosis.alternatives.assign(sets.begin() + 1, sets.end());
    }
    return Fault::hit;
}

void note_limits_of_samples(Diagnosis& diagnosis, const Hypothesis& fit, std::span<const Sample> samples) {
    const View& view = diagnosis.view;
    const Sample& first = samples.front();
    auto& notes = diagnosis.notes;
    if (fit.picker.pixel_offset != WindowPoint{})
        notes.push_back("Your code also moves the cursor by " + in_brackets(fit.picker.pixel_offset) +
                        ", as for a pixel's centre or row. That does no harm.");
    if (fit.match != Match::close && !diagnosis.correct)
        notes.emplace_back("Float's noise can hide other mistakes. Mend it, then ask again.");
    if (fit.causes.contains(Mistake::no_w_divide))
        notes.emplace_back(
            "Without the divide the direction does not follow the cursor, which can hide other "
            "mistakes. Mend this one, then ask again.");
    if (std::ranges::none_of(samples, [](const Sample& sample) { return sample.origin.has_value(); })) {
        if (view.is_orthographic())
            notes.emplace_back(orthographic_origin_note);
        else if (fit.causes.empty())
            notes.emplace_back(
                "Only the direction was checked. A wrong depth range shows in the origin alone.");
    }
    const RayError pixel = one_pixel(view, first.cursor);
    const double blur =
        view.is_orthographic() ? fit.tolerance.origin / pixel.origin : fit.tolerance.angle / pixel.angle;
    if (fit.match == Match::close && blur > 3)
        notes.push_back("These numbers place the ray only to within " + in_pixels(blur) +
                        ". More digits, or another sample, would make this surer.");
}

/// "at a depth of 25".
std::string point_text(RayPoint point) {
    switch (point.measure) {
    case PointMeasure::far_plane:
        return "on the far plane";
    case PointMeasure::near_plane:
        return "on the near plane";
    case PointMeasure::ndc_depth:
        return "at the NDC depth " + roughly(point.value);
    case PointMeasure::depth:
        return "at a depth of " + roughly(point.value);
    case PointMeasure::from_eye:
    case PointMeasure::from_near:
        break;
    }
    return roughly(point.value) + " along the ray";
}

void write_fixes(Diagnosis& diagnosis, const Picker& picker, const Evidence& evidence,
                 Convention convention) {
    for (const Mistake mistake : diagnosis.causes.list()) {
        std::string& fix =
            diagnosis.fixes.emplace_back(advise(mistake, evidence.vectors, convention, evidence.engine));
        if (mistake == Mistake::pixel_scale)
            fix += " Your cursor is " + roughly(std::max(picker.scale_factor, 1 / picker.scale_factor)) +
                   (picker.scale_factor < 1 ? " times too small." : " times too large.");
        if (mistake == Mistake::point_as_direction)
            fix += " Your point is " + point_text(*picker.point) + ".";
        if (mistake == Mistake::wrong_origin)
            fix += " Your rays start at " + in_brackets(picker.origin) + ", and the eye is at " +
                   in_brackets(diagnosis.view.eye()) + ".";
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
    diagnosis.lands_at = landings(diagnosis.view, samples, working_distance(diagnosis));
    diagnosis.off_by = landing_error(diagnosis.lands_at, samples);

    Simulator simulator{diagnosis.view};
    const std::optional<Hypothesis> picker = judge_rays(diagnosis, simulator, evidence);
    Fault fault = diagnosis.correct ? Fault::none : Fault::ray;
    if (picker) {
        note_limits_of_samples(diagnosis, *picker, samples);
        if (diagnosis.correct)
            fault = name_hit_mistakes(diagnosis, simulator, *picker, evidence);
        write_fixes(diagnosis, picker->picker, evidence, simulator.convention());
    }
    diagnosis.text = diagnosis_text(diagnosis, evidence, fault);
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
