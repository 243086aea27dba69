// The search over a model of the ray-plane and ray-sphere tests, for wrong hit points.
#include "diagnose/search/search.hpp"

namespace raypick::detail {
namespace {

constexpr std::array hit_mistakes{Mistake::far_root,       Mistake::hit_behind_start, Mistake::hit_past_end,
                                  Mistake::not_normalized, Mistake::plane_sign,       Mistake::model_ignored};

/// What `not_normalized` does with the direction's length.
enum class LengthSlip {
    none,
    stretches,    ///< a true distance times the long direction
    shrinks,      ///< a multiple of the long direction times the unit one
    unit_formula, ///< the sphere's equation with its first coefficient taken for 1
};

/// What `plane_sign` negates.
enum class SignSlip { none, constant, distance };

struct HitTest {
    Mistakes mistakes;
    LengthSlip length = LengthSlip::none;
    SignSlip sign = SignSlip::none;
    Start start = Start::near_plane;
};

std::vector<HitTest> hit_forms(Mistakes mistakes, const std::vector<Start>& starts) {
    const auto lengths =
        mistakes.contains(Mistake::not_normalized)
            ? std::vector{LengthSlip::stretches, LengthSlip::shrinks, LengthSlip::unit_formula}
            : std::vector{LengthSlip::none};
    const auto signs = mistakes.contains(Mistake::plane_sign)
                           ? std::vector{SignSlip::constant, SignSlip::distance}
                           : std::vector{SignSlip::none};
    std::vector<HitTest> tests;
    for (const LengthSlip length : lengths)
        for (const SignSlip sign : signs)
            for (const Start start : starts)
                tests.push_back({mistakes, length, sign, start});
    return tests;
}

/// The multiples of `along` at which the code finds the shape, in the order that it tries them.
std::vector<double> roots(const HitTest& test, const Vec3& origin, const Vec3& along, const Plane& plane) {
    const double constant = glm::dot(plane.normal, plane.point) * (test.sign == SignSlip::constant ? -1 : 1);
    const double root = (constant - glm::dot(plane.normal, origin)) / glm::dot(plane.normal, along);
    return {test.sign == SignSlip::distance ? -root : root};
}

std::vector<double> roots(const HitTest& test, const Vec3& origin, const Vec3& along, const Sphere& sphere) {
    const Vec3 away = origin - sphere.center;
    const double a = test.length == LengthSlip::unit_formula ? 1 : glm::dot(along, along);
    const double b = glm::dot(away, along);
    const double spread = std::sqrt(b * b - a * (glm::dot(away, away) - sphere.radius * sphere.radius));
    if (test.mistakes.contains(Mistake::far_root))
        return {(spread - b) / a};
    return {(-spread - b) / a, (spread - b) / a};
}

/// `ray` is right; `size` is the length of the direction that their code holds.
std::optional<Vec3> made_hit(const HitTest& test, const Ray& ray, double size, const Target& target) {
    const Mat4 to_shape =
        test.mistakes.contains(Mistake::model_ignored) ? Mat4{1.0} : glm::inverse(target.model.matrix);
    const Vec3 origin{to_shape * Vec4{ray.origin, 1}};
    const double solved_size =
        test.length == LengthSlip::shrinks || test.length == LengthSlip::unit_formula ? size : 1;
    const double placed_size =
        test.length == LengthSlip::stretches || test.length == LengthSlip::unit_formula ? size : 1;
    const Vec3 along{to_shape * Vec4{ray.direction * solved_size, 0}};
    // Code that gets the distance itself wrong is not also blamed for where that puts the point.
    const bool is_distorted = test.length != LengthSlip::none || test.sign != SignSlip::none;
    for (const double root :
         std::visit([&](const auto& shape) { return roots(test, origin, along, shape); }, target.shape)) {
        const bool is_behind =
            root < 0 && test.sign == SignSlip::none && !test.mistakes.contains(Mistake::hit_behind_start);
        const bool is_past =
            root > ray.length && !is_distorted && !test.mistakes.contains(Mistake::hit_past_end);
        if (is_finite(root) && !is_behind && !is_past)
            return ray.origin + ray.direction * (root * placed_size);
    }
    return std::nullopt;
}

/// A sample's right ray for one start, then those that the ray's noise might have made of it.
std::vector<Ray> perturbed_rays(Simulator& simulator, Picker picker, Start start, WindowPoint cursor) {
    picker.start = Start::near_plane;
    const ModelRay from_near = simulator.exact_ray(picker, cursor);
    picker.start = start;
    const ModelRay made = simulator.exact_ray(picker, cursor);
    const ErrorEstimate error =
        simulator.estimate_error(picker, cursor, rounding_error(cursor), made, Simulator::max_trials);
    // The margin by which the worst trial may fall short of the worst case, as in the search over rays.
    const auto [angle, shift] = 3 * (error.from_input + error.from_float);
    const double length =
        std::min(Ray::endless, from_near.length + glm::distance(from_near.origin, made.origin));
    std::vector<Ray> rays{Ray{made.origin, made.direction, length}};
    for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
        for (const double sign : {-1.0, 1.0}) {
            rays.emplace_back(made.origin + axis * (sign * shift), made.direction, length);
            rays.emplace_back(made.origin, glm::normalize(made.direction + axis * (sign * angle)), length);
        }
    return rays;
}

bool gives_hit(const HitTest& test, const std::vector<Ray>& rays, const Sample& sample,
               const Target& target) {
    const double size = glm::length(sample.direction);
    std::optional<Vec3> middle;
    double spread = 0;
    for (const Ray& ray : rays)
        if (const auto hit = made_hit(test, ray, size, target)) {
            middle = middle.value_or(*hit);
            spread = std::max(spread, glm::distance(*hit, *middle));
        }
    if (!middle)
        return false;
    // Float's error in the hit formula. Near a sphere's rim it is the square root of float's epsilon, 3.5e-4;
    // a plane's is epsilon over the sine of the grazing angle, which is taken to be above 1e-3.
    const double distance = glm::distance(*middle, rays.front().origin);
    const double formula_error = (std::holds_alternative<Sphere>(target.shape) ? 5e-4 : 1e-4) * distance;
    // A slip uses the printed length up to twice, and squares it in the sphere's equation.
    const double size_error =
        test.length == LengthSlip::none ? 0 : 4 * distance * rounding_error(sample.direction) / size;
    return glm::distance(*middle, *sample.hit) <=
           rounding_error(*sample.hit) + 2 * spread + formula_error + size_error;
}

} // namespace

std::vector<Mistakes> find_hit_mistakes(const Hypothesis& ray, const Target& target,
                                        std::span<const Sample> samples,
                                        std::span<const Observation> observations) {
    const std::vector<Start> starts = has_any(samples, &Sample::origin)
                                          ? std::vector{ray.picker.start}
                                          : std::vector{Start::near_plane, Start::eye};
    const auto fits = [&](const HitTest& test) {
        return std::ranges::equal(samples, observations, [&](const Sample& sample, const Observation& seen) {
            return !sample.hit ||
                   gives_hit(test, perturbed_rays(*seen.simulator, ray.picker, test.start, sample.cursor),
                             sample, target);
        });
    };
    std::vector<Mistakes> found;
    for (const Mistakes set : small_sets(hit_mistakes)) {
        if (!found.empty() && set.size() > found.front().size())
            break;
        const Mistake of_other_shape =
            std::holds_alternative<Plane>(target.shape) ? Mistake::far_root : Mistake::plane_sign;
        const std::vector<HitTest> tests = hit_forms(set, starts);
        if (!set.contains(of_other_shape) && std::ranges::any_of(tests, fits))
            found.push_back(set);
    }
    return found;
}

} // namespace raypick::detail
