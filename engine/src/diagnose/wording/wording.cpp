#include "diagnose/wording/wording.hpp"

#include "diagnose/wording/next_checks.hpp"
#include "text/wording.hpp"

#include <raypick/overloaded.hpp>

namespace raypick::detail {
namespace {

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

/// `picker` has the numbers of the mistakes that have any.
void write_causes(Diagnosis& diagnosis, Mistakes causes, const Picker& picker, const Evidence& evidence) {
    diagnosis.causes = causes;
    for (const Mistake mistake : causes.list()) {
        std::string& fix = diagnosis.fixes.emplace_back(
            advise(mistake, evidence.vectors, matrices(diagnosis.view).convention, evidence.engine));
        if (mistake == Mistake::pixel_scale)
            fix += " The cursor's coordinates are " +
                   roughly(std::max(picker.scale_factor, 1 / picker.scale_factor)) +
                   (picker.scale_factor < 1 ? " times too small." : " times too large.");
        if (mistake == Mistake::point_as_direction)
            fix += " Your point is " + point_text(*picker.point) + ".";
        if (mistake == Mistake::wrong_origin)
            fix += " Your rays start at " + in_brackets(picker.origin) + ", and the eye is at " +
                   in_brackets(diagnosis.view.eye()) + ".";
    }
}

RayFit ray_fit(const Fitted& fitted, const View& view, GameEngine engine) {
    using enum RayFit::Kind;
    RayFit fit = std::visit(
        Overloaded{[](IgnoredCursorFit) { return RayFit{cursor_ignored}; },
                   [](const CursorMapFit& map) {
                       return RayFit{cursor_map, {map.scale.x, map.scale.y}, {map.shift.x, map.shift.y}};
                   },
                   [](const CameraFit& camera) {
                       return RayFit{
                           .kind = other_camera, .turn_degrees = camera.turn_degrees, .eye = camera.eye};
                   }},
        fitted.fit);
    const ReadingWords words = reading_words(fitted.reading, view);
    fit.text = words.text;
    fit.fix = advice_on(words.remedy, engine);
    return fit;
}

void write_attribution(Diagnosis& diagnosis, const Attribution& attribution, const Evidence& evidence) {
    const auto by_name = [&](const Named& named) {
        write_causes(diagnosis, named.hypothesis.causes, named.hypothesis.picker, evidence);
        diagnosis.alternatives = named.alternatives.sets;
        diagnosis.telling_cursor = named.alternatives.telling_cursor;
    };
    const auto by_fit = [&](const Fitted& fitted) {
        diagnosis.fit = ray_fit(fitted, diagnosis.view, evidence.engine);
    };
    const auto by_pattern = [&](const Unexplained& rest) { diagnosis.telling_cursor = rest.next_click; };
    std::visit(Overloaded{by_name, by_fit, by_pattern}, attribution);
}

std::string miss_text(Miss miss, const Diagnosis& diagnosis) {
    switch (miss) {
    case Miss::off_cursor:
        return "lands " + in_pixels(*diagnosis.off_by) + " from the cursor.";
    case Miss::wrong_start:
        return "lands on the cursor, but starts in the wrong place.";
    case Miss::points_away:
        return "points away from what is under the cursor.";
    case Miss::not_a_ray:
        break;
    }
    return "is NaN, infinite or of no length.";
}

/// Fills in the members that the verdict decides, and returns the line that states it.
std::string write_verdict(Diagnosis& diagnosis, const Verdict& verdict, const Evidence& evidence) {
    const std::size_t count = evidence.samples.size();
    const auto all_right = [&](const AllRight& right) -> std::string {
        diagnosis.correct = true;
        diagnosis.next_checks = next_checks_for(evidence.engine);
        diagnosis.alternatives = right.hidden.sets;
        diagnosis.telling_cursor = right.hidden.telling_cursor;
        return right.checked == Checked::rays_and_hit ? "right, and so is the hit point." : "right.";
    };
    const auto wrong_hit = [&](const WrongHit& hit) -> std::string {
        if (!hit.causes.empty()) {
            write_causes(diagnosis, hit.causes.front(), {}, evidence);
            diagnosis.alternatives.assign(hit.causes.begin() + 1, hit.causes.end());
        }
        return "right, but the hit point is wrong.";
    };
    const auto not_unit = [&](const NotUnitLength& direction) {
        write_causes(diagnosis, {Mistake::not_normalized}, {}, evidence);
        return "aimed right, but a direction has a length of " + number_text(direction.length) +
               ", and three.js needs 1.";
    };
    const auto wrong_rays = [&](const WrongRays& wrong) {
        write_attribution(diagnosis, wrong.attribution, evidence);
        return (count == 1 ? "wrong: it " : "wrong: the worst ") + miss_text(wrong.miss, diagnosis);
    };
    return (count == 1 ? "Your ray is " : "Your " + std::to_string(count) + " rays are ") +
           std::visit(Overloaded{all_right, wrong_hit, not_unit, wrong_rays}, verdict) + "\n";
}

std::string alternatives_lines(const Diagnosis& diagnosis, const Sample& first) {
    if (diagnosis.alternatives.empty())
        return {};
    std::vector<std::string> sets;
    for (const Mistakes set : diagnosis.alternatives) {
        std::vector<std::string> ids;
        for (const Mistake mistake : set.list())
            ids.emplace_back(id_of(mistake));
        sets.push_back(joined(ids, " + "));
    }
    const std::string text =
        (diagnosis.correct ? "These mistakes would not show here: " : "These fit as well: ") +
        joined(sets, "; ") + ".\n";
    if (!diagnosis.telling_cursor)
        return text + (first.origin ? "" : "The ray's origin may tell them apart.\n");
    return text + "To tell them apart, add a sample with the cursor at " +
           in_brackets(*diagnosis.telling_cursor) + ".\n";
}

/// For rays that are neither named nor fitted.
std::string landing_lines(const Diagnosis& diagnosis, std::span<const Sample> samples) {
    constexpr std::size_t most_listed = 5;
    std::string text;
    for (std::size_t place = 0; place < std::min(samples.size(), most_listed); ++place) {
        const auto& lands = diagnosis.lands_at[place];
        text += "Your ray for " + in_brackets(samples[place].cursor) +
                (lands ? " lands at " + whole_point(*lands) + ".\n" : " does not land in the picture.\n");
    }
    if (diagnosis.telling_cursor)
        text += "Three clicks far apart tell more. Add one with the cursor near " +
                in_brackets(*diagnosis.telling_cursor) + ".\n";
    return text;
}

/// What can be said of wrong rays that are neither named nor fitted, if anything.
std::optional<ReadingWords> unexplained_pattern(const Findings& findings) {
    const auto* wrong = std::get_if<WrongRays>(&findings.verdict);
    const auto* rest = wrong != nullptr ? std::get_if<Unexplained>(&wrong->attribution) : nullptr;
    if (rest == nullptr || !rest->pattern)
        return std::nullopt;
    return reading_words(*rest->pattern, findings.view);
}

/// The lines below the verdict's own, which lay out the other members.
std::string detail_lines(const Diagnosis& diagnosis, const Findings& findings, const Evidence& evidence) {
    std::string text;
    const std::vector<Mistake> causes = diagnosis.causes.list();
    for (std::size_t place = 0; place < causes.size(); ++place)
        text += std::string{id_of(causes[place])} + ": your code " +
                std::string{describe(causes[place], evidence.vectors)} +
                ".\n  Fix: " + diagnosis.fixes[place] + "\n";
    if (diagnosis.fit)
        text += diagnosis.fit->text + "\n  Fix: " + diagnosis.fit->fix + "\n";
    const bool is_unexplained = !diagnosis.correct && causes.empty() && !diagnosis.fit;
    if (const auto pattern = unexplained_pattern(findings))
        text += pattern->text + "\n  Fix: " + std::string{advice_on(pattern->remedy, evidence.engine)} + "\n";
    else if (is_unexplained)
        text += "No known mistake accounts for this, as far as these samples show.\n";
    text += alternatives_lines(diagnosis, evidence.samples.front());
    for (const std::string& note : diagnosis.notes)
        text += "Note: " + note + "\n";
    if (std::holds_alternative<WrongRays>(findings.verdict))
        text += (is_unexplained ? landing_lines(diagnosis, evidence.samples) : "") + "The right ray at " +
                in_brackets(evidence.samples.front().cursor) + " starts at " +
                in_brackets(diagnosis.expected.origin) + " and runs along " +
                in_brackets(diagnosis.expected.direction) + ".\n";
    if (evidence.target && !diagnosis.correct)
        text += diagnosis.expected_hit ? "The right hit is at " + in_brackets(*diagnosis.expected_hit) + ".\n"
                                       : "The right ray misses the shape.\n";
    if (!diagnosis.next_checks.empty())
        text += "If the pick still fails, check these in turn:\n";
    for (std::size_t place = 0; place < diagnosis.next_checks.size(); ++place)
        text += std::to_string(place + 1) + ". " + diagnosis.next_checks[place] + "\n";
    return text;
}

} // namespace

std::string whole_point(WindowPoint point) {
    return in_brackets(WindowPoint{std::round(point.x), std::round(point.y)});
}

Diagnosis worded(const Findings& findings, const Evidence& evidence) {
    Diagnosis diagnosis{.view = findings.view,
                        .expected = findings.expected,
                        .expected_hit = findings.expected_hit,
                        .off_by = findings.landings.off_by,
                        .notes = evidence.notes,
                        .lands_at = findings.landings.places,
                        .sample_views = findings.views};
    diagnosis.text = write_verdict(diagnosis, findings.verdict, evidence);
    for (const Note& note : findings.notes)
        diagnosis.notes.push_back(note_text(note, findings.view, evidence.engine));
    diagnosis.text += detail_lines(diagnosis, findings, evidence);
    // The text gives a pattern as it gives a cause, but the only member that can hold one is `notes`.
    if (const auto pattern = unexplained_pattern(findings))
        diagnosis.notes.push_back(pattern->text + " " +
                                  std::string{advice_on(pattern->remedy, evidence.engine)});
    return diagnosis;
}

} // namespace raypick::detail
