/// Tells Dear ImGui of each event, and decides whether the scene gets it too.
#pragma once

#include "sandbox/gui.hpp"

#include <set>
#include <span>

namespace raypick::sandbox {

/// Whoever gets a press keeps the mouse until the release, wherever the cursor goes.
class EventRouter {
public:
    EventRouter(Platform& platform, Gui& panels, editor::Editor& editor)
        : platform_{platform}, panels_{panels}, editor_{editor} {}

    void play(std::span<const raw::Event> events);

    /// Whether a button that was pressed on the scene is still down.
    [[nodiscard]] bool dragging() const { return !held_.empty(); }

private:
    void route(const raw::Moved& moved);
    void route(const raw::Left& left);
    void route(const raw::Button& button);
    void route(const raw::Scroll& scroll);
    void route(const raw::Key& key);
    void route(const raw::Character& character);
    void route(const raw::Focus& focus);
    void route(const editor::InputEvent& event);

    /// Tells the editor where the cursor is, or that it is not over the scene.
    void report_cursor();

    Platform& platform_;
    Gui& panels_;
    editor::Editor& editor_;
    WindowPoint cursor_;
    editor::Modifiers modifiers_;
    std::set<editor::Button> held_;
    bool in_window_ = false;
    bool on_scene_ = false;
};

} // namespace raypick::sandbox
