#include "editor/input/hints.hpp"

#include <array>
#include <utility>

namespace raypick::editor {
namespace {

/// A finger can do only these: it has no keys, no second button and no hover.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> by_touch{{
    {"Click", "Tap"},
    {"Click again", "Tap again"},
    {"Point or click", "Tap"},
    {"Move the cursor", "Drag"},
    {"Drag", "Drag"},
    {"Drag elsewhere", "Drag elsewhere"},
    {"Scroll", "Pinch"},
}};

std::optional<std::string_view> name_on(Device device, std::string_view input) {
    if (device != Device::touchscreen)
        return input == control_key ? control_key_on(device) : input;
    for (const auto& [with_mouse, with_finger] : by_touch)
        if (with_mouse == input)
            return with_finger;
    return std::nullopt;
}

std::vector<Hint> mouse_hints(const Workbench& bench) {
    if (std::vector<Hint> pointing = bench.sessions.current().pointer.hints(); !pointing.empty())
        return pointing;
    std::vector<Hint> list = bench.sessions.mode().hints(bench.context());
    if (bench.sessions.tab_tool())
        return list;
    const bool drags =
        !list.empty() && (list.front().input == "Drag" || list.front().input.ends_with("drag"));
    list.insert(list.end(), {{drags ? "Drag elsewhere" : "Drag", "orbit"},
                             {"Alt drag", "pan"},
                             {"Scroll", "zoom"},
                             {"H", "hide panels"}});
    return list;
}

} // namespace

std::vector<Hint> hints(const Workbench& bench) {
    std::vector<Hint> named;
    for (const Hint& hint : mouse_hints(bench))
        if (const auto input = name_on(bench.window.device, hint.input))
            named.push_back({*input, hint.effect});
    return named;
}

} // namespace raypick::editor
