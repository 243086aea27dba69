// `QueryOptions::excluded` against a scene without those objects, and a near distance against all the hits.
#include "random_scenes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace raypick::tools_test {
namespace {

std::vector<std::tuple<ObjectId, std::uint32_t, double>> places_of(const std::vector<SceneHit>& hits) {
    std::vector<std::tuple<ObjectId, std::uint32_t, double>> places;
    places.reserve(hits.size());
    for (const SceneHit& hit : hits)
        places.emplace_back(hit.object, hit.part, hit.distance);
    return places;
}

auto places_of(const std::optional<SceneHit>& hit) {
    return places_of(hit ? std::vector{*hit} : std::vector<SceneHit>{});
}

std::vector<ObjectId> objects_in(const std::vector<Selected>& selection) {
    std::vector<ObjectId> ids;
    ids.reserve(selection.size());
    for (const Selected& one : selection)
        ids.push_back(one.object);
    return ids;
}

TEST(Exclusion, EveryQueryAnswersAsIfTheObjectsWereRemoved) {
    Dice dice{41};
    int changed = 0;
    for (int round = 0; round < 20; ++round) {
        const Scene whole = random_scene(dice);
        Scene rest = whole;
        QueryOptions without;
        for (const ObjectId id : whole.ids())
            if (dice.one_in(2)) {
                without.excluded.push_back(id);
                rest.remove(id);
            }
        const View view = random_view(dice, {.size = {80, 60}});
        for (int shot = 0; shot < 10; ++shot) {
            const WindowPoint cursor = around(dice, {40, 30}, 15);
            const Ray ray = ray_through(view, cursor);
            changed += places_of(cast(whole, ray)) != places_of(cast(rest, ray)) ? 1 : 0;
            EXPECT_EQ(places_of(cast(whole, ray, without)), places_of(cast(rest, ray)));
            EXPECT_EQ(places_of(cast_all(whole, ray, without)), places_of(cast_all(rest, ray)));
            EXPECT_EQ(cast_any(whole, ray, without).has_value(), cast_any(rest, ray).has_value());
            EXPECT_EQ(places_of(trace(whole, ray, without).hit), places_of(cast(rest, ray)));
            EXPECT_EQ(places_of(sweep(whole, ray, 0.2, without)), places_of(sweep(rest, ray, 0.2)));
            const Vec3 point = dice.in_cube(3);
            EXPECT_EQ(places_of(nearest(whole, point, 9, without)), places_of(nearest(rest, point, 9)));
            EXPECT_EQ(objects_in(overlap(whole, Sphere{point, 2}, {.filters = without})),
                      objects_in(overlap(rest, Sphere{point, 2})));
            QueryOptions snapping = without;
            snapping.radius = 4;
            snapping.snap = Snap::on;
            EXPECT_EQ(places_of(pick(whole, view, cursor, snapping)),
                      places_of(pick(rest, view, cursor, {.radius = 4, .snap = Snap::on})));
        }
        const Region region = Region::rectangle({10, 10}, {70, 50});
        for (const Sight sight : {Sight::through, Sight::visible})
            EXPECT_EQ(objects_in(select(whole, view, region, {.sight = sight, .filters = without})),
                      objects_in(select(rest, view, region, {.sight = sight})));
    }
    EXPECT_GT(changed, 10);
}

TEST(Exclusion, ThePointerAndExplainFollowIt) {
    Scene scene;
    const ObjectId dragged = scene.add(Sphere{{0, 0, 2}, 1});
    const ObjectId wall = scene.add(square_at(0));
    const QueryOptions options{.excluded = {dragged}};

    Pointer pointer;
    const auto events =
        pointer.update(scene, front_view(), {PointerInput::Kind::move, {400, 300}}, {.query = options});
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].hit.value().object, wall);

    const Explanation why = explain(scene, front_view(), {400, 300}, dragged, options);
    EXPECT_EQ(why.reason, Reason::filtered);
    EXPECT_EQ(why.text, "on the query's list of excluded objects");
}

TEST(NearDistance, KeepsJustTheHitsBeyondIt) {
    Dice dice{42};
    int passed_over = 0;
    for (int round = 0; round < 30; ++round) {
        Scene scene = random_scene(dice);
        scene.add(Sphere{dice.in_cube(1), 2});
        scene.add(Plane{dice.in_cube(1), dice.direction()});
        for (int shot = 0; shot < 20; ++shot) {
            const Vec3 origin = dice.of_length(4, 8);
            Ray ray{origin, dice.in_cube(2) - origin};
            std::vector<SceneHit> expected = cast_all(scene, ray);
            ray.near_distance = dice.between(2, 9);
            passed_over += static_cast<int>(std::erase_if(
                expected, [&](const SceneHit& hit) { return hit.distance < ray.near_distance; }));
            EXPECT_EQ(places_of(cast_all(scene, ray)), places_of(expected));
            expected.resize(std::min<std::size_t>(expected.size(), 1));
            EXPECT_EQ(places_of(cast(scene, ray)), places_of(expected));
            EXPECT_EQ(places_of(trace(scene, ray).hit), places_of(expected));
            EXPECT_EQ(cast_any(scene, ray).has_value(), !expected.empty());
        }
    }
    EXPECT_GT(passed_over, 300);
}

Ray down_from(double near_distance, double length = Ray::endless) {
    Ray ray{{0.25, 0.25, 5}, {0, 0, -2}, length};
    ray.near_distance = near_distance;
    return ray;
}

TEST(NearDistance, IsPartOfTheRangeOfOneShape) {
    EXPECT_EQ(intersect(down_from(4), Box{}).value().distance, 4);
    EXPECT_EQ(intersect(down_from(4.5), Box{}).value().distance, 6);
    EXPECT_EQ(intersect_all(down_from(4.5), Sphere{}).size(), 1U);
    EXPECT_TRUE(intersect(down_from(5, 5), Triangle{}));
    EXPECT_FALSE(intersect(down_from(5.001), Triangle{}));
    EXPECT_FALSE(intersect(down_from(5.001), square_at(0)));
}

TEST(NearDistance, StartsASweepFurtherAlong) {
    Scene scene;
    scene.add(square_at(3));
    const ObjectId lower = scene.add(square_at(0));
    double asked_at = 0;
    const auto hit = sweep(scene, down_from(3), 0.5, {.accept = [&](const SceneHit& one) {
                               asked_at = one.distance;
                               return true;
                           }});
    EXPECT_EQ(hit.value().object, lower);
    EXPECT_DOUBLE_EQ(hit.value().distance, 4.5);
    EXPECT_DOUBLE_EQ(asked_at, 4.5);
    EXPECT_EQ(sweep(scene, down_from(2.25), 0.5).value().distance, 2.25);
    EXPECT_FALSE(sweep(scene, down_from(3, 4), 0.5));
}

TEST(NearDistance, IsExplained) {
    const Explanation why = explain(down_from(6.5), Box{});
    EXPECT_EQ(why.reason, Reason::clipped);
    EXPECT_EQ(why.text, "0.5 before the ray's near distance");
    EXPECT_EQ(explain(down_from(1, 3), Box{}).reason, Reason::too_short);
}

TEST(NearDistance, OutsideTheLengthMissesEverything) {
    Scene scene;
    const ObjectId box = scene.add(Box{});
    for (const double bad : {-1.0, 11.0, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_FALSE(cast(scene, down_from(bad, 10)));
        EXPECT_FALSE(sweep(scene, down_from(bad, 10), 1));
        EXPECT_EQ(explain(scene, down_from(bad, 10), box).reason, Reason::zero_length);
    }
}

} // namespace
} // namespace raypick::tools_test
