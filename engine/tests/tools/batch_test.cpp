// Batches against loops of single queries.
#include "random_scenes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace raypick::tools_test {
namespace {

static_assert(!std::is_convertible_v<std::vector<Vec3>, Vec3s>, "a view of a temporary would dangle");
static_assert(!std::is_convertible_v<std::vector<Ray>, Rays>);
static_assert(sizeof(BatchHit) == 32);

std::optional<BatchHit> in_brief(const std::optional<SceneHit>& hit) {
    if (!hit)
        return std::nullopt;
    const TriangleHit triangle = hit->triangle.value_or(TriangleHit{});
    return BatchHit{hit->distance, hit->object, hit->part, triangle.face, triangle.index, hit->front};
}

struct Shot {
    Vec3f origin;
    Vec3 direction;
    float length;
    double near_distance;
};

void check_ray_batches(const Scene& scene, const std::vector<Shot>& shots, const BatchOptions& options) {
    const Rays rays{Vec3s::interleaved(shots, &Shot::origin), Vec3s::interleaved(shots, &Shot::direction),
                    Distances::interleaved(shots, &Shot::length),
                    Distances::interleaved(shots, &Shot::near_distance)};
    const auto firsts = cast_batch(scene, rays, options);
    const auto anys = cast_any_batch(scene, rays, options);
    const BatchCrossings alls = cast_all_batch(scene, rays, options);
    std::vector<std::optional<SceneHit>> wholes(shots.size());
    cast_batch(scene, rays, options,
               [&](std::size_t n, const std::optional<SceneHit>& hit) { wholes[n] = hit; });

    ASSERT_EQ(alls.starts.size(), shots.size() + 1);
    EXPECT_GT(alls.hits.size(), shots.size() / 10);
    for (std::size_t n = 0; n < shots.size(); ++n) {
        Ray ray{shots[n].origin, shots[n].direction, shots[n].length};
        ray.near_distance = shots[n].near_distance;
        const std::optional<SceneHit> hit = cast(scene, ray, options.filters);
        ASSERT_EQ(firsts.at(n), in_brief(hit));
        ASSERT_EQ(wholes[n].value_or(SceneHit{}).point, hit.value_or(SceneHit{}).point);
        ASSERT_EQ(anys.at(n), hit ? 1 : 0);
        ASSERT_TRUE(std::ranges::equal(alls.of_ray(n), cast_all(scene, ray, options.filters), std::equal_to{},
                                       {}, in_brief));
    }
}

void check_point_batches(const Scene& scene, const std::vector<Vec3>& points, const BatchOptions& options) {
    const auto nearests = nearest_batch(scene, points, 0.5, options);
    const auto insides = contains_batch(scene, points, options);
    const auto distances = signed_distance_batch(scene, points, options);
    std::vector<std::optional<SceneHit>> wholes(points.size());
    nearest_batch(scene, points, 0.5, options,
                  [&](std::size_t n, const std::optional<SceneHit>& hit) { wholes[n] = hit; });
    for (std::size_t n = 0; n < points.size(); ++n) {
        ASSERT_EQ(nearests.at(n), in_brief(nearest(scene, points[n], 0.5, options.filters)));
        ASSERT_EQ(in_brief(wholes[n]), nearests[n]);
        ASSERT_EQ(insides.at(n), contains(scene, points[n], options.filters) ? 1 : 0);
        ASSERT_EQ(distances.at(n), signed_distance(scene, points[n], options.filters));
    }
}

void check_batches(unsigned threads, std::size_t ray_count, std::size_t point_count) {
    Dice dice{48 + threads};
    Scene scene = random_scene(dice);
    scene.add(Sphere{{0, 0, 0}, 1.5});
    const BatchOptions options{{.cull = Cull::back, .excluded = {scene.ids().front()}}, threads};
    std::vector<Shot> shots(ray_count);
    for (Shot& shot : shots) {
        const Vec3 origin = dice.of_length(4, 8);
        shot = {Vec3f{origin}, dice.in_cube(2) - origin, static_cast<float>(dice.between(4, 12)),
                dice.between(0, 5)};
    }
    check_ray_batches(scene, shots, options);
    std::vector<Vec3> points(point_count);
    std::ranges::generate(points, [&] { return dice.in_cube(2); });
    check_point_batches(scene, points, options);
}

TEST(Batch, AnswersAsSingleQueriesDo) {
    check_batches(1, 333, 70);
    check_batches(0, 64, 1);
}

// It passes too where no thread can start.
TEST(BatchThreads, AnswersAsSingleQueriesDo) {
    check_batches(2, 4500, 520);
}

TEST(BatchThreads, SeesBillboardsOnlyInAView) {
    Dice dice{9};
    std::vector<Billboard> icons(30);
    for (Billboard& icon : icons)
        icon = {.center = dice.in_cube(2), .size = {40, 30}};
    Scene scene;
    scene.add(Billboards{icons});
    const View view = front_view();
    std::vector<Shot> shots(1500);
    for (Shot& shot : shots)
        shot = {Vec3f{view.eye()}, dice.in_cube(2) - view.eye(), 20, 0};
    for (const unsigned threads : {1U, 2U})
        check_ray_batches(scene, shots, {{.view = &view}, threads});

    const std::vector<Ray> at_an_icon{{view.eye(), icons[0].center - view.eye()}};
    EXPECT_EQ(cast_any_batch(scene, at_an_icon, {{.view = &view}}).at(0), 1);
    EXPECT_EQ(cast_any_batch(scene, at_an_icon).at(0), 0);
    EXPECT_FALSE(cast_batch(scene, at_an_icon).at(0));
    EXPECT_TRUE(cast_all_batch(scene, at_an_icon).hits.empty());
}

TEST(Batch, WorksWhateverThreadsAreAllowed) {
    Scene scene;
    scene.add(Sphere{});
    const std::vector<double> heights(600, 5);
    EXPECT_EQ(cast_any_batch(scene, {{0, 0, 5}, {0, 0, -1}, heights}, {.threads = ~0U}),
              std::vector<std::uint8_t>(600, 1));
}

TEST(Batch, ReadsEveryLayout) {
    Scene scene;
    scene.add(Plane{{0, 0, 0}, {0, 0, 1}});
    const auto distances_of = [&](const Rays& rays) {
        std::vector<double> distances;
        for (const std::optional<BatchHit>& hit : cast_batch(scene, rays))
            distances.push_back(hit ? hit->distance : -1);
        return distances;
    };
    const std::vector<float> flat{0, 0, 1, 0, 0, 2, 0, 0, 3};
    const Vec3 down{0, 0, -1};
    EXPECT_EQ(distances_of({flat, down}), (std::vector<double>{1, 2, 3}));
    EXPECT_EQ(distances_of({flat, down, 2.5, 1.5}), (std::vector<double>{-1, 2, -1}));
    EXPECT_EQ(distances_of({Vec3s{&flat[6], 3, -12}, {0, 0, -2}}), (std::vector<double>{3, 2, 1}));
    EXPECT_EQ(distances_of({Vec3s{&flat[3], 2, 0}, down}), (std::vector<double>{2, 2}));
    EXPECT_EQ(distances_of({Vec3s{&flat[3], 1}, flat}), (std::vector<double>{-1, -1, -1}));
    EXPECT_EQ(distances_of({{0, 0, 4}, down}), std::vector<double>{4});
    const std::vector<Vec3> none;
    EXPECT_TRUE(distances_of({none, down}).empty());
    EXPECT_EQ(cast_all_batch(scene, {none, down}).starts, std::vector<std::size_t>{0});

    const Ray first{{0, 0, 7}, down};
    const std::vector<Ray> whole{first, leave(scene, cast(scene, first).value(), down)};
    EXPECT_EQ(distances_of(whole), (std::vector<double>{7, -1}));
}

TEST(Batch, RefusesArraysThatDoNotMatch) {
    const std::vector<Vec3> two(2);
    const std::vector<double> three(3);
    const std::vector<double> four(4);
    EXPECT_THROW(Rays(two, two, three), Error);
    EXPECT_THROW(Vec3s{four}, Error);
    EXPECT_THROW(Vec3s(static_cast<const float*>(nullptr), 2), Error);
    EXPECT_THROW((void)nearest_batch(Scene{}, two, three), Error);
    EXPECT_THROW(cast_batch(Scene{}, {two, two}, {}, HitReceiver{}), Error);
}

TEST(BatchThreads, ThrowsWhatTheFirstFailingRayThrew) {
    Scene scene;
    scene.add(Plane{{0, 0, 0}, {0, 0, 1}});
    std::vector<Vec3> origins(20'000);
    for (std::size_t n = 0; n < origins.size(); ++n)
        origins[n] = {n, 0, 1};
    std::atomic<int> asked{0};
    const auto accept = [&](const SceneHit& hit) {
        ++asked;
        return hit.point.x < 700 ? true : throw Error{std::to_string(std::lround(hit.point.x))};
    };
    try {
        (void)cast_batch(scene, {origins, {0, 0, -1}}, {{.accept = accept}, 4});
        FAIL() << "nothing was thrown";
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "700");
    }
    EXPECT_LT(asked, 720);
}

TEST(BatchThreads, HandsOverAllHitsInOrderOnTheCallersThread) {
    Scene scene;
    scene.add(Sphere{});
    const std::vector<double> lengths(5000, 9);
    std::size_t next = 0;
    cast_all_batch(scene, {{0, 0, 5}, {0, 0, -1}, lengths}, {.threads = 2},
                   [&, caller = std::this_thread::get_id()](std::size_t ray, std::span<const SceneHit> hits) {
                       EXPECT_EQ(std::this_thread::get_id(), caller);
                       EXPECT_EQ(ray, next++);
                       EXPECT_EQ(hits.size(), 2U);
                   });
    EXPECT_EQ(next, 5000U);
}

TEST(Batch, PicksAsSinglePicksDo) {
    const View view = front_view();
    std::vector<double> cursors;
    for (int x = -20; x < 900; x += 3)
        cursors.insert(cursors.end(), {x + 0.5, view.viewport().size.height / 2 + x / 50.0});
    Scene scene;
    scene.add(make_sphere());
    const auto check = [&](double radius) {
        std::size_t hits = 0;
        pick_batch(scene, view, cursors, {{.radius = radius}},
                   [&](std::size_t n, const std::optional<SceneHit>& hit) {
                       ASSERT_EQ(in_brief(hit),
                                 in_brief(pick(scene, view, {cursors[2 * n], cursors[2 * n + 1]},
                                               {.radius = radius})));
                       hits += hit ? 1 : 0;
                   });
        return hits;
    };
    EXPECT_GT(check(0), 10U);
    EXPECT_GT(check(20), check(0));
    scene.set_role(scene.add(make_box(), Transform::from_trs({0, 0, 2})), Role::volume);
    check(0);
}

TEST(Batch, StopsOnceCancelled) {
    for (const Shape& shape : {Shape{Sphere{}}, Shape{make_sphere()}}) {
        Scene scene;
        scene.add(shape);
        std::size_t answered = 0;
        const Rays rays{100'000, [](std::size_t) { return Ray{{0, 0, 5}, {0, 0, -1}}; }};
        const auto receive = [&](std::size_t, const std::optional<SceneHit>&) { ++answered; };
        EXPECT_THROW(cast_batch(scene, rays, {.is_cancelled = [&] { return answered >= 100; }}, receive),
                     Error);
        EXPECT_GE(answered, 100U);
        EXPECT_LT(answered, 200U);
    }
}

} // namespace
} // namespace raypick::tools_test
