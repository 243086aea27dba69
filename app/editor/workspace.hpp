/// One of the sandbox's three scenes, with all that it keeps while another is shown.
#pragma once

#include "editor/content.hpp"
#include "editor/mistakes.hpp"
#include "editor/selection.hpp"

#include <raypick/explain/explanation.hpp>

namespace raypick::editor {

enum class SceneKind { plane, sphere, mesh };

/// A built-in scene. The first three open in the scene of their name, the last in the mesh scene.
enum class Sample { plane, sphere, mesh, many };

using Source = std::variant<Sample, std::filesystem::path>;

enum class Tool { pick, move, rotate, measure };

/// A, B, and in the plane scene P and the tip of N.
enum class Handle { origin, end, point, normal };

enum class Method { ray, gpu };

/// A click, kept so that it can be seen from outside and asked again after an edit.
struct Click {
    View view;
    WindowPoint cursor;
    Method method = Method::ray;
    /// Which of the `stack` things under the cursor it means. They are counted once a spot is clicked again.
    std::size_t rank = 0;
    std::size_t stack = 0;

    std::optional<SceneHit> hit{};
    /// For a miss.
    std::optional<Explanation> closest{};
    double seconds = 0;
    /// For the GPU's answer: whether a ray gives the same.
    bool ray_agrees = true;
};

struct Workspace {
    SceneKind kind = SceneKind::plane;
    /// What a reset goes back to.
    Source source;
    /// Where a save goes without asking.
    std::optional<std::filesystem::path> file;
    Content content;
    /// Tells it from every workspace before it.
    std::uint64_t serial = 0;
    /// Some mesh has no tree yet.
    bool scanning = false;

    Camera camera;
    Camera first_camera;
    /// While set, the camera's depth range is this one, widened to hold the scene.
    std::optional<DepthRange> least_depth;
    /// Until then, a save keeps the camera as the file had it, or lacked it.
    bool camera_moved = false;
    /// The ground grid, and the size of the scene as first seen.
    Plane ground;
    double extent = 1;

    Tool tool = Tool::pick;
    Selection selection;
    /// What was last clicked or chosen in the list. A miss leaves it, so that it can say why.
    std::optional<Target> chosen;
    /// The handle that was clicked, and so shows its arrows.
    std::optional<Handle> held_handle;
    std::optional<Click> click;
    /// Whether the segment moved after the click, which makes it the last ray.
    bool segment_is_latest = true;
    std::vector<Vec3> measured;
    MistakesTool mistakes;

    /// The plane scene's ghost of C, and the sphere scene's convention.
    bool show_unchecked = false;
    Clip clip = Clip::opengl;

    Workspace(Source from, Content loaded) : source{std::move(from)}, content{std::move(loaded)} {}

    [[nodiscard]] const Scene& scene() const { return content.scene(); }
};

/// With the document's camera, or one that frames the scene in this viewport.
[[nodiscard]] Workspace make_workspace(const Source& source, io::LoadedScene loaded,
                                       const Viewport& viewport);

[[nodiscard]] io::Document sample_document(Sample sample);
[[nodiscard]] std::string_view name_of(SceneKind kind);
/// A printable name for the title and the panels.
[[nodiscard]] std::string name_of(const Source& source);
/// A sample's name, or else a path.
[[nodiscard]] Source source_named(std::string_view name);

/// Whether closing would lose work. The two lessons have none, nor is it work to drag a sample's segment.
[[nodiscard]] bool has_unsaved_work(const Workspace& workspace);

} // namespace raypick::editor
