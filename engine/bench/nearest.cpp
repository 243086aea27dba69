// The nearest point against Embree's point query, and the time of `contains`, in and round the model's box.
#include "embree_peer.hpp"
#include "measures.hpp"

#include <raypick/raypick.hpp>

#include <random>

namespace raypick::bench {
namespace {

constexpr int point_rounds = 9;
constexpr std::size_t points_per_round = 10000;

/// Evenly through the box, grown by a quarter of its size on each side.
std::vector<Vec3> points_round(const Box& box) {
    std::mt19937 bits{6};
    std::uniform_real_distribution<double> fraction{-0.25, 1.25};
    std::vector<Vec3> points((point_rounds + 1) * points_per_round);
    for (Vec3& point : points) // in float, so that both sides are asked the same
        point = Vec3f{box.min + (box.max - box.min) * Vec3{fraction(bits), fraction(bits), fraction(bits)}};
    return points;
}

/// A side of a race, which writes the answers for the next round's points.
template <typename Query>
auto point_rounds_of(std::span<const Vec3> points, std::vector<double>& answers, Query query) {
    return [points, &answers, query] {
        const std::span<const Vec3> round = points.subspan(answers.size(), points_per_round);
        answers.reserve(points.size());
        return seconds_of([&] {
            for (const Vec3& point : round)
                answers.push_back(query(point));
            return 0;
        });
    };
}

/// Embree is given the triangles already in the world, which is its quickest way.
Race race_nearest(const Mesh& mesh, const Transform& transform, unsigned threads) {
    Scene scene;
    scene.add(mesh, transform);
    Embree embree{mesh, threads};
    for (Vec3f& position : embree.positions())
        position = Vec3f{transform.matrix * Vec4{position, 1}};
    const EmbreeScene peer = embree.build(EmbreeBuild::standard);

    const Box box = tight_bounds(scene).value();
    const std::vector<Vec3> points = points_round(box);
    std::vector<double> ours;
    std::vector<double> theirs;
    const Race result = race(
        point_rounds,
        point_rounds_of(points, ours, [&](const Vec3& at) { return nearest(scene, at).value().distance; }),
        point_rounds_of(points, theirs, [&](const Vec3& at) { return embree.nearest(peer, Vec3f{at}); }));
    // Float is rough on slivers.
    const double tolerance = 1e-3 * glm::distance(box.min, box.max);
    if (!std::ranges::equal(ours, theirs, [&](double a, double b) { return std::abs(a - b) <= tolerance; }))
        throw Error{"Embree found a different nearest point"};
    return result;
}

void measure_contains(const Mesh& mesh, Figures& figures) {
    Scene scene;
    scene.add(mesh);
    const Box box = mesh.bounds().value();
    const double first = seconds_of([&] { return contains(scene, (box.min + box.max) / 2.0); });
    const std::vector<Vec3> points = points_round(box);
    std::vector<double> held;
    std::vector<double> hit;
    const Race result =
        race(point_rounds, point_rounds_of(points, held, [&](const Vec3& at) { return contains(scene, at); }),
             point_rounds_of(points, hit,
                             [&](const Vec3& at) { return cast(scene, Ray{at, {0, 0, 1}}).has_value(); }));
    fmt::print(
        "contains     {:9.3f} us   {:.1f} times a cast; {:.0f}% are inside, and the first takes {:.1f} ms\n",
        result.ours * 1e6 / points_per_round, result.ratio,
        100 * static_cast<double>(std::ranges::count(held, 1.0)) / static_cast<double>(held.size()),
        first * 1e3);
    figures["contains_ratio"] = result.ratio;
}

} // namespace

void measure_nearest(const Subject& subject, Figures& figures) {
    const Mesh mesh = subject.mesh.with_tree({.threads = subject.threads});
    const auto report = [&](const char* name, const char* key, const Transform& transform) {
        const Race result = race_nearest(mesh, transform, subject.threads);
        fmt::print("{:12} {:9.3f} us   {:.2f} of Embree's {:.3f} us\n", name,
                   result.ours * 1e6 / points_per_round, result.ratio,
                   result.theirs * 1e6 / points_per_round);
        figures[key] = result.ratio;
    };
    report("nearest", "nearest_embree_ratio", {});
    report("  stretched", "nearest_stretched_ratio",
           Transform::from_trs({0.3, -0.2, 0.1}, Rotation::about({1, 2, 3}, 40), {0.5, 1, 2}));
    measure_contains(mesh, figures);
}

} // namespace raypick::bench
