#include "editor/editor.hpp"

#include "editor/document/animation.hpp"
#include "editor/drawing.hpp"
#include "editor/input/key_map.hpp"

namespace raypick::editor {
namespace {

/// What each event does.
struct Dispatcher {
    Workbench& bench;
    Session& session = bench.sessions.current();
    const EditContext& context = session.context;

    void operator()(const CursorLeft& /*event*/) const { bench.window.cursor.reset(); }
    void operator()(const FocusLost& /*event*/) const { session.pointer.finish(context); }
    void operator()(const CloseRequested& /*event*/) const { bench.dialogs.request_quit(); }
    void operator()(const GpuCompared& event) const { session.comparison = event; }

    void operator()(const GpuPicked& event) const {
        if (const auto modifiers = session.picker.take_gpu_answer(event))
            act_on_click(context, bench.sessions.mode(), *modifiers);
    }

    void operator()(const CursorMoved& event) const {
        bench.window.cursor = bench.window.last_cursor = event.at;
        bench.window.modifiers = event.modifiers;
        session.pointer.move(context, event);
    }

    void operator()(const ButtonPressed& event) const {
        if (bench.dialogs.prompt() != Prompt::none)
            return;
        bench.window.cursor = bench.window.last_cursor = event.at;
        bench.window.modifiers = event.modifiers;
        bench.notifications.dismiss_notices();
        session.pointer.press(context, bench.sessions.mode(), event);
    }

    void operator()(const ButtonReleased& event) const {
        session.pointer.release(context, bench.sessions.mode(), event);
    }

    void operator()(const Scrolled& event) const {
        if (bench.dialogs.prompt() == Prompt::none)
            session.pointer.scroll(context, event);
    }

    void operator()(const KeyPressed& event) const {
        bench.notifications.dismiss_notices();
        press_key(bench, event);
    }

    void operator()(const FilesDropped& event) const {
        if (!event.paths.empty())
            bench.dialogs.request_open(event.paths.front());
        if (event.paths.size() > 1)
            bench.notifications.tell(Severity::notice,
                                     "One file opens at a time: this is " + name_of(event.paths.front()));
    }

    void operator()(const Resized& event) const {
        bench.window.viewport = {event.size, {}, event.scale};
        bench.window.interface_scale = event.interface_scale;
    }
};

void refresh_hover(Workbench& bench) {
    const bool asking = bench.dialogs.prompt() != Prompt::none;
    bench.context().document.framing = bench.sessions.mode().framing(bench.context());
    bench.sessions.mode().update(bench.context());
    bench.sessions.current().pointer.refresh_hover(bench.context(), bench.sessions.mode(),
                                                   asking ? std::nullopt : bench.window.cursor);
}

} // namespace

Editor::Editor(PlatformServices services) : bench_{std::make_unique<Workbench>(std::move(services))} {}

Editor::~Editor() = default;

void Editor::open(std::string_view scene, const io::Playback& playback) {
    const Session* session = bench_->sessions.named(scene);
    if (session && playback == io::Playback{})
        bench_->sessions.show(*session);
    else if (session && session->lesson)
        bench_->notifications.tell(Severity::error,
                                   std::string{scene} + " is a lesson, and has no animation");
    else
        bench_->dialogs.request_open(source_named(scene), playback);
}

void Editor::handle(const InputEvent& event) {
    std::visit(Dispatcher{*bench_}, event);
    bench_->sessions.current().pointer.invalidate_hover();
}

void Editor::update() {
    ready_is_due_ |= bench_->dialogs.collect(Wait::no);
    refresh_hover(*bench_);
    if (!loading() && std::exchange(ready_is_due_, false)) {
        bench_->notifications.emit("ready");
        bench_->sessions.start_reporting();
    }
}

void Editor::advance(double seconds) {
    const EditContext& context = bench_->context();
    // A click that waits for the ID buffer must find the pose that was clicked.
    if (!animating() || context.picker.gpu_request())
        return;
    try {
        advance_animations(context.document.content, seconds);
    } catch (const Error& error) {
        context.document.playing = false;
        context.notifications.tell(Severity::notice, std::string{"The animation stopped: "} + error.what());
    }
}

bool Editor::animating() const {
    return is_playing(bench_->context().document) && bench_->dialogs.prompt() == Prompt::none;
}

void Editor::finish_loading() {
    ready_is_due_ |= bench_->dialogs.collect(Wait::yes);
    update();
}

bool Editor::loading() const {
    return bench_->loader.loading() != nullptr;
}

draw::DrawList Editor::draw_list() {
    refresh_hover(*bench_);
    return draw_frame(*bench_, bench_->sessions);
}

std::vector<std::string> Editor::take_events() {
    return bench_->notifications.take_events();
}

std::vector<Message> Editor::take_problems() {
    return bench_->notifications.take_problems();
}

std::string Editor::title() const {
    const OpenDocument& document = bench_->context().document;
    return name_of(document.source) + (has_unsaved_work(document) ? "*" : "") + " - raypick";
}

bool Editor::wants_to_quit() const {
    return bench_->dialogs.quit();
}

bool Editor::over_handle() const {
    return bench_->sessions.current().pointer.over_handle();
}

void Editor::hide_panels() {
    bench_->panels.visible = false;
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
