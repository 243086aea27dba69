// Scene files and models, and their animations.
#include "arrays.hpp"
#include "bindings.hpp"
#include "long_call.hpp"

#include <nanobind/stl/filesystem.h>

#include <algorithm>
#include <limits>

namespace raypick::python {
namespace {

struct NeedsAssimp {};

/// A file that is only a cloud would otherwise render as nothing. Its points get the radius of `Points`.
void widen_clouds(io::LoadedScene& loaded) {
    for (const ObjectId id : loaded.ids) {
        const std::vector<Part>& parts = loaded.scene.object(id).parts;
        if (std::ranges::any_of(parts,
                                [](const Part& part) { return std::holds_alternative<Mesh>(part.shape); }))
            continue;
        for (std::uint32_t part = 0; part < parts.size(); ++part)
            if (const auto* cloud = std::get_if<Points>(&parts[part].shape);
                cloud != nullptr && cloud->pick_radius() == 0)
                loaded.scene.set_part_shape(id, part, cloud->with_pick_radius(1));
    }
}

/// Gives nothing if the file needs Assimp and that is not allowed.
std::optional<SceneHandle> load_file(const std::filesystem::path& path, unsigned threads, bool allow_assimp) {
    try {
        return long_call(std::numeric_limits<std::size_t>::max(), [&](Cancel cancel) {
            io::LoadOptions options{.build = {Tree::build, threads, cancel}};
            if (!allow_assimp)
                options.vet_assimp_model = [](const std::filesystem::path&) { throw NeedsAssimp{}; };
            io::LoadedScene loaded = io::load_scene(path, options);
            widen_clouds(loaded);
            return SceneHandle{std::move(loaded)};
        });
    } catch (const NeedsAssimp&) {
        return std::nullopt;
    }
}

nb::list loaded_names(const SceneHandle& handle) {
    nb::list names;
    for (const io::DocumentObject& object : handle.loaded().document.objects)
        names.append(to_text(object.name));
    return names;
}

nb::list load_warnings(const SceneHandle& handle) {
    nb::list warnings;
    for (const std::string& warning : handle.loaded().warnings)
        warnings.append(to_text(warning));
    return warnings;
}

nb::list animations_of(const SceneHandle& handle) {
    const io::LoadedScene& loaded = handle.loaded();
    nb::list animations;
    for (std::size_t number = 0; number < loaded.document.objects.size(); ++number)
        if (const auto* file = std::get_if<io::ModelFile>(&loaded.document.objects[number].geometry))
            for (const io::Animation& animation :
                 loaded.cache.find(*file, loaded.document.folder)->animations)
                animations.append(nb::make_tuple(to_text(animation.name), animation.duration, number));
    return animations;
}

void pose_models(SceneHandle& handle, nb::handle animation, double time) {
    io::Playback playback{.time = time};
    if (nb::isinstance<nb::str>(animation))
        playback.animation = nb::cast<std::string>(animation);
    else if (!animation.is_none())
        playback.animation = nb::cast<std::uint32_t>(animation);
    io::play(handle.edit(), playback);
}

nb::tuple initial_camera(const SceneHandle& handle) {
    const View view = io::initial_view(handle.loaded().document, handle.scene());
    const CameraMatrices camera = matrices(view, Convention{});
    return nb::make_tuple(to_numpy(camera.view), to_numpy(camera.projection), view.viewport().size.width,
                          view.viewport().size.height);
}

} // namespace

void bind_files(nb::module_& module) {
    module.def("load", load_file);
    module.def("loaded_names", loaded_names);
    module.def("load_warnings", load_warnings);
    module.def("animations", animations_of);
    module.def("pose", pose_models, nb::arg(), nb::arg().none(), nb::arg());
    module.def("initial_camera", initial_camera);
}

} // namespace raypick::python
