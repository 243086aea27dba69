/// Drives the panels by the names of their controls.
#pragma once

#include "panels/panels.hpp"
#include "panels/sections.hpp"
#include "panels/widgets/card.hpp"
#include "panels/widgets/theme.hpp"

#include <gtest/gtest.h>
#include <imgui_internal.h>

namespace raypick::panels {

/// The real Dear ImGui, with nothing to draw its output.
struct PanelDriver {
    PanelDriver() {
        ImGui::CreateContext();
        record_controls(controls);
        apply_theme(1, 1);
        ImGui::GetIO().DisplaySize = {1280, 720};
        ImGui::GetIO().Fonts->Build();
        editor.handle(editor::Resized{{1280, 720}});
        settle();
    }
    ~PanelDriver() { ImGui::DestroyContext(); }
    PanelDriver(const PanelDriver&) = delete;
    PanelDriver& operator=(const PanelDriver&) = delete;

    void settle() {
        for (int frame = 0; frame < 3; ++frame) {
            editor.update();
            controls.clear();
            ImGui::NewFrame();
            show(editor);
            show_labels(editor, editor.draw_list());
            ImGui::Render();
        }
    }

    void resize(ImVec2 size) {
        ImGui::GetIO().DisplaySize = size;
        editor.handle(editor::Resized{{size.x, size.y}});
        settle();
    }

    void point(ImVec2 at, bool down) {
        ImGui::GetIO().MousePos = at;
        ImGui::GetIO().MouseDown[0] = down;
        settle();
    }

    [[nodiscard]] ImVec2 control(const std::string& name) const {
        if (!controls.contains(name))
            throw Error{"no control in sight is named " + name};
        return controls.at(name);
    }

    void click(const std::string& name) { click_at(control(name)); }

    void click_at(ImVec2 at) {
        for (const bool down : {false, true, false})
            point(at, down);
    }

    /// Replaces what a field holds, then leaves it.
    void type_into(const std::string& field, const char* keys) {
        click(field);
        ImGui::GetIO().AddInputCharactersUTF8(keys);
        settle();
        click_at({800, 600});
    }

    /// The text that a panel lays out.
    std::string text_of(const std::function<void(Editor&)>& panel) {
        ImGui::NewFrame();
        std::string text;
        {
            place_card({0, 0}, {0, 0}, 1000, 700);
            const Card card{"read back"};
            ImGui::LogToBuffer();
            panel(editor);
            text = ImGui::GetCurrentContext()->LogBuffer.c_str();
            ImGui::LogFinish();
        }
        ImGui::Render();
        std::erase(text, '\r'); // Dear ImGui ends its lines with CRLF on Windows.
        return text;
    }

    void press_paste_keys() {
        ImGuiIO& io = ImGui::GetIO();
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM >= 18900
            io.AddKeyEvent(ImGuiMod_Ctrl, down);
            io.AddKeyEvent(ImGuiKey_V, down);
#else
            io.KeyMap[ImGuiKey_V] = 'V';
            io.KeyCtrl = io.KeysDown[int{'V'}] = down;
#endif
            settle();
        }
    }

    /// Returns what is copied from now on. The system's own clipboard is left alone.
    static const std::string& catch_clipboard() {
        static std::string copied;
        copied.clear();
#if IMGUI_VERSION_NUM >= 19110
        auto& write_clipboard = ImGui::GetPlatformIO().Platform_SetClipboardTextFn;
#else
        auto& write_clipboard = ImGui::GetIO().SetClipboardTextFn;
#endif
        write_clipboard = [](auto* /*context*/, const char* text) { copied = text; };
        return copied;
    }

    void click_in_scene(WindowPoint at) {
        editor.handle(editor::ButtonPressed{editor::Button::left, at});
        editor.handle(editor::ButtonReleased{editor::Button::left, at});
        settle();
    }

    [[nodiscard]] editor::OpenDocument& document() { return editor.document(); }

    ControlMap controls;
    editor::Editor editor;
};

class Panels : public testing::Test, protected PanelDriver {};

} // namespace raypick::panels
