#include "explain/ray_search.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace raypick::detail {
namespace {

// The furthest of a few trials falls short of the furthest possible, by up to these factors.
constexpr double input_margin = 2;
constexpr double float_margin = 3;
constexpr double two_trial_margin = 500;

/// A sample, with what is asked of it many times worked out.
struct Clue {
    WindowPoint cursor;
    Vec3 direction;
    std::optional<Vec3> origin;
    Stray rounding;
    /// The float noise that passes without being named.
    Stray harmless;
    /// Whether float visibly spoils even the right code here.
    bool float_matters = false;
};

Stray times(const Stray& stray, double factor) {
    return {stray.angle * factor, stray.origin * factor};
}

Clue clue_from(const Sample& sample, Trials& trials) {
    // Code that differs from the model in its steps rounds differently, by this much of a pixel.
    constexpr double pixel_slack = 0.02;
    // Noise wider than this angle would let a wrong guess fit.
    constexpr double widest_unnamed_noise = 0.05;

    const Stray pixel = one_pixel(trials.view(), sample.cursor);
    Clue clue{sample.cursor, unit_direction(sample), sample.origin, {}, times(pixel, 0.5)};
    if (is_finite(clue.direction)) {
        const double length = std::hypot(sample.direction.x, sample.direction.y, sample.direction.z);
        clue.rounding.angle = 1.1 * rounding_error(sample.direction) / length + pixel_slack * pixel.angle;
    }
    if (sample.origin && is_finite(*sample.origin))
        clue.rounding.origin = rounding_error(*sample.origin) + pixel_slack * pixel.origin;
    // In perspective, the direction decides where a ray lands.
    if (!trials.view().is_orthographic())
        clue.harmless.origin = infinity;

    const Code right{.depths = depths_of(trials.convention())};
    const Doubt doubt =
        trials.doubt(right, sample.cursor, trials.on_paper(right, sample.cursor), Trials::most);
    clue.float_matters = doubt.is_fragile || float_margin * doubt.from_float.angle > clue.harmless.angle ||
                         float_margin * doubt.from_float.origin > clue.harmless.origin;
    if (!clue.float_matters)
        clue.harmless = {widest_unnamed_noise, infinity};
    return clue;
}

bool within(const Stray& stray, const Stray& bound) {
    return stray.angle <= bound.angle && stray.origin <= bound.origin;
}

Stray allowed(const Clue& clue, const Stray& from_input, const Stray& from_float) {
    return {clue.rounding.angle + input_margin * from_input.angle + from_float.angle,
            clue.rounding.origin + input_margin * from_input.origin + from_float.origin};
}

struct Judgment {
    Match match = Match::none;
    Stray tolerance{};
    double strain = 0;
};

Judgment judge(Trials& trials, const Code& code, const Clue& clue) {
    const MadeRay made = trials.on_paper(code, clue.cursor);
    if (!is_finite(made.direction))
        return {is_finite(clue.direction) ? Match::none : Match::close};

    const bool is_lost = !is_finite(clue.direction);
    const bool tells_origin = clue.origin && (!is_lost || is_finite(*clue.origin));
    const Stray miss{is_lost ? 0 : between_lines(made.direction, clue.direction),
                     tells_origin ? glm::distance(made.origin, *clue.origin) : 0};
    const bool needs_fragility = is_lost || glm::dot(made.direction, clue.direction) < 0;
    if (needs_fragility && !clue.float_matters)
        return {};

    // Two trials turn most guesses away.
    const Doubt rough = trials.doubt(code, clue.cursor, made, 2);
    if (!rough.is_fragile && !within(miss, allowed(clue, times(rough.from_input, two_trial_margin),
                                                   times(rough.from_float, two_trial_margin))))
        return {};

    const Doubt doubt = trials.doubt(code, clue.cursor, made, Trials::most);
    if (needs_fragility && !doubt.is_fragile)
        return {};
    const Stray noise = times(doubt.from_float, float_margin);
    const Stray close =
        allowed(clue, doubt.from_input,
                {std::min(noise.angle, clue.harmless.angle), std::min(noise.origin, clue.harmless.origin)});
    if (within(miss, close))
        return {needs_fragility ? Match::lost : Match::close, close};
    const Stray wide = allowed(clue, doubt.from_input, noise);
    if (!clue.float_matters || !within(miss, wide))
        return {};
    return {Match::noisy, wide, std::max(miss.angle / wide.angle, miss.origin / wide.origin)};
}

/// Right code may start the ray in several places; theirs is taken to use the one nearest to their origin.
Start likeliest_start(Trials& trials, Code code, const Clue& clue) {
    Start likeliest = Start::near_plane;
    double least = infinity;
    for (const Start start : {Start::near_plane, Start::eye, Start::space_zero}) {
        if (start == Start::space_zero && !code.mistakes.contains(Mistake::view_left_out))
            continue;
        code.start = start;
        if (const double distance = glm::distance(trials.on_paper(code, clue.cursor).origin, *clue.origin);
            distance < least) {
            least = distance;
            likeliest = start;
        }
    }
    return likeliest;
}

std::optional<Fit> try_code(Trials& trials, Code code, std::span<const Clue> clues) {
    const auto with_origin =
        std::find_if(clues.begin(), clues.end(), [](const Clue& clue) { return clue.origin; });
    if (with_origin != clues.end())
        code.start = likeliest_start(trials, code, *with_origin);
    Fit fit{code, code.mistakes, Match::close, {}};
    for (const Clue& clue : clues) {
        const Judgment judgment = judge(trials, code, clue);
        if (judgment.match == Match::none)
            return std::nullopt;
        fit.match = std::max(fit.match, judgment.match);
        fit.strain = std::max(fit.strain, judgment.strain);
        if (&clue == clues.data())
            fit.tolerance = judgment.tolerance;
    }
    if (fit.match != Match::close)
        fit.causes.insert(Mistake::float_precision);
    return fit.causes.size() <= 3 ? std::optional{fit} : std::nullopt;
}

/// A match to the digits is far less likely to be chance than one within wide noise, whatever its size.
/// With reversed depth, `depth_range` can stand in for the plainer `reversed`, so it yields in a tie.
bool is_likelier(const Fit& a, const Fit& b) {
    const auto rank = [](const Fit& fit) {
        return std::tuple{fit.match == Match::noisy, fit.causes.size(), fit.match, fit.strain,
                          fit.causes.contains(Mistake::depth_range)};
    };
    return rank(a) < rank(b);
}

/// Where float loses the far point, it turns even right code's ray round. That fault is then certain, and
/// `reversed` only possible.
void put_float_before_reversed(std::vector<Fit>& fits) {
    if (fits.empty() || !fits.front().causes.contains(Mistake::reversed))
        return;
    Mistakes instead = fits.front().causes;
    instead.erase(Mistake::reversed);
    instead.insert(Mistake::float_precision);
    const auto lost = std::find_if(fits.begin(), fits.end(), [&](const Fit& fit) {
        return fit.match == Match::lost && fit.causes == instead;
    });
    if (lost != fits.end())
        std::rotate(fits.begin(), lost, lost + 1);
}

bool is_proper_subset(Mistakes part, Mistakes whole) {
    return part != whole && std::all_of(ray_mistakes.begin(), ray_mistakes.end(), [&](Mistake mistake) {
               return whole.contains(mistake) || !part.contains(mistake);
           });
}

/// How many tolerances apart two fits' rays are at a cursor.
double separation(Trials& trials, const Fit& a, const Fit& b, WindowPoint cursor, const Sample& like) {
    const MadeRay first = trials.on_paper(a.code, cursor);
    const MadeRay second = trials.on_paper(b.code, cursor);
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

bool has_numbers(const Sample& sample) {
    return is_finite(unit_direction(sample)) || (sample.origin && is_finite(*sample.origin));
}

} // namespace

Vec3 unit_direction(const Sample& sample) {
    const Vec3& along = sample.direction;
    return glm::normalize(along / std::max({std::abs(along.x), std::abs(along.y), std::abs(along.z)}));
}

Stray one_pixel(const View& view, WindowPoint cursor) {
    const Ray here = ray_through(view, cursor);
    const Ray beside = ray_through(view, {cursor.x, cursor.y + 1});
    const double width = glm::distance(here.origin, beside.origin);
    // An orthographic ray that leans by this angle is a pixel off halfway along.
    return {view.is_orthographic() ? 2 * width / here.length
                                   : glm::distance(here.direction, beside.direction),
            width};
}

std::vector<Fit> find_fits(Trials& trials, std::span<const Sample> samples) {
    std::vector<Clue> clues;
    for (const Sample& sample : samples)
        clues.push_back(clue_from(sample, trials));
    static_assert(ray_mistakes.back() == Mistake::float_precision);
    const std::vector<Mistakes> sets = small_sets(std::span{ray_mistakes}.first(ray_mistakes.size() - 1));

    // The cursor as it is; then at the pixel's centre; then as `height - 1 - y` moves it.
    std::vector<Fit> fits;
    for (const WindowPoint nudge : {WindowPoint{0, 0}, WindowPoint{0.5, 0.5}, WindowPoint{0, 1}}) {
        for (const Mistakes set : sets)
            for (Code code : forms_of(set, trials.view(), trials.convention())) {
                code.nudge = nudge;
                if (const auto fit = try_code(trials, code, clues))
                    fits.insert(std::upper_bound(fits.begin(), fits.end(), *fit, is_likelier), *fit);
            }
        if (!fits.empty())
            break;
    }
    put_float_before_reversed(fits);
    // Many sets give NaN, so with nothing else to go on, naming several mistakes would be a guess.
    if (std::none_of(samples.begin(), samples.end(), has_numbers))
        std::erase_if(fits, [](const Fit& fit) { return fit.causes.size() > 1; });
    return fits;
}

Rivals rivals_of_first(Trials& trials, std::span<const Fit> fits, std::span<const Sample> samples) {
    const Fit& first = fits.front();
    const std::vector<WindowPoint> cursors = cursors_to_try(trials.view().viewport());
    std::vector<int> told_at(cursors.size(), 0);
    Rivals rivals;
    for (const Fit& fit : fits) {
        const bool is_weaker = fit.match == Match::noisy && first.match != Match::noisy;
        if (fit.causes == first.causes || fit.causes.size() > first.causes.size() + (is_weaker ? 0 : 1) ||
            std::find(rivals.sets.begin(), rivals.sets.end(), fit.causes) != rivals.sets.end())
            continue;
        const bool stands_alone = std::none_of(fits.begin(), fits.end(), [&](const Fit& other) {
            return is_proper_subset(other.causes, fit.causes);
        });
        if (!stands_alone && !is_proper_subset(first.causes, fit.causes))
            continue;
        bool can_be_told = false;
        for (std::size_t place = 0; place < cursors.size(); ++place)
            if (separation(trials, first, fit, cursors[place], samples.front()) > 2) {
                ++told_at[place];
                can_be_told = true;
            }
        if (stands_alone || can_be_told)
            rivals.sets.push_back(fit.causes);
    }
    if (const auto best = std::max_element(told_at.begin(), told_at.end()); *best > 0)
        rivals.telling_cursor = cursors[best - told_at.begin()];
    return rivals;
}

} // namespace raypick::detail
