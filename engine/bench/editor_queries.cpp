#include "editor_queries.hpp"

#include "timing.hpp"

#include <raypick/raypick.hpp>

#include <algorithm>
#include <functional>
#include <random>

namespace raypick::bench {

namespace {

constexpr double query_radius = 8;
constexpr int query_rounds = 9;
constexpr std::size_t cursors_per_round = 4000;

/// The median seconds of each task, over rounds in which all of them take turns.
std::vector<double> median_task_seconds(const std::vector<std::function<void(int round)>>& tasks) {
    std::vector<std::vector<double>> seconds(tasks.size());
    for (int round = 0; round < query_rounds; ++round)
        for (std::size_t i = 0; i < tasks.size(); ++i)
            seconds[i].push_back(seconds_of([&] {
                tasks[i](round);
                return round;
            }));
    std::vector<double> medians(tasks.size());
    std::ranges::transform(seconds, medians.begin(), median_of);
    return medians;
}

Scene scene_of_one(const Shape& shape) {
    Scene scene;
    scene.add(shape);
    return scene;
}

Points scan_of(const Mesh& mesh) {
    std::vector<Vec3f> points;
    const std::span<const Vec3f> positions = mesh.positions();
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const auto [a, b, c] = mesh.corners(triangle);
        points.push_back((positions[a] + positions[b] + positions[c]) / 3.0F);
    }
    return Points{std::move(points)};
}

Points cloud_of(const Mesh& mesh) {
    std::mt19937 bits{1};
    std::uniform_real_distribution<double> share;
    const Box box = *mesh.bounds();
    std::vector<Vec3f> points;
    while (points.size() < mesh.triangle_count())
        points.emplace_back(box.min + (box.max - box.min) * Vec3{share(bits), share(bits), share(bits)});
    return Points{std::move(points)};
}

/// New ones for each round, within the radius of a point of the model, so that none is a cheap miss.
std::vector<WindowPoint> cursors_over(const Points& scan, const View& view) {
    std::mt19937 bits{2};
    std::uniform_real_distribution<double> jitter{-query_radius / 2, query_radius / 2};
    std::vector<WindowPoint> cursors;
    while (cursors.size() < query_rounds * cursors_per_round) {
        const WindowPoint at = project(view, scan.positions()[bits() % scan.vertex_count()]).value();
        cursors.push_back({at.x + jitter(bits), at.y + jitter(bits)});
    }
    return cursors;
}

/// The usual selection loop, inlined and in float: a face is taken if a corner is drawn left of the middle.
std::vector<std::uint32_t> left_faces_by_projection(const Mesh& mesh, const View& view) {
    const CameraMatrices camera = matrices(view);
    const glm::mat4 to_clip{camera.projection.matrix * camera.view.matrix};
    const std::span<const Vec3f> positions = mesh.positions();
    const std::span<const std::uint32_t> indices = mesh.indices();
    const bool has_polygons = mesh.face_count() != mesh.triangle_count();
    std::vector<std::uint32_t> faces;
    faces.reserve(mesh.face_count());
    for (std::uint32_t triangle = 0; triangle < indices.size() / 3; ++triangle) {
        glm::vec3 least{2};
        glm::vec3 most{-2};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const glm::vec4 clip =
                to_clip * glm::vec4{positions[indices[3 * std::size_t{triangle} + corner]], 1};
            const glm::vec3 device = glm::vec3{clip} / clip.w;
            least = glm::min(least, device);
            most = glm::max(most, device);
        }
        if (least.x > 0 || most.x < -1 || least.y > 1 || most.y < -1 || least.z > 1 || most.z < -1)
            continue;
        const std::uint32_t face = has_polygons ? mesh.face_of(triangle) : triangle;
        if (faces.empty() || faces.back() != face)
            faces.push_back(face);
    }
    return faces;
}

/// Each cursor has the mesh and its scan in reach, but a small cloud leaves gaps.
enum class Misses { possible, wrong };

void measure_picks(const Mesh& mesh, const View& view, EditorQueryFigures& figures) {
    const Points scan = scan_of(mesh);
    const std::vector<WindowPoint> cursors = cursors_over(scan, view);
    const auto picks = [&](const Shape& shape, const QueryOptions& options, Misses misses) {
        return [&view, &cursors, scene = scene_of_one(shape), options, misses](int round) {
            for (const WindowPoint cursor :
                 std::span{cursors}.subspan(round * cursors_per_round, cursors_per_round))
                if (!pick(scene, view, cursor, options) && misses == Misses::wrong)
                    throw Error{"a pick with a radius missed what was in reach"};
        };
    };
    const QueryOptions near_by{.radius = query_radius};
    const std::vector<double> seconds = median_task_seconds(
        {picks(mesh, {}, Misses::possible), picks(scan, near_by, Misses::wrong),
         picks(mesh, near_by, Misses::wrong), picks(cloud_of(mesh), near_by, Misses::possible),
         picks(mesh, {.radius = query_radius, .snap = Snap::on}, Misses::wrong)});
    figures.plain_pick_us = seconds[0] * 1e6 / cursors_per_round;
    figures.scan_radius_ratio = seconds[1] / seconds[0];
    figures.mesh_radius_ratio = seconds[2] / seconds[0];
    figures.cloud_radius_ratio = seconds[3] / seconds[0];
    figures.mesh_snap_ratio = seconds[4] / seconds[0];
}

void measure_selection(const Mesh& mesh, const View& view, EditorQueryFigures& figures) {
    const Scene scene = scene_of_one(mesh);
    const WindowSize size = view.viewport().size;
    const Region left_half = Region::rectangle({0, 0}, {size.width / 2, size.height});
    std::size_t selected = 0;
    std::size_t projected = 0;
    const std::vector<double> seconds = median_task_seconds(
        {[&](int) {
             selected = select(scene, view, left_half, {.level = Level::faces}).at(0).parts[0].faces.size();
         },
         [&](int) { projected = left_faces_by_projection(mesh, view).size(); }});
    // Float may put a corner on the other side of the middle.
    if (std::max(selected, projected) - std::min(selected, projected) > mesh.face_count() / 1000)
        throw Error{"selection and projection found different faces"};
    figures.select_ms = seconds[0] * 1e3;
    figures.select_speedup = seconds[1] / seconds[0];
}

} // namespace

EditorQueryFigures measure_editor_queries(const Mesh& mesh) {
    const Viewport viewport;
    const View view{frame(LookAt{{3, 2, 5}, {0, 0, 0}}, viewport, mesh.bounds().value()), viewport};
    EditorQueryFigures figures;
    measure_picks(mesh, view, figures);
    measure_selection(mesh, view, figures);
    return figures;
}

} // namespace raypick::bench
