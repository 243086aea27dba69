#include "diagnose/search/search.hpp"

#include <tuple>

namespace raypick::detail {
namespace {

/// The mistakes that are switches of the model. The last three are found in other ways.
constexpr auto switches = std::span{ray_mistakes}.first<ray_mistakes.size() - 3>();
static_assert(ray_mistakes[switches.size()] == Mistake::wrong_origin);

/// The cursor as it is; then at the pixel's centre; then as `height - 1 - y` moves it.
constexpr std::array<std::array<double, 2>, 3> pixel_offsets{{{0, 0}, {0.5, 0.5}, {0, 1}}};

/// Two mistakes that are made in the same place in the code cannot both be.
bool is_contradictory(Mistakes set) {
    using enum Mistake;
    constexpr std::array<std::pair<Mistake, Mistake>, 4> exclusive{
        {{view_left_out, view_not_inverted},
         {not_inverted, view_not_inverted},
         {integer_division, ndc_0_to_1},
         {point_as_direction, direction_as_point}}};
    return std::ranges::any_of(
        exclusive, [&](const auto& pair) { return set.contains(pair.first) && set.contains(pair.second); });
}

/// A match to the digits is far less likely to be chance than one within wide noise, whatever its size.
/// With reversed depth, `depth_range` can stand in for the plainer `reversed`, so it yields in a tie.
/// So does `integer_division`, which puts a quarter of all cursors at the centre.
bool is_likelier(const Hypothesis& a, const Hypothesis& b) {
    const auto rank = [](const Hypothesis& fit) {
        return std::tuple{fit.match == Match::noisy,
                          fit.causes.size(),
                          fit.match,
                          fit.residual,
                          fit.causes.contains(Mistake::depth_range),
                          fit.causes.contains(Mistake::integer_division)};
    };
    return rank(a) < rank(b);
}

/// Where float loses the far point, it turns even right code's ray round. That fault is then certain, and
/// `reversed` only possible.
void put_float_before_reversed(std::vector<Hypothesis>& fits) {
    if (fits.empty() || !fits.front().causes.contains(Mistake::reversed))
        return;
    Mistakes instead = fits.front().causes;
    instead.erase(Mistake::reversed);
    instead.insert(Mistake::float_precision);
    const auto lost = std::ranges::find_if(
        fits, [&](const Hypothesis& fit) { return fit.match == Match::lost && fit.causes == instead; });
    if (lost != fits.end())
        std::rotate(fits.begin(), lost, lost + 1);
}

void add_if_it_fits(std::vector<Hypothesis>& fits, const Picker& picker,
                    std::span<const Observation> observations) {
    if (const auto fit = try_picker(picker, observations))
        fits.insert(std::upper_bound(fits.begin(), fits.end(), *fit, is_likelier), *fit);
}

/// Many sets give NaN, so naming several mistakes is a guess unless they also give the origin's very numbers.
void drop_guesses_at_nan(std::vector<Hypothesis>& fits, std::span<const Observation> observations) {
    if (std::ranges::any_of(observations, [](const Observation& seen) { return is_finite(seen.direction); }))
        return;
    const Observation& seen = observations.front();
    std::erase_if(fits, [&](const Hypothesis& fit) {
        return fit.causes.size() > 1 &&
               !(seen.origin && fit.picker.start == Start::near_plane &&
                 glm::distance(made_for(seen, fit.picker).origin, *seen.origin) <= seen.tolerance.origin);
    });
}

/// The picker's vector is `a + value * b`, so the value that best lines it up with the samples' directions is
/// the least-squares solution of `cross(direction, a + value * b) = 0`.
double best_value(Picker picker, std::span<const Observation> observations) {
    double product = 0;
    double square = 0;
    for (const Observation& seen : observations) {
        const auto off_line_at = [&](double value) {
            picker.point->value = value;
            const ModelRay made = made_for(seen, picker);
            return glm::cross(seen.direction, made.direction * made.length);
        };
        const Vec3 at_one = off_line_at(1);
        const Vec3 b = off_line_at(2) - at_one;
        product += glm::dot(at_one - b, b);
        square += glm::dot(b, b);
    }
    return -product / square;
}

/// A picker with each point that it might use. People unproject at the NDC depths 0 and 0.5.
std::vector<Picker> with_free_points(Picker picker, std::span<const Observation> observations) {
    using enum PointMeasure;
    picker.start = likeliest_start(picker, observations);
    std::vector<Picker> pickers;
    if (picker.mistakes.contains(Mistake::wrong_origin))
        pickers.emplace_back(picker).point.reset();
    for (const RayPoint point :
         {RayPoint{far_plane}, RayPoint{near_plane}, RayPoint{ndc_depth, 0.5}, RayPoint{ndc_depth, 0}})
        pickers.emplace_back(picker).point = point;
    for (const PointMeasure measure : {depth, from_eye, from_near}) {
        picker.point = RayPoint{measure};
        picker.point->value = best_value(picker, observations);
        if (picker.point->value > 0)
            pickers.push_back(picker);
    }
    return pickers;
}

void add_free_hypotheses(std::vector<Hypothesis>& fits, const Simulator& simulator, Mistake free_one,
                         std::span<const Observation> observations) {
    // The later mistakes leave nothing of the right ray for a point to lie on.
    const std::span earlier{switches.begin(), std::ranges::find(switches, Mistake::view_left_out)};
    for (Mistakes set : small_sets(earlier)) {
        if (set.size() > 1)
            break;
        set.insert(free_one);
        const std::vector<Picker> forms = forms_of(set, simulator.view(), simulator.convention());
        for (Picker form : forms) {
            // The forms that differ only in their fixed point are one here.
            if (form.point != forms.front().point)
                continue;
            form.origin = observations.front().origin.value_or(Vec3{0, 0, 0});
            for (const auto& [x, y] : pixel_offsets) {
                form.pixel_offset = {x, y};
                for (const Picker& picker : with_free_points(form, observations))
                    add_if_it_fits(fits, picker, observations);
            }
        }
    }
    std::erase_if(fits, [](const Hypothesis& fit) { return fit.match != Match::close; });
}

} // namespace

std::vector<Hypothesis> find_hypotheses(const Simulator& simulator,
                                        std::span<const Observation> observations) {
    std::vector<Mistakes> sets = small_sets(switches);
    std::erase_if(sets, is_contradictory);
    std::vector<Hypothesis> fits;
    for (const auto& [x, y] : pixel_offsets) {
        for (const Mistakes set : sets) {
            if (!fits.empty() && fits.front().match != Match::noisy &&
                set.size() > fits.front().causes.size() + 1)
                break;
            for (Picker picker : forms_of(set, simulator.view(), simulator.convention())) {
                picker.pixel_offset = {x, y};
                add_if_it_fits(fits, picker, observations);
            }
        }
        if (!fits.empty())
            break;
    }
    put_float_before_reversed(fits);
    drop_guesses_at_nan(fits, observations);
    return fits;
}

std::vector<Hypothesis> zero_hypotheses(Simulator& simulator, WindowPoint cursor) {
    std::vector<Hypothesis> fits;
    for (const Mistake mistake : {Mistake::zero_direction, Mistake::no_w_divide}) {
        const Picker picker{.mistakes = {mistake}, .depths = depths_of(simulator.convention())};
        const ModelRay made = simulator.exact_ray(picker, cursor);
        // Two points that agree in all of float's digits have no difference.
        if (made.length <= std::numeric_limits<float>::epsilon() * glm::length(made.origin))
            fits.push_back({picker, picker.mistakes});
    }
    return fits;
}

std::vector<Hypothesis> find_free_hypotheses(const Simulator& simulator,
                                             std::span<const Observation> observations) {
    std::vector<Hypothesis> fits;
    for (const Mistake free_one :
         {Mistake::origin_at_eye, Mistake::point_as_direction, Mistake::direction_as_point})
        add_free_hypotheses(fits, simulator, free_one, observations);
    // A wrong origin is named only where nothing narrower fits.
    const Observation& first = observations.front();
    const bool is_off_eye =
        first.origin && glm::distance(*first.origin, first.simulator->view().eye()) > first.tolerance.origin;
    if (is_off_eye && (fits.empty() || fits.front().causes.size() > 1))
        add_free_hypotheses(fits, simulator, Mistake::wrong_origin, observations);
    return fits;
}

} // namespace raypick::detail
