#include "editor/editor.hpp"

#include "editor/document/animation.hpp"
#include "editor/drawing.hpp"

namespace raypick::editor {
namespace {

/// What each event does.
struct Dispatcher {
    Editor& editor;
    Session& session = editor.sessions.current();
    const EditContext& context = session.context;

    void operator()(const CursorLeft& /*event*/) const { editor.window.cursor.reset(); }
    void operator()(const FocusLost& /*event*/) const { session.pointer.finish(context); }
    void operator()(const CloseRequested& /*event*/) const { editor.dialogs.request_quit(); }
    void operator()(const GpuCompared& event) const { session.picker.take_comparison(event); }

    void operator()(const GpuPicked& event) const {
        if (const auto modifiers = session.picker.take_gpu_answer(event))
            act_on_click(context, editor.sessions.mode(), *modifiers);
    }

    void operator()(const CursorMoved& event) const {
        editor.window.cursor = editor.window.last_cursor = event.at;
        editor.window.modifiers = event.modifiers;
        session.pointer.move(context, event);
    }

    void operator()(const ButtonPressed& event) const {
        if (editor.dialogs.asking())
            return;
        editor.window.cursor = editor.window.last_cursor = event.at;
        editor.window.modifiers = event.modifiers;
        editor.notifications.dismiss_notices();
        session.pointer.press(context, editor.sessions.mode(), event);
    }

    void operator()(const ButtonReleased& event) const {
        session.pointer.release(context, editor.sessions.mode(), event);
    }

    void operator()(const Scrolled& event) const {
        if (!editor.dialogs.asking())
            session.pointer.scroll(context, event);
    }

    void operator()(const KeyPressed& event) const {
        editor.notifications.dismiss_notices();
        press_key(editor, event);
    }

    void operator()(const FilesDropped& event) const {
        if (!event.paths.empty())
            editor.dialogs.request_open(event.paths.front());
        if (event.paths.size() > 1)
            editor.notifications.tell(Severity::notice,
                                      "One file opens at a time: this is " + name_of(event.paths.front()));
    }

    void operator()(const Resized& event) const {
        editor.window.viewport = {event.size, {}, event.scale};
        editor.window.interface_scale = event.interface_scale;
    }
};

} // namespace

void Editor::commit_finished_edits() {
    for (const auto& session : sessions.all())
        if (!panels.field_active && !session->pointer.busy())
            session->document.commit();
}

void Editor::refresh_hover() {
    Mode& mode = sessions.mode();
    document().framing = mode.framing(context());
    mode.update(context());
    pointer().refresh_hover(context(), mode, dialogs.asking() ? std::nullopt : window.cursor);
}

/// A count of every pixel needs a picture that stands still, so it and an animation take turns. Whichever
/// was asked for last goes on.
void Editor::keep_compared_picture_still() {
    const bool was_comparing = std::exchange(compared_document_, std::nullopt) == document().serial;
    if (settings.id_display != draw::IdDisplay::disagreements)
        return;
    if (was_comparing && is_playing(document())) {
        settings.id_display = draw::IdDisplay::faces;
        return;
    }
    document().playing = false;
    compared_document_ = document().serial;
}

void Editor::open(std::string_view scene, const io::Playback& playback) {
    const Session* session = sessions.named(scene);
    if (session && playback == io::Playback{})
        dialogs.request_show(*session);
    else if (session && session->lesson)
        notifications.tell(Severity::error, std::string{scene} + " is a lesson, and has no animation");
    else if (source_named(scene) == splat_sample && sessions.mesh().document.source == splat_sample)
        sessions.show(sessions.mesh());
    else
        dialogs.request_open(source_named(scene), playback);
}

void Editor::handle(const InputEvent& event) {
    commit_finished_edits();
    std::visit(Dispatcher{*this}, event);
    pointer().invalidate_hover();
}

void Editor::update() {
    commit_finished_edits();
    ready_is_due_ |= dialogs.collect(Wait::no);
    keep_compared_picture_still();
    refresh_hover();
    if (!loading() && std::exchange(ready_is_due_, false)) {
        notifications.emit("ready");
        sessions.start_reporting();
    }
}

void Editor::advance(double seconds) {
    // A click that waits for the ID buffer must find the pose that was clicked.
    if (!animating() || context().picker.gpu_request())
        return;
    try {
        advance_animations(document(), seconds);
    } catch (const Error& error) {
        document().playing = false;
        notifications.tell(Severity::notice, std::string{"The animation stopped: "} + error.what());
    }
}

bool Editor::animating() const {
    return is_playing(document()) && !dialogs.asking();
}

void Editor::finish_loading() {
    ready_is_due_ |= dialogs.collect(Wait::yes);
    update();
}

draw::DrawList Editor::draw_list() {
    refresh_hover();
    return draw_frame(*this, sessions);
}

std::string Editor::title() const {
    return name_of(document().source) + (has_unsaved_work(document()) ? "*" : "") + " - raypick";
}

std::optional<WindowSize> wanted_window_size(std::string_view scene) {
    for (const auto& lesson : make_all<Lesson>())
        if (name_of(lesson->about()) == scene)
            return std::nullopt;
    const Source source = source_named(scene);
    const auto* path = std::get_if<std::filesystem::path>(&source);
    // A pipe can be read only once, and that is left to the load.
    std::error_code ignored;
    if (!path || !std::filesystem::is_regular_file(*path, ignored))
        return std::nullopt;
    try {
        const auto viewport = io::read_document(*path).document.viewport;
        return viewport ? std::optional{viewport->size} : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace raypick::editor
