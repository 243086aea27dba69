// Fits a scale and a shift of the cursor on each axis, and recognises the slips that give them.
#include "diagnose/fit/describe_rays.hpp"

namespace raypick::detail {
namespace {

/// A fitted map is carried out to the viewport's corners, where it may be off by at least this many window
/// units.
constexpr double recognition_slack = 2;

/// A cursor map on one axis, with the viewport's extent on that axis.
struct AxisMap {
    double scale = 1;
    double shift = 0;
    double offset = 0;
    double size = 1;
    /// How far off the map may be, in window units.
    double error = recognition_slack;

    [[nodiscard]] double at(double place) const { return scale * place + shift; }
    [[nodiscard]] double slack() const { return error * std::max(1.0, std::abs(scale)); }
    [[nodiscard]] bool has_scale(double other) const { return std::abs(scale - other) * size <= slack(); }
    [[nodiscard]] bool keeps(double place) const { return std::abs(at(place) - place) <= slack(); }
    [[nodiscard]] double center() const { return offset + size / 2; }
    /// The viewport for which their rays would be right.
    [[nodiscard]] double their_size() const { return size / std::abs(scale); }
    [[nodiscard]] double their_offset() const { return (offset - shift) / scale; }
};

struct CursorMap {
    AxisMap x;
    AxisMap y;

