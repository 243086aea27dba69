#include <raypick/io/load.hpp>

#include "geometry/aabb.hpp"
#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/import/local_vertices.hpp"
#include "io/text.hpp"

#include <raypick/camera/navigation.hpp>
#include <raypick/io/limits.hpp>
#include <raypick/io/parts.hpp>
#include <raypick/io/utf8.hpp>
#include <raypick/overloaded.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace raypick::io {
namespace {

std::array<std::uint32_t, 3> cache_key(const GeneratedMesh& mesh) {
    // No generator takes this many, so it cannot be mistaken for a stated count.
    constexpr std::uint32_t unstated = 0xFFFFFFFF;
    const Divisions divisions = mesh.divisions.value_or(Divisions{unstated, unstated});
    return {static_cast<std::uint32_t>(mesh.generator), divisions.along, divisions.across};
}

double stated_triangles(const GeneratedMesh& mesh) {
    return mesh.divisions && mesh.generator != Generator::box
               ? 2.0 * mesh.divisions->along * mesh.divisions->across
               : 0;
}

void check_generated_triangles(double triangles) {
    if (triangles > limits::generated_triangles)
        throw Error{fmt::format("the generated meshes have more triangles than the limit of {}",
                                limits::generated_triangles)};
}

Mesh generate_mesh(const GeneratedMesh& mesh, const BuildOptions& options) {
    const auto& divisions = mesh.divisions;
    switch (mesh.generator) {
    case Generator::sphere:
        return make_sphere(divisions.value_or(Divisions{}), options);
    case Generator::grid:
        return make_grid(divisions.value_or(Divisions{16, 16}), options);
    case Generator::torus_knot:
        return make_torus_knot(divisions.value_or(Divisions{256, 32}), options);
    case Generator::box:
        break;
    }
    return make_box(options);
}

Part make_part(const InlineMesh& mesh, const BuildOptions& options) {
    std::vector<std::uint32_t> indices;
    indices.reserve(3 * mesh.triangles.size());
    for (const auto& triangle : mesh.triangles)
        indices.insert(indices.end(), triangle.begin(), triangle.end());
    auto [positions, transform] = to_local(mesh.vertices);
    return {Mesh{std::move(positions), std::move(indices), options}, transform};
}

Part make_part(const Polyline& line, const BuildOptions& options) {
    auto [positions, transform] = to_local(line.vertices);
    return {Lines::polyline(std::move(positions), options).with_pick_radius(line.pick_radius), transform};
}

Part make_part(const PointCloud& cloud, const BuildOptions& options) {
    auto [positions, transform] = to_local(cloud.vertices);
    return {Points{std::move(positions), options}.with_pick_radius(cloud.pick_radius), transform};
}

/// Whether errors name the object, which is no help where the scene is only a model.
enum class Naming { object, none };

template <typename Work>
void for_object(const DocumentObject& object, Naming naming, const Work& work) {
    if (naming == Naming::none)
        work();
    else
        at_place([&] { return "object " + in_quotes(object.name); }, work);
}

/// Finds the objects that are first to name a model or a generated mesh, and so take the time.
std::vector<const DocumentObject*> slow_objects(const Document& document) {
    std::vector<const DocumentObject*> slow;
    std::set<std::string_view> files;
    std::set<std::array<std::uint32_t, 3>> generated;
    double triangles = 0;
    for (const DocumentObject& object : document.objects) {
        const auto* file = std::get_if<ModelFile>(&object.geometry);
        const auto* mesh = std::get_if<GeneratedMesh>(&object.geometry);
        if (file != nullptr && files.insert(file->file).second)
            slow.push_back(&object);
        if (mesh != nullptr && generated.insert(cache_key(*mesh)).second) {
            slow.push_back(&object);
            triangles += stated_triangles(*mesh);
        }
    }
    check_generated_triangles(triangles);
    return slow;
}

void fill_cache(LoadedScene& loaded, const LoadOptions& options, Naming naming, double share) {
    const std::vector<const DocumentObject*> slow = slow_objects(loaded.document);
    const auto fraction = [&](std::size_t done) {
        return share * static_cast<double>(done) / static_cast<double>(slow.size());
    };
    for (std::size_t i = 0; i < slow.size(); ++i) {
        LoadOptions own = options;
        own.progress = [&](const Progress& progress) {
            LoadStep{options, std::string{progress.step}, fraction(i), fraction(i + 1)}.report(
                progress.fraction);
        };
        for_object(*slow[i], naming, [&] {
            if (const auto* file = std::get_if<ModelFile>(&slow[i]->geometry)) {
                loaded.cache.get(resolve(loaded.document.folder, file->file), own, loaded.warnings);
            } else {
                own.progress({"Generating meshes", 0});
                loaded.cache.get(std::get<GeneratedMesh>(slow[i]->geometry), options.build);
            }
        });
    }
}

/// Counts the parts before any is made, since a short file can repeat a large model very many times.
void check_total_parts(LoadedScene& loaded) {
    std::size_t parts = 0;
    for (const DocumentObject& object : loaded.document.objects) {
        const auto* file = std::get_if<ModelFile>(&object.geometry);
        parts += file == nullptr
                     ? 1
                     : loaded.cache.get(resolve(loaded.document.folder, file->file), {}, loaded.warnings)
                           .parts.size();
        check_part_count(parts);
    }
}

LoadedScene build_named(Document document, const LoadOptions& options, Naming naming) {
    LoadedScene loaded;
    loaded.document = std::move(document);
    std::vector<DocumentObject>& objects = loaded.document.objects;
    const double model_share = objects.size() < 1000 ? 0.98 : 0.5;
    fill_cache(loaded, options, naming, model_share);
    check_total_parts(loaded);

    const LoadStep placing{options, "Placing objects", model_share, 1};
    for (DocumentObject& object : objects) {
        if (loaded.ids.size() % 256 == 0)
            placing.report(loaded.ids.size(), objects.size());
        for_object(object, naming, [&] {
            if (auto* file = std::get_if<ModelFile>(&object.geometry))
                *file =
                    match_parts(*loaded.cache.find(*file, loaded.document.folder), *file, loaded.warnings);
            BuiltObject built = build_object(object, loaded.document.folder, loaded.cache, options);
            loaded.ids.push_back(loaded.scene.add(std::move(built.object)));
            loaded.colors.push_back(std::move(built.colors));
        });
    }
    loaded.scene.set_sections(loaded.document.sections);
    placing.report(1);
    return loaded;
}

bool has_posed_mesh(const Scene& scene) {
    for (const ObjectId id : scene.ids())
        for (const Part& part : scene.object(id).parts)
            if (const auto* mesh = std::get_if<Mesh>(&part.shape); mesh != nullptr && mesh->pose() != nullptr)
                return true;
    return false;
}

} // namespace

