/// Opening, saving and closing, with the questions that they ask.
#pragma once

#include "editor/files/loader.hpp"
#include "editor/sessions.hpp"

namespace raypick::editor {

enum class Prompt { none, unsaved, changed_elsewhere, comments, cut_outs, open_path, add_path, save_path };

/// Nothing here replaces unsaved work, another program's changes to the file or its comments without asking.
class FileDialogs {
public:
    FileDialogs(UiState& ui, Sessions& sessions, Loader& loader)
        : ui_{ui}, sessions_{sessions}, loader_{loader} {}

    /// Loads in the background, into the mesh scene. Until it succeeds, all stays as it is.
    void request_open(const Source& source, const io::Playback& playback = {});
    /// Loads a model in the background, and adds it to the mesh scene as one step to undo.
    void request_add(const std::filesystem::path& path);
    void request_reset();
    void request_quit() { ask_then(Quit{}); }
    /// Takes in the background work that has ended, and returns whether that was a scene or a model.
    bool collect(Wait wait);

    /// An excursion sets the mesh scene aside, with its edits and their history. This names what was on show
    /// then.
    [[nodiscard]] std::optional<std::string> way_back() const;
    void request_back() { ask_then(Back{}); }
    /// Shows a lesson or the mesh scene. The splat sample has a button of its own, so it makes way for the
    /// latter.
    void request_show(const Session& session);
    /// In the mesh scene, or in one that was set aside.
    [[nodiscard]] bool has_unsaved_work() const;

    /// Saves to the scene's own file, or with none, asks for a path.
    void request_save();
    /// Adds ".json" to a path with no extension. A failure is a message, and leaves any prompt open.
    void save_as(std::filesystem::path path);
    /// The answer to `Prompt::changed_elsewhere` and to `Prompt::comments`.
    void overwrite();

    /// Each opens a prompt, with a path to start from.
    void ask_open_path();
    void ask_add_path();
    void ask_save_path();
    /// Closes the prompt, and does what waited on it: this is "Don't save".
    void proceed();
    void dismiss();

    /// What `Prompt::cut_outs` is about. It is loaded, but not yet taken in.
    [[nodiscard]] const Loaded& held() const { return held_.value(); }
    /// The answer to `Prompt::cut_outs`.
    void accept_solid();

    [[nodiscard]] Prompt prompt() const { return prompt_; }
    [[nodiscard]] bool asking() const { return prompt_ != Prompt::none; }
    /// Whether the question is asked because the window is to close.
    [[nodiscard]] bool closing() const { return deferred_ && std::holds_alternative<Quit>(*deferred_); }
    [[nodiscard]] bool wants_to_quit() const { return quit_; }

    /// What a prompt for a path holds, in UTF-8.
    std::string typed_path;
    /// Whether the host asks for paths in dialogs of its own, as a browser does.
    bool host_asks_for_paths = false;
    /// Whether a model whose cut-outs cannot be decoded opens solid, with no question.
    bool opens_solid = false;

private:
    struct Quit {};
    struct Open {
        Source source;
        io::Playback playback{};
    };
    struct Back {
        bool to_mesh = false;
    };
    using Action = std::variant<Quit, Open, Back>;

    struct SetAside {
        OpenDocument document;
        /// The lesson that was on show, if any.
        std::optional<Mode::About> lesson;
    };

    [[nodiscard]] bool sets_aside(const Action& action) const;
    void bring_back();
    void start(const Open& open);
    void ask_then(const Action& action);
    void carry_out(const Action& action);
    void write_own_file();
    void write(const std::filesystem::path& path);
    void take_in(Loaded loaded);
    void install(OpenDocument document);
    void add(ModelToAdd added);
    void tell_warnings(const io::Warnings& warnings);

    UiState& ui_;
    Sessions& sessions_;
    Loader& loader_;
    Prompt prompt_ = Prompt::none;
    /// What waits on the question whether to save.
    std::optional<Action> deferred_;
    /// It is kept even if it did not open, so that a slip of the keys is mended from the same folder.
    std::filesystem::path last_opened_;
    /// The mesh scene's edit count when the user let it go. An edit since then is asked about again.
    Revision edits_at_load_ = 0;
    std::optional<SetAside> set_aside_;
    std::optional<Loaded> held_;
    /// Whether a scene or a model has come in that `collect` has not told of.
    bool has_news_ = false;
    bool quit_ = false;
};

} // namespace raypick::editor
