#include "editor/files/dialogs.hpp"

#include "editor/files/paths.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <algorithm>

namespace raypick::editor {

namespace fs = std::filesystem;

void FileDialogs::carry_out(const Action& action) {
    const auto* open = std::get_if<Open>(&action);
    if (!open) {
        quit_ = true;
    } else if (open->source == mesh_sample && open->playback == io::Playback{}) {
        loader_.cancel_load();
        loader_.cancel_build();
        sessions_.replace_mesh(load_document(open->source, ui_.window.viewport));
    } else {
        edits_at_load_ = sessions_.mesh().document.revisions().edits();
        playback_at_load_ = open->playback;
        loader_.load(open->source, ui_.window.viewport, open->playback);
    }
}

void FileDialogs::ask_then(const Action& action) {
    sessions_.current().pointer.finish(sessions_.current().context);
    dismiss();
    if (!has_unsaved_work(sessions_.mesh().document)) {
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
}

void FileDialogs::install(Loaded loaded) {
    // A question about the scene that is going away no longer stands.
    dismiss();
    sessions_.replace_mesh(std::move(*loaded.document));
    Notifications& notifications = ui_.notifications;
    notifications.dismiss();
    constexpr std::size_t most = 20;
    for (std::size_t i = 0; i < std::min(loaded.warnings.size(), most); ++i)
        notifications.tell(Severity::warning, loaded.warnings[i]);
    if (loaded.warnings.size() > most)
        notifications.tell(Severity::warning,
                           "and " + report::count(loaded.warnings.size() - most, "more warning"));
    loader_.build_trees(sessions_.mesh().document);
}

bool FileDialogs::collect(Wait wait) {
    std::optional<Loaded> loaded = loader_.take_loaded(wait);
    const OpenDocument& old = sessions_.mesh().document;
    const bool edited = old.revisions().edits() != edits_at_load_ && has_unsaved_work(old);
    if (loaded && edited)
        ask_then(Open{loaded->document->source, playback_at_load_});
    else if (loaded)
        install(std::move(*loaded));
    loader_.take_trees(sessions_.mesh().document, wait);
    return loaded && !edited;
}

void FileDialogs::request_open(const Source& source, const io::Playback& playback) {
    if (const auto* path = std::get_if<fs::path>(&source))
        last_opened_ = *path;
    ask_then(Open{source, playback});
}

void FileDialogs::request_reset() {
    if (sessions_.current().lesson)
        sessions_.reset_lesson();
    else
        ask_then(Open{sessions_.mesh().document.source});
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
