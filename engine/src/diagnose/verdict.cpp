#include "diagnose/verdict.hpp"

#include "diagnose/fit/cursor_map.hpp"
#include "diagnose/fit/describe_rays.hpp"
#include "diagnose/fit/patterns.hpp"
#include "diagnose/landing.hpp"
#include "diagnose/search/alternatives.hpp"
#include "diagnose/search/ray_search.hpp"
#include "diagnose/wording/diagnosis_text.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::detail {
namespace {

bool has_no_direction(const Sample& sample) {
    return is_zero(sample.direction);
}

bool is_usable(const Observation& seen) {
    return is_finite(seen.direction) && is_finite(seen.origin.value_or(Vec3{0, 0, 0}));
}

/// Rays that no picker makes to the digit are still right if they stay within a pixel, near by and further
/// off.
bool is_near_enough(const Diagnosis& diagnosis, std::span<const Sample> samples) {
    const auto further =
        landing_error(landings(diagnosis.view, samples, 2 * working_distance(diagnosis)), samples);
    return diagnosis.off_by.value_or(1) < 1 && further.value_or(2) < 2 &&
           starts_in_time(diagnosis.view, samples);
}

bool mixes_point_and_direction(Mistakes causes) {
    return causes.contains(Mistake::point_as_direction) || causes.contains(Mistake::direction_as_point);
}

/// Whether anything but the direction speaks for a fitted depth: it is a round number, or gives their
/// vector's length.
bool is_depth_confirmed(const Hypothesis& named, Simulator& simulator, const Sample& sample) {
    // A thousandth is far over float's error, and too narrow to be met by chance.
    constexpr double closeness = 1e-3;
    const double value = named.picker.point->value;
    return value == 0 || significant_digits(value, value * closeness / 5) <= 2 ||
           std::abs(simulator.exact_ray(named.picker, sample.cursor).length / glm::length(sample.direction) -
                    1) < closeness;
}

/// A wrong name is worse than none, so one that fits only by a coincidence of the camera gives way to a
/// description.
bool yields_to(const Hypothesis& named, const RayFit& fit, Simulator& simulator, const Evidence& evidence) {
    const View& view = simulator.view();
    const Observation first = observe(evidence.samples.front(), simulator);
    // Wide noise lets almost any mistake fit, so one that is ten times further off than the fit yields. But
    // noise alone can look like another camera, as it rounds the matrix.
    if (named.match == Match::noisy)
        return named.causes.size() > 1 && named.residual * named.tolerance.angle > 10 * first.tolerance.angle;
    // For a camera that looks at the world's origin, adding the eye to a direction is the same as another
    // lens.
    if (mixes_point_and_direction(named.causes) && keeps_center(fit, view.viewport()))
        return !is_depth_confirmed(named, simulator, evidence.samples.front());
    if (fit.kind != RayFit::Kind::cursor_ignored)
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
        (named.causes.contains(Mistake::no_w_divide) && evidence.engine != GameEngine::none);
    return is_unlikely && cursor && contains(window, *cursor) && starts_in_time(view, evidence.samples);
}

/// Whether a description of named rays points to another slip than the name does.
bool is_other_reading(Mistakes causes, const RayFit& fit, const Viewport& viewport) {
    if (fit.kind == RayFit::Kind::cursor_ignored)
        return true;
    if (mixes_point_and_direction(causes))
        return keeps_center(fit, viewport);
    return causes.size() > 1 || causes.contains(Mistake::wrong_origin) ||
           causes.contains(Mistake::integer_aspect) ||
           (causes.contains(Mistake::pixel_scale) && viewport.scale == 1);
}

void write_description(Diagnosis& diagnosis, const RayDescription& description, const Evidence& evidence) {
    diagnosis.fit = description.fit;
    for (const Reading& reading : description.readings) {
        const std::string fix{advice_on(reading.remedy, evidence.engine)};
        if (!diagnosis.fit) {
            diagnosis.notes.insert(diagnosis.notes.begin(), reading.text + " " + fix);
        } else if (diagnosis.fit->text.empty()) {
            diagnosis.fit->text = reading.text;
            diagnosis.fit->fix = fix;
        } else {
            diagnosis.notes.push_back("The same numbers can be read another way. " + reading.text);
        }
    }
}

void write_unnamed(Diagnosis& diagnosis, const ObservedRays& rays, const RayDescription& description,
                   const Evidence& evidence) {
    write_description(diagnosis, description, evidence);
    if (!std::ranges::all_of(rays.samples, is_usable)) {
        diagnosis.notes.emplace_back(
            "NaN or no length comes of normalizing a zero vector, of dividing by a size or a w that is zero, "
            "or of inverting a matrix that is not yet set.");
    } else if (!description.fit && rays.view.is_orthographic() && !rays.samples.front().origin) {
        diagnosis.notes.emplace_back(orthographic_origin_note);
    } else if (description.readings.empty()) {
        const auto [left, right] =
            std::ranges::minmax(evidence.samples, {}, [](const Sample& sample) { return sample.cursor.x; });
        const auto [top, bottom] =
            std::ranges::minmax(evidence.samples, {}, [](const Sample& sample) { return sample.cursor.y; });
        // Clicks within a tenth of the viewport are too much in one row or column.
        if (separate_clicks(rays) < 3 || right.cursor.x - left.cursor.x < evidence.viewport.size.width / 10 ||
            bottom.cursor.y - top.cursor.y < evidence.viewport.size.height / 10)
            diagnosis.telling_cursor = next_click(evidence.viewport, evidence.samples);
    }
}

std::vector<Hypothesis> fixed_hypotheses(Simulator& simulator, const ObservedRays& rays,
                                         std::span<const Sample> samples) {
    if (std::ranges::all_of(samples, has_no_direction))
        return zero_hypotheses(simulator, samples.front().cursor);
    return std::ranges::any_of(samples, has_no_direction) ? std::vector<Hypothesis>{}
                                                          : find_hypotheses(simulator, rays.samples);
}

} // namespace

