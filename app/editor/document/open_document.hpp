/// A document as it is being worked on: its file, its camera and its selection.
#pragma once

#include "editor/document/editable_scene.hpp"
#include "editor/document/grab.hpp"
#include "editor/document/selection.hpp"
#include "editor/document/summary.hpp"

namespace raypick::editor {

/// A lesson's scene or a sample, by its name on the command line.
struct BuiltIn {
    std::string name;

    friend bool operator==(const BuiltIn&, const BuiltIn&) = default;
};

using Source = std::variant<BuiltIn, std::filesystem::path>;

inline const Source mesh_sample = BuiltIn{"mesh"};
inline const Source many_sample = BuiltIn{"many"};
inline const Source splat_sample = BuiltIn{"splats"};

/// Whether it is a sample that takes the mesh scene's place only until the user goes back.
[[nodiscard]] inline bool is_excursion(const Source& source) {
    return source == many_sample || source == splat_sample;
}

struct OpenDocument : EditableScene {
    /// A lesson's objects cannot be added, deleted or selected by a click.
    bool is_lesson = false;
    /// What a reset goes back to.
    Source source;
    io::Playback first_playback{};
    /// Where a save goes without asking.
    std::optional<std::filesystem::path> file;
    /// A hash of that file as it was read or last written here.
    std::optional<std::size_t> file_hash;

    /// Tells it from every document before it.
    std::uint64_t serial = 0;
    /// Whether some mesh has no BVH yet.
    bool scanning = false;

    Camera camera;
    Camera first_camera;
    /// While set, the camera's picture is fitted to this part of the window, and goes on beyond it.
    std::optional<Viewport> framing;
    /// While set, the camera's depth range is this one, widened to hold the scene.
    std::optional<DepthRange> least_depth;
    /// The ground grid, and the size of the scene as first seen.
    Plane ground;
    double extent = 1;

    /// Whether the models' animations run.
    bool playing = false;

    /// What was last clicked or chosen in the list. A miss leaves it, so that it can say why.
    std::optional<draw::ObjectRef> chosen;
    /// The name of the handle that was clicked, and so shows its arrows; else empty.
    std::string selected_handle;
    /// Set while a field of the selection's placement is dragged.
    std::optional<Grab> field_grab;
    Summarizer summarizer;

    OpenDocument(Source from, io::LoadedScene loaded)
        : EditableScene{std::move(loaded)}, source{std::move(from)} {}

    [[nodiscard]] const Selection& selection() const { return selection_; }
    /// Each call counts as a change, so use the result at once.
    [[nodiscard]] Selection& change_selection() {
        ++mutable_revisions().selection;
        return selection_;
    }
    /// Makes a model that was read from `path` known, and returns the geometry that names it.
    [[nodiscard]] io::ModelFile keep_model(const std::filesystem::path& path, io::Model model);
    /// Drops from the selection what no longer exists.
    void prune_selection();

    /// The part of the window that the camera's picture is fitted to.
    [[nodiscard]] Viewport framed(const Viewport& window) const { return framing.value_or(window); }
    /// The picture in the whole window.
    [[nodiscard]] View view(const Viewport& window) const;
    /// Makes a count differ from every other document's, so that the renderer never mistakes one for
    /// another.
    [[nodiscard]] std::uint64_t unique(std::uint64_t count) const { return (serial << 40) + count; }

private:
    Selection selection_;
};

/// With the file's camera, or one that frames the scene in this viewport.
[[nodiscard]] OpenDocument make_document(const Source& source, io::LoadedScene loaded,
                                         const Viewport& viewport);

/// Reads a file or builds a sample, and poses it. Throws `Error`.
[[nodiscard]] OpenDocument load_document(const Source& source, const Viewport& viewport,
                                         const io::Playback& playback = {}, io::LoadOptions options = {},
                                         io::Warnings* warnings = nullptr);
/// Throws `Error`, and then neither the file nor the document has changed.
void save_document(OpenDocument& document, const std::filesystem::path& path);
/// Whether something else has changed the document's file since it was opened or saved.
[[nodiscard]] bool changed_elsewhere(const OpenDocument& document);

/// A scene file of app/scenes, by its stem.
[[nodiscard]] io::Document embedded_document(const std::string& name);
/// A printable name for the title and the panels.
[[nodiscard]] std::string name_of(const Source& source);
/// A sample's name, or else a path.
[[nodiscard]] Source source_named(std::string_view name);

/// Whether closing would lose work. A lesson has none, nor is it work to drag a sample's segment.
[[nodiscard]] bool has_unsaved_work(const OpenDocument& document);

} // namespace raypick::editor
