/// Buttons that use the clipboard.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raypick::editor {
class Notifications;
}

namespace raypick::panels {

/// Copies `content`, and says `done` once it is on the clipboard.
void copy_button(const char* label, float width, std::string_view content, std::string_view done,
                 editor::Notifications& notifications);

/// Returns the clipboard's text when it is pressed.
[[nodiscard]] std::optional<std::string> paste_button(const char* label);

} // namespace raypick::panels
