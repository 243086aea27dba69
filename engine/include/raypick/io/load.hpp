/// From a document to a scene that can be picked.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/io/model.hpp>
#include <raypick/io/scene_file.hpp>
#include <raypick/scene/scene.hpp>

#include <memory>

namespace raypick::io {

/// The models and generated meshes made so far, so that each is made once. Copies share the meshes.
class ModelCache {
public:
    /// The file's model, or the generated mesh as a model of one part. Valid until the cache changes hands
    /// or gains trees. Warnings are added only the first time.
    const Model& get(const std::filesystem::path& file, const LoadOptions& options, Warnings& warnings);
    const Model& get(const GeneratedMesh& mesh, const BuildOptions& options);

    /// Returns a model that was loaded before, or null. `folder` is its document's.
    [[nodiscard]] std::shared_ptr<const Model> find(const ModelFile& file,
                                                    const std::filesystem::path& folder) const;
    /// Takes in a model that was read elsewhere, such as on another thread. If the cache has that file
    /// already, it keeps its own.
    void insert(const ModelFile& file, const std::filesystem::path& folder, Model model);

private:
    friend class Trees;

    /// `make` is called only if no spelling of the path is known.
    const Model& find_or_add(const std::filesystem::path& file, const std::function<Model()>& make);

    std::map<std::filesystem::path, std::shared_ptr<const Model>> files_;
    std::map<std::array<std::uint32_t, 3>, std::shared_ptr<const Model>> generated_;
};

struct BuiltObject {
    Object object;
    /// One for each part: the document's color, else the model's, else none.
    std::vector<std::optional<Color>> colors;
    Warnings warnings;
};

/// One object, for `Scene::add` or `Scene::put`. `folder` is its document's.
[[nodiscard]] BuiltObject build_object(const DocumentObject& object, const std::filesystem::path& folder,
                                       ModelCache& cache, const LoadOptions& options = {});

struct LoadedScene {
    Document document;
    Scene scene;
    /// `ids[i]` and `colors[i]` belong to `document.objects[i]`; the colors are as in `BuiltObject`.
    std::vector<ObjectId> ids;
    std::vector<std::vector<std::optional<Color>>> colors;
    ModelCache cache;
    Warnings warnings;
};

/// Throws `Error` with the object and the cause.
[[nodiscard]] LoadedScene build_scene(Document document, const LoadOptions& options = {});

/// Reads a scene file or a model file and builds its scene.
[[nodiscard]] LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options = {});

/// Poses each model that has the animation, and notes that in the document. If none has it, throws `Error`
/// with those that there are. An empty `playback` changes nothing.
void play(LoadedScene& loaded, const Playback& playback);

/// As `bounds`, but without the splats that lie far from all the rest, such as a sky or floaters.
[[nodiscard]] std::optional<Box> subject_bounds(const Object& object);

/// The camera of a document that has none: it frames the scene from the front right, a little from above.
[[nodiscard]] LookAt default_camera(const Scene& scene, const Viewport& viewport);

/// The document's camera in its viewport, with the default for either that it lacks.
[[nodiscard]] View initial_view(const Document& document, const Scene& scene);

} // namespace raypick::io
