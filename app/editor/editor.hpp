/// The sandbox without its window: input events in, a draw list out.
///
/// One frame is: `handle` each event, `update`, the panels, `draw_list`, draw, then print `take_events`.
#pragma once

#include "editor/draw_list.hpp"
#include "editor/host.hpp"
#include "editor/input.hpp"

#include <memory>
#include <string_view>

namespace raypick::editor {

struct State;

class Editor {
public:
    /// Starts in the plane scene.
    explicit Editor(Host host = {});
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// "plane", "sphere", "mesh", "many" (100,000 objects), or a file's path in UTF-8. The last two load in
    /// the background, and a failure becomes a message.
    void open(std::string_view scene);

    void handle(const InputEvent& event);

    /// Takes in what background work has finished, and finds what is under the cursor.
    void update();

    /// Blocks until the scene is loaded and its trees are built.
    void finish_loading();
    /// Until this is false, the scene that was last opened is not the one shown.
    [[nodiscard]] bool loading() const;

    /// Valid until the editor or a panel next changes anything.
    [[nodiscard]] DrawList draw_list();

    /// Lines of JSON for `--print`, without line feeds. "ready" is among them, so print them after drawing.
    [[nodiscard]] std::vector<std::string> take_events();
    /// The warnings and errors since the last call, for standard error. The panels show them too.
    [[nodiscard]] std::vector<Message> take_problems();

    /// Such as "engine.json* - raypick".
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool wants_to_quit() const;
    /// Whether a click now would grab something, for the shape of the cursor.
    [[nodiscard]] bool over_handle() const;
    void hide_panels();

    /// For the panels and the tests.
    [[nodiscard]] State& state() { return *state_; }

private:
    std::unique_ptr<State> state_;
};

/// The window size that a scene asks for, given what `Editor::open` takes. A file that cannot be read asks
/// for none.
[[nodiscard]] std::optional<WindowSize> wanted_window_size(std::string_view scene);

} // namespace raypick::editor
