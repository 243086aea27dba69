#include "editor/editor.hpp"

#include "editor/drawing.hpp"
#include "editor/files.hpp"
#include "editor/findings.hpp"
#include "editor/keys.hpp"
#include "editor/pointer.hpp"
#include "editor/queries.hpp"

#include <utility>

namespace raypick::editor {
namespace {

/// What each event does.
struct Dispatcher {
    State& state;

    void drop_notices() const {
        std::erase_if(state.messages,
                      [](const Message& shown) { return shown.severity == Severity::notice; });
    }

    void operator()(const CursorMoved& event) const { move(state, event); }
    void operator()(const CursorLeft& /*event*/) const { state.cursor.reset(); }
    void operator()(const ButtonReleased& event) const { release(state, event); }
    void operator()(const FocusLost& /*event*/) const { finish_gesture(state); }
    void operator()(const CloseRequested& /*event*/) const { request_quit(state); }
    void operator()(const GpuPicked& event) const { answer_gpu_click(state, event); }
    void operator()(const GpuCompared& event) const { state.comparison = event; }

    void operator()(const ButtonPressed& event) const {
        if (state.prompt != Prompt::none)
            return;
        drop_notices();
        press(state, event);
    }

    void operator()(const Scrolled& event) const {
        if (state.prompt == Prompt::none)
            scroll(state, event);
    }

    void operator()(const KeyPressed& event) const {
        drop_notices();
        press_key(state, event);
    }

    void operator()(const FilesDropped& event) const {
        if (event.paths.empty())
            return;
        request_open(state, event.paths.front());
        if (event.paths.size() > 1)
            tell(state, Severity::notice,
                 "One file opens at a time: this is " + name_of(event.paths.front()));
    }

    void operator()(const Resized& event) const {
        state.viewport = {event.size, {}, event.scale};
        state.interface_scale = event.interface_scale;
    }
};

/// An answer about an older scene never comes, so the click asks again.
void renew_gpu_click(State& state) {
    const std::uint64_t revision = state.workspace().content.revision();
    if (state.gpu_clicks.empty() || state.gpu_clicks.front().revision == revision)
        return;
    state.gpu_clicks.front().revision = revision;
    state.gpu_clicks.front().request.request = ++state.last_number;
}

} // namespace

Editor::Editor(Host host) : state_{std::make_unique<State>()} {
    state_->host = std::move(host);
    for (const Sample sample : {Sample::plane, Sample::sphere, Sample::mesh})
        install_sample(*state_, sample);
    refresh(*state_);
}

Editor::~Editor() = default;

void Editor::open(std::string_view scene) {
    const Source source = source_named(scene);
    if (const auto* sample = std::get_if<Sample>(&source); sample && *sample != Sample::many)
        switch_scene(*state_, static_cast<SceneKind>(*sample));
    else
        request_open(*state_, source);
}

void Editor::handle(const InputEvent& event) {
    std::visit(Dispatcher{*state_}, event);
    state_->hover_is_stale = true;
}

void Editor::update() {
    State& state = *state_;
    collect_background_work(state, Wait::no);
    refresh(state);
    if (state.hover_is_stale)
        refresh_hover(state);
    if (state.ready_is_due && !state.loading) {
        emit(state, "ready");
        state.ready_is_due = false;
        state.started = true;
    }
}

void Editor::finish_loading() {
    collect_background_work(*state_, Wait::yes);
    update();
}

bool Editor::loading() const {
    return state_->loading.has_value();
}

DrawList Editor::draw_list() {
    refresh(*state_);
    renew_gpu_click(*state_);
    return draw(*state_);
}

std::vector<std::string> Editor::take_events() {
    return std::exchange(state_->events, {});
}

std::vector<Message> Editor::take_problems() {
    return std::exchange(state_->problems, {});
}

std::string Editor::title() const {
    const Workspace& workspace = state_->workspace();
    return name_of(workspace.source) + (has_unsaved_work(workspace) ? "*" : "") + " - raypick";
}

bool Editor::wants_to_quit() const {
    return state_->quit;
}

bool Editor::over_handle() const {
    if (const auto& gesture = state_->gesture)
        return std::holds_alternative<DraggingHandle>(gesture->action) ||
               std::holds_alternative<MovingSelection>(gesture->action);
    return state_->hover.handle || state_->hover.gizmo;
}

void Editor::hide_panels() {
    state_->settings.show_panels = false;
}

std::optional<WindowSize> wanted_window_size(std::string_view scene) {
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
