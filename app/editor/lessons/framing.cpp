// Where in the window a lesson puts its figure.

#include "editor/lessons/camera.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// The middle of an area, less what would make it too narrow for a lesson's figure.
Viewport fitted_into(const Viewport& area) {
    constexpr double least_aspect = 1.15;
    const double height = std::min(area.size.height, area.size.width / least_aspect);
    return {{area.size.width, height}, {area.offset.x, area.offset.y + (area.size.height - height) / 2}};
}

} // namespace

std::optional<Viewport> Lesson::framing(const EditContext& context) const {
    if (!context.window.clear)
        return std::nullopt;
    return fitted_into(*context.window.clear);
}

std::optional<Viewport> CameraLesson::inset(const EditContext& context) const {
    const double scale = context.window.interface_scale;
    const Viewport clear = context.window.clear.value_or(context.window.viewport);
    // Whole units, in the picture's proportions, and under the tabs if those are above.
    const double quarter = std::max(
        std::round(std::min({0.54 * clear.size.width, 0.5 * clear.size.height, 520 * scale}) / 4), 1.0);
    const bool under_tabs =
        context.window.clear && clear.offset.y == 0 && clear.size.width < 4 * quarter + 380 * scale;
    return Viewport{{4 * quarter, 3 * quarter},
                    {std::round(clear.offset.x + 12 * scale),
                     std::round(clear.offset.y + (under_tabs ? 62 : 12) * scale)},
                    context.window.viewport.scale};
}

std::optional<Viewport> CameraLesson::framing(const EditContext& context) const {
    // The frustum rises to the right, so it can tuck under a corner of the inset.
    const Viewport corner = *inset(context);
    Viewport rest = context.window.clear.value_or(context.window.viewport);
    const double above = 0.6 * (corner.offset.y + corner.size.height - rest.offset.y);
    const double beside = rest.size.width > 1.2 * rest.size.height ? 0.25 * corner.size.width : 0;
    const double down = std::min(beside > 0 ? 0.25 * above : above, 0.5 * rest.size.height);
    rest.size = {rest.size.width - beside, rest.size.height - down};
    rest.offset = {rest.offset.x + beside, rest.offset.y + down};
    return fitted_into(rest);
}

} // namespace raypick::editor
