#include "diagnose/fit/ray_family.hpp"

namespace raypick::detail {
namespace {

/// For each sample, the error of its direction and then its origin's offset from the line, in tolerances.
std::vector<Vec3> residual_vectors(const ObservedRays& rays, const std::function<Ray(WindowPoint)>& picker) {
    std::vector<Vec3> residuals;
    for (const Observation& seen : rays.samples) {
        const Ray made = picker(seen.cursor);
        const Vec3 direction = unit(made.direction);
        residuals.push_back((direction - seen.direction) / seen.tolerance.angle);
        if (!seen.origin)
            continue;
        const Vec3 away = *seen.origin - made.origin;
        const double along = glm::dot(away, direction);
        // A line that may lean by an angle may be off by that much more, further along.
        residuals.push_back((away - direction * along) /
                            (seen.tolerance.origin + seen.tolerance.angle * std::abs(along)));
    }
    return residuals;
}

} // namespace

ObservedRays directions_only(ObservedRays rays) {
    for (Observation& seen : rays.samples)
        seen.origin.reset();
    return rays;
}

double tolerance_in_pixels(const ObservedRays& rays) {
    double widest = 0;
    for (const Observation& seen : rays.samples)
        widest = std::max(widest, pixels_of(seen.tolerance, rays.view, seen.cursor));
    return widest;
}

double least_separation(const ObservedRays& rays) {
    // At ten tolerances apart, a wrong family meets each spare condition by chance about one time in ten or
    // less.
    return std::max(8.0, 10 * tolerance_in_pixels(rays));
}

std::size_t separate_clicks(const ObservedRays& rays) {
    const double apart = least_separation(rays);
    std::vector<WindowPoint> kept;
    for (const Observation& seen : rays.samples)
        if (kept.size() < 3 && std::ranges::all_of(kept, [&](WindowPoint other) {
                return window_distance(other, seen.cursor) >= apart;
            }))
            kept.push_back(seen.cursor);
    return kept.size();
}

std::array<Observation, 2> extremes(const ObservedRays& rays, double WindowPoint::* axis) {
    const auto [low, high] =
        std::ranges::minmax(rays.samples, {}, [&](const Observation& seen) { return seen.cursor.*axis; });
    return {low, high};
}

std::optional<WindowPoint> cursor_of(const View& view, const Observation& seen) {
    if (!view.is_orthographic())
        return project(view, view.eye() + seen.direction);
    return seen.origin ? project(view, *seen.origin) : std::nullopt;
}

double worst_residual(const ObservedRays& rays, const std::function<Ray(WindowPoint)>& picker) {
    double worst = 0;
    for (const Vec3& residual : residual_vectors(rays, picker))
        worst = is_finite(residual) ? std::max(worst, glm::length(residual)) : infinity;
    return worst;
}

// Least squares may leave one sample somewhat further off than the true parameters do.
bool reproduces(const ObservedRays& rays, const std::function<Ray(WindowPoint)>& picker) {
    return worst_residual(rays, picker) <= 1.25;
}

bool has_right_lines(const ObservedRays& rays) {
    return reproduces(rays, [&](WindowPoint cursor) { return ray_through(rays.view, cursor); });
}

bool is_clearly_wrong(const ObservedRays& rays) {
    return worst_residual(rays, [&](WindowPoint cursor) { return ray_through(rays.view, cursor); }) > 4;
}

std::optional<Numbers> fit_family(const ObservedRays& rays, const RayFamily& family, const Numbers& start) {
    const Numbers best = least_squares(
        [&](const Numbers& parameters) {
            Numbers residuals;
            for (const Vec3& residual :
                 residual_vectors(rays, [&](WindowPoint cursor) { return family(parameters, cursor); }))
                residuals.insert(residuals.end(), {residual.x, residual.y, residual.z});
            return residuals;
        },
        start);
    return reproduces(rays, [&](WindowPoint cursor) { return family(best, cursor); }) ? std::optional{best}
                                                                                      : std::nullopt;
}

CameraAxes axes_of(const View& view) {
    const CameraMatrices camera = matrices(view, {Clip::opengl});
    const Mat3 to_world = glm::inverse(Mat3{camera.view.matrix});
    const Mat4& projection = camera.projection.matrix;
    const Vec3 ahead = ray_through(view, center_of(view.viewport())).direction;
    return {unit(to_world[0] * projection[0][0]),
            unit(to_world[1] * projection[1][1]),
            unit(to_world[2] * glm::dot(to_world[2], ahead)),
            {1 / std::abs(projection[0][0]), 1 / std::abs(projection[1][1])}};
}

} // namespace raypick::detail
