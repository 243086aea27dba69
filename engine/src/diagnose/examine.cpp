// Adds to a verdict on all the samples what the latest ones show alone, and what their engine asks of a ray.
#include "diagnose/clicks.hpp"
#include "diagnose/verdict.hpp"

namespace raypick::detail {
namespace {

enum class Insight { none, pattern, whole };

Insight insight_of(const Verdict& verdict) {
    const auto* wrong = std::get_if<WrongRays>(&verdict);
    if (wrong == nullptr)
        return Insight::none;
    const auto* rest = std::get_if<Unexplained>(&wrong->attribution);
    if (rest == nullptr)
        return Insight::whole;
    return rest->pattern ? Insight::pattern : Insight::none;
}

/// Some slips, such as a size from before a resize, differ from one camera to the next. If nothing accounts
/// for all the rays, it tries those with the latest lens, and then those from the latest camera.
void explain_latest(Findings& findings, const Evidence& evidence) {
    Evidence same_lens = evidence;
    same_lens.samples.clear();
    for (std::size_t place = 0; place < evidence.samples.size(); ++place)
        if (share_lens(findings.views[place], findings.view))
            same_lens.samples.push_back(evidence.samples[place]);
    Evidence same_camera = same_lens;
    std::erase_if(same_camera.samples, [](const Sample& sample) { return sample.own_view.has_value(); });

    for (const Evidence* latest : {&same_lens, &same_camera}) {
        const std::size_t count = latest->samples.size();
        if (count < 2 || count == evidence.samples.size() || insight_of(findings.verdict) == Insight::whole)
            continue;
        Findings of_latest = examine_together(*latest);
        if (insight_of(of_latest.verdict) <= insight_of(findings.verdict))
            continue;
        std::get<WrongRays>(findings.verdict).attribution =
            std::get<WrongRays>(of_latest.verdict).attribution;
        findings.notes = std::move(of_latest.notes);
        findings.notes.emplace_back(OnlyLatestExplained{count});
    }
}

/// Raycaster's bounding spheres and distances all take the direction's length for 1.
std::optional<NotUnitLength> length_unfit_for_three(std::span<const Sample> samples) {
    for (const Sample& sample : samples) {
        const double length = glm::length(sample.direction);
        // The millionth is for a direction that was normalized in float.
        if (length > 0 && is_finite(length) && std::abs(length - 1) > rounding_error(sample.direction) + 1e-6)
            return NotUnitLength{length};
    }
    return std::nullopt;
}

} // namespace

Findings examine(const Evidence& evidence) {
    Findings findings = examine_together(evidence);
    std::vector<Note>& notes = findings.notes;
    const bool are_wrong = std::holds_alternative<WrongRays>(findings.verdict);
    if (are_wrong)
        explain_latest(findings, evidence);
    const bool is_unexplained = are_wrong && insight_of(findings.verdict) != Insight::whole;
    if (std::ranges::any_of(evidence.samples,
                            [](const Sample& sample) { return sample.own_view.has_value(); })) {
        notes.emplace_back(Remark::several_cameras);
        if (is_unexplained && findings.landings.near_enough_at_end < 2)
            notes.emplace_back(Remark::keep_camera_still);
    }
    if (is_unexplained && findings.landings.near_enough_at_end >= 2)
        notes.emplace_back(LatestAreRight{findings.landings.near_enough_at_end});
    if (const auto unfit = length_unfit_for_three(evidence.samples);
        unfit && evidence.engine == GameEngine::three) {
        if (are_wrong)
            notes.emplace_back(*unfit);
        else
            findings.verdict = *unfit;
    }
    return findings;
}

} // namespace raypick::detail
