#include "diagnose/wording/diagnosis_text.hpp"

#include "diagnose/search/matching.hpp"
#include "text/wording.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::detail {
namespace {

std::string verdict_line(const Diagnosis& diagnosis, const Evidence& evidence, Fault fault) {
    const auto& samples = evidence.samples;
    const std::string ray_is =
        samples.size() == 1 ? "Your ray is" : "Your " + std::to_string(samples.size()) + " rays are";
    if (fault == Fault::hit)
        return ray_is + " right, but the hit point is wrong.";
    if (fault == Fault::none) {
        const bool checked_hit = evidence.target && samples.front().hit;
        return ray_is + (checked_hit ? " right, and so is the hit point." : " right.");
    }
    const std::string wrong = ray_is + (samples.size() == 1 ? " wrong: it " : " wrong: the worst ");
    if (diagnosis.off_by && *diagnosis.off_by < 0.5 && samples.front().origin)
        return wrong + "lands on the cursor, but starts in the wrong place.";
    if (diagnosis.off_by)
        return wrong + "lands " + in_pixels(*diagnosis.off_by) + " from the cursor.";
    const bool is_a_ray = std::ranges::all_of(samples, [](const Sample& sample) {
        return is_finite(unit_direction(sample)) && is_finite(sample.origin.value_or(Vec3{0, 0, 0}));
    });
    return wrong +
           (is_a_ray ? "points away from what is under the cursor." : "is NaN, infinite or of no length.");
}

std::string alternatives_lines(const Diagnosis& diagnosis, const Sample& first) {
    if (diagnosis.alternatives.empty())
        return {};
    std::vector<std::string> sets;
    sets.reserve(diagnosis.alternatives.size());
    for (const Mistakes set : diagnosis.alternatives)
        sets.push_back(set_text(set));
    const std::string lead =
        diagnosis.correct ? "These mistakes would not show here: " : "These fit as well: ";
    if (!diagnosis.telling_cursor)
        return lead + joined(sets, "; ") +
               (first.origin ? ".\n" : ".\nThe ray's origin may tell them apart.\n");
    return lead + joined(sets, "; ") + ".\nTo tell them apart, add a sample with the cursor at " +
           in_brackets(*diagnosis.telling_cursor) + ".\n";
}

/// For rays that are neither named nor fitted.
std::string landing_lines(const Diagnosis& diagnosis, std::span<const Sample> samples) {
    constexpr std::size_t most_listed = 5;
    std::string text;
    for (std::size_t place = 0; place < std::min(samples.size(), most_listed); ++place) {
        text += "Your ray for " + in_brackets(samples[place].cursor);
        if (const auto& lands = diagnosis.lands_at[place])
            text +=
                " lands at " + in_brackets(WindowPoint{std::round(lands->x), std::round(lands->y)}) + ".\n";
        else
            text += " does not land in the picture.\n";
    }
    if (diagnosis.telling_cursor)
        text += "Three clicks far apart tell more. Add one with the cursor near " +
                in_brackets(*diagnosis.telling_cursor) + ".\n";
    return text;
}

} // namespace

std::string set_text(Mistakes set) {
    std::vector<std::string> ids;
    for (const Mistake mistake : set.list())
        ids.emplace_back(id_of(mistake));
    return joined(ids, " + ");
}

std::string diagnosis_text(const Diagnosis& diagnosis, const Evidence& evidence, Fault fault) {
    std::string text = verdict_line(diagnosis, evidence, fault) + "\n";
    const std::vector<Mistake> causes = diagnosis.causes.list();
    for (std::size_t place = 0; place < causes.size(); ++place)
        text += std::string{id_of(causes[place])} + ": your code " +
                std::string{describe(causes[place], evidence.vectors)} +
                ".\n  Fix: " + diagnosis.fixes[place] + "\n";
    if (diagnosis.fit)
        text += diagnosis.fit->text + "\n  Fix: " + diagnosis.fit->fix + "\n";
    const bool is_unexplained = !diagnosis.correct && causes.empty() && !diagnosis.fit;
    if (is_unexplained)
        text += "No known mistake accounts for this, as far as these samples show.\n";
    text += alternatives_lines(diagnosis, evidence.samples.front());
    for (const std::string& note : diagnosis.notes)
        text += "Note: " + note + "\n";
    if (is_unexplained && fault == Fault::ray)
        text += landing_lines(diagnosis, evidence.samples);
    if (fault == Fault::ray)
        text += "The right ray at " + in_brackets(evidence.samples.front().cursor) + " starts at " +
                in_brackets(diagnosis.expected.origin) + " and runs along " +
                in_brackets(diagnosis.expected.direction) + ".\n";
    if (evidence.target && fault != Fault::none)
        text += diagnosis.expected_hit ? "The right hit is at " + in_brackets(*diagnosis.expected_hit) + ".\n"
                                       : "The right ray misses the shape.\n";
    return text;
}

} // namespace raypick::detail
