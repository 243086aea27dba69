// From the line's closest point to the centre, not from the quadratic's discriminant, which cancels for a
// distant sphere: Haines, Günther and Akenine-Möller, "Precision improvements for ray/sphere intersection"
// (Ray Tracing Gems, 2019).
#include "picking/crossing.hpp"

namespace raypick::detail {

void cross_sphere(const Line& line, Range range, const Sphere& sphere, CrossingSink& sink) {
    const double speed = norm(line.direction);
    const Vec3 heading = line.direction / speed;
    const Vec3 from_center = line.origin - sphere.center;
    const double to_closest = -glm::dot(from_center, heading);
    Vec3 closest = from_center + to_closest * heading;
    closest -= glm::dot(closest, heading) * heading;
    const double middle = to_closest / speed;

    const double radius = sphere.radius;
    const Vec3 errors = line.error_at(middle) + rounding * (magnitudes(sphere.center) + radius);
    const double miss = norm(closest);
    const double miss_error = miss > 0 ? glm::dot(magnitudes(closest / miss), errors) : 0;
    if (!(miss <= radius + miss_error))
        return;

    const bool tangent = miss >= radius - miss_error;
    const double half_chord = tangent ? 0 : std::sqrt((radius - miss) * (radius + miss));
    // Near a tangent the chord grows as the root of any error across the line.
    const double chord_error = tangent ? 2 * std::sqrt(radius * miss_error) : miss * miss_error / half_chord;
    const double error = (chord_error + glm::dot(magnitudes(heading), errors)) / speed;
    for (const double side : {-1.0, 1.0}) {
        const Vec3 normal = closest + side * half_chord * heading;
        Crossing crossing{.distance = middle + side * half_chord / speed,
                          .error = error,
                          .normal = normal,
                          .anchor = sphere.center + normal,
                          .front = side < 0};
        if (settle_in(range, crossing))
            sink.take(crossing);
        if (tangent)
            return;
    }
}

} // namespace raypick::detail
