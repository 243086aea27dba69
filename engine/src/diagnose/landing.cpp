#include "diagnose/landing.hpp"

#include "diagnose/search/matching.hpp"

namespace raypick::detail {
namespace {

/// How far along a ray the things that they click on are likely to be.
double working_distance(const View& view, const Ray& expected) {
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

/// Whether a ray lands under `units` from its cursor on each axis.
bool lands_within(double units, const std::optional<WindowPoint>& place, const Sample& sample) {
    // A whole unit that rounding has made a little less is still a whole unit.
    const double limit = units - 1e-4;
    return place && std::abs(place->x - sample.cursor.x) < limit &&
           std::abs(place->y - sample.cursor.y) < limit;
}

Miss miss_of(std::span<const Sample> samples, const Landings& landings) {
    if (landings.off_by)
        return landings.are_on_cursors && samples.front().origin ? Miss::wrong_start : Miss::off_cursor;
    const bool are_rays = std::ranges::all_of(samples, [](const Sample& sample) {
        return is_finite(unit_direction(sample)) && is_finite(sample.origin.value_or(Vec3{0, 0, 0}));
    });
    return are_rays ? Miss::points_away : Miss::not_a_ray;
}

} // namespace

Landings landings_of(std::span<const View> views, std::span<const Sample> samples,
                     std::optional<double> hit_distance) {
    Landings landings{.off_by = 0};
    for (std::size_t number = 0; number < samples.size(); ++number) {
        const View& view = views[number];
        const Sample& sample = samples[number];
        const double distance =
            hit_distance.value_or(working_distance(view, ray_through(view, samples.front().cursor)));
        const std::optional<WindowPoint> place = landing(view, sample, distance);
        landings.places.push_back(place);
        if (place && landings.off_by)
            landings.off_by = std::max(*landings.off_by, window_distance(*place, sample.cursor));
        else
            landings.off_by.reset();
        const bool is_on_cursor = lands_within(1, place, sample);
        landings.are_on_cursors = landings.are_on_cursors && is_on_cursor;
        const bool is_near_enough = is_on_cursor &&
                                    lands_within(2, landing(view, sample, 2 * distance), sample) &&
                                    starts_in_time(view, sample);
        landings.near_enough_at_end = is_near_enough ? landings.near_enough_at_end + 1 : 0;
    }
    landings.miss = miss_of(samples, landings);
    return landings;
}

bool starts_in_time(const View& view, const Sample& sample) {
    if (!sample.origin)
        return true;
    const Ray right = ray_through(view, sample.cursor);
    const double slack = rounding_error(*sample.origin) + one_pixel(view, sample.cursor).origin;
    const double start = glm::dot(*sample.origin - right.origin, right.direction);
    // An orthographic camera's near plane may be behind its eye.
    const double eye = glm::dot(view.eye() - right.origin, right.direction);
    return start <= std::max(eye, 0.0) + slack && start >= std::min(eye, 0.0) - slack;
}

} // namespace raypick::detail
