// Fits a rigid motion of the camera. The first guess is from two rays, by the TRIAD method of attitude
// determination.
#include "diagnose/fit/describe_rays.hpp"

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

CameraMove move_of(const ObservedRays& rays, const CameraMotion& motion) {
    const RayError tolerance = rays.samples.front().tolerance;
    const CameraAxes axes = axes_of(rays.view);
    const Vec3 step = motion.eye - rays.view.eye();
    // A part under a hundredth of the whole step is not worth a mention.
    const double least_step = std::max(glm::length(step) / 100, 4 * tolerance.origin);
    const auto along = [&](const Vec3& axis) {
        const double part = glm::dot(step, axis);
        return std::abs(part) > least_step ? part : 0;
    };
    const double degrees = degrees_turned(motion.turn);
    return {{along(axes.right), along(axes.up), along(axes.forward)},
            degrees > std::max(0.005, to_degrees(2 * tolerance.angle)) ? degrees : 0};
}

/// If a turn swaps or negates axes and does no more, to about a third of a degree.
std::optional<Slip> permuted_axes(const Mat3& turn) {
    Mat3 signs{0.0};
    int count = 0;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            if (const double entry = turn[column][row]; std::abs(entry) > 0.99998) {
                signs[column][row] = std::round(entry);
                ++count;
            }
    return count == 3 && signs != Mat3{1.0} ? std::optional<Slip>{PermutedAxes{signs}} : std::nullopt;
}

} // namespace

RayDescription fit_other_camera(const ObservedRays& rays) {
    const auto motion = fit_motion(rays, Freedom::rigid);
    if (!motion)
        return {};
    const CameraFit fit{degrees_turned(motion->turn),
                        rays.samples.front().origin ? std::optional{motion->eye} : std::nullopt};
    const Reading moved{move_of(rays, *motion)};
    if (const auto permuted = permuted_axes(motion->turn))
        return {fit, {{*permuted}, moved}};
    return {fit, {moved}};
}

std::optional<Slip> read_other_space(const ObservedRays& rays) {
    if (const auto motion = fit_motion(rays, Freedom::zoomed))
        return MoveAndLens{move_of(rays, *motion), axes_of(rays.view).half_size.y * motion->zoom};
    const ObservedRays directions = rays.view.is_orthographic() ? rays : directions_only(rays);
    if (const auto motion = fit_motion(directions, Freedom::mirrored))
        return permuted_axes(motion->turn).value_or(Pattern::mirror_image);
    if (const auto motion = fit_motion(directions, Freedom::rigid))
        return TurnedDirections{move_of(directions, *motion)};
    return std::nullopt;
}

} // namespace raypick::detail
