// Batches of rays at a few meshes, which go as streams, against single casts.
#include "pick_checks.hpp"

#include <hwy/targets.h>

#include <limits>

namespace raypick::tools_test {
namespace {

/// A mesh of doubles, perhaps at map coordinates.
Mesh moved(const Mesh& mesh, const Vec3& site) {
    std::vector<Vec3> vertices;
    for (const Vec3f& vertex : mesh.positions())
        vertices.push_back(site + Vec3{vertex} * 1.0000001);
    return mesh.with_positions(vertices);
}

/// Large triangles that cross each other, so that queues and lists of candidates overflow. Some are slivers,
/// and some have a twin.
Mesh thicket(Dice& dice) {
    std::vector<Vec3> soup;
    while (soup.size() < 3000) {
        const Vec3 a = dice.in_cube(1);
        const Vec3 b = dice.in_cube(1);
        const Vec3 c = (a + b) / 2.0 + dice.in_cube(dice.one_of({0.3, 0.02, 1e-5, 0.0}));
        for (unsigned copies = dice.one_in(8) ? 2 : 1; copies > 0; --copies)
            soup.insert(soup.end(), {a, b, c});
    }
    return Mesh{soup};
}

Mesh stream_subject(Dice& dice) {
    const Mesh mesh =
        dice.one_of({make_sphere({40, 20}), make_torus_knot({90, 9}), make_box(), make_grid({30, 30})});
    return dice.one_in(5)   ? thicket(dice)
           : dice.one_in(2) ? mesh
                            : moved(mesh, dice.in_cube(dice.one_of({0.0, 5e6})));
}

/// Runs of rays that fan out from an eye or stay parallel, as an image's do, or that have nothing in common.
std::vector<Ray> stream_rays(Dice& dice, const Scene& scene) {
    const Box box = tight_bounds(scene).value();
    const double size = glm::distance(box.min, box.max);
    const auto in_scene = [&] { return (box.min + box.max) / 2.0 + (box.max - box.min) * dice.in_cube(0.5); };
    const Object& first = scene.object(scene.ids().front());
    const Mesh& mesh = std::get<Mesh>(first.parts[0].shape);
    const auto vertex = [&] {
        return Vec3{first.transform.matrix *
                    Vec4{mesh.posed_position(dice.below(mesh.vertex_count())).vec(), 1}};
    };
    std::vector<Ray> rays;
    while (rays.size() < 600) {
        const Vec3 target = dice.one_in(4) ? vertex() : in_scene();
        const Vec3 back =
            size * dice.one_of({1e-3, 0.3, 2.0, 1e3}) * (dice.one_in(5) ? Vec3{0, 1, 0} : dice.direction());
        const Vec3 step = dice.in_cube(size * dice.one_of({0.0, 1e-4, 3e-3, 0.02}));
        const Vec3 eye_step = dice.one_in(2) ? step : Vec3{0, 0, 0};
        const double length =
            dice.one_in(4) ? glm::length(back) * dice.one_of({0.9, 1.0, 1.1}) : Ray::endless;
        const double near_distance = dice.one_in(5) ? glm::length(back) * dice.one_of({0.5, 1.0}) : 0;
        for (unsigned n = dice.one_of({1U, 1U, 1U, 50U}); n-- > 0;) {
            const Vec3 origin = target + back + static_cast<double>(n) * eye_step;
            Ray& ray = rays.emplace_back(origin, target + static_cast<double>(n) * step - origin, length);
            ray.near_distance = near_distance;
        }
    }
    for (const double scale : {0.0, 1e-200, 1e200, std::numeric_limits<double>::quiet_NaN()})
        rays[dice.below(rays.size())].direction *= scale;
    if (const auto hit = cast(scene, rays.back()))
        rays.push_back(leave(scene, *hit, rays.back().direction));
    return rays;
}

auto all_of_hit(const std::optional<SceneHit>& found) {
    const SceneHit hit = found.value_or(SceneHit{});
    const TriangleHit on = hit.triangle.value_or(TriangleHit{});
    return std::tuple{
        found.has_value(),
        hit.object,
        on.index,
        on.corners,
        on.barycentric,
        hit.distance,
        hit.front,
        std::array{hit.point.x, hit.point.y, hit.point.z, hit.normal.x, hit.normal.y, hit.normal.z}};
}

TEST(Stream, AnswersAsSingleCastsDo) {
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    std::size_t hit_count = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        hwy::SetSupportedTargetsForTest(targets[seed % targets.size()]);
        Dice dice{seed};
        Scene scene;
        const Mesh mesh = stream_subject(dice);
        for (unsigned count = dice.one_of({1U, 1U, 3U}); count > 0; --count)
            scene.add(mesh, dice.one_of({Transform{}, random_transform(dice),
                                         Transform::from_trs(dice.in_cube(0.3))}));
        const BatchOptions options{{.cull = dice.one_in(4) ? Cull::back : Cull::none}};
        const std::vector<Ray> rays = stream_rays(dice, scene);
        const std::vector<std::uint8_t> anys = cast_any_batch(scene, rays, options);
        cast_batch(scene, rays, options, [&](std::size_t n, const std::optional<SceneHit>& hit) {
            ASSERT_EQ(all_of_hit(hit), all_of_hit(cast(scene, rays[n], options.filters)))
                << "seed " << seed << ", ray " << n;
            ASSERT_EQ(anys[n], hit ? 1 : 0);
            hit_count += hit ? 1 : 0;
        });
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_GT(hit_count, 10'000U);
}

TEST(Stream, LeavesFiltersAndPosesToSingleCasts) {
    Dice dice{3};
    const Mesh ball = make_sphere({20, 10});
    std::vector<Scene> scenes(4);
    scenes[0].add(ball);
    scenes[0].set_sections({Plane{{0, 0, 0}, {0, 0, 1}}});
    scenes[1].add(randomly_posed(ball, dice));
    scenes[2].add(ball.with_alpha_mask({.factor = 0.1}));
    scenes[3].add(ball);
    scenes[3].add(Plane{{0, 0, 0.5}, {0, 0, 1}});
    std::vector<Vec3> targets(100);
    std::ranges::generate(targets, [&] { return dice.in_cube(1) - Vec3{0, 0, 5}; });
    for (const Scene& scene : scenes)
        cast_batch(scene, {{0, 0, 5}, targets}, {}, [&](std::size_t n, const std::optional<SceneHit>& hit) {
            ASSERT_EQ(all_of_hit(hit), all_of_hit(cast(scene, Ray{{0, 0, 5}, targets[n]})));
        });
}

} // namespace
} // namespace raypick::tools_test
