// Finds the hypotheses that the samples cannot tell apart, and the cursor position that would.
#include "diagnose/search/search.hpp"

namespace raypick::detail {
namespace {

bool is_proper_subset(Mistakes part, Mistakes whole) {
    return part != whole && std::ranges::all_of(ray_mistakes, [&](Mistake mistake) {
               return whole.contains(mistake) || !part.contains(mistake);
           });
}

/// How many tolerances apart two fits' rays are at a cursor.
double separation(Simulator& simulator, const Hypothesis& a, const Hypothesis& b, WindowPoint cursor,
                  const Sample& like) {
    const ModelRay first = simulator.exact_ray(a.picker, cursor);
    const ModelRay second = simulator.exact_ray(b.picker, cursor);
    if (!is_finite(first.direction) || !is_finite(second.direction))
        return 0;
    // A lost ray tells nothing of which way it should have pointed.
    const bool has_sense = a.match != Match::lost && b.match != Match::lost;
    const double angle = has_sense ? glm::distance(first.direction, second.direction)
                                   : between_lines(first.direction, second.direction);
    const double by_angle =
        is_finite(unit_direction(like)) ? angle / (a.tolerance.angle + b.tolerance.angle) : 0;
    const double by_origin =
        glm::distance(first.origin, second.origin) / (a.tolerance.origin + b.tolerance.origin);
    return like.origin ? std::max(by_angle, by_origin) : by_angle;
}

/// Spread over the viewport, and off its lines of symmetry.
std::vector<WindowPoint> cursors_to_try(const Viewport& viewport) {
    std::vector<WindowPoint> cursors;
    for (const double across : {0.85, 0.1, 0.65, 0.3})
        for (const double down : {0.2, 0.9, 0.35, 0.7})
            cursors.emplace_back(std::round(viewport.offset.x + across * viewport.size.width),
                                 std::round(viewport.offset.y + down * viewport.size.height));
    return cursors;
}

} // namespace

Alternatives alternatives_to_first(Simulator& simulator, std::span<const Hypothesis> fits,
                                   std::span<const Sample> samples) {
    const Hypothesis& first = fits.front();
    const std::vector<WindowPoint> cursors = cursors_to_try(simulator.view().viewport());
    std::vector<int> told_at(cursors.size(), 0);
    Alternatives others;
    for (const Hypothesis& fit : fits) {
        const bool is_weaker = fit.match == Match::noisy && first.match != Match::noisy;
        if (fit.causes == first.causes || fit.causes.size() > first.causes.size() + (is_weaker ? 0 : 1) ||
            std::ranges::find(others.sets, fit.causes) != others.sets.end())
            continue;
        const bool stands_alone = std::ranges::none_of(
            fits, [&](const Hypothesis& other) { return is_proper_subset(other.causes, fit.causes); });
        if (!stands_alone && !is_proper_subset(first.causes, fit.causes))
            continue;
        bool can_be_told = false;
        for (std::size_t place = 0; place < cursors.size(); ++place)
            // Twice the sum of both tolerances leaves room for them to be wider at the new cursor.
            if (separation(simulator, first, fit, cursors[place], samples.front()) > 2) {
                ++told_at[place];
                can_be_told = true;
            }
        if (stands_alone || can_be_told)
            others.sets.push_back(fit.causes);
    }
    if (const auto best = std::max_element(told_at.begin(), told_at.end()); *best > 0)
        others.telling_cursor = cursors[best - told_at.begin()];
    return others;
}

WindowPoint next_click(const Viewport& viewport, std::span<const Sample> samples) {
    return std::ranges::max(cursors_to_try(viewport), {}, [&](WindowPoint cursor) {
        double least = infinity;
        for (const Sample& sample : samples)
            least = std::min(least, std::abs((cursor.x - sample.cursor.x) * (cursor.y - sample.cursor.y)));
        return least;
    });
}

} // namespace raypick::detail
