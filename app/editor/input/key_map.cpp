#include "editor/editor.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"

#include <algorithm>

namespace raypick::editor {
namespace {

/// Backs out of one thing at a time, the most pressing first.
void escape(Editor& editor) {
    const EditContext& context = editor.context();
    if (PointerRouter& pointer = editor.pointer(); pointer.busy())
        pointer.cancel(context);
    else if (editor.dialogs.asking())
        editor.dialogs.dismiss();
    else if (editor.loader.loading())
        editor.loader.cancel_load();
    else if (!editor.notifications.messages().empty())
        editor.notifications.dismiss();
    else if (!editor.sessions.mode().escape(context))
        select_nothing(context);
}

void press_with_control(Editor& editor, int key, bool shift) {
    if (key == 'y' || (key == 'z' && shift))
        redo(editor.context());
    else if (key == 'z')
        undo(editor.context());
    else if (key == 's' && shift)
        editor.dialogs.ask_save_path();
    else if (key == 's')
        editor.dialogs.request_save();
    else if (key == 'o')
        editor.dialogs.ask_open_path();
    else if (key == 'a')
        select_all(editor.document());
    else if (key == 'q')
        editor.dialogs.request_quit();
}

/// A key is easily pressed by mistake, so it deletes only what the user can see to be selected.
void delete_if_seen(Editor& editor) {
    const OpenDocument& document = editor.document();
    if (document.is_lesson || document.selection().empty())
        return;
    const auto hidden = [&](const draw::ObjectRef& ref) { return is_hidden(document, ref); };
    if (!editor.draw_list().selection.outlined)
        editor.notifications.tell(Severity::notice,
                                  "Nothing was deleted, because this tool does not show the selection.");
    else if (std::ranges::any_of(document.selection().refs(), hidden))
        editor.notifications.tell(Severity::notice, "Nothing was deleted, because something selected is "
                                                    "hidden. Show it, or use Delete under Objects.");
    else
        delete_selection(editor.context());
}

void press_alone(Editor& editor, int key) {
    const EditContext& context = editor.context();
    if (key == 'f')
        context.attempt([&] { frame_camera(context.document, editor.window.viewport); });
    else if (key == ' ')
        context.attempt([&] { toggle_playing(context.document); });
    else if (key == 'h')
        editor.panels.visible = !editor.panels.visible;
    else if (Key{key} == Key::forward_delete || Key{key} == Key::backspace)
        delete_if_seen(editor);
    for (const auto& tool : editor.sessions.current().tools)
        if (tool->about().key == key)
            tool->has_tab() ? editor.sessions.open_tab(tool->about().title)
                            : editor.sessions.choose_tool(*tool);
    for (const auto& session : editor.sessions.all())
        if (session->about().key == key)
            return editor.dialogs.request_show(*session);
}

} // namespace

void press_key(Editor& editor, const KeyPressed& event) {
    const Prompt prompt = editor.dialogs.prompt();
    if (event.key == Key::escape)
        escape(editor);
    else if (prompt == Prompt::unsaved && event.key == Key::enter)
        editor.dialogs.request_save();
    else if (prompt != Prompt::none || editor.pointer().busy() || event.modifiers.alt)
        return;
    else if (event.modifiers.control)
        press_with_control(editor, static_cast<int>(event.key), event.modifiers.shift);
    else
        press_alone(editor, static_cast<int>(event.key));
}

} // namespace raypick::editor
