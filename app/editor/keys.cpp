#include "editor/keys.hpp"

#include "editor/edits.hpp"
#include "editor/files.hpp"
#include "editor/navigation.hpp"
#include "editor/pointer.hpp"
#include "editor/queries.hpp"

namespace raypick::editor {
namespace {

#ifdef __APPLE__
constexpr std::string_view control_key = "Cmd";
#else
constexpr std::string_view control_key = "Ctrl";
#endif

/// Backs out of one thing at a time, the most pressing first.
void escape(State& state) {
    Workspace& workspace = state.workspace();
    if (state.gesture) {
        cancel_gesture(state);
    } else if (state.prompt != Prompt::none) {
        dismiss_prompt(state);
    } else if (state.loading) {
        cancel_background_work(state);
    } else if (!state.messages.empty()) {
        state.messages.clear();
    } else if (!workspace.measured.empty()) {
        workspace.measured.clear();
    } else {
        workspace.selection.clear();
        workspace.held_handle.reset();
        workspace.chosen.reset();
        workspace.click.reset();
    }
}

void press_with_control(State& state, int key, bool shift) {
    if (key == 'y' || (key == 'z' && shift))
        redo(state);
    else if (key == 'z')
        undo(state);
    else if (key == 's' && shift)
        ask_save_path(state);
    else if (key == 's')
        request_save(state);
    else if (key == 'o')
        ask_open_path(state);
    else if (key == 'a')
        select_all(state);
    else if (key == 'q')
        request_quit(state);
}

void press_alone(State& state, int key) {
    constexpr std::string_view tool_keys = "qwem";
    if (key >= '1' && key <= '3')
        switch_scene(state, static_cast<SceneKind>(key - '1'));
    else if (key == 'f')
        attempt(state, [&] { frame_camera(state.workspace(), state.viewport); });
    else if (key == 'h')
        state.settings.show_panels = !state.settings.show_panels;
    else if (Key{key} == Key::forward_delete || Key{key} == Key::backspace)
        delete_selection(state);
    else if (const auto tool = tool_keys.find(static_cast<char>(key));
             key < 128 && tool != std::string_view::npos)
        set_tool(state, static_cast<Tool>(tool));
}

std::vector<Hint> drag_hints(const Gesture& gesture) {
    const auto* held = std::get_if<DraggingHandle>(&gesture.action);
    if (held && !held->arrow && (held->handle == Handle::origin || held->handle == Handle::end))
        return {{control_key, "snap to the surface"}, {"Esc", "cancel"}};
    if (held || std::holds_alternative<MovingSelection>(gesture.action) ||
        std::holds_alternative<DrawingRegion>(gesture.action))
        return {{"Esc", "cancel"}};
    return {};
}

std::vector<Hint> scene_hints(const Workspace& workspace) {
    if (workspace.kind == SceneKind::plane)
        return {{"Drag", "A, B, P or N"}, {"Click", "pick the plane"}};
    if (workspace.kind == SceneKind::sphere)
        return {{"Click or drag", "on the sphere"}};
    if (workspace.tool == Tool::measure)
        return {{"Click", workspace.measured.size() == 1 ? "the second point" : "the first point"}};
    if (workspace.tool != Tool::pick && !workspace.selection.targets().empty())
        return {{"Drag", workspace.tool == Tool::move ? "an arrow or a square" : "a ring"}, {"F", "frame"}};
    if (workspace.click && workspace.click->hit)
        return {{"Click again", "what is behind"}, {"Shift drag", "select"}, {"F", "frame"}};
    return {{"Click", "pick"}, {"Shift drag", "select"}, {"F", "frame"}};
}

} // namespace

void press_key(State& state, const KeyPressed& event) {
    if (event.key == Key::escape)
        escape(state);
    else if (state.prompt == Prompt::unsaved && event.key == Key::enter)
        request_save(state);
    else if (state.prompt != Prompt::none || state.gesture || event.modifiers.alt)
        return;
    else if (event.modifiers.control)
        press_with_control(state, static_cast<int>(event.key), event.modifiers.shift);
    else
        press_alone(state, static_cast<int>(event.key));
}

std::vector<Hint> hints(const State& state) {
    if (state.gesture && state.gesture->dragged) {
        if (std::vector<Hint> during = drag_hints(*state.gesture); !during.empty())
            return during;
    }
    if (shows_mistakes(state))
        return {{"Move the cursor", "compare the two rays"}, {"Right drag", "orbit"}, {"Scroll", "zoom"}};
    if (state.hover.handle)
        return {{"Drag", "move it"}, {"Click", "show or hide its axes"}};
    std::vector<Hint> list = scene_hints(state.workspace());
    const bool drags = list.front().input == "Drag" || state.current == SceneKind::sphere;
    list.insert(list.end(), {{drags ? "Drag elsewhere" : "Drag", "orbit"},
                             {"Alt drag", "pan"},
                             {"Scroll", "zoom"},
                             {"H", "hide panels"}});
    return list;
}

} // namespace raypick::editor
