/// The scenes that can be on show: one for each lesson, and the mesh scene.
#pragma once

#include "editor/input/pointer_router.hpp"
#include "editor/registry.hpp"

namespace raypick::editor {

/// One scene, with all that it keeps while another is shown. Its members refer to each other.
struct Session {
    /// The mesh scene has no lesson.
    Session(UiState& ui, OpenDocument loaded, std::unique_ptr<Lesson> taught);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    [[nodiscard]] Mode::About about() const { return lesson ? lesson->about() : Mode::About{"Mesh", '3'}; }

    /// Its lesson or tool of this class, or null.
    template <typename Kind>
    [[nodiscard]] Kind* find() const {
        for (const auto& candidate : tools)
            if (auto* found = dynamic_cast<Kind*>(static_cast<Mode*>(candidate.get())))
                return found;
        return dynamic_cast<Kind*>(static_cast<Mode*>(lesson.get()));
    }

    OpenDocument document;
    Picker picker;
    PointerRouter pointer;
    const EditContext context;
    const std::unique_ptr<Lesson> lesson;
    const std::vector<std::unique_ptr<Tool>> tools = make_all<Tool>();
    /// The chosen one of the tools that have no tab.
    Tool* tool = tools.front().get();
};

/// Keeps exactly one session on show, and in it exactly one lesson or tool in charge.
class Sessions {
public:
    explicit Sessions(UiState& ui);

    /// The lessons in the registry's order, and last the mesh scene.
    [[nodiscard]] const std::vector<std::unique_ptr<Session>>& all() const { return all_; }
    [[nodiscard]] const Session& current() const { return *all_[current_]; }
    [[nodiscard]] Session& current() { return *all_[current_]; }
    [[nodiscard]] Session& mesh() const { return *all_.back(); }
    /// The session that has this name on the command line, or null.
    [[nodiscard]] Session* named(std::string_view name) const;
    void show(const Session& session);
    /// Puts another scene in the mesh scene's place, and shows it.
    void replace_mesh(OpenDocument document);
    /// Starts the lesson on show afresh.
    void reset_lesson();

    /// The tool whose tab is open, else the lesson, else the chosen tool.
    [[nodiscard]] Mode& mode() const;
    /// Null unless the open tab is a tool's.
    [[nodiscard]] Tool* tab_tool() const;
    /// In a lesson it does nothing.
    void choose_tool(Tool& tool);
    /// An empty title closes the open one.
    void open_tab(std::string_view title);

    /// The `scene` event is printed only after this, so that `ready` comes first.
    void start_reporting() { reporting_ = true; }

private:
    [[nodiscard]] std::unique_ptr<Session> make(OpenDocument document, std::unique_ptr<Lesson> lesson);
    [[nodiscard]] std::unique_ptr<Session> make(std::unique_ptr<Lesson> lesson);

    UiState& ui_;
    std::vector<std::unique_ptr<Session>> all_;
    std::size_t current_ = 0;
    std::uint64_t serials_ = 0;
    bool reporting_ = false;
};

/// A session's name on the command line and in events.
[[nodiscard]] std::string name_of(const Mode::About& about);

} // namespace raypick::editor
