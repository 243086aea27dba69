/// The sandbox without its window: input events in, a draw list out.
///
/// One frame is: `handle` each event, `update`, the panels, `draw_list`, draw, then print `take_events`.
#pragma once

#include "draw/draw_list.hpp"
#include "editor/input/events.hpp"
#include "editor/platform_services.hpp"

#include <raypick/io/document.hpp>

#include <memory>
#include <string_view>

namespace raypick::editor {

struct Workbench;

class Editor {
public:
    /// Starts in the plane scene.
    explicit Editor(PlatformServices services = {});
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// A lesson's name, "mesh", "many" (100,000 objects), or a file's path in UTF-8. The last two load in
    /// the background, and a failure becomes a message. `playback` is `--animation` and `--time`.
    void open(std::string_view scene, const io::Playback& playback = {});

    void handle(const InputEvent& event);

    /// Takes in what background work has finished, and finds what is under the cursor.
    void update();

    /// Moves the animations on. Until a host calls this, time stands still.
    void advance(double seconds);
    /// Whether an animation plays, so that the host should keep advancing and drawing.
    [[nodiscard]] bool animating() const;

    /// Blocks until the scene is loaded and its trees are built.
    void finish_loading();
    /// Until this is false, the scene that was last opened is not the one shown.
    [[nodiscard]] bool loading() const;

    /// Valid until the editor or a panel next changes anything.
    [[nodiscard]] draw::DrawList draw_list();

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
    [[nodiscard]] Workbench& workbench() { return *bench_; }

private:
    std::unique_ptr<Workbench> bench_;
    bool ready_is_due_ = true;
};

/// The window size that a scene asks for, given what `Editor::open` takes. A file that cannot be read asks
/// for none.
[[nodiscard]] std::optional<WindowSize> wanted_window_size(std::string_view scene);

} // namespace raypick::editor
