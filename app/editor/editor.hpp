/// The sandbox without its window: input events in, a draw list out.
///
/// One frame is: `handle` each event, `update`, the panels, `draw_list`, draw, then print the events of
/// `notifications`.
#pragma once

#include "editor/files/dialogs.hpp"

namespace raypick::editor {

/// It starts in the plane scene. Lessons, tools and commands see only its `context`.
class Editor : public UiState {
public:
    explicit Editor(PlatformServices services = {}) : loader{std::move(services), notifications} {}
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// A lesson's name, "mesh", "many" (100,000 objects), or a file's path in UTF-8. The last two load in
    /// the background, and a failure becomes a message. `playback` is `--animation` and `--time`.
    void open(std::string_view scene, const io::Playback& playback = {});

    void handle(const InputEvent& event);

    /// Takes in what background work has finished, and finds what is under the cursor. The edits since the
    /// last event or update become one step to undo, unless a drag or a field is still making them.
    void update();

    /// Moves the animations on. Until a host calls this, time stands still.
    void advance(double seconds);
    /// Whether an animation plays, so that the host should keep advancing and drawing.
    [[nodiscard]] bool animating() const;

    /// Blocks until the scene is loaded and its trees are built.
    void finish_loading();
    /// Until this is false, the scene that was last opened is not the one shown.
    [[nodiscard]] bool loading() const { return loader.loading() != nullptr; }

    /// Valid until the editor or a panel next changes anything.
    [[nodiscard]] draw::DrawList draw_list();
    /// What the controls do now, in the words of the user's own device. The most useful come first, so that a
    /// narrow window can drop the last.
    [[nodiscard]] std::vector<Hint> hints() const;
    /// Such as "engine.json* - raypick".
    [[nodiscard]] std::string title() const;

    /// Those of the session on show.
    [[nodiscard]] const EditContext& context() const { return sessions.current().context; }
    [[nodiscard]] const OpenDocument& document() const { return sessions.current().document; }
    [[nodiscard]] OpenDocument& document() { return sessions.current().document; }
    [[nodiscard]] const PointerRouter& pointer() const { return sessions.current().pointer; }
    [[nodiscard]] PointerRouter& pointer() { return sessions.current().pointer; }

    Sessions sessions{*this};
    Loader loader;
    FileDialogs dialogs{*this, sessions, loader};

private:
    void commit_finished_edits();
    void refresh_hover();
    void keep_compared_picture_still();

    bool ready_is_due_ = true;
    /// The serial of the document whose rays and ID buffer were being compared at the last update.
    std::optional<std::uint64_t> compared_document_;
};

/// Does what the key map says.
void press_key(Editor& editor, const KeyPressed& event);

/// The window size that a scene asks for, given what `Editor::open` takes. A file that cannot be read asks
/// for none.
[[nodiscard]] std::optional<WindowSize> wanted_window_size(std::string_view scene);

} // namespace raypick::editor
