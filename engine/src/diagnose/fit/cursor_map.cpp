#include "diagnose/fit/cursor_map.hpp"

#include "text/wording.hpp"

#include <algorithm>
#include <cmath>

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
    [[nodiscard]] bool keeps_center() const { return keeps(offset + size / 2); }
    /// The viewport for which their rays would be right.
    [[nodiscard]] double their_size() const { return size / std::abs(scale); }
    [[nodiscard]] double their_offset() const { return (offset - shift) / scale; }
};

struct CursorMap {
    AxisMap x;
    AxisMap y;

    [[nodiscard]] bool is_uniform() const { return y.has_scale(x.scale); }
    [[nodiscard]] bool is_shift() const { return x.has_scale(1) && y.has_scale(1); }
    [[nodiscard]] bool keeps_center() const { return x.keeps_center() && y.keeps_center(); }
    /// The window's corner, or the viewport's.
    [[nodiscard]] bool keeps_corner() const {
        return (x.keeps(0) && y.keeps(0)) || (x.keeps(x.offset) && y.keeps(y.offset));
    }
};

CursorMap map_of(const RayFit& fit, const Viewport& viewport, double error) {
    return {{fit.scale[0], fit.shift[0], viewport.offset.x, viewport.size.width, error},
            {fit.scale[1], fit.shift[1], viewport.offset.y, viewport.size.height, error}};
}

std::string size_text(double width, double height) {
    return roughly(width) + " × " + roughly(height);
}

std::string whole_point(double x, double y) {
    return in_brackets(WindowPoint{std::round(x), std::round(y)});
}

double tenths(double value) {
    return std::round(value * 10) / 10;
}

/// A cursor in other units altogether, which shows in the size of the viewport that would suit it.
std::optional<Reading> unit_reading(const CursorMap& map) {
    // These rays are all but sideways or all but the same, so the scale is known only roughly.
    const auto has_size = [&](double width, double height) {
        return std::abs(map.x.their_size() / width - 1) < 0.1 &&
               std::abs(map.y.their_size() / height - 1) < 0.1;
    };
    const Vec2 squared{map.x.size * map.x.size, map.y.size * map.y.size};
    if (has_size(2, 2))
        return Reading{"Your code uses the cursor's pixels where NDC, from -1 to 1, are expected.",
                       Remedy::ndc};
    if (has_size(1, 1))
        return Reading{
            "Your code uses the cursor's pixels where fractions of the viewport, from 0 to 1, are expected.",
            Remedy::ndc};
    if (has_size(squared.x, squared.y) || has_size(squared.x / 2, squared.y / 2))
        return Reading{"Your code divides the cursor by the viewport's size, and then uses it where pixels "
                       "are expected.",
                       Remedy::ndc};
    if (map.x.has_scale(0) || map.y.has_scale(0))
        return Reading{std::string{"The cursor's "} + (map.x.has_scale(0) ? "x" : "y") +
                           " does not reach your rays.",
                       Remedy::cursor};
    return std::nullopt;
}

/// "2 * x / width - 1", if both numbers are small multiples of a half. `sense` is -1 where NDC run against
/// the cursor.
std::optional<std::string> ndc_formula(const AxisMap& axis, double sense, const std::string& fraction) {
    const double factor = sense * 2 * axis.scale;
    const double constant = sense * (2 * (axis.at(axis.offset) - axis.offset) / axis.size - 1);
    const auto halves = [](double value) { return std::round(2 * value) / 2; };
    for (const double value : {factor, constant})
        if (std::abs(value) > 4.1 || std::abs(value - halves(value)) > 2 * axis.slack() / axis.size)
            return std::nullopt;
    std::string text = roughly(halves(factor)) + " * " + fraction;
    if (halves(constant) != 0)
        text += (constant < 0 ? " - " : " + ") + roughly(std::abs(halves(constant)));
    return text;
}

std::optional<Reading> formula_reading(const CursorMap& map, const View& view) {
    const double sense = matrices(view).convention.clip == Clip::vulkan ? 1 : -1;
    const auto x = ndc_formula(map.x, 1, "x / width");
    const auto y = ndc_formula(map.y, sense, "y / height");
    if (!x || !y)
        return std::nullopt;
    return Reading{"Your rays are those for the NDC (" + *x + ", " + *y +
                       "); the right ones are (2 * x / width - 1, " + *ndc_formula({}, sense, "y / height") +
                       ").",
                   Remedy::ndc};
}

// The readings below complete the words "Your rays are right for".

Reading shift_reading(const CursorMap& map) {
    const double x = map.x.at(map.x.offset + map.x.size / 2) - (map.x.offset + map.x.size / 2);
    const double y = map.y.at(map.y.offset + map.y.size / 2) - (map.y.offset + map.y.size / 2);
    const bool is_doubled = std::hypot(x + map.x.offset, y + map.y.offset) <= recognition_slack;
    const std::string moved =
        displacement_text({{tenths(x), "to the right", "to the left"}, {tenths(y), "down", "up"}}, 0.25);
    std::string text = "a cursor " + (moved.empty() ? "very near yours" : moved) + ". ";
    if (is_doubled)
        text += "The viewport's corner is subtracted twice.";
    else if (std::min(x, y) > -recognition_slack)
        text += "A title bar, border or padding is not subtracted, or the cursor is measured on the screen "
                "or on a scrolled page.";
    else
        text += "An offset is subtracted that should not be, such as that of a scrolled page or of another "
                "element.";
    return {text, Remedy::offset};
}

