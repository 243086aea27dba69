#include "explain/hit_search.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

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

struct HitCode {
    Mistakes mistakes;
    LengthSlip length = LengthSlip::none;
    SignSlip sign = SignSlip::none;
    Start start = Start::near_plane;
};

std::vector<HitCode> hit_forms(Mistakes mistakes, const std::vector<Start>& starts) {
    const auto lengths =
        mistakes.contains(Mistake::not_normalized)
            ? std::vector{LengthSlip::stretches, LengthSlip::shrinks, LengthSlip::unit_formula}
            : std::vector{LengthSlip::none};
    const auto signs = mistakes.contains(Mistake::plane_sign)
                           ? std::vector{SignSlip::constant, SignSlip::distance}
                           : std::vector{SignSlip::none};
    std::vector<HitCode> codes;
    for (const LengthSlip length : lengths)
        for (const SignSlip sign : signs)
            for (const Start start : starts)
                codes.push_back({mistakes, length, sign, start});
    return codes;
}

/// The multiples of `along` at which the code finds the shape, in the order that it tries them.
std::vector<double> roots(const HitCode& code, const Vec3& origin, const Vec3& along, const Plane& plane) {
    const double constant = glm::dot(plane.normal, plane.point) * (code.sign == SignSlip::constant ? -1 : 1);
    const double root = (constant - glm::dot(plane.normal, origin)) / glm::dot(plane.normal, along);
    return {code.sign == SignSlip::distance ? -root : root};
}

std::vector<double> roots(const HitCode& code, const Vec3& origin, const Vec3& along, const Sphere& sphere) {
    const Vec3 away = origin - sphere.center;
    const double a = code.length == LengthSlip::unit_formula ? 1 : glm::dot(along, along);
    const double b = glm::dot(away, along);
    const double spread = std::sqrt(b * b - a * (glm::dot(away, away) - sphere.radius * sphere.radius));
    if (code.mistakes.contains(Mistake::far_root))
        return {(spread - b) / a};
    return {(-spread - b) / a, (spread - b) / a};
}

/// `ray` is right; `size` is the length of the direction that their code holds.
std::optional<Vec3> made_hit(const HitCode& code, const Ray& ray, double size, const Target& target) {
    const Mat4 to_shape =
        code.mistakes.contains(Mistake::model_ignored) ? Mat4{1.0} : glm::inverse(target.model.matrix);
    const Vec3 origin{to_shape * Vec4{ray.origin, 1}};
    const double solved_size =
        code.length == LengthSlip::shrinks || code.length == LengthSlip::unit_formula ? size : 1;
    const double placed_size =
        code.length == LengthSlip::stretches || code.length == LengthSlip::unit_formula ? size : 1;
    const Vec3 along{to_shape * Vec4{ray.direction * solved_size, 0}};
    // Code that gets the distance itself wrong is not also blamed for where that puts the point.
    const bool is_distorted = code.length != LengthSlip::none || code.sign != SignSlip::none;
    for (const double root :
         std::visit([&](const auto& shape) { return roots(code, origin, along, shape); }, target.shape)) {
        const bool is_behind =
            root < 0 && code.sign == SignSlip::none && !code.mistakes.contains(Mistake::hit_behind_start);
        const bool is_past =
            root > ray.length && !is_distorted && !code.mistakes.contains(Mistake::hit_past_end);
        if (is_finite(root) && !is_behind && !is_past)
            return ray.origin + ray.direction * (root * placed_size);
    }
    return std::nullopt;
}

/// A sample's right ray for one start, then those that the ray's noise might have made of it.
std::vector<Ray> rays_in_doubt(Trials& trials, Code code, Start start, WindowPoint cursor) {
    const MadeRay from_near = trials.on_paper(code, cursor);
    code.start = start;
    const MadeRay made = trials.on_paper(code, cursor);
    const Doubt doubt = trials.doubt(code, cursor, made, Trials::most);
    const double angle = 3 * (doubt.from_input.angle + doubt.from_float.angle);
    const double shift = 3 * (doubt.from_input.origin + doubt.from_float.origin);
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

bool gives_hit(const HitCode& code, const std::vector<Ray>& rays, const Sample& sample,
               const Target& target) {
    const double size = glm::length(sample.direction);
    std::optional<Vec3> middle;
    double spread = 0;
    for (const Ray& ray : rays)
        if (const auto hit = made_hit(code, ray, size, target)) {
            middle = middle.value_or(*hit);
            spread = std::max(spread, glm::distance(*hit, *middle));
        }
    if (!middle)
        return false;
    // Float's error in the hit formula. A sphere's is the root of a rounding error near its rim.
    const double reach = glm::distance(*middle, rays.front().origin);
    const double formula_error = (std::holds_alternative<Sphere>(target.shape) ? 5e-4 : 1e-4) * reach;
    const double size_error =
        code.length == LengthSlip::none ? 0 : 4 * reach * rounding_error(sample.direction) / size;
    return glm::distance(*middle, *sample.hit) <=
           rounding_error(*sample.hit) + 2 * spread + formula_error + size_error;
}

} // namespace

std::vector<Mistakes> find_hit_mistakes(Trials& trials, const Fit& ray, const Target& target,
                                        std::span<const Sample> samples) {
    const bool knows_start =
        std::any_of(samples.begin(), samples.end(), [](const Sample& sample) { return sample.origin; });
    const std::vector<Start> starts =
        knows_start ? std::vector{ray.code.start} : std::vector{Start::near_plane, Start::eye};
    Code from_near = ray.code;
    from_near.start = Start::near_plane;
    const auto fits = [&](const HitCode& code) {
        return std::all_of(samples.begin(), samples.end(), [&](const Sample& sample) {
            return !sample.hit || gives_hit(code, rays_in_doubt(trials, from_near, code.start, sample.cursor),
                                            sample, target);
        });
    };
    std::vector<Mistakes> found;
    for (const Mistakes set : small_sets(hit_mistakes)) {
        if (!found.empty() && set.size() > found.front().size())
            break;
        const Mistake of_other_shape =
            std::holds_alternative<Plane>(target.shape) ? Mistake::far_root : Mistake::plane_sign;
        const std::vector<HitCode> codes = hit_forms(set, starts);
        if (!set.contains(of_other_shape) && std::any_of(codes.begin(), codes.end(), fits))
            found.push_back(set);
    }
    return found;
}

} // namespace raypick::detail
