/// All that the sandbox knows. The functions of the neighbouring headers change it.
#pragma once

#include "editor/gesture.hpp"
#include "editor/job.hpp"
#include "report/json.hpp"

#include <raypick/picking/trace.hpp>

#include <array>
#include <deque>

namespace raypick::editor {

/// The tool panel that is open. Some draw into the scene while they are.
enum class Drawer { objects, picking, filters, speed, mistakes, none };

/// What an answer depends on, besides the scene and the ray.
struct QuerySettings {
    double radius = 0;
    bool snap = false;
    bool cull_back = false;
    std::uint32_t layers = Layers{}.bits;

    friend bool operator==(const QuerySettings&, const QuerySettings&) = default;
};

struct Settings {
    QuerySettings query;
    Method method = Method::ray;
    IdDisplay id_display = IdDisplay::off;
    Level level = Level::parts;
    Coverage coverage = Coverage::touching;
    Sight sight = Sight::through;
    bool show_boxes = false;
    bool show_panels = true;
    Drawer drawer = Drawer::none;
    /// The object list shows the names that contain it.
    std::string name_filter;
};

struct Hover {
    std::optional<Handle> handle;
    std::optional<GizmoHandle> gizmo;
    std::optional<SceneHit> hit;
};

/// Answers that are kept until something that they depend on changes.
struct Findings {
    struct Basis {
        std::uint64_t workspace = 0;
        std::uint64_t revision = 0;
        std::uint64_t edits = 0;
        std::uint64_t selection = 0;
        std::uint64_t clicks = 0;
        QuerySettings query;
        std::optional<Target> chosen;
        Drawer drawer = Drawer::none;
        bool show_boxes = false;

        friend bool operator==(const Basis&, const Basis&) = default;
    };

    Basis basis;
    /// The segment's: all of them in the sphere scene, elsewhere the first.
    std::vector<SceneHit> crossings;
    std::optional<Explanation> segment_miss;
    double segment_seconds = 0;
    std::optional<Box> selection_bounds;
    /// Of the chosen object and the last ray, while a panel shows them.
    std::optional<Explanation> why;
    std::optional<Trace> trace;
};

/// A click that waits for the ID buffer.
struct GpuClick {
    GpuPickRequest request;
    Modifiers modifiers;
    std::uint64_t revision = 0;
};

struct Quit {};
/// What waits on the question whether to save.
using Deferred = std::variant<Quit, Source>;

enum class Prompt { none, unsaved, open_path, save_path };

struct Loading {
    /// Filled in by the job, and read once that is done.
    std::shared_ptr<std::optional<Workspace>> result;
    std::shared_ptr<io::Warnings> warnings;
    /// Of the mesh scene when the user let it go; an edit since then is asked about again.
    std::uint64_t edits = 0;
    std::unique_ptr<Job> job;
};

struct Building {
    std::shared_ptr<io::Trees> trees;
    std::unique_ptr<Job> job;
};

struct State {
    Host host;
    Viewport viewport;
    double interface_scale = 1;

    /// By `SceneKind`.
    std::array<std::unique_ptr<Workspace>, 3> workspaces;
    SceneKind current = SceneKind::plane;
    Settings settings;

    /// Over the scene now, and where it was last seen there.
    std::optional<WindowPoint> cursor;
    std::optional<WindowPoint> last_cursor;
    std::optional<Gesture> gesture;
    Hover hover;
    bool hover_is_stale = false;
    Findings findings;
    std::deque<GpuClick> gpu_clicks;
    std::optional<GpuCompared> comparison;
    /// The source of numbers that must not repeat: serials and requests.
    std::uint64_t last_number = 0;
    std::uint64_t clicks = 0;

    std::optional<Loading> loading;
    std::optional<Building> building;
    /// Cancelled, but not yet stopped: a reader may be deep in a file.
    std::vector<std::unique_ptr<Job>> stopping;
    Prompt prompt = Prompt::none;
    /// What a prompt for a path holds, in UTF-8.
    std::string typed_path;
    /// Whether or not it opened, so that a slip of the keys is mended from the same folder.
    std::filesystem::path last_opened;
    std::optional<Deferred> deferred;
    bool started = false;
    bool ready_is_due = true;
    bool quit = false;

    /// On show, oldest first.
    std::vector<Message> messages;
    std::vector<Message> problems;
    std::vector<std::string> events;

    [[nodiscard]] Workspace& workspace(SceneKind kind) { return *workspaces[static_cast<std::size_t>(kind)]; }
    [[nodiscard]] Workspace& workspace() { return workspace(current); }
    [[nodiscard]] const Workspace& workspace() const {
        return *workspaces[static_cast<std::size_t>(current)];
    }
    [[nodiscard]] View view() const { return {workspace().camera, viewport}; }
};

/// Queues a line for `--print`.
void emit(State& state, std::string_view event, const report::Json& members = report::Json::object());

/// Shows a message. A notice goes at the next click or key; the others stay until they are dismissed.
void tell(State& state, Severity severity, std::string_view text);

/// Runs an edit or a camera move, and turns an `Error` that refuses it into a message.
void attempt(State& state, const std::function<void()>& change);

} // namespace raypick::editor
