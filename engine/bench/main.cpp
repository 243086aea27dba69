#include "embree_peer.hpp"
#include "measures.hpp"

#include <CLI/CLI.hpp>
#include <hwy/targets.h>

#include <set>
#include <thread>

namespace raypick::bench {
namespace {

struct NamedMeasure {
    /// As `--only` takes it. Several may share one.
    const char* name;
    Measure* run;
};

constexpr NamedMeasure measures[] = {
    {"rays", measure_rays},       {"instances", measure_instances},   {"batch", measure_batches},
    {"build", measure_build},     {"first", measure_first_pick},      {"move", measure_move_and_pick},
    {"move", measure_move_all},   {"sculpt", measure_sculpt},         {"pose", measure_pose},
    {"pose", measure_cut_outs},   {"editor", measure_editor_queries}, {"nearest", measure_nearest},
    {"slowest", measure_slowest}, {"growth", measure_growth},
};

struct Settings {
    std::string model = "bunny";
    unsigned threads = std::max(1U, std::thread::hardware_concurrency());
    std::set<std::string> only;
    std::string save;
    std::string splats;
    bool json = false;
};

std::set<std::string> measure_names() {
    std::set<std::string> names;
    for (const NamedMeasure& measure : measures)
        names.insert(measure.name);
    return names;
}

std::string_view instruction_set() {
    const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    const std::string_view name = hwy::TargetName(targets & -targets);
    return name.starts_with("AVX3") ? "AVX-512" : name;
}

void run_on_splats(const Settings& settings) {
    fmt::print("{}, build threads: {}\n", instruction_set(), settings.threads);
    Figures figures;
    measure_splats(settings.splats, settings.threads, figures);
    if (settings.json)
        fmt::print("{}\n", figures.dump());
}

void run(const Settings& settings) {
    if (!settings.splats.empty())
        return run_on_splats(settings);
    const Subject subject = load_subject(settings.model, settings.threads);
    if (!settings.save.empty())
        return save_as_obj(subject.mesh, settings.save);
    fmt::print("{}: {} triangles, {}, Embree {}, build threads: {}\n", subject.name,
               subject.mesh.triangle_count(), instruction_set(), RTC_VERSION_STRING, subject.threads);
    Figures figures{{"triangles", subject.mesh.triangle_count()}};
    for (const NamedMeasure& measure : measures)
        if (settings.only.empty() || settings.only.contains(measure.name))
            measure.run(subject, figures);
    if (settings.json)
        fmt::print("{}\n", figures.dump());
}

} // namespace
} // namespace raypick::bench

int main(int argc, char** argv) {
    raypick::bench::Settings settings;
    CLI::App app{"Measures raypick against Embree, on the same rays and threads.", "raypick-bench"};
    app.add_option(
        "MODEL", settings.model,
        "A model or scene file, bunny (the default), engine, knot:TRIANGLES or character:TRIANGLES");
    app.add_flag("--json", settings.json, "End with the ratios as one line of JSON");
    app.add_option("--threads", settings.threads, "For both sides' builds")->check(CLI::Range(1, 1024));
    app.add_option("--only", settings.only, "Some of the measures, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(raypick::bench::measure_names()));
    // Highway gives the better instruction sets the lower bits.
    app.add_flag_callback(
        "--no-avx512", [] { hwy::DisableTargets(HWY_AVX2 - 1); }, "Hold both sides to AVX2");
    app.add_option("--save", settings.save, "Write the triangles to this OBJ file and measure nothing");
    app.add_option("--splats", settings.splats,
                   "Measure Gaussian splats instead: a file, or how many to generate");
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