    [[nodiscard]] bool is_uniform() const { return y.has_scale(x.scale); }
    [[nodiscard]] bool is_shift() const { return x.has_scale(1) && y.has_scale(1); }
    [[nodiscard]] bool keeps_center() const { return x.keeps(x.center()) && y.keeps(y.center()); }
    /// The window's corner, or the viewport's.
    [[nodiscard]] bool keeps_corner() const {
        return (x.keeps(0) && y.keeps(0)) || (x.keeps(x.offset) && y.keeps(y.offset));
    }
};

CursorMap map_of(const CursorMapFit& fit, const Viewport& viewport, double error) {
    return {{fit.scale.x, fit.shift.x, viewport.offset.x, viewport.size.width, error},
            {fit.scale.y, fit.shift.y, viewport.offset.y, viewport.size.height, error}};
}

/// A cursor in other units altogether shows in the size of the viewport that would suit it.
std::optional<Pattern> unit_slip(const CursorMap& map) {
    // These rays are all but sideways or all but the same, so the scale is known only roughly.
    const auto has_size = [&](double width, double height) {
        return std::abs(map.x.their_size() / width - 1) < 0.1 &&
               std::abs(map.y.their_size() / height - 1) < 0.1;
    };
    const Vec2 squared{map.x.size * map.x.size, map.y.size * map.y.size};
    if (has_size(2, 2))
        return Pattern::pixels_as_ndc;
    if (has_size(1, 1))
        return Pattern::pixels_as_fractions;
    if (has_size(squared.x, squared.y) || has_size(squared.x / 2, squared.y / 2))
        return Pattern::fractions_as_pixels;
    if (map.x.has_scale(0) || map.y.has_scale(0))
        return map.x.has_scale(0) ? Pattern::x_ignored : Pattern::y_ignored;
    return std::nullopt;
}

/// There is one if both its numbers are small multiples of a half. `sense` is -1 where NDC run against the
/// cursor.
std::optional<AxisFormula> formula_of(const AxisMap& axis, double sense) {
    const double factor = sense * 2 * axis.scale;
    const double constant = sense * (2 * (axis.at(axis.offset) - axis.offset) / axis.size - 1);
    const auto halves = [](double value) { return std::round(2 * value) / 2; };
    for (const double value : {factor, constant})
        if (std::abs(value) > 4.1 || std::abs(value - halves(value)) > 2 * axis.slack() / axis.size)
            return std::nullopt;
    return AxisFormula{halves(factor), halves(constant)};
}

ShiftedCursor shifted_cursor(const CursorMap& map) {
    using enum ShiftedCursor::Cause;
    const Vec2 by{map.x.at(map.x.center()) - map.x.center(), map.y.at(map.y.center()) - map.y.center()};
    if (std::hypot(by.x + map.x.offset, by.y + map.y.offset) <= recognition_slack)
        return {by, corner_subtracted_twice};
    return {by, std::min(by.x, by.y) > -recognition_slack ? border_kept : needless_offset};
}

OtherViewport other_viewport(const CursorMap& map) {
    return {{{map.x.their_size(), map.y.their_size()}, {map.x.their_offset(), map.y.their_offset()}},
            map.keeps_corner() ? OtherViewport::Cause::stale_size : OtherViewport::Cause::window};
}

/// A size that also made their projection leaves a uniform scale, and moves the middle sideways. Their
/// viewport begins at the right one's corner, or at the window's.
std::optional<OtherViewport> resized_viewport(const CursorMap& map) {
    using enum OtherViewport::Cause;
    if (!map.is_uniform() || map.keeps_corner())
        return std::nullopt;
    const WindowPoint right_corner{map.x.offset, map.y.offset};
    for (const WindowPoint corner : {right_corner, WindowPoint{0, 0}}) {
        const double width = 2 * (map.x.their_offset() - corner.x) + map.x.their_size();
        if (width > 0 && std::abs(map.y.at(corner.y) - map.y.offset) <= map.y.slack())
            return OtherViewport{{{width, map.y.their_size()}, corner},
                                 corner == right_corner ? stale_size_and_projection : window_and_projection};
    }
    return std::nullopt;
}

OtherLens::Cause lens_cause(const CursorMap& map, const View& view, const Vec2& half) {
    using enum OtherLens::Cause;
    const double aspect = half.x / half.y;
    if (map.x.has_scale(map.y.scale / aspect))
        return no_aspect;
    if (map.x.has_scale(map.y.scale / (aspect * aspect)))
        return aspect_inverted;
    if (map.is_uniform() && (map.y.has_scale(aspect) || map.y.has_scale(1 / aspect)))
        return extents_swapped;
    if (!view.is_orthographic() && map.y.has_scale(2 / (1 - half.y * half.y)))
        return whole_angle;
    return !view.is_orthographic() && map.y.has_scale(1 / half.y) ? no_tangent : stale;
}

OtherLens other_lens(const CursorMap& map, const View& view) {
    const Vec2 half = axes_of(view).half_size;
    OtherLens lens{.cause = lens_cause(map, view, half)};
    if (!map.y.has_scale(1))
        lens.half_height = {half.y * map.y.scale, half.y};
    if (!map.is_uniform() || !lens.half_height)
        lens.aspect = {half.x / half.y * map.x.scale / map.y.scale, half.x / half.y};
    return lens;
}

/// A border widens both axes by the same length, where another lens widens them by the same factor.
bool is_more_like_border(const CursorMap& map) {
    const double across = map.x.their_size() - map.x.size;
    const double down = map.y.their_size() - map.y.size;
    return across > 0 && std::abs(across - down) <
                             std::min(map.x.slack(), std::abs(across - down * map.x.size / map.y.size) / 2);
}

/// For a map that mirrors nothing, the likeliest first.
std::vector<Slip> slips_of(const CursorMap& map, const View& view) {
    const std::optional<OtherViewport> resized = resized_viewport(map);
    if (map.is_shift() && resized)
        return {shifted_cursor(map), *resized};
    if (map.is_shift())
        return {shifted_cursor(map)};
    if (map.keeps_center() && is_more_like_border(map))
        return {other_viewport(map)};
    if (resized)
        return {*resized, map.keeps_center() ? Slip{other_lens(map, view)} : other_viewport(map)};
    // No viewport is ten times the size of the real one.
    if (std::max(map.x.scale, map.y.scale) < 0.1 && !map.keeps_center() && !map.keeps_corner())
        return {SwampedCursor{map.y.scale}};
    // Another lens keeps the width and changes the height only by chance, and a letterbox always does.
    if (map.keeps_center() && map.x.has_scale(1) && map.y.scale < 1)
        return {other_viewport(map), other_lens(map, view)};
    if (map.keeps_center())
        return {other_lens(map, view), other_viewport(map)};
    if (map.keeps_corner() && map.is_uniform())
        return {other_viewport(map), ScaledCursor{map.x.scale}};
    return {other_viewport(map)};
}

Mirror mirror_of(const CursorMap& map) {
    if (map.x.scale < 0)
        return map.y.scale < 0 ? Mirror::both : Mirror::left_right;
    return map.y.scale < 0 ? Mirror::up_down : Mirror::none;
}

AxisMap unmirrored(const AxisMap& axis) {
    return axis.scale < 0 ? AxisMap{-axis.scale, 2 * axis.offset + axis.size - axis.shift, axis.offset,
                                    axis.size, axis.error}
                          : axis;
}

std::vector<Reading> readings_of(const CursorMap& fitted, const View& view) {
    if (const auto slip = unit_slip(fitted))
        return {{*slip}};
    const Mirror mirror = mirror_of(fitted);
    const CursorMap map{unmirrored(fitted.x), unmirrored(fitted.y)};
    std::vector<Reading> readings;
    if (mirror != Mirror::none && map.is_shift() && map.keeps_center())
        readings.push_back({Pattern::only_mirrored, mirror});
    else
        for (const Slip& slip : slips_of(map, view))
            readings.push_back({slip, mirror});
    const double sense = matrices(view).convention.clip == Clip::vulkan ? 1 : -1;
    const auto x = formula_of(fitted.x, 1);
    const auto y = formula_of(fitted.y, sense);
    // Round numbers in the formula are no chance, unless they come of a size that is half or double.
    if (x && y)
        readings.insert(map.keeps_corner() || map.keeps_center() ? readings.end() : readings.begin(),
                        Reading{NdcFormula{*x, *y, {2 * sense, -sense}}});
    return readings;
}

Slip constant_cursor(const Viewport& viewport, std::optional<WindowPoint> lands) {
    if (!lands)
        return Pattern::same_ray;
    const auto is_at = [&](WindowPoint place) { return window_distance(*lands, place) <= recognition_slack; };
    const WindowPoint corner = viewport.offset;
    if (is_at(center_of(viewport)))
        return Pattern::same_ray_through_center;
    if (is_at({0, 0}) || is_at(corner) || is_at({corner.x, corner.y + viewport.size.height}))
        return Pattern::same_ray_through_corner;
    return ConstantCursor{*lands};
}

/// The line through the landing places of the two cursors that are furthest apart on an axis.
std::optional<std::array<double, 2>> first_guess(const ObservedRays& rays, double WindowPoint::* axis) {
    const auto [low, high] = extremes(rays, axis);
    const auto from = cursor_of(rays.view, low);
    const auto to = cursor_of(rays.view, high);
    const double spread = high.cursor.*axis - low.cursor.*axis;
    // Clicks in one row or column say nothing of the scale across it.
    if (!from || !to || spread < least_separation(rays))
        return std::nullopt;
    const double scale = ((*to).*axis - (*from).*axis) / spread;
    return std::array{scale, (*from).*axis - scale * low.cursor.*axis};
}

} // namespace

RayDescription fit_cursor_ignored(const ObservedRays& rays) {
    const Observation& first = rays.samples.front();
    const Ray same{first.origin.value_or(rays.view.eye()), first.direction};
    // Either ray may be a tolerance off. Orthographic directions are the same even when they are right.
    if (separate_clicks(rays) < 2 || (rays.view.is_orthographic() && !first.origin) ||
        worst_residual(rays, [&](WindowPoint) { return same; }) > 2)
        return {};
    std::optional<WindowPoint> cursor = cursor_of(rays.view, first);
    // A ray that does not come from the camera is no cursor's, wherever it points.
    if (cursor && worst_residual(rays, [&](WindowPoint) { return ray_through(rays.view, *cursor); }) > 4)
        cursor.reset();
    return {IgnoredCursorFit{}, {{constant_cursor(rays.view.viewport(), cursor)}}};
}

RayDescription fit_cursor_map(const ObservedRays& rays) {
    const auto x = first_guess(rays, &WindowPoint::x);
    const auto y = first_guess(rays, &WindowPoint::y);
    // Three clicks give six numbers for four parameters.
    if (separate_clicks(rays) < 3 || !x || !y)
        return {};
    const auto best = fit_family(rays,
                                 [&](const Numbers& map, WindowPoint cursor) {
                                     return ray_through(
                                         rays.view, {map[0] * cursor.x + map[1], map[2] * cursor.y + map[3]});
                                 },
                                 {(*x)[0], (*x)[1], (*y)[0], (*y)[1]});
    if (!best)
        return {};
    const CursorMapFit fit{{(*best)[0], (*best)[2]}, {(*best)[1], (*best)[3]}};
    const double error = std::max(recognition_slack, tolerance_in_pixels(rays));
    return {fit, readings_of(map_of(fit, rays.view.viewport(), error), rays.view)};
}

bool keeps_center(const Fit& fit, const Viewport& viewport) {
    const auto* map = std::get_if<CursorMapFit>(&fit);
    return map != nullptr && map_of(*map, viewport, recognition_slack).keeps_center();
}

} // namespace raypick::detail
