#include "picking/snap/cone_view.hpp"

#include "geometry/bounded_ray.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

namespace raypick::detail {
namespace {

/// In window units. CSS defines its reference pixel as 1/96 of an inch, seen from 28 inches.
constexpr double cone_focal_length = 96 * 28;

/// A wider field of view would round to 180 degrees.
constexpr double widest_cone_radius = 1e6 * cone_focal_length;

/// Alpha masks are sampled a pixel apart, so a wide cone's pixels are made larger.
constexpr double most_pixels_in_radius = 32;

/// A perspective view needs a near plane. This one is past the rounding of the origin.
double least_near_plane(const Ray& ray) {
    const double off_surface = ray.departure ? 64 * norm(ray.departure->error) : 0;
    return std::max({0x1p-30, 0x1p-40 * norm(ray.origin), off_surface});
}

} // namespace

double window_radius_of(const Cone& cone) {
    if (!(cone.degrees >= 0 && cone.degrees < 90))
        throw Error{"a cone's angle from its ray must be at least 0 and under 90 degrees, not " +
                    number_text(cone.degrees)};
    return cone_focal_length * std::tan(to_radians(cone.degrees));
}

double degrees_off_axis(double window_units) {
    return to_degrees(std::atan(window_units / cone_focal_length));
}

std::optional<View> view_about(const Ray& ray, double radius) {
    const auto line = bounded_ray(ray);
    if (!line)
        return std::nullopt;
    const double near_plane =
        std::max(line->near_distance, std::min(least_near_plane(ray), line->length / 2));
    const DepthRange depth{near_plane, std::max(line->length, std::nextafter(near_plane, infinity))};
    // A nearer target would lose the direction's digits to those of the origin.
    const Vec3 target = line->at(std::max(1.0, norm(ray.origin)));
    if (!is_finite(target) || !(near_plane > 0))
        return std::nullopt;
    const double half = 1.01 * std::min(radius, widest_cone_radius) + 1;
    return View{LookAt{ray.origin, target, Perspective{2 * degrees_off_axis(half)}, depth},
                Viewport{{2 * half, 2 * half}, {-half, -half}, std::min(1.0, most_pixels_in_radius / half)}};
}

} // namespace raypick::detail
