// Where in the window the scene is shown, so that the cards do not hide it.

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

std::optional<Viewport> Mode::framing(const EditContext& context) const {
    if (context.window.clear && (context.document.is_lesson || context.document.source == mesh_sample ||
                                 context.document.source == splat_sample))
        return fitted_into(*context.window.clear);
    // With the whole window, a click on a file is the same as on the command line. Only a phone's card covers
    // too much for that.
    return context.window.compact ? context.window.clear : std::nullopt;
}

std::optional<Viewport> CameraLesson::inset(const EditContext& context) const {
    const double scale = context.window.interface_scale;
    const Viewport clear = context.window.clear.value_or(context.window.viewport);
    // Whole units, in the picture's proportions.
    const double quarter = std::max(
        std::round(std::min({0.46 * clear.size.width, 0.56 * clear.size.height, 520 * scale}) / 4), 1.0);
    const double margin = (context.window.compact ? 6 : 12) * scale;
    return Viewport{{4 * quarter, 3 * quarter},
                    {std::round(clear.offset.x + margin), std::round(clear.offset.y + 6 * scale)},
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
