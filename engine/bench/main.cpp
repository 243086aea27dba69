#include "editor_queries.hpp"
#include "measures.hpp"
#include "subject.hpp"

#include <raypick/error.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <hwy/targets.h>
#include <nlohmann/json.hpp>

#include <set>
#include <thread>

namespace raypick::bench {
namespace {

using Json = nlohmann::ordered_json;

struct Settings {
    std::string model = "bunny";
    unsigned threads = std::max(1U, std::thread::hardware_concurrency());
    std::set<std::string> only;
    std::string save;
    bool json = false;

    [[nodiscard]] bool wants(const std::string& measure) const {
        return only.empty() || only.contains(measure);
    }
};

void report_rays(const RayFigures& rays, Json& json) {
    fmt::print("ray          {:9.0f} ns   Embree {:9.0f} ns   ratio {:.2f}\n", 1e9 * rays.time.ours,
               1e9 * rays.time.theirs, rays.time.ratio);
    fmt::print("             {} rays, {} hit, {} answered differently\n", rays.rays, rays.hits,
               rays.disagreements);
    fmt::print("             {:.0f} times faster than a loop over glm::intersectRayTriangle\n",
               rays.loop_speedup);
    if (rays.leaks)
        fmt::print("leaks        {:9}      Embree {:9}      of {} rays\n", rays.leaks->ours,
                   rays.leaks->embree, rays.leaks->rays);
    else
        fmt::print("leaks        not counted: the mesh is not closed\n");
    fmt::print("memory       {:9.1f} bytes a triangle\n", rays.bytes_per_triangle);
    json["ray_ratio"] = rays.time.ratio;
    json["bytes_per_triangle"] = rays.bytes_per_triangle;
    json["loop_speedup"] = rays.loop_speedup;
    json["disagreements"] = rays.disagreements;
    json["leaks"] = rays.leaks ? Json(rays.leaks->ours) : Json();
    json["embree_leaks"] = rays.leaks ? Json(rays.leaks->embree) : Json();
    // Embree rounds the ray to float, so a few rays at a silhouette may fall on its other side.
    if (rays.disagreements > rays.rays / 1000 || (rays.leaks && rays.leaks->ours > 0))
        throw Error{"the answers are wrong, so the times mean nothing"};
}

void report_editor_queries(const EditorQueryFigures& editor, Json& json) {
    fmt::print(
        "radius of 8  {:9.0f} times a plain pick; snapping {:.0f}, on a scan {:.0f}, in a cloud {:.0f}\n",
        editor.mesh_radius_ratio, editor.mesh_snap_ratio, editor.scan_radius_ratio,
        editor.cloud_radius_ratio);
    fmt::print("select half  {:9.3f} ms   {:.1f} times faster than projecting every triangle\n",
               editor.select_ms, editor.select_speedup);
    json["radius_ratio"] = editor.mesh_radius_ratio;
    json["snap_ratio"] = editor.mesh_snap_ratio;
    json["points_radius_ratio"] = std::max(editor.scan_radius_ratio, editor.cloud_radius_ratio);
    json["select_speedup"] = editor.select_speedup;
}

std::string_view instruction_set() {
    const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    const std::string_view name = hwy::TargetName(targets & -targets);
    return name.starts_with("AVX3") ? "AVX-512" : name;
}

void run(const Settings& settings) {
    const Mesh mesh = load_subject(settings.model);
    if (!settings.save.empty()) {
        save_as_obj(mesh, settings.save);
        return;
    }
    fmt::print("{}: {} triangles, {}, build threads: {}\n", settings.model, mesh.triangle_count(),
               instruction_set(), settings.threads);
    Json json{{"triangles", mesh.triangle_count()}};
    if (settings.wants("rays"))
        report_rays(measure_rays(mesh, settings.threads), json);
    if (settings.wants("build")) {
        const Race build = measure_build(mesh, settings.threads);
        fmt::print("build        {:9.3f} ms   Embree {:9.3f} ms   ratio {:.2f}\n", 1e3 * build.ours,
                   1e3 * build.theirs, build.ratio);
        json["build_ratio"] = build.ratio;
    }
    if (settings.wants("first")) {
        const Race first = measure_first_pick(mesh);
        fmt::print("first pick   {:9.3f} ms   Embree {:9.3f} ms   {:.1f} times sooner\n", 1e3 * first.ours,
                   1e3 * first.theirs, 1 / first.ratio);
        json["first_pick_speedup"] = 1 / first.ratio;
    }
    if (settings.wants("move")) {
        const double microseconds = 1e6 * measure_move_and_pick();
        fmt::print("move + pick  {:9.1f} us   among 100,000 objects\n", microseconds);
        json["move_and_pick_us"] = microseconds;
    }
    if (settings.wants("editor"))
        report_editor_queries(measure_editor_queries(mesh.with_tree({.threads = settings.threads})), json);
    if (settings.json)
        fmt::print("{}\n", json.dump());
}

} // namespace
} // namespace raypick::bench

int main(int argc, char** argv) {
    raypick::bench::Settings settings;
    CLI::App app{"Measures raypick against Embree, on the same rays and threads.", "raypick-bench"};
    app.add_option("MODEL", settings.model,
                   "A model or scene file, bunny (the default), engine, or knot:TRIANGLES");
    app.add_flag("--json", settings.json, "End with the ratios as one line of JSON");
    app.add_option("--threads", settings.threads, "For both sides' builds")->check(CLI::Range(1, 1024));
    app.add_option("--only", settings.only, "Some of the measures, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"rays", "build", "first", "move", "editor"}));
    // Highway gives the better instruction sets the lower bits.
    app.add_flag_callback(
        "--no-avx512", [] { hwy::DisableTargets(HWY_AVX2 - 1); }, "Hold both sides to AVX2");
    app.add_option("--save", settings.save, "Write the triangles to this OBJ file and measure nothing");
    try {
        app.parse(argc, argv);
        raypick::bench::run(settings);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        fmt::print(stderr, "raypick-bench: {}\n", error.what());
        return 2;
    }
}
