#include "sandbox/web/finger_scroll.hpp"

#include <imgui_internal.h>

#include <cmath>

namespace raypick::sandbox {
namespace {

/// The innermost window under the finger that can scroll, unless the finger is on its scroll bar.
ImGuiWindow* window_to_scroll(const ImGuiContext& context) {
    ImGuiWindow* window = context.HoveredWindow;
    while (window != nullptr && window->ScrollMax.y <= 0)
        window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
    const bool on_bar =
        window != nullptr && context.ActiveId == ImGui::GetWindowScrollbarID(window, ImGuiAxis_Y);
    return on_bar ? nullptr : window;
}

} // namespace

void FingerScroll::update(std::optional<WindowPoint> finger) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    if (!finger || !context.IO.MouseDown[0] || !context.IO.MouseDownOwned[0]) {
        *this = {};
        return;
    }
    const ImVec2 start = context.IO.MouseClickedPos[0];
    const double across = std::abs(finger->x - start.x);
    const double along = std::abs(finger->y - start.y);
    // The page reports no move until the finger has clearly left its place, so the first one decides.
    if (!decided_ && across + along > 4) {
        decided_ = true;
        if (const ImGuiWindow* window = window_to_scroll(context); window != nullptr && along > across) {
            window_ = window->ID;
            grip_ = start.y + window->Scroll.y;
            ImGui::ClearActiveID();
        }
    }
    if (ImGuiWindow* window = ImGui::FindWindowByID(window_))
        ImGui::SetScrollY(window, grip_ - static_cast<float>(finger->y));
}

} // namespace raypick::sandbox
