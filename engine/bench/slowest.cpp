// Each query's slowest run against its mean, since one stall in thousands still freezes a hover.
#include "level.hpp"
#include "measures.hpp"

#include <raypick/io/trees.hpp>
#include <raypick/raypick.hpp>

#include <functional>
#include <numeric>
#include <random>

namespace raypick::bench {
namespace {

constexpr std::size_t sides = 100;
constexpr std::size_t cursors_per_side = 500;
/// The slowest are timed again, and their quickest time counts, so that a pause of the machine does not.
constexpr std::size_t timed_again = 50;

struct Probe {
    View view;
    WindowPoint cursor;
    /// Where its ray hits, or else passes the middle of the scene.
    Vec3 place;
};

std::vector<Probe> probes_on(const Scene& scene) {
    const Box box = tight_bounds(scene).value();
    const Viewport viewport;
    std::mt19937 bits{4};
    std::uniform_real_distribution<double> spread{-1, 1};
    std::vector<Probe> probes;
    for (std::size_t side = 0; side < sides; ++side) {
        // A tenth look straight along an axis, where many vertices of a machine part are drawn as one.
        const Orbit turn = side % 10 == 0 ? Orbit{9.0 * static_cast<double>(side), 0}
                                          : Orbit{180 * spread(bits), 85 * spread(bits)};
        const View view{frame(orbit({}, turn), viewport, box), viewport};
        for (std::size_t i = 0; i < cursors_per_side; ++i) {
            const WindowPoint cursor{640 + 250 * spread(bits), 360 + 250 * spread(bits)};
            const Ray ray = ray_through(view, cursor);
            const auto hit = cast(scene, ray);
            const double middle = glm::dot((box.min + box.max) / 2.0 - ray.origin, ray.direction);
            probes.push_back({view, cursor, hit ? hit->point : ray.origin + middle * ray.direction});
        }
    }
    return probes;
}

void report_slowest(const std::string& name, std::span<const Probe> probes,
                    const std::function<bool(const Probe&)>& query, Figures& figures) {
    const auto time = [&](const Probe& probe) { return seconds_of([&] { return query(probe); }); };
    std::vector<std::pair<double, const Probe*>> runs;
    for (const Probe& probe : probes)
        runs.emplace_back(time(probe), &probe);
    std::ranges::sort(runs, std::greater{});
    double sum = 0;
    double slowest = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        auto [seconds, probe] = runs[i];
        for (int again = 0; again < 3 && (i < timed_again || seconds > slowest); ++again)
            seconds = std::min(seconds, time(*probe));
        sum += seconds;
        slowest = std::max(slowest, seconds);
    }
    const double mean = sum / static_cast<double>(runs.size());
    fmt::print("slowest {:15} {:9.1f} us   {:4.0f} times its mean of {:.2f} us\n", name, slowest * 1e6,
               slowest / mean, mean * 1e6);
    figures["slowest_" + name + "_ratio"] = slowest / mean;
}

auto picking(const Scene& scene, const QueryOptions& options) {
    return [&scene, options](const Probe& probe) {
        return pick(scene, probe.view, probe.cursor, options).has_value();
    };
}

/// Skinned knots that pass through each other, each in a pose of its own.
Scene posed_knots() {
    const Mesh rest = make_torus_knot();
    Rig rig;
    for (const Vec3f& position : rest.positions()) {
        rig.joints.values.insert(rig.joints.values.end(), {0, 1});
        rig.weights.insert(rig.weights.end(), {1.5F + position.x, 1.5F - position.x});
    }
    const Mesh rigged = rest.with_rig(rig);
    std::mt19937 bits{5};
    std::uniform_real_distribution<double> spread{-1, 1};
    const auto somewhere = [&](double reach, double degrees) {
        const Vec3 place = reach * Vec3{spread(bits), spread(bits), spread(bits)};
        return Transform::from_trs(place,
                                   Rotation::about({spread(bits), spread(bits), 1}, degrees * spread(bits)));
    };
    Scene scene;
    while (scene.size() < 200) {
        const Mesh posed = rigged.with_pose({.joints = {somewhere(0.2, 40), somewhere(0.2, 40)}});
        scene.add(posed, somewhere(4, 180));
    }
    return scene;
}

/// The cursors are near the horizon, where the most props lie behind hills and each other.
void report_level(Figures& figures) {
    const Scene level = hilly_level();
    std::mt19937 bits{8};
    std::uniform_real_distribution<double> spread{-1, 1};
    std::vector<Probe> probes;
    for (const View& view : views_of_level(sides))
        for (std::size_t i = 0; i < cursors_per_side / 5; ++i)
            probes.push_back({view, {640 + 600 * spread(bits), 360 + 120 * spread(bits)}, {}});
    for (const auto& [name, options] : {std::pair{"level_pick", QueryOptions{}},
                                        {"level_radius", {.radius = 8}},
                                        {"level_snap", {.radius = 8, .snap = Snap::on}}})
        report_slowest(name, probes, picking(level, options), figures);
    for (const auto& [name, snap] : {std::pair{"level_cone", Snap::off}, {"level_cone_snap", Snap::on}}) {
        const auto query = [&level, snap = snap](const Probe& probe) {
            const Cone cone{ray_through(probe.view, probe.cursor), 2};
            return pick(level, cone, {.snap = snap, .view = &probe.view}).has_value();
        };
        report_slowest(name, probes, query, figures);
    }
}

} // namespace

void measure_slowest(const Subject& subject, Figures& figures) {
    Scene scene = subject.scene.value_or(Scene{});
    if (!subject.scene)
        scene.add(subject.mesh);
    io::Trees trees{scene};
    trees.build({.build = {.threads = subject.threads}});
    trees.install(scene);
    const std::vector<Probe> probes = probes_on(scene);
    const double radius = glm::distance(scene.bounds()->min, scene.bounds()->max) / 100;
    const auto report = [&](const std::string& name, const auto& query) {
        report_slowest(name, probes, query, figures);
    };
    const QueryOptions snapping{.radius = 8, .snap = Snap::on};
    report("pick", picking(scene, {}));
    report("pick_all", [&](const Probe& probe) { return pick_all(scene, probe.view, probe.cursor).empty(); });
    report("radius", picking(scene, {.radius = 8}));
    report("snap", picking(scene, snapping));
    report("explain",
           [&](const Probe& probe) { return closest_calls(scene, probe.view, probe.cursor, 3).empty(); });
    report("select", [&](const Probe& probe) {
        const Region square = Region::rectangle(probe.cursor, {probe.cursor.x + 16, probe.cursor.y + 16});
        return select(scene, probe.view, square, {.level = Level::faces}).empty();
    });
    report("nearest", [&](const Probe& probe) { return nearest(scene, probe.place).has_value(); });
    report("contains", [&](const Probe& probe) { return contains(scene, probe.place + radius); });
    report("overlap", [&](const Probe& probe) {
        return overlap(scene, Sphere{probe.place, radius}, {Level::faces}).empty();
    });
    report("sweep", [&](const Probe& probe) {
        return sweep(scene, ray_through(probe.view, probe.cursor), radius).has_value();
    });
    const Scene knots = posed_knots();
    report_slowest("snap_knots", probes_on(knots), picking(knots, snapping), figures);
    report_level(figures);
}

} // namespace raypick::bench