const Model& ModelCache::find_or_add(const std::filesystem::path& file, const std::function<Model()>& make) {
    if (const auto found = files_.find(file); found != files_.end())
        return *found->second;
    // Kept under both names: the real one finds other spellings, and the given one saves asking the disk.
    std::error_code code;
    const std::filesystem::path real = std::filesystem::canonical(file, code);
    auto found = code ? files_.end() : files_.find(real);
    if (found == files_.end())
        found = files_.emplace(code ? file : real, std::make_shared<const Model>(make())).first;
    return *files_.emplace(file, found->second).first->second;
}

const Model& ModelCache::get(const std::filesystem::path& file, const LoadOptions& options,
                             Warnings& warnings) {
    return find_or_add(file, [&] {
        Model model = read_model(file, options);
        warnings.insert(warnings.end(), model.warnings.begin(), model.warnings.end());
        return model;
    });
}

void ModelCache::insert(const ModelFile& file, const std::filesystem::path& folder, Model model) {
    find_or_add(resolve(folder, file.file), [&] { return std::move(model); });
}

const Model& ModelCache::get(const GeneratedMesh& mesh, const BuildOptions& options) {
    check_generated_triangles(stated_triangles(mesh));
    if (const auto found = generated_.find(cache_key(mesh)); found != generated_.end())
        return *found->second;
    Model model{{Part{generate_mesh(mesh, options)}}, {std::nullopt}, {}};
    stop_if_cancelled(options);
    return *generated_.emplace(cache_key(mesh), std::make_shared<const Model>(std::move(model)))
                .first->second;
}

