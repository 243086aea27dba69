/// Opening and saving on a page, which has no paths to type: it opens the files that the user hands it, and
/// saves by a download.
#pragma once

#include "editor/editor.hpp"

#include <emscripten/val.h>

namespace raypick::sandbox {

/// New files may have the same names as the open scene's, and the open scene may be saved before they load.
/// So this tells the script when the editor starts to read the new files, and whether they are to be kept.
class PageFiles {
public:
    /// `script` is the `Script` of site/pages/sandbox.d.ts.
    PageFiles(emscripten::val script, editor::Editor& editor);

    void open(const std::string& path);
    void add(const std::string& path);
    /// Answers the script's `askForName`. An empty name cancels.
    void save_as(const std::string& name);

    /// Hands the editor's prompts for paths to the page. Call it after each update of the editor.
    void update();
    /// As `PlatformServices::progress_inline`. This worker draws nothing during a load, so the page shows the
    /// progress and a Cancel button.
    void report_progress(const io::Progress& progress, std::atomic<bool>& cancel);

    /// Whether a reset, an undo or a way back could lead to a scene that came from files.
    [[nodiscard]] bool needed() const;

private:
    enum class NewFiles { none, waiting, loading };
    /// The mesh scene's serial number and its count of objects, one of which a successful load changes.
    using SceneMark = std::pair<std::uint64_t, std::size_t>;

    [[nodiscard]] SceneMark mark() const;
    void finish_opening();

    emscripten::val script_;
    editor::Editor& editor_;
    NewFiles new_files_ = NewFiles::none;
    SceneMark before_load_;
    bool asking_for_name_ = false;
};

} // namespace raypick::sandbox
