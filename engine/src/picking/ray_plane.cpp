#include "picking/crossing.hpp"
#include "picking/hits.hpp"

#include <raypick/picking/intersect.hpp>

namespace raypick::detail {
namespace {

/// A line's height above a plane, as a linear function of distance.
struct Height {
    Vec3 normal;
    double at_origin;
    double rate;
};

Height height_above(const Plane& plane, const Vec3& origin, const Vec3& direction) {
    // Scaling by a power of two brings a normal of any length near 1 with no rounding.
    const int exponent = std::ilogb(largest(magnitudes(plane.normal)) + std::numeric_limits<double>::min());
    const Vec3 normal = plane.normal * std::ldexp(1.0, -exponent);
    return {normal, glm::dot(normal, origin - plane.point), glm::dot(normal, direction)};
}

double height_error(const Line& line, const Plane& plane, const Height& height, double distance) {
    return glm::dot(magnitudes(height.normal), line.error_at(distance) + rounding * magnitudes(plane.point));
}

} // namespace

Course course_of(const Line& line, const Plane& plane) {
    const Height height = height_above(plane, line.origin, line.direction);
    if (!line.is_parallel(height.rate, magnitudes(height.normal)))
        return Course::crossing;
    // The ends of a parallel segment differ in height by up to its error, and either may be on the plane.
    return std::abs(height.at_origin) <= 2 * height_error(line, plane, height, 0) ? Course::coplanar
                                                                                  : Course::parallel;
}

void cross_plane(const Line& line, Range range, const Plane& plane, CrossingSink& sink) {
    const Height height = height_above(plane, line.origin, line.direction);
    if (line.is_parallel(height.rate, magnitudes(height.normal)))
        return;
    const double distance = -height.at_origin / height.rate;
    Crossing crossing{.distance = distance,
                      .error = height_error(line, plane, height, distance) / std::abs(height.rate),
                      .normal = height.normal,
                      .anchor = plane.point,
                      .front = height.rate < 0};
    if (settle_in(range, crossing))
        sink.take(crossing);
}

Xyz line_plane_point(const Ray& line, const Plane& plane) {
    const Height height = height_above(plane, line.origin, line.direction);
    return line.origin - height.at_origin / height.rate * line.direction;
}

} // namespace raypick::detail
