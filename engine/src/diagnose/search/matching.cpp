#include "diagnose/search/matching.hpp"

namespace raypick::detail {
namespace {

// The worst of a few trials falls short of the worst case, by up to these factors. They are empirical: with
// them, no right ray of the rate tests is blamed. Two trials may all but cancel, hence the wide last one.
constexpr double input_margin = 2;
constexpr double float_margin = 3;
constexpr double two_trial_margin = 500;

bool within(const RayError& error, const RayError& bound) {
    return error.angle <= bound.angle && error.origin <= bound.origin;
}

RayError allowed(const Observation& seen, const RayError& from_input, const RayError& from_float) {
    return seen.rounding + input_margin * from_input + from_float;
}

RayError closely_allowed(const Observation& seen, const ErrorEstimate& error) {
    const RayError noise = float_margin * error.from_float;
    return allowed(
        seen, error.from_input,
        {std::min(noise.angle, seen.harmless.angle), std::min(noise.origin, seen.harmless.origin)});
}

struct SampleMatch {
    Match match = Match::none;
    RayError tolerance{};
    double residual = 0;
};

/// Whether a match must come with its whole tolerance, which takes all the trials.
enum class Wanted { verdict, tolerance };

SampleMatch match_sample(const Picker& picker, Observation seen, Wanted wanted) {
    Simulator& simulator = *seen.simulator;
    const ModelRay made = made_for(seen, picker);
    const bool is_lost = !is_finite(seen.direction);
    if (!is_finite(made.direction))
        return {is_lost ? Match::close : Match::none};
    // A wrong origin is known only as it was printed, and so is the direction from it to a point. But one
    // with far fewer digits than the direction, such as (0, 1.6, 0), is more likely exact than rounded.
    if (picker.mistakes.contains(Mistake::wrong_origin) && picker.point)
        seen.rounding.angle += std::min(seen.rounding.origin / made.length, 3 * seen.tolerance.angle);

    const bool tells_origin = seen.origin && (!is_lost || is_finite(*seen.origin));
    const RayError miss{is_lost ? 0 : between_lines(made.direction, seen.direction),
                        tells_origin ? glm::distance(made.origin, *seen.origin) : 0};
    const bool needs_instability = is_lost || glm::dot(made.direction, seen.direction) < 0;
    if (needs_instability && !seen.float_matters)
        return {};

    // Two trials settle most guesses.
    const ErrorEstimate rough = simulator.estimate_error(picker, seen.cursor, seen.cursor_error, made, 2);
    if (!rough.is_unstable && !within(miss, allowed(seen, two_trial_margin * rough.from_input,
                                                    two_trial_margin * rough.from_float)))
        return {};
    if (wanted == Wanted::verdict && !needs_instability && within(miss, closely_allowed(seen, rough)))
        return {Match::close};

    const ErrorEstimate error =
        simulator.estimate_error(picker, seen.cursor, seen.cursor_error, made, Simulator::max_trials);
    // A picker whose vector all but cancels may point anywhere, so its fitting would be no evidence.
    const double spread = error.from_input.angle + (picker.point ? error.from_float.angle : 0);
    const bool is_ill_conditioned = spread > std::max(0.005, 10 * seen.tolerance.angle);
    if (is_ill_conditioned || (needs_instability && !error.is_unstable))
        return {};
    if (const RayError close = closely_allowed(seen, error); within(miss, close))
        return {needs_instability ? Match::lost : Match::close, close};
    const RayError wide = allowed(seen, error.from_input, float_margin * error.from_float);
    if (!seen.float_matters || !within(miss, wide))
        return {};
    return {Match::noisy, wide, std::max(miss.angle / wide.angle, miss.origin / wide.origin)};
}

} // namespace

bool has_any(std::span<const Sample> samples, std::optional<Vec3> Sample::* part) {
    return std::ranges::any_of(samples, [&](const Sample& sample) { return (sample.*part).has_value(); });
}

Vec3 unit_direction(const Sample& sample) {
    return glm::normalize(sample.direction / largest(magnitudes(sample.direction)));
}

RayError one_pixel(const View& view, WindowPoint cursor) {
    const Ray here = ray_through(view, cursor);
    const Ray beside = ray_through(view, {cursor.x, cursor.y + 1});
    const double width = glm::distance(here.origin, beside.origin);
    // An orthographic ray that leans by this angle is a pixel off halfway along.
    return {view.is_orthographic() ? 2 * width / here.length
                                   : glm::distance(here.direction, beside.direction),
            width};
}

double pixels_of(RayError error, const View& view, WindowPoint cursor) {
    const RayError pixel = one_pixel(view, cursor);
    return view.is_orthographic() ? error.origin / pixel.origin : error.angle / pixel.angle;
}

Observation observe(const Sample& sample, double cursor_error, Simulator& simulator) {
    // Code that differs from the model in its steps rounds differently, by this much of a pixel.
    constexpr double pixel_slack = 0.02;
    // Noise wider than this angle would let a wrong guess fit.
    constexpr double widest_unnamed_noise = 0.05;

    const RayError pixel = one_pixel(simulator.view(), sample.cursor);
    Observation seen{&simulator, sample.cursor, unit_direction(sample), sample.origin, cursor_error};
    seen.harmless = 0.5 * pixel;
    if (is_finite(seen.direction)) {
        const double length = std::hypot(sample.direction.x, sample.direction.y, sample.direction.z);
        // The tenth more covers the second-order change of the length.
        seen.rounding.angle = 1.1 * rounding_error(sample.direction) / length + pixel_slack * pixel.angle;
    }
    if (sample.origin && is_finite(*sample.origin))
        seen.rounding.origin = rounding_error(*sample.origin) + pixel_slack * pixel.origin;
    // In perspective, the direction decides where a ray lands.
    if (!simulator.view().is_orthographic())
        seen.harmless.origin = infinity;

    const Picker right{.depths = depths_of(simulator.convention())};
    const ErrorEstimate error =
        simulator.estimate_error(right, sample.cursor, seen.cursor_error,
                                 simulator.exact_ray(right, sample.cursor), Simulator::max_trials);
    seen.float_matters = error.is_unstable || float_margin * error.from_float.angle > seen.harmless.angle ||
                         float_margin * error.from_float.origin > seen.harmless.origin;
    if (!seen.float_matters)
        seen.harmless = {widest_unnamed_noise, infinity};
    seen.tolerance = closely_allowed(seen, error);
    return seen;
}

Start likeliest_start(Picker picker, std::span<const Observation> observations) {
    const auto seen =
        std::ranges::find_if(observations, [](const Observation& one) { return one.origin.has_value(); });
    if (seen == observations.end())
        return picker.start;
    constexpr std::array starts{Start::near_plane, Start::eye, Start::real_near_plane, Start::real_eye};
    const bool is_elsewhere = picker.mistakes.contains(Mistake::view_left_out) ||
                              picker.mistakes.contains(Mistake::view_not_inverted);
    Start likeliest = Start::near_plane;
    double least = infinity;
    for (const Start start : std::span{starts}.first(is_elsewhere ? 4 : 2)) {
        picker.start = start;
        if (const double distance = glm::distance(made_for(*seen, picker).origin, *seen->origin);
            distance < least) {
            least = distance;
            likeliest = start;
        }
    }
    return likeliest;
}

std::optional<Hypothesis> try_picker(Picker picker, std::span<const Observation> observations) {
    picker.start = likeliest_start(picker, observations);
    Hypothesis found{picker, picker.mistakes};
    for (const Observation& seen : observations) {
        const bool is_first = &seen == observations.data();
        const SampleMatch result = match_sample(picker, seen, is_first ? Wanted::tolerance : Wanted::verdict);
        if (result.match == Match::none)
            return std::nullopt;
        found.match = std::max(found.match, result.match);
        found.residual = std::max(found.residual, result.residual);
        if (is_first)
            found.tolerance = result.tolerance;
    }
    if (found.match != Match::close)
        found.causes.insert(Mistake::float_precision);
    return found.causes.size() <= 3 ? std::optional{found} : std::nullopt;
}

} // namespace raypick::detail
