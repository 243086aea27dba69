#include "diagnose/fit/patterns.hpp"

#include "diagnose/fit/cursor_map.hpp"
#include "diagnose/fit/other_camera.hpp"
#include "text/wording.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::detail {
namespace {

bool has_right_lines(const ObservedRays& rays) {
    return reproduces(rays, [&](WindowPoint cursor) { return ray_through(rays.view, cursor); });
}

bool has_origins(const ObservedRays& rays) {
    return std::ranges::all_of(rays.samples, [](const Observation& seen) { return seen.origin.has_value(); });
}

/// With y up.
Vec2 ndc_of(const Viewport& viewport, WindowPoint cursor) {
    const WindowPoint center = center_of(viewport);
    return {2 * (cursor.x - center.x) / viewport.size.width,
            2 * (center.y - cursor.y) / viewport.size.height};
}

std::optional<Reading> wrong_start(const ObservedRays& rays) {
    if (!has_origins(rays) || !has_right_lines(rays))
        return std::nullopt;
    const Observation& first = rays.samples.front();
    const auto depth_text = [&](const Vec3& point) {
        return roughly(glm::dot(point - rays.view.eye(), axes_of(rays.view).forward));
    };
    return Reading{"Your rays lie on the right lines, but start at a depth of " + depth_text(*first.origin) +
                       ", where the near plane is at " +
                       depth_text(ray_through(rays.view, first.cursor).origin) +
                       ". The origin is unprojected at the wrong depth.",
                   Remedy::origin};
}

std::optional<Reading> wrong_origins(const ObservedRays& rays) {
    if (!has_origins(rays) || rays.view.is_orthographic() || !has_right_lines(directions_only(rays)))
        return std::nullopt;
    return Reading{"Your directions are right, and only the origins are wrong: the first is at " +
                       in_brackets(*rays.samples.front().origin) + " and the eye at " +
                       in_brackets(rays.view.eye()) +
                       ". The origin is in another space, or is not divided by w.",
                   Remedy::origin};
}

std::optional<Reading> cursor_as_origin(const ObservedRays& rays) {
    const Viewport& viewport = rays.view.viewport();
    const auto is_cursor = [&](const Observation& seen) {
        const Vec2 ndc = ndc_of(viewport, seen.cursor);
        // Only x is compared, since y may be counted from either edge. A thousandth is no chance, three times
        // over.
        return std::abs(seen.origin->x - seen.cursor.x) < 1e-3 || std::abs(seen.origin->x - ndc.x) < 1e-3;
    };
    if (!has_origins(rays) || separate_clicks(rays) < 2 || !std::ranges::all_of(rays.samples, is_cursor))
        return std::nullopt;
    return Reading{
        "Your origin is the cursor itself, in pixels or NDC: it is never unprojected into the world.",
        Remedy::unprojection};
}

std::optional<Reading> arguments_swapped(const ObservedRays& rays) {
    if (!has_origins(rays))
        return std::nullopt;
    ObservedRays swapped = directions_only(rays);
    for (std::size_t place = 0; place < rays.samples.size(); ++place)
        swapped.samples[place].direction = unit(*rays.samples[place].origin);
    if (!has_right_lines(swapped))
        return std::nullopt;
    return Reading{"Your origin is the right direction: origin and direction have changed places.",
                   Remedy::unprojection};
}

std::optional<Reading> one_click_late(const ObservedRays& rays) {
    if (separate_clicks(rays) < 2)
        return std::nullopt;
    ObservedRays earlier{rays.view, {rays.samples.begin() + 1, rays.samples.end()}};
    for (std::size_t place = 0; place < earlier.samples.size(); ++place)
        earlier.samples[place].cursor = rays.samples[place].cursor;
    if (!has_right_lines(earlier))
        return std::nullopt;
    return Reading{
        "Each of your rays is right for the click before it: the ray is made before the cursor is updated.",
        Remedy::cursor};
}

std::optional<Reading> axes_swapped(const ObservedRays& rays) {
    ObservedRays swapped = rays;
    for (Observation& seen : swapped.samples)
        seen.cursor = {seen.cursor.y, seen.cursor.x};
    if (!fit_cursor_map(swapped))
        return std::nullopt;
    return Reading{"Your rays move sideways with the cursor's y, and up and down with its x: x and y are "
                   "swapped, or the screen is rotated.",
                   Remedy::ndc};
}

std::optional<Reading> backward(const ObservedRays& rays) {
    ObservedRays turned = rays;
    for (Observation& seen : turned.samples)
        seen.direction = -seen.direction;
    const auto found = fit_cursor_map(turned);
    if (!found)
        return std::nullopt;
    return Reading{"Your rays point backward. Once turned round, they have a second fault. " +
                       found->readings.front().text,
                   Remedy::direction};
}

std::optional<Reading> parallel_in_perspective(const ObservedRays& rays) {
    const Vec3 forward = axes_of(rays.view).forward;
    if (rays.view.is_orthographic() || separate_clicks(rays) < 2 ||
        !reproduces(directions_only(rays), [&](WindowPoint) { return Ray{rays.view.eye(), forward}; }))
        return std::nullopt;
    return Reading{"Your rays all run along the camera's own direction, as an orthographic camera's do. In "
                   "perspective they fan out from the eye.",
                   Remedy::unprojection};
}

/// Whether the directions are `direction_at` the NDC, scaled on each axis by some factor.
bool follows_recipe(const ObservedRays& rays, const std::function<Vec3(const Vec2&)>& direction_at) {
    if (rays.view.is_orthographic() || separate_clicks(rays) < 3)
        return false;
    const Vec2 half = axes_of(rays.view).half_size;
    const RayFamily family = [&](const Numbers& scale, WindowPoint cursor) {
        return Ray{rays.view.eye(),
                   direction_at(ndc_of(rays.view.viewport(), cursor) * Vec2{scale[0], scale[1]})};
    };
    return fit_family(directions_only(rays), family, {half.x, half.y}).has_value();
}

std::optional<Reading> world_axes(const ObservedRays& rays) {
    const CameraAxes axes = axes_of(rays.view);
    for (const Vec3& up : {Vec3{0, 1, 0}, Vec3{0, 0, 1}})
        for (const Vec3& right : {axes.right, Vec3{1, 0, 0}})
            if (follows_recipe(rays, [&](const Vec2& at) { return axes.forward + right * at.x + up * at.y; }))
                return Reading{"Your rays are built on the world's axes, such as its up vector, in place of "
                               "the camera's own. The camera's up is at right angles to its direction.",
                               Remedy::unprojection};
    return std::nullopt;
}

/// Each axis on its own, yaw before pitch or after it, or the camera's own yaw and pitch added to.
std::optional<Reading> linear_in_angle(const ObservedRays& rays) {
    const CameraAxes axes = axes_of(rays.view);
    const Mat3 frame{axes.right, axes.up, axes.forward};
    const Vec3 level_up = axes.up.y < 0 ? Vec3{0, -1, 0} : Vec3{0, 1, 0};
    const Mat3 level{axes.right, level_up, unit(axes.forward - level_up * glm::dot(axes.forward, level_up))};
    const double pitch = std::asin(glm::dot(axes.forward, level_up));
    const auto polar = [](double x, double y) {
        return Vec3{std::sin(x) * std::cos(y), std::sin(y), std::cos(x) * std::cos(y)};
    };
    const std::array<std::function<Vec3(const Vec2&)>, 4> recipes{
        [&](const Vec2& at) { return frame * Vec3{std::tan(at.x), std::tan(at.y), 1}; },
        [&](const Vec2& at) { return frame * polar(at.x, at.y); },
        [&](const Vec2& at) { return frame * Vec3{std::tan(at.x) / std::cos(at.y), std::tan(at.y), 1}; },
        [&](const Vec2& at) { return level * polar(at.x, pitch + at.y); }};
    if (std::ranges::none_of(recipes, [&](const auto& recipe) { return follows_recipe(rays, recipe); }))
        return std::nullopt;
    return Reading{"Your rays turn by an angle in proportion to the cursor. The screen is flat, so it is the "
                   "angle's tangent that is in proportion.",
                   Remedy::unprojection};
}

/// Each ray starts at one wrong point and meets the right ray, though at no common depth.
std::optional<Reading> aimed_from_elsewhere(const ObservedRays& rays) {
    const auto meets_right_ray = [&](const Observation& seen) {
        const Ray right = ray_through(rays.view, seen.cursor);
        const Vec3 normal = glm::cross(*seen.origin - right.origin, right.direction);
        // The origin must be well off the line for the plane through both to be known.
        return glm::length(normal) > 20 * seen.tolerance.origin &&
               std::abs(glm::dot(unit(normal), seen.direction)) <=
                   seen.tolerance.angle + seen.tolerance.origin / glm::length(normal);
    };
    if (!has_origins(rays) || separate_clicks(rays) < 3 ||
        !std::ranges::all_of(rays.samples, meets_right_ray))
        return std::nullopt;
    return Reading{"Your rays start away from the right ones, the first at " +
                       in_brackets(*rays.samples.front().origin) +
                       ", and each crosses its right ray at one depth only.",
                   Remedy::origin};
}

std::optional<Reading> one_axis_right(const ObservedRays& rays) {
    if (separate_clicks(rays) < 3)
        return std::nullopt;
    const double blur = blur_of(rays);
    const auto is_right_in = [&](double WindowPoint::* axis) {
        return std::ranges::all_of(rays.samples, [&](const Observation& seen) {
            const auto lands = cursor_of(rays.view, seen);
            return lands && std::abs((*lands).*axis - seen.cursor.*axis) <= blur;
        });
    };
    const bool has_x = is_right_in(&WindowPoint::x);
    const bool has_y = is_right_in(&WindowPoint::y);
    if (has_x && has_y)
        return rays.view.is_orthographic()
                   ? std::optional{Reading{"Your origins are right, and only the directions are wrong: an "
                                           "orthographic camera's rays all run along its own direction.",
                                           Remedy::direction}}
                   : std::nullopt;
    if (!has_x && !has_y)
        return std::nullopt;
    return Reading{std::string{"Your rays land in the right "} + (has_x ? "column" : "row") +
                       ", so the fault is in how " + (has_x ? "y" : "x") + " is worked out.",
                   Remedy::ndc};
}

/// The lines meet in a point, but the angles between them are not those of any camera.
std::optional<Reading> other_apex(const ObservedRays& rays) {
    const Observation& first = rays.samples.front();
    if (!has_origins(rays) || rays.view.is_orthographic() || separate_clicks(rays) < 3)
        return std::nullopt;
    const RayFamily through_point = [&](const Numbers& point, WindowPoint cursor) {
        return Ray{{point[0], point[1], point[2]},
                   std::ranges::find(rays.samples, cursor, &Observation::cursor)->direction};
    };
    const auto apex = fit_family(rays, through_point, {first.origin->x, first.origin->y, first.origin->z});
    if (!apex || reproduces(rays, [&](WindowPoint cursor) {
            return through_point({rays.view.eye().x, rays.view.eye().y, rays.view.eye().z}, cursor);
        }))
        return std::nullopt;
    return Reading{
        "Your rays fan out from " + in_brackets(Vec3{(*apex)[0], (*apex)[1], (*apex)[2]}) +
            ", while the eye is at " + in_brackets(rays.view.eye()) +
            ", and at other angles. They are another camera's, or are in the space of a scaled model.",
        Remedy::pose};
}

using Pattern = std::optional<Reading> (*)(const ObservedRays&);

std::optional<Reading> first_of(std::initializer_list<Pattern> patterns, const ObservedRays& rays) {
    for (const Pattern pattern : patterns)
        if (auto reading = pattern(rays))
            return reading;
    return std::nullopt;
}

} // namespace

std::optional<Reading> forward_negated(const ObservedRays& rays) {
    const Vec3 forward = axes_of(rays.view).forward;
    const auto mirrored = [&](WindowPoint cursor) {
        return Ray{rays.view.eye(), glm::reflect(ray_through(rays.view, cursor).direction, forward)};
    };
    if (rays.view.is_orthographic() || !reproduces(directions_only(rays), mirrored))
        return std::nullopt;
    return Reading{"Your rays go backward from the camera, though left, right, up and down are right: z has "
                   "the wrong sign in view space, as for the other handedness.",
                   Remedy::unprojection};
}

std::optional<Reading> find_pattern(const ObservedRays& rays) {
    return first_of({wrong_start, forward_negated, cursor_as_origin, wrong_origins, arguments_swapped,
                     one_click_late, parallel_in_perspective, axes_swapped, world_axes, linear_in_angle,
                     read_other_space, backward},
                    rays);
}

std::optional<Reading> find_partial_pattern(const ObservedRays& rays) {
    return first_of({one_axis_right, aimed_from_elsewhere, other_apex}, rays);
}

} // namespace raypick::detail
