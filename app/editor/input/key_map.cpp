#include "editor/input/key_map.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"

namespace raypick::editor {
namespace {

/// Backs out of one thing at a time, the most pressing first.
void escape(Workbench& bench) {
    const EditContext& context = bench.context();
    if (PointerRouter& pointer = bench.sessions.current().pointer; pointer.busy())
        pointer.cancel(context);
    else if (bench.dialogs.prompt() != Prompt::none)
        bench.dialogs.dismiss();
    else if (bench.loader.loading())
        bench.loader.cancel_load();
    else if (!bench.notifications.messages().empty())
        bench.notifications.dismiss();
    else if (!bench.sessions.mode().escape(context))
        select_nothing(context);
}

void press_with_control(Workbench& bench, int key, bool shift) {
    if (key == 'y' || (key == 'z' && shift))
        redo(bench.context());
    else if (key == 'z')
        undo(bench.context());
    else if (key == 's' && shift)
        bench.dialogs.ask_save_path();
    else if (key == 's')
        bench.dialogs.request_save();
    else if (key == 'o')
        bench.dialogs.ask_open_path();
    else if (key == 'a')
        select_all(bench.context().document);
    else if (key == 'q')
        bench.dialogs.request_quit();
}

void press_alone(Workbench& bench, int key) {
    const EditContext& context = bench.context();
    if (key == 'f')
        context.attempt([&] { frame_camera(context.document, bench.window.viewport); });
    else if (key == ' ')
        context.attempt([&] { toggle_playing(context.document); });
    else if (key == 'h')
        bench.panels.visible = !bench.panels.visible;
    else if (Key{key} == Key::forward_delete || Key{key} == Key::backspace)
        delete_selection(context);
    for (const auto& tool : bench.sessions.current().tools)
        if (tool->about().key == key)
            tool->has_tab() ? bench.sessions.open_tab(tool->about().title)
                            : bench.sessions.choose_tool(*tool);
    for (const auto& session : bench.sessions.all())
        if (session->about().key == key)
            bench.sessions.show(*session);
}

} // namespace

void press_key(Workbench& bench, const KeyPressed& event) {
    const Prompt prompt = bench.dialogs.prompt();
    if (event.key == Key::escape)
        escape(bench);
    else if (prompt == Prompt::unsaved && event.key == Key::enter)
        bench.dialogs.request_save();
    else if (prompt != Prompt::none || bench.sessions.current().pointer.busy() || event.modifiers.alt)
        return;
    else if (event.modifiers.control)
        press_with_control(bench, static_cast<int>(event.key), event.modifiers.shift);
    else
        press_alone(bench, static_cast<int>(event.key));
}

} // namespace raypick::editor
