#include "sandbox/web/browser.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace raypick::sandbox {
namespace {

struct NamedKey {
    /// As `KeyboardEvent.key` gives it, in lower case.
    std::string_view name;
    ImGuiKey in_imgui;
    std::optional<editor::Key> in_editor{};
};

/// A key's place here is its `raw::Key::code`.
constexpr std::array<NamedKey, 17> named_keys{{
    {"escape", ImGuiKey_Escape, editor::Key::escape},
    {"enter", ImGuiKey_Enter, editor::Key::enter},
    {"tab", ImGuiKey_Tab, editor::Key::tab},
    {"backspace", ImGuiKey_Backspace, editor::Key::backspace},
    {"delete", ImGuiKey_Delete, editor::Key::forward_delete},
    {"arrowleft", ImGuiKey_LeftArrow, editor::Key::left},
    {"arrowright", ImGuiKey_RightArrow, editor::Key::right},
    {"arrowup", ImGuiKey_UpArrow, editor::Key::up},
    {"arrowdown", ImGuiKey_DownArrow, editor::Key::down},
    {"home", ImGuiKey_Home},
    {"end", ImGuiKey_End},
    {"a", ImGuiKey_A},
    {"c", ImGuiKey_C},
    {"v", ImGuiKey_V},
    {"x", ImGuiKey_X},
    {"y", ImGuiKey_Y},
    {"z", ImGuiKey_Z},
}};

raw::Key to_key(std::string_view name, raw::KeyAction action, raw::Modifiers modifiers) {
    const auto found = std::find_if(named_keys.begin(), named_keys.end(),
                                    [&](const NamedKey& key) { return key.name == name; });
    raw::Key key{static_cast<int>(found - named_keys.begin()), 0, action, modifiers};
    if (name.size() == 1)
        key.meaning = editor::Key{name[0]};
    else if (found != named_keys.end())
        key.meaning = found->in_editor;
    return key;
}

const char* css_cursor(ImGuiMouseCursor cursor) {
    if (cursor == ImGuiMouseCursor_TextInput)
        return "text";
    return cursor == ImGuiMouseCursor_Hand ? "pointer" : "default";
}

emscripten::val to_script(const std::vector<panels::ClipboardButton>& buttons) {
    emscripten::val list = emscripten::val::array();
    for (const panels::ClipboardButton& button : buttons) {
        emscripten::val area = emscripten::val::object();
        area.set("use", button.use == panels::ClipboardUse::copy ? "copy" : "paste");
        area.set("left", button.min.x);
        area.set("top", button.min.y);
        area.set("right", button.max.x);
        area.set("bottom", button.max.y);
        list.call<void>("push", area);
    }
    return list;
}

emscripten::val to_script(const panels::ControlMap& controls) {
    emscripten::val list = emscripten::val::array();
    for (const auto& [label, middle] : controls) {
        emscripten::val control = emscripten::val::object();
        control.set("label", label);
        control.set("x", middle.x);
        control.set("y", middle.y);
        list.call<void>("push", control);
    }
    return list;
}

Browser& current_browser() {
    return *static_cast<Browser*>(ImGui::GetIO().BackendPlatformUserData);
}

} // namespace

Browser::Browser(emscripten::val script) : script_{std::move(script)} {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigMacOSXBehaviors = script_["onApple"].as<bool>();
    io.BackendPlatformUserData = this;
#if IMGUI_VERSION_NUM >= 19110
    auto& get_clipboard = ImGui::GetPlatformIO().Platform_GetClipboardTextFn;
    auto& set_clipboard = ImGui::GetPlatformIO().Platform_SetClipboardTextFn;
#else
    auto& get_clipboard = io.GetClipboardTextFn;
    auto& set_clipboard = io.SetClipboardTextFn;
#endif
    get_clipboard = [](auto* /*context*/) { return current_browser().pasted_.c_str(); };
    set_clipboard = [](auto* /*context*/, const char* text) { current_browser().clipboard_.copy(text, ""); };
    clipboard_.copy = [this](std::string_view content, std::string_view done) {
        script_.call<void>("copy", std::string{content}, std::string{done});
    };
    clipboard_.ask_to_paste = [this] { script_.call<void>("askToPaste"); };
    panels::use_async_clipboard(clipboard_);
    if (script_["listsControls"].as<bool>())
        panels::record_controls(controls_);
}

void Browser::receive(const emscripten::val& input) {
    const auto type = input["type"].as<std::string>();
    const auto number = [&](const char* name) { return input[name].as<double>(); };
    const auto flag = [&](const char* name) { return input[name].isTrue(); };
    const raw::Modifiers held{flag("shiftKey"), flag("ctrlKey"), flag("altKey"), flag("metaKey")};
    if (type == "move") {
        by_touch_ = flag("touch");
        queue(raw::Moved{{number("x"), number("y")}});
    } else if (type == "touchscreen") {
        by_touch_ = true;
    } else if (type == "leave") {
        queue(raw::Left{});
    } else if (type == "button") {
        queue(raw::Button{editor::Button{input["button"].as<int>()}, flag("down"), held});
    } else if (type == "scroll") {
        queue(raw::Scroll{0, number("notches")});
    } else if (type == "key") {
        const raw::KeyAction down = flag("repeat") ? raw::KeyAction::repeat : raw::KeyAction::press;
        queue(to_key(input["name"].as<std::string>(), flag("down") ? down : raw::KeyAction::release, held));
    } else if (type == "character") {
        queue(raw::Character{input["codePoint"].as<unsigned>()});
    } else if (type == "focus") {
        queue(raw::Focus{flag("gained")});
    } else if (type == "clipboard") {
        pasted_ = input["text"].as<std::string>();
    } else if (type == "pasteButton") {
        clipboard_.pasted = input["text"].as<std::string>();
    }
}

void Browser::feed_key(const raw::Key& key) {
    if (key.code >= static_cast<int>(named_keys.size()))
        return;
    const bool down = key.action != raw::KeyAction::release;
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(named_keys[key.code].in_imgui, down);
#else
    ImGui::GetIO().KeyMap[named_keys[key.code].in_imgui] = key.code;
    ImGui::GetIO().KeysDown[key.code] = down;
#endif
}

void Browser::new_frame() {
    clipboard_.buttons.clear();
    controls_.clear();
    before_panels();
}

void Browser::present(const std::string& title) {
    pasted_.clear();
    clipboard_.pasted.reset();
    emscripten::val shown = emscripten::val::object();
    shown.set("title", title);
    shown.set("cursor", css_cursor(ImGui::GetMouseCursor()));
    shown.set("typing", ImGui::GetIO().WantTextInput);
    shown.set("clipboardButtons", to_script(clipboard_.buttons));
    shown.set("controls", to_script(controls_));
    script_.call<void>("present", shown);
}

} // namespace raypick::sandbox
