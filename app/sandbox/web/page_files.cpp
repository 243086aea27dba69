#include "sandbox/web/page_files.hpp"

#include <raypick/io/utf8.hpp>

#include <utility>

namespace raypick::sandbox {

using editor::Prompt;

PageFiles::PageFiles(emscripten::val script, editor::Editor& editor)
    : script_{std::move(script)}, editor_{editor} {
    editor_.dialogs.host_asks_for_paths = true;
}

void PageFiles::open(const std::string& path) {
    new_files_ = NewFiles::waiting;
    editor_.dialogs.request_open(io::from_utf8(path));
}

void PageFiles::add(const std::string& path) {
    new_files_ = NewFiles::waiting;
    editor_.dialogs.request_add(io::from_utf8(path));
}

void PageFiles::save_as(const std::string& name) {
    asking_for_name_ = false;
    if (!name.empty())
        editor_.dialogs.save_as(io::from_utf8(name));
    // The cause of a failure shows once the prompt is gone.
    if (editor_.dialogs.prompt() == Prompt::save_path)
        editor_.dialogs.dismiss();
}

void PageFiles::update() {
    editor::FileDialogs& dialogs = editor_.dialogs;
    // A download replaces no file, so no other program's changes can be lost.
    if (dialogs.prompt() == Prompt::changed_elsewhere)
        dialogs.overwrite();
    if (dialogs.prompt() == Prompt::save_path && !std::exchange(asking_for_name_, true))
        script_.call<void>("askForName", dialogs.typed_path);
    if (dialogs.prompt() == Prompt::open_path || dialogs.prompt() == Prompt::add_path) {
        script_.call<void>("askForFiles",
                           std::string{dialogs.prompt() == Prompt::open_path ? "open" : "add"});
        dialogs.dismiss();
    }
    if (new_files_ != NewFiles::none && !dialogs.asking() && !editor_.loading())
        finish_opening();
}

void PageFiles::finish_opening() {
    const bool loaded = std::exchange(new_files_, NewFiles::none) == NewFiles::loading;
    // The page's question about a missing file takes the place of the reader's error.
    if (script_.call<bool>("endOpening", loaded && mark() != before_load_))
        editor_.notifications.dismiss();
}

void PageFiles::report_progress(const io::Progress& progress, std::atomic<bool>& cancel) {
    if (new_files_ == NewFiles::waiting) {
        new_files_ = NewFiles::loading;
        before_load_ = mark();
        script_.call<void>("beginOpening");
    }
    if (!script_.call<bool>("progress", std::string{progress.step}, progress.fraction))
        cancel = true;
}

bool PageFiles::needed() const {
    const editor::OpenDocument& document = editor_.sessions.mesh().document;
    return document.source != editor::mesh_sample || document.can_undo() || document.can_redo();
}

PageFiles::SceneMark PageFiles::mark() const {
    const editor::OpenDocument& document = editor_.sessions.mesh().document;
    return {document.serial, document.ids().size()};
}

} // namespace raypick::sandbox
