/// Dear ImGui scrolls only by wheel and scroll bar, while a finger expects to drag the card itself.
#pragma once

#include <raypick/camera/viewport.hpp>

#include <imgui.h>

#include <optional>

namespace raypick::sandbox {

/// A drag that starts mostly upward or downward scrolls the card or list under it, and cancels the press of
/// whatever control it started on. A sideways drag is left to the control.
class FingerScroll {
public:
    /// Call it before each of Dear ImGui's frames, with where the finger will be in that frame.
    void update(std::optional<WindowPoint> finger);

private:
    bool decided_ = false;
    /// The window that scrolls, or 0.
    ImGuiID window_ = 0;
    /// The finger's height in that window's contents.
    float grip_ = 0;
};

} // namespace raypick::sandbox
