#include "diagnose/fit/other_camera.hpp"

#include "text/wording.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::detail {
namespace {

/// What a fit may change besides the camera's place and heading.
enum class Freedom { rigid, mirrored, zoomed };

struct CameraMotion {
    /// Carries the right directions to theirs.
    Mat3 turn{1.0};
    Vec3 eye{0, 0, 0};
    double zoom = 1;
};

/// Rodrigues' formula, for a rotation about `axis` by its length.
Mat3 rotation_by(const Vec3& axis) {
    const double angle = glm::length(axis);
    if (angle == 0)
        return Mat3{1.0};
    const Vec3 k = axis / angle;
    const Mat3 cross{{0, k.z, -k.y}, {-k.z, 0, k.x}, {k.y, -k.x, 0}};
    return Mat3{1.0} + cross * std::sin(angle) + cross * cross * (1 - std::cos(angle));
}

double degrees_turned(const Mat3& turn) {
    const Vec3 skew{turn[1][2] - turn[2][1], turn[2][0] - turn[0][2], turn[0][1] - turn[1][0]};
    return to_degrees(std::atan2(glm::length(skew), turn[0][0] + turn[1][1] + turn[2][2] - 1));
}

/// The orthonormal frame of two rays, which differ in direction or, if orthographic, in origin.
Mat3 triad(const View& view, const Ray& a, const Ray& b) {
    const Vec3 normal =
        unit(glm::cross(a.direction, view.is_orthographic() ? b.origin - a.origin : b.direction));
    return {a.direction, normal, glm::cross(a.direction, normal)};
}

CameraMotion first_motion(const ObservedRays& rays, Freedom freedom) {
    const View& view = rays.view;
    const Observation& first = rays.samples.front();
    const Observation& other = *std::ranges::max_element(rays.samples, {}, [&](const Observation& seen) {
        return window_distance(seen.cursor, first.cursor);
    });
    const auto their_ray = [&](const Observation& seen) {
        return Ray{seen.origin.value_or(view.eye()), seen.direction};
    };
    const Ray right = ray_through(view, first.cursor);
    Mat3 theirs = triad(view, their_ray(first), their_ray(other));
    if (freedom == Freedom::mirrored)
        theirs[1] = -theirs[1];
    const Mat3 turn = theirs * glm::transpose(triad(view, right, ray_through(view, other.cursor)));
    if (!first.origin)
        return {turn, view.eye()};
    // Orthographic lines do not show how far along them the eye is. Their rays may start on the near plane or
    // beside the eye; whichever moves the camera less is taken.
    const Vec3 from_near = *first.origin - turn * (right.origin - view.eye());
    const Vec3 from_eye = from_near + first.direction * glm::dot(right.origin - view.eye(), right.direction);
    return {turn, glm::distance(from_near, view.eye()) < glm::distance(from_eye, view.eye()) ? from_near
                                                                                             : from_eye};
}

std::optional<CameraMotion> fit_motion(const ObservedRays& rays, Freedom freedom) {
    const View& view = rays.view;
    // Three directions give six numbers for three or four parameters, and their origins six more for the eye.
    if (separate_clicks(rays) < 3 || (view.is_orthographic() && !rays.samples.front().origin))
        return std::nullopt;
    const CameraMotion guess = first_motion(rays, freedom);
    const CameraAxes axes = axes_of(view);
    const WindowPoint center = center_of(view.viewport());
    const auto motion_of = [&](const Numbers& change) {
        const Mat3 turn = rotation_by({change[0], change[1], change[2]}) * guess.turn;
        const Vec3 step = axes.right * change[3] + axes.up * change[4] +
                          axes.forward * (view.is_orthographic() ? 0 : change[5]);
        return CameraMotion{turn, guess.eye + turn * step,
                            freedom == Freedom::zoomed ? std::exp(change[6]) : 1};
    };
    const auto best = fit_family(
        rays,
        [&](const Numbers& change, WindowPoint cursor) {
            const CameraMotion motion = motion_of(change);
            const Ray ray = ray_through(view, {center.x + motion.zoom * (cursor.x - center.x),
                                               center.y + motion.zoom * (cursor.y - center.y)});
            return Ray{motion.eye + motion.turn * (ray.origin - view.eye()), motion.turn * ray.direction};
        },
        Numbers(7, 0.0));
    return best ? std::optional{motion_of(*best)} : std::nullopt;
}

/// Below this many degrees, a turn is within the rays' tolerance.
double least_turn(const ObservedRays& rays) {
    return std::max(0.005, to_degrees(2 * rays.samples.front().tolerance.angle));
}

/// "0.7 to the left, turned by 4°".
std::string motion_text(const ObservedRays& rays, const CameraMotion& motion) {
    const CameraAxes axes = axes_of(rays.view);
    const Vec3 step = motion.eye - rays.view.eye();
    // A part under a hundredth of the whole step is not worth a mention.
    const double least_step = std::max(glm::length(step) / 100, 4 * rays.samples.front().tolerance.origin);
    std::vector<std::string> parts{
        displacement_text({{glm::dot(step, axes.right), "to the right", "to the left"},
                           {glm::dot(step, axes.up), "higher", "lower"},
                           {glm::dot(step, axes.forward), "further forward", "further back"}},
                          least_step)};
    if (const double degrees = degrees_turned(motion.turn); degrees > least_turn(rays))
        parts.push_back("turned by " + roughly(degrees) + "°");
    std::erase(parts, "");
    return parts.empty() ? "very near yours" : joined(parts, ", ");
}

/// "(x, -z, y)", if a matrix only swaps and negates axes, to about a third of a degree.
std::optional<std::string> axis_order(const Mat3& turn) {
    std::vector<std::string> names;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            if (const double entry = turn[column][row]; std::abs(entry) > 0.99998)
                names.push_back(std::string{entry < 0 ? "-" : ""} + "xyz"[column]);
    return names.size() == 3 ? std::optional{"(" + joined(names, ", ") + ")"} : std::nullopt;
}

std::optional<Reading> axes_reading(const Mat3& turn) {
    const auto order = axis_order(turn);
    if (!order || *order == "(x, y, z)")
        return std::nullopt;
    return Reading{"Where the right direction is (x, y, z), yours is " + *order +
                       ": the ray is in a world with another handedness or another axis up.",
                   Remedy::pose};
}

} // namespace

