#include "editor/workspace.hpp"

#include "editor/navigation.hpp"
#include "embedded/embedded.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace raypick::editor {
namespace {

constexpr std::array<std::string_view, 4> sample_names{"plane", "sphere", "mesh", "many"};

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

SceneKind kind_of(const Source& source) {
    const auto* sample = std::get_if<Sample>(&source);
    return sample && *sample != Sample::many ? static_cast<SceneKind>(*sample) : SceneKind::mesh;
}

/// Under everything, across the world axis that is nearest to up.
Plane ground_under(const std::optional<Box>& bounds, const Vec3& up) {
    const Vec3 size = glm::abs(up);
    const int axis = size.y >= size.x && size.y >= size.z ? 1 : (size.z >= size.x ? 2 : 0);
    Plane ground{{0, 0, 0}, up};
    if (bounds)
        ground.point[axis] = up[axis] > 0 ? bounds->min[axis] : bounds->max[axis];
    return ground;
}

} // namespace

io::Document sample_document(Sample sample) {
    if (sample == Sample::many)
        return many_objects();
    const std::string file = std::string{sample_names[static_cast<std::size_t>(sample)]} + ".json";
    return io::parse_document(embedded::scene(file), file).document;
}

Workspace make_workspace(const Source& source, io::LoadedScene loaded, const Viewport& viewport) {
    const Camera camera =
        loaded.document.camera ? *loaded.document.camera : Camera{io::default_camera(loaded.scene, viewport)};
    Workspace workspace{source, Content{std::move(loaded)}};
    workspace.kind = kind_of(source);
    if (const auto* path = std::get_if<std::filesystem::path>(&source); path && !io::is_model_path(*path))
        workspace.file = *path;
    workspace.camera = workspace.first_camera = camera;

    const LookAt look = look_at(workspace, viewport);
    workspace.least_depth = look.depth;
    workspace.extent = viewport.size.height * world_per_window_unit({camera, viewport}, look.target);
    workspace.ground = ground_under(workspace.scene().bounds(), look.up);
    if (workspace.kind == SceneKind::plane)
        workspace.ground.point.y = -3;
    return workspace;
}

std::string_view name_of(SceneKind kind) {
    return sample_names[static_cast<std::size_t>(kind)];
}

std::string name_of(const Source& source) {
    if (const auto* sample = std::get_if<Sample>(&source))
        return std::string{*sample == Sample::many ? "Many objects"
                                                   : sample_names[static_cast<std::size_t>(*sample)]};
    return report::printable(io::to_utf8(std::get<std::filesystem::path>(source).filename()));
}

Source source_named(std::string_view name) {
    for (std::size_t i = 0; i < sample_names.size(); ++i)
        if (name == sample_names[i])
            return static_cast<Sample>(i);
    return io::from_utf8(name);
}

bool has_unsaved_work(const Workspace& workspace) {
    if (workspace.kind != SceneKind::mesh)
        return false;
    return workspace.file ? workspace.content.modified() : workspace.content.scene_modified();
}

} // namespace raypick::editor
