#include "diagnose/landing.hpp"

#include "diagnose/search/matching.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::detail {

double working_distance(const Diagnosis& diagnosis) {
    const View& view = diagnosis.view;
    if (diagnosis.expected_hit)
        return glm::distance(*diagnosis.expected_hit, diagnosis.expected.origin);
    if (const auto* look_at = std::get_if<LookAt>(&view.camera().description()))
        return glm::distance(look_at->eye, look_at->target);
    // With only matrices to go by: near planes are usually about a hundredth of the way to the scene.
    const double half = diagnosis.expected.length / 2;
    return view.is_orthographic()
               ? half
               : std::min(half, 100 * glm::distance(diagnosis.expected.origin, view.eye()));
}

std::vector<std::optional<WindowPoint>> landings(const View& view, std::span<const Sample> samples,
                                                 double distance) {
    std::vector<std::optional<WindowPoint>> places;
    for (const Sample& sample : samples) {
        const Ray right = ray_through(view, sample.cursor);
        const Vec3 direction = unit_direction(sample);
        const Vec3 origin = sample.origin.value_or(view.is_orthographic() ? right.origin : view.eye());
        const bool lands = glm::dot(direction, right.direction) > 0 && is_finite(origin);
        places.push_back(lands ? project(view, origin + direction * distance) : std::nullopt);
    }
    return places;
}

std::optional<double> landing_error(std::span<const std::optional<WindowPoint>> lands_at,
                                    std::span<const Sample> samples) {
    double worst = 0;
    for (std::size_t place = 0; place < samples.size(); ++place) {
        if (!lands_at[place])
            return std::nullopt;
        const WindowPoint cursor = samples[place].cursor;
        worst = std::max(worst, window_distance(*lands_at[place], cursor));
    }
    return worst;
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
