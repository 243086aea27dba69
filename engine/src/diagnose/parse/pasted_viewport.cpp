#include "diagnose/parse/pasted_viewport.hpp"

#include "text/wording.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace raypick::detail {
namespace {

/// A size may be rounded to whole units on its way from pixels.
constexpr double size_slack = 1;

std::optional<WindowSize> size_named(const LogBlock& block, std::string_view key) {
    const LogEntry* entry = block.find(key);
    if (entry == nullptr || entry->numbers[0] <= 0 || entry->numbers[1] <= 0)
        return std::nullopt;
    return WindowSize{entry->numbers[0], entry->numbers[1]};
}

bool ends_within(WindowPoint point, WindowSize size) {
    return point.x <= size.width + size_slack && point.y <= size.height + size_slack;
}

bool ends_within(const Viewport& viewport, WindowSize size) {
    return ends_within(
        WindowPoint{viewport.offset.x + viewport.size.width, viewport.offset.y + viewport.size.height}, size);
}

bool fills(const Viewport& viewport, WindowSize size) {
    return viewport.offset == WindowPoint{} && std::abs(viewport.size.width - size.width) <= size_slack &&
           std::abs(viewport.size.height - size.height) <= size_slack;
}

/// Nobody clicks beyond the window, so such a cursor has been turned into pixels too.
bool is_cursor_in_pixels(const LogBlock& block) {
    const std::vector<double>& cursor = block.entries.at("cursor")->numbers;
    const auto window = size_named(block, "window_size");
    return window && !ends_within(WindowPoint{cursor[0], cursor[1]}, *window);
}

bool is_in_pixels(const Viewport& viewport, WindowSize window, WindowSize framebuffer) {
    return !fills(viewport, window) && ends_within(viewport, framebuffer) &&
           (fills(viewport, framebuffer) || !ends_within(viewport, window));
}

Viewport in_window_units(const Viewport& viewport, WindowSize window, WindowSize framebuffer) {
    const double across = window.width / framebuffer.width;
    const double down = window.height / framebuffer.height;
    return {{viewport.size.width * across, viewport.size.height * down},
            {viewport.offset.x * across, viewport.offset.y * down},
            viewport.scale};
}

std::string width_by_height(WindowSize size) {
    return roughly(size.width) + " × " + roughly(size.height);
}

} // namespace

UnderstoodViewports viewports_of(std::span<const LogBlock> blocks) {
    const bool are_cursors_in_pixels = std::ranges::any_of(blocks, is_cursor_in_pixels);
    UnderstoodViewports understood;
    for (const LogBlock& block : blocks) {
        const std::vector<double>& area = block.entries.at("viewport")->numbers;
        Viewport viewport{.size = {area[2], area[3]}, .offset = {area[0], area[1]}};
        const auto window = size_named(block, "window_size");
        const auto framebuffer = size_named(block, "framebuffer_size");
        if (const LogEntry* scale = block.find("scale"))
            viewport.scale = scale->numbers[0];
        else if (window && framebuffer)
            viewport.scale = framebuffer->width / window->width;

        const std::string given = "The viewport that you gave, " + width_by_height(viewport.size) + ", ";
        understood.note.clear();
        if (window && framebuffer && is_in_pixels(viewport, *window, *framebuffer)) {
            if (!are_cursors_in_pixels) {
                viewport = in_window_units(viewport, *window, *framebuffer);
                understood.note =
                    given + "is in framebuffer pixels. It was read as " + width_by_height(viewport.size) +
                    ", since the cursor comes in window units. If you scale the cursor, print it "
                    "before you do.";
            }
        } else if (window && !fills(viewport, *window) &&
                   (viewport.offset == WindowPoint{} || !ends_within(viewport, *window))) {
            understood.note = given + "does not match the window, which is " + width_by_height(*window) +
                              ". If your picture fills the window, that viewport is the mistake, as when it "
                              "is from before a resize.";
        }
        understood.viewports.push_back(viewport);
    }
    return understood;
}

} // namespace raypick::detail