Reading viewport_reading(const CursorMap& map) {
    const std::string theirs = "a viewport of " + size_text(map.x.their_size(), map.y.their_size());
    const std::string yours = "; yours is " + size_text(map.x.size, map.y.size);
    if (map.keeps_corner())
        return {theirs + yours +
                    ". That is a size from before a resize, or that of the window or a render target.",
                Remedy::units};
    return {theirs + " at " + whole_point(map.x.their_offset(), map.y.their_offset()) + yours + " at " +
                whole_point(map.x.offset, map.y.offset) +
                ". That is the window's or page's rectangle in place of the picture's, as with a letterbox "
                "or a side panel.",
            Remedy::offset};
}

/// A size that also made their projection leaves a uniform scale, and moves the middle sideways. `corner` is
/// where their viewport would begin.
std::optional<Reading> resize_reading(const CursorMap& map, WindowPoint corner) {
    const double width = 2 * (map.x.their_offset() - corner.x) + map.x.their_size();
    if (!map.is_uniform() || std::abs(map.y.at(corner.y) - map.y.offset) > map.y.slack() ||
        map.keeps_corner() || width <= 0)
        return std::nullopt;
    const std::string text = "a viewport of " + size_text(width, map.y.their_size()) +
                             ", with a projection made for it; yours is " + size_text(map.x.size, map.y.size);
    if (corner == WindowPoint{map.x.offset, map.y.offset})
        return Reading{text +
                           ". That is a size from before a resize, or that of the window or a render target.",
                       Remedy::units};
    return Reading{
        text + " at " + whole_point(map.x.offset, map.y.offset) +
            ". That is the whole window in place of the picture, as with a letterbox or a side panel.",
        Remedy::offset};
}

Reading zoom_reading(const CursorMap& map) {
    return {"a cursor that is multiplied by " + roughly(map.x.scale) +
                ": a browser's zoom, a pixel ratio or a scaled canvas.",
            Remedy::units};
}

std::string fov_text(double half_tangent) {
    return roughly(to_degrees(2 * std::atan(half_tangent))) + "°";
}

Reading lens_reading(const CursorMap& map, const View& view) {
    const Vec2 half = axes_of(view).half_size;
    const double aspect = half.x / half.y;
    const double their_aspect = aspect * map.x.scale / map.y.scale;
    const double their_half = half.y * map.y.scale;
    std::vector<std::string> theirs;
    std::vector<std::string> yours;
    if (!map.y.has_scale(1)) {
        theirs.push_back(view.is_orthographic() ? "a view " + roughly(2 * their_half) + " high"
                                                : "a field of view of " + fov_text(their_half));
        yours.push_back(view.is_orthographic() ? roughly(2 * half.y) : fov_text(half.y));
    }
    if (!map.is_uniform() || theirs.empty()) {
        theirs.push_back("an aspect ratio of " + roughly(their_aspect));
        yours.push_back(roughly(aspect));
    }
    std::string text = joined(theirs, " and ") + "; you draw with " + joined(yours, " and ") + ". ";
    if (map.x.has_scale(map.y.scale / aspect))
        text += "The aspect ratio is left out.";
    else if (map.x.has_scale(map.y.scale / (aspect * aspect)))
        text += "The aspect ratio is height / width, or divides where it should multiply.";
    else if (map.is_uniform() && (map.y.has_scale(aspect) || map.y.has_scale(1 / aspect)))
        text += "The horizontal extent is taken for the vertical one, or the other way round.";
    else if (!view.is_orthographic() && map.y.has_scale(2 / (1 - half.y * half.y)))
        text += "That is tan(fov) in place of tan(fov / 2).";
    else if (!view.is_orthographic() && map.y.has_scale(1 / half.y))
        text += "The factor tan(fov / 2) is left out.";
    else
        text += "That is the projection from before a resize or a zoom, or another camera's.";
    return {text, Remedy::lens};
}

/// For a map that mirrors nothing.
std::vector<Reading> plain_readings(const CursorMap& map, const View& view) {
    auto resized = resize_reading(map, {map.x.offset, map.y.offset});
    if (!resized)
        resized = resize_reading(map, {0, 0});
    if (map.is_shift())
        return resized ? std::vector{shift_reading(map), *resized} : std::vector{shift_reading(map)};
    if (resized)
        return {*resized, map.keeps_center() ? lens_reading(map, view) : viewport_reading(map)};
    // No viewport is ten times the size of the real one.
    if (std::max(map.x.scale, map.y.scale) < 0.1 && !map.keeps_center() && !map.keeps_corner())
        return {{"a cursor that moves only 1/" + roughly(1 / map.y.scale) +
                     " as far, and is elsewhere. The camera's position swamps the direction, as when a point "
                     "goes through a matrix with the wrong w or is not divided by it.",
                 Remedy::unprojection}};
    if (map.keeps_center())
        return {lens_reading(map, view), viewport_reading(map)};
    if (map.keeps_corner() && map.is_uniform())
        return {viewport_reading(map), zoom_reading(map)};
    return {viewport_reading(map)};
}

