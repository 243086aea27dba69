#include "panels/widgets/clipboard.hpp"

#include "editor/notifications.hpp"
#include "panels/widgets/widgets.hpp"

namespace raypick::panels {

void copy_button(const char* label, float width, std::string_view content, std::string_view done,
                 editor::Notifications& notifications) {
    if (!sized_button(label, width))
        return;
    ImGui::SetClipboardText(std::string{content}.c_str());
    notifications.tell(editor::Severity::notice, std::string{done});
}

std::optional<std::string> paste_button(const char* label) {
    if (!button(label))
        return std::nullopt;
    const char* clipboard = ImGui::GetClipboardText();
    return clipboard != nullptr ? clipboard : "";
}

} // namespace raypick::panels
