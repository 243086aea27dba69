#include "editor/document/open_document.hpp"

#include "editor/document/camera.hpp"
#include "embedded/embedded.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <glm/trigonometric.hpp>

#include <cmath>
#include <fstream>
#include <numbers>

namespace raypick::editor {
namespace {

/// A sunflower's spiral (Vogel, 1979) over ripples, of few triangles each so that any driver draws it.
io::Document many_objects() {
    constexpr int count = 100'000;
    const double golden_angle = std::numbers::pi * (3 - std::sqrt(5.0));
    io::Document document;
    document.objects.reserve(count);
    for (int i = 0; i < count; ++i) {
        const double radius = 0.8 * std::sqrt(i + 0.5);
        const double angle = golden_angle * i;
        const double swell = 0.5 + 0.5 * std::cos(radius / 6 + 3 * angle) * std::exp(-radius / 200);
        const double height = 0.4 + 2.2 * swell;
        const io::Trs placement{{radius * std::cos(angle), height, radius * std::sin(angle)},
                                Rotation::about({0, 1, 0}, -glm::degrees(angle)),
                                {0.42, height, 0.42}};
        const io::Color color{0.24 + 0.5 * swell, 0.23 + 0.62 * swell, 0.36 + 0.5 * swell};
        document.objects.push_back(
            {"post " + std::to_string(i + 1), io::GeneratedMesh{io::Generator::box}, placement, color});
    }
    document.camera = LookAt{{0, 34, 62}, {0, 0, 4}, Perspective{}, {0.5, 1000}};
    document.ray = Segment{{-6, 18, 24}, {9, 0, 22}};
    return document;
}

/// The bytes are compared, as a modification time may be too coarse to change, or change for nothing. A pipe
/// can be read only once, so only a regular file has a hash.
std::optional<std::size_t> hash_of(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return std::nullopt;
    std::ifstream file{path, std::ios::binary};
    std::string chunk(1 << 16, '\0');
    std::size_t hash = 0;
    while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
        hash = 31 * hash +
               std::hash<std::string_view>{}({chunk.data(), static_cast<std::size_t>(file.gcount())});
    return hash;
}

} // namespace

io::ModelFile OpenDocument::keep_model(const std::filesystem::path& path, io::Model model) {
    // A relative path lets the scene file and its models be moved together. The file's own name may be a
    // link.
    std::error_code code;
    const std::filesystem::path way =
        std::filesystem::proximate(path.parent_path() / ".", folder() / ".", code);
    const std::u8string text =
        (code ? std::filesystem::absolute(path, code) : (way / path.filename()).lexically_normal())
            .generic_u8string();
    io::ModelFile named{{text.begin(), text.end()}};
    mutable_cache().insert(named, folder(), std::move(model));
    return named;
}

void OpenDocument::prune_selection() {
    if (selection_.prune(scene()))
        ++mutable_revisions().selection;
    if (chosen && !scene().contains(chosen->object))
        chosen.reset();
}

io::Document embedded_document(const std::string& name) {
    return io::parse_document(embedded::scene(name + ".json"), name + ".json").document;
}

OpenDocument make_document(const Source& source, io::LoadedScene loaded, const Viewport& viewport) {
    const Camera camera =
        loaded.document.camera ? *loaded.document.camera : Camera{io::default_camera(loaded.scene, viewport)};
    OpenDocument document{source, std::move(loaded)};
    if (const auto* path = std::get_if<std::filesystem::path>(&source); path && !io::is_model_path(*path))
        document.file = *path;
    document.camera = document.first_camera = camera;

    const LookAt look = look_at(document, viewport);
    document.least_depth = look.depth;
    document.extent = viewport.size.height * world_per_window_unit({camera, viewport}, look.target);
    lay_ground(document, look.up);
    return document;
}

OpenDocument load_document(const Source& source, const Viewport& viewport, const io::Playback& playback,
                           io::LoadOptions options, io::Warnings* warnings) {
    const auto* path = std::get_if<std::filesystem::path>(&source);
    options.appearances = io::Appearances::read;
    // It is hashed first, so that a change during the load counts as one.
    const auto hash = path && !io::is_model_path(*path) ? hash_of(*path) : std::nullopt;
    io::LoadedScene loaded =
        path ? io::load_scene(*path, options)
             : io::build_scene(source == many_sample ? many_objects()
                                                     : embedded_document(std::get<BuiltIn>(source).name),
                               options);
    io::play(loaded, playback);
    if (warnings)
        *warnings = std::move(loaded.warnings);
    OpenDocument document = make_document(source, std::move(loaded), viewport);
    document.file_hash = hash;
    document.first_playback = playback;
    // A time that was asked for, or saved in a file, is held.
    document.playing = !playback.time && (playback.animation || source == mesh_sample);
    return document;
}

void save_document(OpenDocument& document, const std::filesystem::path& path) {
    io::Document saved = document.to_document();
    saved.camera = document.camera;
    io::write_document(saved, path);
    document.mark_saved();
    document.file = path;
    document.file_hash = hash_of(path);
    document.first_playback = {};
    if (!document.is_lesson)
        document.source = path;
}

bool changed_elsewhere(const OpenDocument& document) {
    const auto now = document.file ? hash_of(*document.file) : std::nullopt;
    return now && now != document.file_hash;
}

std::string name_of(const Source& source) {
    if (const auto* built_in = std::get_if<BuiltIn>(&source))
        return source == many_sample ? "Many objects"
                                     : (source == splat_sample ? "Gaussian splats" : built_in->name);
    return report::printable(io::to_utf8(std::get<std::filesystem::path>(source).filename()));
}

Source source_named(std::string_view name) {
    const Source built_in = BuiltIn{std::string{name}};
    return built_in == mesh_sample || is_excursion(built_in) ? built_in : io::from_utf8(name);
}

bool has_unsaved_work(const OpenDocument& document) {
    return !document.is_lesson && (document.file ? document.modified() : document.scene_modified());
}

} // namespace raypick::editor
