#include "panels/widgets/clipboard.hpp"

#include "editor/notifications.hpp"
#include "panels/widgets/widgets.hpp"

#include <utility>

namespace raypick::panels {
namespace {

/// Null on the desktop.
AsyncClipboard* async_clipboard() {
    return static_cast<AsyncClipboard*>(ImGui::GetIO().BackendLanguageUserData);
}

void note_clipboard_button(ClipboardUse use) {
    if (AsyncClipboard* clipboard = async_clipboard(); clipboard != nullptr && ImGui::IsItemVisible())
        clipboard->buttons.push_back({use, ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

} // namespace

void use_async_clipboard(AsyncClipboard& clipboard) {
    ImGui::GetIO().BackendLanguageUserData = &clipboard;
}

void copy_button(const char* label, float width, std::string_view content, std::string_view done,
                 editor::Notifications& notifications) {
    const bool pressed = sized_button(label, width);
    note_clipboard_button(ClipboardUse::copy);
    if (!pressed)
        return;
    if (const AsyncClipboard* clipboard = async_clipboard())
        return clipboard->copy(content, done);
    ImGui::SetClipboardText(std::string{content}.c_str());
    notifications.tell(editor::Severity::notice, std::string{done});
}

std::optional<std::string> paste_button(const char* label) {
    const bool pressed = button(label);
    note_clipboard_button(ClipboardUse::paste);
    if (AsyncClipboard* clipboard = async_clipboard()) {
        if (pressed)
            clipboard->ask_to_paste();
        return std::exchange(clipboard->pasted, std::nullopt);
    }
    if (!pressed)
        return std::nullopt;
    const char* text = ImGui::GetClipboardText();
    return text != nullptr ? text : "";
}

} // namespace raypick::panels
