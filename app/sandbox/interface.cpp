#include "sandbox/interface.hpp"

#include "panels/panels.hpp"
#include "sandbox/overlay.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cfloat>
#include <utility>

namespace raypick::sandbox {

Interface::Interface(const Window& window, editor::Editor& editor)
    : window_{window.handle()}, editor_{editor} {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // It would keep an idle window drawing.
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
#endif
    ImGui_ImplGlfw_InitForOpenGL(window_, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Interface::~Interface() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Interface::fit(const render::Surface& surface) {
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

void Interface::feed(const raw::Event& event) {
    if (const auto* moved = std::get_if<raw::Moved>(&event)) {
        cursor_ = moved->to;
    } else if (std::holds_alternative<raw::Left>(event)) {
        if (buttons_ == decltype(buttons_){})
            cursor_.reset();
    } else if (const auto* button = std::get_if<raw::Button>(&event)) {
        mods_ = button->mods;
        if (const auto number = static_cast<std::size_t>(button->code); number < buttons_.size())
            buttons_[number] = button->down;
    } else if (const auto* scroll = std::get_if<raw::Scroll>(&event)) {
        ImGui_ImplGlfw_ScrollCallback(window_, scroll->across, scroll->away);
    } else if (const auto* key = std::get_if<raw::Key>(&event)) {
        mods_ = key->mods;
        ImGui_ImplGlfw_KeyCallback(window_, key->code, key->scancode, key->action, key->mods);
    } else if (const auto* character = std::get_if<raw::Character>(&event)) {
        ImGui_ImplGlfw_CharCallback(window_, character->code_point);
    } else if (const auto* focus = std::get_if<raw::Focus>(&event)) {
        ImGui_ImplGlfw_WindowFocusCallback(window_, focus->gained ? GLFW_TRUE : GLFW_FALSE);
    }
}

/// The backend asks GLFW for the mouse and the modifiers as they are now. This puts them as they were at the
/// event that is being played.
void Interface::apply_input() {
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 at = cursor_ ? ImVec2{static_cast<float>(cursor_->x), static_cast<float>(cursor_->y)}
                              : ImVec2{-FLT_MAX, -FLT_MAX};
    const auto held = [&](int bit) { return (mods_ & bit) != 0; };
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, held(GLFW_MOD_CONTROL));
    io.AddKeyEvent(ImGuiMod_Shift, held(GLFW_MOD_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, held(GLFW_MOD_ALT));
    io.AddKeyEvent(ImGuiMod_Super, held(GLFW_MOD_SUPER));
    io.AddMousePosEvent(at.x, at.y);
    for (std::size_t number = 0; number < buttons_.size(); ++number)
        io.AddMouseButtonEvent(static_cast<int>(number), buttons_[number]);
#else
    io.KeyCtrl = held(GLFW_MOD_CONTROL);
    io.KeyShift = held(GLFW_MOD_SHIFT);
    io.KeyAlt = held(GLFW_MOD_ALT);
    io.KeySuper = held(GLFW_MOD_SUPER);
    io.MousePos = at;
    std::copy(buttons_.begin(), buttons_.end(), std::begin(io.MouseDown));
#endif
}

void Interface::begin_frame() {
    editor_.update();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    apply_input();

    // A screenshot's size is not the window's, and two steps may fall within one tick of GLFW's clock.
    ImGuiIO& io = ImGui::GetIO();
    const auto scale = static_cast<float>(surface_->scale());
    const auto now = std::chrono::steady_clock::now();
    io.DisplaySize = {static_cast<float>(surface_->size.width), static_cast<float>(surface_->size.height)};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime =
        std::max(std::chrono::duration<float>{now - std::exchange(last_frame_, now)}.count(), 1e-5F);

    ImGui::NewFrame();
    if (editor_.over_handle() && !has_mouse())
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    cards_ = panels::show(editor_);
}

void Interface::step() {
    begin_frame();
    ImGui::EndFrame();
}

void Interface::settle() {
    for (int i = 0; i < 3; ++i)
        step();
}

editor::DrawList Interface::compose() {
    begin_frame();
    editor::DrawList list = editor_.draw_list();
    draw_overlay(list, cards_, *surface_, *ImGui::GetBackgroundDrawList());
    ImGui::Render();
    return list;
}

void Interface::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Interface::has_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool Interface::typing() {
    return ImGui::GetIO().WantTextInput;
}

} // namespace raypick::sandbox
