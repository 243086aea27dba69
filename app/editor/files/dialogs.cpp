#include "editor/files/dialogs.hpp"

#include "editor/document/commands.hpp"
#include "editor/files/paths.hpp"
#include "editor/tools/transform.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <algorithm>

namespace raypick::editor {

namespace fs = std::filesystem;

bool FileDialogs::sets_aside(const Action& action) const {
    const auto* open = std::get_if<Open>(&action);
    return open && is_excursion(open->source) && !set_aside_ &&
           !is_excursion(sessions_.mesh().document.source);
}

void FileDialogs::bring_back() {
    loader_.cancel_load();
    sessions_.replace_mesh(std::move(set_aside_->document));
    set_aside_.reset();
    loader_.build_trees(sessions_.mesh().document);
}

void FileDialogs::start(const Open& open) {
    if (open.source == mesh_sample && open.playback == io::Playback{}) {
        loader_.cancel_load();
        install(load_document(open.source, ui_.window.viewport));
    } else {
        edits_at_load_ = sessions_.mesh().document.revisions().edits();
        loader_.load(open.source, ui_.window.viewport, open.playback);
    }
}

void FileDialogs::carry_out(const Action& action) {
    const auto* open = std::get_if<Open>(&action);
    const bool drops_set_aside = !open || !is_excursion(open->source);
    if (const auto* back = std::get_if<Back>(&action)) {
        if (!set_aside_)
            return;
        const std::optional<Mode::About> lesson = set_aside_->lesson;
        bring_back();
        if (lesson && !back->to_mesh)
            sessions_.show(*sessions_.named(name_of(*lesson)));
    } else if (drops_set_aside && set_aside_ && editor::has_unsaved_work(set_aside_->document)) {
        // The question is asked with that work in sight.
        bring_back();
        ask_then(action);
    } else if (open) {
        start(*open);
    } else {
        quit_ = true;
    }
}

void FileDialogs::ask_then(const Action& action) {
    sessions_.current().pointer.finish(sessions_.current().context);
    dismiss();
    if (sets_aside(action) || !editor::has_unsaved_work(sessions_.mesh().document)) {
        carry_out(action);
        return;
    }
    if (sessions_.current().lesson)
        sessions_.show(sessions_.mesh());
    ui_.notifications.dismiss();
    deferred_ = action;
    prompt_ = Prompt::unsaved;
}

void FileDialogs::proceed() {
    const std::optional<Action> action = deferred_;
    dismiss();
    if (action)
        carry_out(*action);
}

void FileDialogs::dismiss() {
    prompt_ = Prompt::none;
    deferred_.reset();
    held_.reset();
}

void FileDialogs::install(OpenDocument document) {
    // A question about the scene that is going away no longer stands.
    dismiss();
    if (sets_aside(Open{document.source})) {
        Session& shown = sessions_.current();
        shown.pointer.finish(shown.context);
        set_aside_.emplace(SetAside{std::move(sessions_.mesh().document),
                                    shown.lesson ? std::optional{shown.about()} : std::nullopt});
    } else if (!is_excursion(document.source)) {
        set_aside_.reset();
    }
    sessions_.replace_mesh(std::move(document));
    ui_.notifications.dismiss();
    loader_.build_trees(sessions_.mesh().document);
}

void FileDialogs::add(ModelToAdd added) {
    Session& mesh = sessions_.mesh();
    sessions_.show(mesh);
    // An edit that is under way keeps its own step to undo.
    mesh.document.commit();
    ui_.notifications.dismiss();
    add_model(mesh.context, added.path, std::move(added.model));
    sessions_.choose_tool(*mesh.find<MoveTool>());
}

void FileDialogs::tell_warnings(const io::Warnings& warnings) {
    constexpr std::size_t most = 20;
    for (std::size_t i = 0; i < std::min(warnings.size(), most); ++i)
        ui_.notifications.tell(Severity::warning, warnings[i]);
    if (warnings.size() > most)
        ui_.notifications.tell(Severity::warning,
                               "and " + report::count(warnings.size() - most, "more warning"));
}

void FileDialogs::take_in(Loaded loaded) {
    if (auto* document = std::get_if<OpenDocument>(&loaded.result)) {
        const OpenDocument& old = sessions_.mesh().document;
        const Open again{document->source, document->first_playback};
        if (old.revisions().edits() != edits_at_load_ && editor::has_unsaved_work(old) &&
            !sets_aside(again)) {
            ask_then(again);
            return;
        }
        install(std::move(*document));
    } else {
        add(std::get<ModelToAdd>(std::move(loaded.result)));
    }
    tell_warnings(loaded.warnings);
    has_news_ = true;
}

void FileDialogs::accept_solid() {
    std::optional<Loaded> loaded = std::move(held_);
    dismiss();
    if (loaded)
        take_in(std::move(*loaded));
}

bool FileDialogs::collect(Wait wait) {
    std::optional<Loaded> loaded = loader_.take_loaded(wait);
    if (loaded && !loaded->undecoded_cut_outs.empty() && !opens_solid) {
        sessions_.current().pointer.finish(sessions_.current().context);
        dismiss();
        held_ = std::move(loaded);
        prompt_ = Prompt::cut_outs;
    } else if (loaded) {
        take_in(std::move(*loaded));
    }
    loader_.take_trees(sessions_.mesh().document, wait);
    return std::exchange(has_news_, false);
}

std::optional<std::string> FileDialogs::way_back() const {
    if (!set_aside_)
        return std::nullopt;
    if (set_aside_->lesson)
        return "the " + name_of(*set_aside_->lesson) + " lesson";
    const Source& source = set_aside_->document.source;
    return source == mesh_sample ? "the built-in scene" : name_of(source);
}

bool FileDialogs::has_unsaved_work() const {
    return editor::has_unsaved_work(sessions_.mesh().document) ||
           (set_aside_ && editor::has_unsaved_work(set_aside_->document));
}

void FileDialogs::request_add(const fs::path& path) {
    dismiss();
    last_opened_ = path;
    if (loader_.loading())
        ui_.notifications.tell(Severity::error,
                               "Another file is still loading. Add " + name_of(path) + " once it is done.");
    else if (path.extension() == ".json")
        ui_.notifications.tell(Severity::error,
                               name_of(path) +
                                   " is a scene file. It can be opened, but only a model can be added.");
    else
        loader_.load_model(path);
}

void FileDialogs::request_open(const Source& source, const io::Playback& playback) {
    if (const auto* path = std::get_if<fs::path>(&source))
        last_opened_ = *path;
    ask_then(Open{source, playback});
}

void FileDialogs::request_show(const Session& session) {
    if (!session.lesson && session.document.source == splat_sample && set_aside_)
        ask_then(Back{.to_mesh = true});
    else
        sessions_.show(session);
}

void FileDialogs::request_reset() {
    if (sessions_.current().lesson)
        sessions_.reset_lesson();
    else
        ask_then(Open{sessions_.mesh().document.source, sessions_.mesh().document.first_playback});
}

void FileDialogs::request_save() {
    if (const std::optional<fs::path> file = sessions_.current().document.file)
        save_as(*file);
    else
        ask_save_path();
}

void FileDialogs::ask_open_path() {
    typed_path = io::to_utf8(fs::path{last_opened_}.remove_filename());
    prompt_ = Prompt::open_path;
}

void FileDialogs::ask_add_path() {
    ask_open_path();
    prompt_ = Prompt::add_path;
}

void FileDialogs::ask_save_path() {
    const OpenDocument& document = sessions_.current().document;
    // It starts in the working folder, as a model's own is often not the user's to write in.
    const auto* model = std::get_if<fs::path>(&document.source);
    const fs::path fresh = model ? model->filename().replace_extension(".json") : fs::path{"scene.json"};
    fs::path path = document.file.value_or(fresh);
    // The point of another name is to leave the commented file as it is.
    if (prompt_ == Prompt::comments)
        path.replace_filename(path.stem() += "-copy.json");
    typed_path = io::to_utf8(path);
    ui_.notifications.dismiss();
    prompt_ = Prompt::save_path;
}

void FileDialogs::save_as(fs::path path) {
    path = completed_save_path(std::move(path));
    const OpenDocument& document = sessions_.current().document;
    if (path != document.file)
        write(path);
    else if (changed_elsewhere(document))
        prompt_ = Prompt::changed_elsewhere;
    else
        write_own_file();
}

void FileDialogs::overwrite() {
    if (prompt_ == Prompt::comments)
        write(*sessions_.current().document.file);
    else
        write_own_file();
}

void FileDialogs::write_own_file() {
    const fs::path path = *sessions_.current().document.file;
    if (io::has_comments(path))
        prompt_ = Prompt::comments;
    else
        write(path);
}

void FileDialogs::write(const fs::path& path) {
    Notifications& notifications = ui_.notifications;
    try {
        save_document(sessions_.current().document, path);
    } catch (const Error& error) {
        notifications.tell(Severity::error, error.what());
        return;
    }
    notifications.dismiss();
    notifications.tell(Severity::notice, "Saved " + io::to_utf8(path));
    notifications.emit("saved", report::Json::object().add("file", io::to_utf8(path)));
    proceed();
}

} // namespace raypick::editor
