/// Buttons that use the clipboard.
#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::editor {
class Notifications;
}

namespace raypick::panels {

/// Copies `content`, and says `done` once it is on the clipboard.
void copy_button(const char* label, float width, std::string_view content, std::string_view done,
                 editor::Notifications& notifications);

/// Returns the clipboard's text once a press has fetched it.
[[nodiscard]] std::optional<std::string> paste_button(const char* label);

enum class ClipboardUse { copy, paste };

struct ClipboardButton {
    ClipboardUse use;
    ImVec2 min;
    ImVec2 max;
};

/// A browser's clipboard, which answers later, may refuse, and must be asked during the user's own click.
struct AsyncClipboard {
    /// The host says `done` if the copy succeeds.
    std::function<void(std::string_view content, std::string_view done)> copy;
    /// The host answers by setting `pasted`.
    std::function<void()> ask_to_paste;
    std::optional<std::string> pasted{};
    /// Each visible button adds itself, so that the host can recognise a click on it before the panels do.
    std::vector<ClipboardButton> buttons{};
};

/// The buttons of the current Dear ImGui context use this clipboard from now on.
void use_async_clipboard(AsyncClipboard& clipboard);

} // namespace raypick::panels
