#include "editor/files.hpp"

#include "editor/findings.hpp"
#include "editor/pointer.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <algorithm>
#include <utility>

namespace raypick::editor {
namespace {

namespace fs = std::filesystem;

template <typename Work>
void abandon(State& state, std::optional<Work>& work) {
    if (!work)
        return;
    work->job->cancel();
    state.stopping.push_back(std::move(work->job));
    work.reset();
}

void install_workspace(State& state, Workspace workspace) {
    const SceneKind kind = workspace.kind;
    if (kind == SceneKind::mesh)
        abandon(state, state.building);
    if (kind == state.current) {
        state.gesture.reset();
        state.gpu_clicks.clear();
    }
    workspace.serial = ++state.last_number;
    state.workspaces[static_cast<std::size_t>(kind)] = std::make_unique<Workspace>(std::move(workspace));
}

void start_loading(State& state, const Source& source) {
    abandon(state, state.loading);
    Loading loading{std::make_shared<std::optional<Workspace>>(), std::make_shared<io::Warnings>(),
                    state.workspace(SceneKind::mesh).content.edits()};
    auto work = [source, viewport = state.viewport, result = loading.result,
                 warnings = loading.warnings](io::LoadOptions options) {
        options.build.tree = Tree::skip;
        const auto* path = std::get_if<fs::path>(&source);
        io::LoadedScene loaded = path ? io::load_scene(*path, options)
                                      : io::build_scene(sample_document(std::get<Sample>(source)), options);
        *warnings = std::move(loaded.warnings);
        result->emplace(make_workspace(source, std::move(loaded), viewport));
    };
    loading.job = std::make_unique<Job>(state.host, "Opening " + name_of(source), std::move(work));
    state.loading = std::move(loading);
}

void carry_out(State& state, const Deferred& action) {
    const auto* source = std::get_if<Source>(&action);
    if (!source) {
        state.quit = true;
    } else if (*source == Source{Sample::mesh}) {
        abandon(state, state.loading);
        install_sample(state, Sample::mesh);
        switch_scene(state, SceneKind::mesh);
    } else {
        start_loading(state, *source);
    }
}

void ask_then(State& state, const Deferred& action) {
    finish_gesture(state);
    dismiss_prompt(state);
    if (!has_unsaved_work(state.workspace(SceneKind::mesh))) {
        carry_out(state, action);
        return;
    }
    if (state.current != SceneKind::mesh)
        switch_scene(state, SceneKind::mesh);
    state.messages.clear();
    state.deferred = action;
    state.prompt = Prompt::unsaved;
}

void go_on_after_prompt(State& state) {
    const std::optional<Deferred> action = state.deferred;
    dismiss_prompt(state);
    if (action)
        carry_out(state, *action);
}

void tell_warnings(State& state, const io::Warnings& warnings) {
    constexpr std::size_t most = 20;
    for (std::size_t i = 0; i < std::min(warnings.size(), most); ++i)
        tell(state, Severity::warning, warnings[i]);
    if (warnings.size() > most)
        tell(state, Severity::warning, "and " + report::count(warnings.size() - most, "more warning"));
}

void finish_loading(State& state) {
    const Loading loading = *std::exchange(state.loading, std::nullopt);
    if (const auto failure = loading.job->wait()) {
        tell(state, Severity::error, *failure);
        return;
    }
    const Workspace& old = state.workspace(SceneKind::mesh);
    if (old.content.edits() != loading.edits && has_unsaved_work(old)) {
        ask_then(state, (*loading.result)->source);
        return;
    }
    // A question about the scene that is going away no longer stands.
    dismiss_prompt(state);
    install_workspace(state, std::move(**loading.result));
    switch_scene(state, SceneKind::mesh);
    state.messages.clear();
    tell_warnings(state, *loading.warnings);
    if (state.workspace().content.has_lines_or_points() && state.settings.query.radius == 0)
        tell(state, Severity::notice, "To click on lines and points, set a radius under Picking.");
    state.ready_is_due = true;
    start_trees(state);
}

void finish_trees(State& state) {
    const Building building = *std::exchange(state.building, std::nullopt);
    if (const auto failure = building.job->wait()) {
        tell(state, Severity::warning, *failure + "; picks will scan every triangle");
        return;
    }
    Workspace& workspace = state.workspace(SceneKind::mesh);
    workspace.content.install(*building.trees);
    workspace.scanning = false;
}

} // namespace

void install_sample(State& state, Sample sample) {
    install_workspace(state,
                      make_workspace(sample, io::build_scene(sample_document(sample)), state.viewport));
}

void switch_scene(State& state, SceneKind kind) {
    finish_gesture(state);
    state.workspace().content.commit();
    state.current = kind;
    state.gpu_clicks.clear();
    state.comparison.reset();
    refresh(state);
    if (!state.started)
        return;
    report::Json json = report::Json::object().add("name", name_of(kind));
    if (const auto* path = std::get_if<fs::path>(&state.workspace().source))
        json.add("file", io::to_utf8(*path));
    emit(state, "scene", json);
}

void request_open(State& state, const Source& source) {
    if (const auto* path = std::get_if<fs::path>(&source))
        state.last_opened = *path;
    ask_then(state, source);
}

void request_reset(State& state) {
    const Source source = state.workspace().source;
    if (state.current == SceneKind::mesh) {
        ask_then(state, source);
        return;
    }
    install_sample(state, static_cast<Sample>(state.current));
    refresh(state);
}

void request_quit(State& state) {
    ask_then(state, Quit{});
}

void request_save(State& state) {
    if (const std::optional<fs::path> file = state.workspace().file)
        save_as(state, *file);
    else
        ask_save_path(state);
}

fs::path completed_save_path(fs::path path) {
    if (path.has_filename() && !path.has_extension())
        path += ".json";
    return path;
}

void ask_open_path(State& state) {
    state.typed_path = io::to_utf8(fs::path{state.last_opened}.remove_filename());
    state.prompt = Prompt::open_path;
}

void ask_save_path(State& state) {
    const Workspace& workspace = state.workspace();
    // In the working folder, as a model's own is often not the user's to write in.
    const auto* model = std::get_if<fs::path>(&workspace.source);
    const fs::path fresh = model ? model->filename().replace_extension(".json") : fs::path{"scene.json"};
    state.typed_path = io::to_utf8(workspace.file.value_or(fresh));
    state.messages.clear();
    state.prompt = Prompt::save_path;
}

void save_as(State& state, fs::path path) {
    path = completed_save_path(std::move(path));
    Workspace& workspace = state.workspace();
    io::Document document = workspace.content.document();
    if (workspace.camera_moved)
        document.camera = workspace.camera;
    try {
        io::write_document(document, path);
    } catch (const Error& error) {
        tell(state, Severity::error, error.what());
        return;
    }
    workspace.content.mark_saved();
    workspace.file = path;
    if (workspace.kind == SceneKind::mesh)
        workspace.source = path;
    state.messages.clear();
    tell(state, Severity::notice, "Saved " + io::to_utf8(path));
    emit(state, "saved", report::Json::object().add("file", io::to_utf8(path)));
    go_on_after_prompt(state);
}

void discard_changes(State& state) {
    go_on_after_prompt(state);
}

void dismiss_prompt(State& state) {
    state.prompt = Prompt::none;
    state.deferred.reset();
}

void start_trees(State& state) {
    Workspace& workspace = state.workspace(SceneKind::mesh);
    auto trees = std::make_shared<io::Trees>(workspace.scene());
    workspace.scanning = !trees->empty();
    if (!workspace.scanning || state.building)
        return;
    auto work = [trees](io::LoadOptions options) {
        // One processor is left to the window.
        options.build.threads = std::max(std::thread::hardware_concurrency(), 2U) - 1;
        trees->build(options);
    };
    state.building = Building{trees, std::make_unique<Job>(state.host, "Building trees", std::move(work))};
}

void cancel_background_work(State& state) {
    if (state.loading)
        abandon(state, state.loading);
    else
        abandon(state, state.building);
}

void collect_background_work(State& state, Wait wait) {
    std::erase_if(state.stopping, [](const std::unique_ptr<Job>& job) { return job->done(); });
    if (state.loading && (wait == Wait::yes || state.loading->job->done()))
        finish_loading(state);
    if (state.building && (wait == Wait::yes || state.building->job->done()))
        finish_trees(state);
}

} // namespace raypick::editor
