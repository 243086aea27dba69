#include "editor/editor.hpp"

#include <array>
#include <utility>

namespace raypick::editor {
namespace {

/// A finger can do only these: it has no keys, no second button and no hover.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> by_touch{{
    {"Click", "Tap"},
    {"Click again", "Tap again"},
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

std::vector<Hint> mouse_hints(const Editor& editor) {
    if (std::vector<Hint> pointing = editor.pointer().hints(); !pointing.empty())
        return pointing;
    std::vector<Hint> list = editor.sessions.mode().hints(editor.context());
    if (editor.sessions.tab_tool())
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

std::string in_device_words(std::string_view sentence, Device device) {
    std::string words{sentence};
    if (device != Device::touchscreen)
        return words;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> verbs{
        {{"clicked", "tapped"}, {"clicking", "tapping"}, {"click", "tap"}, {"Click", "Tap"}}};
    for (const auto& [with_mouse, with_finger] : verbs)
        for (std::size_t at = 0; (at = words.find(with_mouse, at)) != std::string::npos;)
            words.replace(at, with_mouse.size(), with_finger);
    return words;
}

std::vector<Hint> Editor::hints() const {
    std::vector<Hint> named;
    for (const Hint& hint : mouse_hints(*this))
        if (const auto input = name_on(window.device, hint.input))
            named.push_back({*input, hint.effect});
    return named;
}

} // namespace raypick::editor
