// Jobs whose cost could outgrow their size, each at one size and at ten times it. They ignore the subject.
#include "measures.hpp"

#include <raypick/raypick.hpp>

#include <functional>
#include <random>

namespace raypick::bench {
namespace {

const View wide_view{LookAt{{3, 2, 5}, {0, 0, 0}}, {.size = {1920, 1080}}};

double seconds_to_select(const Scene& scene, const QueryOptions& filters = {}) {
    const Region window = Region::rectangle({0, 0}, {1920, 1080});
    return seconds_of(
        [&] { return select(scene, wide_view, window, {.sight = Sight::visible, .filters = filters}); });
}

double select_coincident_boxes(std::size_t count) {
    Scene scene;
    while (scene.size() < count)
        scene.add(Box{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}});
    return seconds_to_select(scene);
}

/// Each crosses much of the window, and is a fiftieth of a pixel wide.
double select_thin_triangles(std::size_t count) {
    std::mt19937 bits{6};
    std::uniform_real_distribution<float> spread{-1, 1};
    std::vector<Vec3f> corners;
    while (corners.size() < 3 * count) {
        const Vec3f from{spread(bits), spread(bits), spread(bits)};
        const Vec3f to{spread(bits), spread(bits), spread(bits)};
        corners.insert(corners.end(), {from, to, to + Vec3f{1e-4F, 0, 0}});
    }
    Scene scene;
    scene.add(Mesh{std::move(corners)});
    return seconds_to_select(scene);
}

double remove_planes(std::size_t count) {
    Scene scene;
    while (scene.size() < count)
        scene.add(Plane{});
    return seconds_of([&, ids = scene.ids()] {
        for (const ObjectId id : ids)
            scene.remove(id);
        return scene.size();
    });
}

void report_growth(const std::string& name, const std::function<double(std::size_t)>& job, std::size_t size,
                   Figures& figures) {
    const double once = std::min(job(size), job(size));
    const double tenfold = job(10 * size);
    fmt::print("{:16} {:9.1f} ms for {}, and {:.1f} times that for ten times as many\n", name, once * 1e3,
               size, tenfold / once);
    figures[name + "_growth"] = tenfold / once;
}

Scene balls_on_a_floor() {
    Scene scene;
    scene.add(Plane{{0, -1, 0}, {0, 1, 0}});
    const Mesh ball = make_sphere();
    for (int row = -15; row < 15; ++row)
        for (int column = -15; column < 15; ++column)
            scene.add(ball, Transform::from_trs({row, -0.6, column}, {}, {0.4, 0.4, 0.4}));
    return scene;
}

double seconds_to_pick(const Scene& scene) {
    return seconds_of([&] {
        int hits = 0;
        for (int i = 0; i < 20'000; ++i)
            hits += pick(scene, wide_view, {i % 200 * 9, i / 20 % 1000}) ? 1 : 0;
        return hits;
    });
}

} // namespace

void measure_growth(const Subject&, Figures& figures) {
    report_growth("coincident_boxes", select_coincident_boxes, 1000, figures);
    report_growth("thin_triangles", select_thin_triangles, 100'000, figures);
    report_growth("remove_planes", remove_planes, 100'000, figures);

    const Scene scene = balls_on_a_floor();
    const QueryOptions filters{.accept = [](const SceneHit& hit) { return hit.tag == 0; }};
    const Race accept =
        race(5, [&] { return seconds_to_select(scene, filters); }, [&] { return seconds_to_select(scene); });
    fmt::print("select, accept   {:9.1f} ms, {:.1f} times the time without\n", accept.ours * 1e3,
               accept.ratio);
    figures["select_accept_ratio"] = accept.ratio;

    Scene edited = scene;
    edited.remove(edited.add(Points{std::vector{Vec3f{0}}}.with_pick_radius(50)));
    const Race after =
        race(5, [&] { return seconds_to_pick(edited); }, [&] { return seconds_to_pick(scene); });
    fmt::print("a pick, after points with a radius have come and gone, takes {:.2f} times as long\n",
               after.ratio);
    figures["removed_radius_ratio"] = after.ratio;
}

} // namespace raypick::bench
