/// Dear ImGui, with the panels in it.
#pragma once

#include "editor/editor.hpp"
#include "render/gl/pixels.hpp"
#include "sandbox/platform.hpp"

#include <array>
#include <chrono>

namespace raypick::sandbox {

/// Dear ImGui says who an event is for only after a frame that has seen it. A frame with no drawing is
/// cheap, so each event gets its own, and the answer is never a frame old.
class Gui {
public:
    Gui(Platform& platform, editor::Editor& editor);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Tells the editor too. Call it before anything else, and then every frame.
    void fit(const render::Surface& surface);

    /// Runs the editor's update and the panels, with nothing drawn.
    void step();
    /// As many steps as it takes for a panel or a dialog to appear, fit its contents and take the keyboard.
    void settle();

    /// One more step, which is kept for `draw`. Returns what to draw under it.
    [[nodiscard]] draw::DrawList compose();
    /// Over the current OpenGL target.
    static void draw();

    [[nodiscard]] WindowSize size() const { return surface_->size; }

    /// As of the last step.
    [[nodiscard]] static bool has_mouse() { return ImGui::GetIO().WantCaptureMouse; }
    [[nodiscard]] static bool typing() { return ImGui::GetIO().WantTextInput; }

    /// What the next step sees: the mouse and the modifiers as of the event that is being played.
    std::optional<WindowPoint> cursor;
    std::array<bool, 3> buttons{};
    raw::Modifiers modifiers;

private:
    void begin_frame();
    void apply_input() const;

    Platform& platform_;
    editor::Editor& editor_;
    std::optional<render::Surface> surface_;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
};

} // namespace raypick::sandbox