std::optional<WordedFit> fit_other_camera(const ObservedRays& rays) {
    const auto motion = fit_motion(rays, Freedom::rigid);
    if (!motion)
        return std::nullopt;
    WordedFit found{{.kind = RayFit::Kind::other_camera, .turn_degrees = degrees_turned(motion->turn)}, {}};
    if (rays.samples.front().origin)
        found.fit.eye = motion->eye;
    if (const auto reading = axes_reading(motion->turn))
        found.readings.push_back(*reading);
    found.readings.push_back(
        {"Your rays are right for a camera " + motion_text(rays, *motion) +
             ": last frame's view, another camera, a parent's transform, or a model matrix.",
         Remedy::pose});
    return found;
}

std::optional<Reading> read_other_space(const ObservedRays& rays) {
    if (const auto motion = fit_motion(rays, Freedom::zoomed)) {
        const double half = axes_of(rays.view).half_size.y * motion->zoom;
        const std::string lens = rays.view.is_orthographic()
                                     ? "a view " + roughly(2 * half) + " high"
                                     : "a field of view of " + roughly(to_degrees(2 * std::atan(half))) + "°";
        return Reading{"Your rays are right for another camera than the one that draws: " +
                           motion_text(rays, *motion) + ", with " + lens + ".",
                       Remedy::lens};
    }
    const ObservedRays directions = rays.view.is_orthographic() ? rays : directions_only(rays);
    if (const auto motion = fit_motion(directions, Freedom::mirrored))
        return axes_reading(motion->turn)
            .value_or(Reading{"Your rays are a mirror image of the right ones: an axis is negated, or a "
                              "matrix on the way has a negative scale.",
                              Remedy::pose});
    if (const auto motion = fit_motion(directions, Freedom::rigid))
        return Reading{
            "Your directions are right for a camera " + motion_text(directions, *motion) +
                ", but the origins do not go with them: only one of the two is carried into another space.",
            Remedy::pose};
    return std::nullopt;
}

} // namespace raypick::detail
