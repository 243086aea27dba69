#include "sandbox/gui.hpp"

#include "panels/panels.hpp"
#include "render/gl/api.hpp"
#include "sandbox/overlay.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cfloat>
#include <utility>

namespace raypick::sandbox {

Gui::Gui(Platform& platform, editor::Editor& editor) : platform_{platform}, editor_{editor} {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif

    ImGui_ImplOpenGL3_Init(render::glsl_version);
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
}

void Gui::fit(const render::Surface& surface) {
    const auto before = std::exchange(surface_, surface);
    if (before == surface)
        return;
    editor_.handle(editor::Resized{surface.size, surface.scale(), surface.interface_scale});

    // A fractional scale wavers with the rounding of the size, which is no reason for new fonts.
    if (before && std::abs(before->scale() - surface.scale()) < 0.05 &&
        before->interface_scale == surface.interface_scale)
        return;
    panels::apply_theme(surface.scale(), surface.interface_scale);
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_DestroyDeviceObjects(); // The next frame makes them again, with the new fonts.
#endif
}

/// GLFW's backend asks for the mouse and the modifiers as they are now. This puts them as they were at the
/// event that is being played.
void Gui::apply_input() const {
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 at = cursor ? ImVec2{static_cast<float>(cursor->x), static_cast<float>(cursor->y)}
                             : ImVec2{-FLT_MAX, -FLT_MAX};

#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, modifiers.control);
    io.AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
    io.AddKeyEvent(ImGuiMod_Alt, modifiers.alt);
    io.AddKeyEvent(ImGuiMod_Super, modifiers.super);
    io.AddMousePosEvent(at.x, at.y);
    for (std::size_t number = 0; number < buttons.size(); ++number)
        io.AddMouseButtonEvent(static_cast<int>(number), buttons[number]);
#else
    io.KeyCtrl = modifiers.control;
    io.KeyShift = modifiers.shift;
    io.KeyAlt = modifiers.alt;
    io.KeySuper = modifiers.super;
    io.MousePos = at;
    std::copy(buttons.begin(), buttons.end(), std::begin(io.MouseDown));
#endif
}

void Gui::begin_frame() {
    editor_.update();
    ImGui_ImplOpenGL3_NewFrame();
    platform_.new_frame();
    apply_input();

    // A screenshot's size is not the window's, and two steps may fall within one tick of the backend's clock.
    ImGuiIO& io = ImGui::GetIO();
    const auto scale = static_cast<float>(surface_->scale());
    const auto now = std::chrono::steady_clock::now();
    io.DisplaySize = {static_cast<float>(surface_->size.width), static_cast<float>(surface_->size.height)};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime =
        std::max(std::chrono::duration<float>{now - std::exchange(last_frame_, now)}.count(), 1e-5F);

    ImGui::NewFrame();
    if (editor_.pointer().over_handle() && !has_mouse())
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    panels::show(editor_);
}

void Gui::step() {
    begin_frame();
    ImGui::EndFrame();
}

void Gui::settle() {
    for (int i = 0; i < 3; ++i)
        step();
}

draw::DrawList Gui::compose() {
    begin_frame();
    draw::DrawList list = editor_.draw_list();
    draw_overlay(list, *surface_, *ImGui::GetBackgroundDrawList());
    panels::show_labels(editor_, list);
    ImGui::Render();
    return list;
}

void Gui::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace raypick::sandbox
