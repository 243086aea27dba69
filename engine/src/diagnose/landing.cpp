#include "diagnose/landing.hpp"

#include "diagnose/search/matching.hpp"

namespace raypick::detail {
namespace {

/// How far along a ray the things that they click on are likely to be.
double working_distance(const View& view, const Ray& expected, const std::optional<Vec3>& expected_hit) {
    if (expected_hit)
        return glm::distance(*expected_hit, expected.origin);
    if (const auto* look_at = std::get_if<LookAt>(&view.camera().description()))
        return glm::distance(look_at->eye, look_at->target);
    // With only matrices to go by: near planes are usually about a hundredth of the way to the scene.
    const double half = expected.length / 2;
    return view.is_orthographic() ? half : std::min(half, 100 * glm::distance(expected.origin, view.eye()));
}

/// Where the point at a distance along their ray is drawn.
std::optional<WindowPoint> landing(const View& view, const Sample& sample, double distance) {
    const Ray right = ray_through(view, sample.cursor);
    const Vec3 direction = unit_direction(sample);
    const Vec3 origin = sample.origin.value_or(view.is_orthographic() ? right.origin : view.eye());
    const bool lands = glm::dot(direction, right.direction) > 0 && is_finite(origin);
    return lands ? project(view, origin + direction * distance) : std::nullopt;
}

std::optional<double> landing_error(const View& view, std::span<const Sample> samples, double distance) {
    double worst = 0;
    for (const Sample& sample : samples) {
        const std::optional<WindowPoint> place = landing(view, sample, distance);
        if (!place)
            return std::nullopt;
        worst = std::max(worst, window_distance(*place, sample.cursor));
    }
    return worst;
}

Miss miss_of(std::span<const Sample> samples, std::optional<double> off_by) {
    if (off_by)
        return *off_by < 0.5 && samples.front().origin ? Miss::wrong_start : Miss::off_cursor;
    const bool are_rays = std::ranges::all_of(samples, [](const Sample& sample) {
        return is_finite(unit_direction(sample)) && is_finite(sample.origin.value_or(Vec3{0, 0, 0}));
    });
    return are_rays ? Miss::points_away : Miss::not_a_ray;
}

} // namespace

Landings landings_of(const View& view, std::span<const Sample> samples, const Ray& expected,
                     const std::optional<Vec3>& expected_hit) {
    const double distance = working_distance(view, expected, expected_hit);
    std::vector<std::optional<WindowPoint>> places;
    for (const Sample& sample : samples)
        places.push_back(landing(view, sample, distance));
    const std::optional<double> off_by = landing_error(view, samples, distance);
    return {std::move(places), off_by, miss_of(samples, off_by),
            off_by.value_or(1) < 1 && landing_error(view, samples, 2 * distance).value_or(2) < 2 &&
                starts_in_time(view, samples)};
}

bool starts_in_time(const View& view, std::span<const Sample> samples) {
    return std::ranges::all_of(samples, [&](const Sample& sample) {
        if (!sample.origin)
            return true;
        const Ray right = ray_through(view, sample.cursor);
        const double slack = rounding_error(*sample.origin) + one_pixel(view, sample.cursor).origin;
        const double start = glm::dot(*sample.origin - right.origin, right.direction);
        const double eye = glm::dot(view.eye() - right.origin, right.direction);
        return start <= slack && start >= std::min(eye, 0.0) - slack;
    });
}

} // namespace raypick::detail