std::shared_ptr<const Model> ModelCache::find(const ModelFile& file,
                                              const std::filesystem::path& folder) const {
    const auto found = files_.find(resolve(folder, file.file));
    return found == files_.end() ? nullptr : found->second;
}

BuiltObject build_object(const DocumentObject& object, const std::filesystem::path& folder, ModelCache& cache,
                         const LoadOptions& options) {
    BuiltObject built;
    built.object = {{}, to_transform(object.placement), object.name, 0, object.visibility, object.role};
    std::vector<Part>& parts = built.object.parts;
    const Overloaded make_parts{
        [&](const OneOf<Plane, Sphere, Box> auto& shape) { parts.push_back({shape}); },
        [&](const OneOf<InlineMesh, Polyline, PointCloud> auto& kind) {
            parts.push_back(make_part(kind, options.build));
        },
        [&](const Billboard& billboard) { parts.push_back({Billboards{billboard}}); },
        [&](const GeneratedMesh& mesh) { parts = cache.get(mesh, options.build).parts; },
        [&](const ModelFile& file) {
            const Model& model = cache.get(resolve(folder, file.file), options, built.warnings);
            parts = arrange_parts(model,
                                  file.part_paths.empty() ? file : match_parts(model, file, built.warnings));
            built.colors = model.colors;
        }};
    std::visit(make_parts, object.geometry);
    stop_if_cancelled(options.build);
    if (object.color || built.colors.empty())
        built.colors.assign(parts.size(), object.color);
    return built;
}

LoadedScene build_scene(Document document, const LoadOptions& options) {
    return build_named(std::move(document), options, Naming::object);
}

LoadedScene load_scene(const std::filesystem::path& path, const LoadOptions& options) {
    LoadStep{options, "Reading " + to_utf8(path.filename())}.report(0);
    ParsedDocument parsed = read_document(path);
    if (is_model_path(path))
        return build_named(std::move(parsed.document), options, Naming::none);
    LoadedScene loaded = at_place([&] { return to_utf8(path); },
                                  [&] { return build_scene(std::move(parsed.document), options); });
    loaded.warnings.insert(loaded.warnings.begin(), parsed.warnings.begin(), parsed.warnings.end());
    return loaded;
}

LookAt default_camera(const Scene& scene, const Viewport& viewport) {
    // The bounds of a posed mesh may be far larger than it is.
    std::optional<Box> box;
    if (has_posed_mesh(scene))
        box = tight_bounds(scene);
    else
        for (const ObjectId id : scene.ids())
            detail::include(box, subject_bounds(scene.object(id)));
    if (!box)
        return {{0, 2, 8}, {0, 0, 0}};
    // Only the middle of a wide viewport is filled, since a viewer lays its panels over the sides.
    const WindowSize middle{std::min(viewport.size.width, 0.9 * viewport.size.height), viewport.size.height};
    LookAt camera = frame(LookAt{{3.5, 2.5, 7.5}, {0, 0, 0}}, Viewport{middle}, *box);
    // A scan's sky is not framed, but must be within the far plane.
    camera.depth.far_plane = std::max(camera.depth.far_plane,
                                      fit_depth_range(camera, scene.bounds().value_or(*box)).depth.far_plane);
    return camera;
}

View initial_view(const Document& document, const Scene& scene) {
    const Viewport viewport = document.viewport.value_or(Viewport{});
    return {document.camera ? *document.camera : Camera{default_camera(scene, viewport)}, viewport};
}

} // namespace raypick::io