std::optional<Hypothesis> judge_rays(Diagnosis& diagnosis, Simulator& simulator, const Evidence& evidence) {
    const std::vector<Sample>& samples = evidence.samples;
    ObservedRays rays{diagnosis.view, {}};
    for (const Sample& sample : samples)
        rays.samples.push_back(observe(sample, simulator));

    std::vector<Hypothesis> named = fixed_hypotheses(simulator, rays, samples);
    // JavaScript computes in double.
    if (evidence.engine == GameEngine::three)
        std::erase_if(named, [](const Hypothesis& one) { return one.match != Match::close; });
    if (!named.empty() && named.front().causes == Mistakes{Mistake::float_precision} &&
        diagnosis.off_by.value_or(1) < 1) {
        diagnosis.correct = true;
        diagnosis.notes.emplace_back(
            "Float's noise shows with this camera, though here it stays under a pixel.");
        return named.front();
    }
    diagnosis.correct = named.empty() ? is_near_enough(diagnosis, samples) : named.front().causes.empty();

    RayDescription description;
    if (!diagnosis.correct && std::ranges::all_of(rays.samples, is_usable)) {
        if (named.empty() && separate_clicks(rays) >= 2 && !forward_negated(rays))
            named = find_free_hypotheses(simulator, rays.samples);
        description = describe_rays(rays);
        for (std::string& note : notes_on_pasting(rays))
            diagnosis.notes.push_back(std::move(note));
    }
    if (!named.empty() && description.fit &&
        yields_to(named.front(), *description.fit, simulator, evidence)) {
        if (named.front().causes.size() == 1)
            diagnosis.notes.push_back("With this camera, " + set_text(named.front().causes) +
                                      " would give the same rays.");
        named.clear();
    }
    if (named.empty()) {
        if (!diagnosis.correct)
            write_unnamed(diagnosis, rays, description, evidence);
        return std::nullopt;
    }

    diagnosis.causes = named.front().causes;
    Alternatives others = alternatives_to_first(simulator, named, samples);
    diagnosis.alternatives = std::move(others.sets);
    diagnosis.telling_cursor = others.telling_cursor;
    if (description.fit && is_other_reading(diagnosis.causes, *description.fit, evidence.viewport))
        diagnosis.notes.push_back("The same numbers can be read another way. " +
                                  description.readings.front().text);
    return named.front();
}

} // namespace raypick::detail