std::vector<Reading> readings_of(const CursorMap& fitted, const View& view) {
    if (const auto reading = unit_reading(fitted))
        return {*reading};
    CursorMap map = fitted;
    std::vector<std::string> mirrored;
    for (AxisMap* axis : {&map.x, &map.y})
        if (axis->scale < 0) {
            axis->scale = -axis->scale;
            axis->shift = 2 * axis->offset + axis->size - axis->shift;
            mirrored.emplace_back(axis == &map.x ? "left and right" : "up and down");
        }
    const std::string mirror = "Your rays have " + joined(mirrored, ", and ") + " mirrored";
    std::vector<Reading> readings;
    if (!mirrored.empty() && map.is_shift() && map.keeps_center())
        readings.push_back(
            {mirror + ": a sign is wrong in the NDC, or in an axis made by a cross product.", Remedy::ndc});
    else
        for (const Reading& plain : plain_readings(map, view))
            readings.push_back({(mirrored.empty() ? "Your rays are right for "
                                                  : mirror + ". Apart from that, they are right for ") +
                                    plain.text,
                                mirrored.empty() ? plain.remedy : Remedy::ndc});
    // Round numbers in the formula are no chance, unless they come of a size that is half or double.
    if (const auto formula = formula_reading(fitted, view))
        readings.insert(map.keeps_corner() || map.keeps_center() ? readings.end() : readings.begin(),
                        *formula);
    return readings;
}

/// The line through the landing places of the two cursors that are furthest apart on an axis.
std::optional<std::array<double, 2>> first_guess(const ObservedRays& rays, double WindowPoint::* axis) {
    const auto [low, high] =
        std::ranges::minmax(rays.samples, {}, [&](const Observation& seen) { return seen.cursor.*axis; });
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

std::optional<WordedFit> fit_cursor_ignored(const ObservedRays& rays) {
    const Observation& first = rays.samples.front();
    const Ray same{first.origin.value_or(rays.view.eye()), first.direction};
    // Either ray may be a tolerance off. Orthographic directions are the same even when they are right.
    if (separate_clicks(rays) < 2 || (rays.view.is_orthographic() && !first.origin) ||
        worst_residual(rays, [&](WindowPoint) { return same; }) > 2)
        return std::nullopt;
    const Viewport& viewport = rays.view.viewport();
    std::string text = "Your ray is the same for every cursor";
    if (const auto lands = cursor_of(rays.view, first)) {
        const auto is_at = [&](double x, double y) {
            return std::hypot(lands->x - x, lands->y - y) <= recognition_slack;
        };
        const auto [left, top] = viewport.offset;
        if (is_at(center_of(viewport).x, center_of(viewport).y))
            text += ": the one through the middle of the view. The position is never set, or the camera's "
                    "own direction is used";
        else if (is_at(0, 0) || is_at(left, top) || is_at(left, top + viewport.size.height))
            text += ": the one through a corner. The position stays zero, is divided by the size as "
                    "integers, or is a fraction where pixels are expected";
        else
            text += ": the one for " + whole_point(lands->x, lands->y) +
                    ". The position is a constant, or is read only once";
    }
    return WordedFit{{.kind = RayFit::Kind::cursor_ignored}, {{text + ".", Remedy::cursor}}};
}

std::optional<WordedFit> fit_cursor_map(const ObservedRays& rays) {
    const auto x = first_guess(rays, &WindowPoint::x);
    const auto y = first_guess(rays, &WindowPoint::y);
    // Three clicks give six numbers for four parameters.
    if (separate_clicks(rays) < 3 || !x || !y)
        return std::nullopt;
    const auto best = fit_family(rays,
                                 [&](const Numbers& map, WindowPoint cursor) {
                                     return ray_through(
                                         rays.view, {map[0] * cursor.x + map[1], map[2] * cursor.y + map[3]});
                                 },
                                 {(*x)[0], (*x)[1], (*y)[0], (*y)[1]});
    if (!best)
        return std::nullopt;
    const RayFit fit{.kind = RayFit::Kind::cursor_map,
                     .scale = {(*best)[0], (*best)[2]},
                     .shift = {(*best)[1], (*best)[3]}};
    return WordedFit{
        fit, readings_of(map_of(fit, rays.view.viewport(), std::max(recognition_slack, blur_of(rays))),
                         rays.view)};
}

bool keeps_center(const RayFit& fit, const Viewport& viewport) {
    return fit.kind == RayFit::Kind::cursor_map && map_of(fit, viewport, recognition_slack).keeps_center();
}

} // namespace raypick::detail
