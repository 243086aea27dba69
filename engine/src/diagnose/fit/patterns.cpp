// Recognises wrong rays that are no kind of `Fit`, such as those built by hand from the camera's axes.
#include "diagnose/fit/describe_rays.hpp"

namespace raypick::detail {
namespace {

bool has_origins(const ObservedRays& rays) {
    return std::ranges::all_of(rays.samples, [](const Observation& seen) { return seen.origin.has_value(); });
}

/// With y up.
Vec2 ndc_of(const Viewport& viewport, WindowPoint cursor) {
    const WindowPoint center = center_of(viewport);
    return {2 * (cursor.x - center.x) / viewport.size.width,
            2 * (center.y - cursor.y) / viewport.size.height};
}

WrongStart wrong_start(const View& view, const Observation& seen) {
    const Vec3 forward = axes_of(view).forward;
    return {{glm::dot(*seen.origin - view.eye(), forward),
             glm::dot(ray_through(view, seen.cursor).origin - view.eye(), forward)}};
}

bool has_cursors_as_origins(const ObservedRays& rays) {
    const auto is_cursor = [&](const Observation& seen) {
        const Vec2 ndc = ndc_of(rays.view.viewport(), seen.cursor);
        // Only x is compared, since y may be counted from either edge. A thousandth is no chance, three times
        // over.
        return std::abs(seen.origin->x - seen.cursor.x) < 1e-3 || std::abs(seen.origin->x - ndc.x) < 1e-3;
    };
    return has_origins(rays) && separate_clicks(rays) >= 2 && std::ranges::all_of(rays.samples, is_cursor);
}

ObservedRays origins_as_directions(ObservedRays rays) {
    for (Observation& seen : rays.samples)
        seen.direction = unit(*seen.origin);
    return directions_only(std::move(rays));
}

ObservedRays with_earlier_cursors(const ObservedRays& rays) {
    ObservedRays earlier{rays.view, {rays.samples.begin() + 1, rays.samples.end()}};
    for (std::size_t place = 0; place < earlier.samples.size(); ++place)
        earlier.samples[place].cursor = rays.samples[place].cursor;
    return earlier;
}

ObservedRays with_x_and_y_swapped(ObservedRays rays) {
    for (Observation& seen : rays.samples)
        seen.cursor = {seen.cursor.y, seen.cursor.x};
    return rays;
}

bool are_parallel_in_perspective(const ObservedRays& rays) {
    const Ray ahead{rays.view.eye(), axes_of(rays.view).forward};
    return !rays.view.is_orthographic() && separate_clicks(rays) >= 2 &&
           reproduces(directions_only(rays), [&](WindowPoint) { return ahead; });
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

bool are_on_world_axes(const ObservedRays& rays) {
    const CameraAxes axes = axes_of(rays.view);
    for (const Vec3& up : {Vec3{0, 1, 0}, Vec3{0, 0, 1}})
        for (const Vec3& right : {axes.right, Vec3{1, 0, 0}})
            if (follows_recipe(rays, [&](const Vec2& at) { return axes.forward + right * at.x + up * at.y; }))
                return true;
    return false;
}

/// Each axis on its own, yaw before pitch or after it, or the camera's own yaw and pitch added to.
bool are_linear_in_angle(const ObservedRays& rays) {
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
    return std::ranges::any_of(recipes, [&](const auto& recipe) { return follows_recipe(rays, recipe); });
}

bool meet_right_rays(const ObservedRays& rays) {
    const auto meets_right_ray = [&](const Observation& seen) {
        const Ray right = ray_through(rays.view, seen.cursor);
        const Vec3 normal = glm::cross(*seen.origin - right.origin, right.direction);
        // The origin must be well off the line for the plane through both to be known, and parallel lines
        // never meet.
        return glm::length(normal) > 20 * seen.tolerance.origin &&
               between_lines(seen.direction, right.direction) > seen.tolerance.angle &&
               std::abs(glm::dot(unit(normal), seen.direction)) <=
                   seen.tolerance.angle + seen.tolerance.origin / glm::length(normal);
    };
    return std::ranges::all_of(rays.samples, meets_right_ray);
}

bool land_right_in(const ObservedRays& rays, double WindowPoint::* axis) {
    const double tolerance = tolerance_in_pixels(rays);
    return std::ranges::all_of(rays.samples, [&](const Observation& seen) {
        const auto lands = cursor_of(rays.view, seen);
        return lands && std::abs((*lands).*axis - seen.cursor.*axis) <= tolerance;
    });
}

std::optional<Slip> other_apex(const ObservedRays& rays) {
    const auto from = [&](const Vec3& apex, WindowPoint cursor) {
        return Ray{apex, std::ranges::find(rays.samples, cursor, &Observation::cursor)->direction};
    };
    const Vec3 first = *rays.samples.front().origin;
    const auto apex = fit_family(
        rays, [&](const Numbers& at, WindowPoint cursor) { return from({at[0], at[1], at[2]}, cursor); },
        {first.x, first.y, first.z});
    if (!apex || reproduces(rays, [&](WindowPoint cursor) { return from(rays.view.eye(), cursor); }))
        return std::nullopt;
    return OtherApex{{(*apex)[0], (*apex)[1], (*apex)[2]}};
}

} // namespace

bool is_forward_negated(const ObservedRays& rays) {
    const Vec3 forward = axes_of(rays.view).forward;
    const auto mirrored = [&](WindowPoint cursor) {
        return Ray{rays.view.eye(), glm::reflect(ray_through(rays.view, cursor).direction, forward)};
    };
    return !rays.view.is_orthographic() && reproduces(directions_only(rays), mirrored);
}

std::optional<Slip> find_pattern(const ObservedRays& rays) {
    if (has_origins(rays) && has_right_lines(rays))
        return wrong_start(rays.view, rays.samples.front());
    if (is_forward_negated(rays))
        return Pattern::forward_negated;
    if (has_cursors_as_origins(rays))
        return Pattern::cursor_as_origin;
    if (has_origins(rays) && !rays.view.is_orthographic() && has_right_lines(directions_only(rays)))
        return WrongOrigins{*rays.samples.front().origin};
    if (has_origins(rays) && has_right_lines(origins_as_directions(rays)))
        return Pattern::arguments_swapped;
    if (separate_clicks(rays) >= 2 && has_right_lines(with_earlier_cursors(rays)))
        return Pattern::one_click_late;
    if (are_parallel_in_perspective(rays))
        return Pattern::parallel_in_perspective;
    if (fit_cursor_map(with_x_and_y_swapped(rays)).fit)
        return Pattern::x_and_y_swapped;
    if (are_on_world_axes(rays))
        return Pattern::world_axes;
    if (are_linear_in_angle(rays))
        return Pattern::linear_in_angle;
    return read_other_space(rays);
}

std::optional<Slip> find_partial_pattern(const ObservedRays& rays) {
    if (separate_clicks(rays) < 3)
        return std::nullopt;
    const bool has_x = land_right_in(rays, &WindowPoint::x);
    const bool has_y = land_right_in(rays, &WindowPoint::y);
    if (has_x != has_y)
        return has_x ? Pattern::only_column_right : Pattern::only_row_right;
    if (has_x && rays.view.is_orthographic())
        return Pattern::only_origins_right;
    if (!has_origins(rays))
        return std::nullopt;
    if (meet_right_rays(rays))
        return AimedFromElsewhere{*rays.samples.front().origin};
    return rays.view.is_orthographic() ? std::nullopt : other_apex(rays);
}

} // namespace raypick::detail
