#include <raypick/error.hpp>
#include <raypick/explain/explain.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace raypick {
namespace {

const Ray down_z{{0.5, 0, 5}, {0, 0, -1}};
const WindowPoint screen_middle{400, 300};

/// At the origin, 30 window units are one world unit.
View from_ten_away(DepthRange depth = {}, const Lens& lens = Perspective{90}) {
    return {LookAt{{0, 0, 10}, {0, 0, 0}, lens, depth}, {.size = {800, 600}}};
}

Mesh unit_square() {
    return {std::vector<Vec3f>{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}};
}

Lines upright_wire() {
    return Lines::polyline(std::vector<Vec3f>{{0, -1, 0}, {0, 1, 0}});
}

Transform moved_to(double x, double y, double z) {
    return Transform::from_trs({x, y, z});
}

Explanation explain_pick(const View& view, WindowPoint cursor, const Shape& shape,
                         const Transform& transform = {}) {
    Scene scene;
    const ObjectId id = scene.add(shape, transform);
    return explain(scene, view, cursor, id);
}

std::string told(const Explanation& explanation) {
    return std::string{id_of(explanation.reason)} + ": " + explanation.text;
}

TEST(Explain, NoRay) {
    EXPECT_EQ(told(explain_pick(from_ten_away(), {-5, 300}, Sphere{})),
              "outside_viewport: the cursor is 5 px outside the viewport");
    EXPECT_EQ(explain(Segment{{1, 0, 1}, {1, 0, 1}}, Plane{}).reason, Reason::zero_length);
    EXPECT_EQ(explain(Ray{{NAN, 0, 0}, {0, 0, 1}}, Sphere{}).reason, Reason::zero_length);
}

TEST(Explain, HiddenAndFiltered) {
    Scene scene;
    const ObjectId ball = scene.add(Sphere{});
    EXPECT_EQ(explain(scene, down_z, ball).reason, Reason::hit);
    EXPECT_EQ(told(explain(scene, down_z, ball, {.accept = [](const SceneHit&) { return false; }})),
              "filtered: the predicate refuses its hit at 4.13");
    scene.set_visibility(ball, {.layer = 2});
    EXPECT_EQ(told(explain(scene, down_z, ball, {.layers = {0b11}})),
              "filtered: on layer 2, which is left out");
    scene.set_visibility(ball, {.pickable = false});
    EXPECT_EQ(told(explain(scene, down_z, ball)), "filtered: not pickable");
    scene.set_visibility(ball, {.visible = false, .pickable = false});
    EXPECT_EQ(explain(scene, down_z, ball).reason, Reason::hidden);
    EXPECT_THROW(static_cast<void>(explain(scene, down_z, ObjectId{99})), Error);
}

TEST(Explain, APartThatIsNotPickable) {
    Scene scene;
    const ObjectId model = scene.add(
        {.parts = {{unit_square(), moved_to(0, 0, 2), "mist", false}, {unit_square(), moved_to(4, 0, 0)}}});
    const std::string mist = "filtered: its part `mist` is not pickable";
    EXPECT_EQ(told(explain(scene, down_z, model)), mist);
    EXPECT_EQ(told(closest_calls(scene, from_ten_away(), screen_middle, 1).at(0)), mist);
    EXPECT_EQ(told(explain(scene, from_ten_away(), {440, 300}, model, {.radius = 5})), mist);
    EXPECT_EQ(told(explain(scene, from_ten_away(), {440, 300}, model)),
              "passes_by: passes 50 px to its left");

    const ObjectId cover = scene.add(unit_square(), moved_to(0, 0, 3));
    EXPECT_EQ(told(explain(scene, down_z, model)), mist);
    scene.set_part_transform(model, 1, {});
    EXPECT_EQ(explain(scene, down_z, model).by, cover) << "it would not have been the hit anyway";
    scene.set_transform(cover, moved_to(0, 0, 1));
    EXPECT_EQ(told(explain(scene, down_z, model)), mist);
    scene.remove(cover);
    EXPECT_EQ(explain(scene, down_z, model).reason, Reason::hit);

    scene.set_part_pickable(model, 1, false);
    EXPECT_EQ(told(explain(scene, Ray{{9, 9, 5}, {0, 0, -1}}, model)), "filtered: not pickable");
}

TEST(Explain, Degenerate) {
    EXPECT_EQ(told(explain(down_z, Sphere{}, Transform::from_trs({0, 0, 0}, {}, {1, 0, 1}))),
              "degenerate: its transform flattens it");
    EXPECT_EQ(explain(down_z, Sphere{{0, 0, 0}, -1}).reason, Reason::degenerate);
    EXPECT_EQ(told(explain(down_z, Mesh{std::vector<Vec3f>{}})), "degenerate: empty: it has nothing to hit");
}

TEST(Explain, Planes) {
    EXPECT_EQ(explain(Segment{{0, 0, 0}, {5, 0, 0}}, Plane{}).reason, Reason::coplanar);
    EXPECT_EQ(told(explain(Segment{{0, -1.5, 0}, {5, -1.5, 0}}, Plane{})),
              "parallel: the ray is parallel to it, 1.5 away");
    EXPECT_EQ(told(explain(Segment{{0, 3, 0}, {0, 0.8, 0}}, Plane{})),
              "too_short: the segment ends 0.8 short of it");
    EXPECT_EQ(told(explain(Segment{{0, 1, 0}, {0, 3, 0}}, Plane{})),
              "behind: the ray points away: it lies 1 behind the start");
}

TEST(Explain, EverySurfaceCanBeShortBehindOrClipped) {
    const Transform beside = moved_to(0.25, 0, 0);
    for (const Shape& shape :
         {Shape{Plane{{0, 0, 0}, {0, 0, 1}}}, Shape{Sphere{}}, Shape{Box{}}, Shape{unit_square()}}) {
        const double half_depth =
            std::holds_alternative<Sphere>(shape) || std::holds_alternative<Box>(shape) ? 1 : 0;
        const Explanation short_of = explain(Segment{{0.25, 0, 9}, {0.25, 0, 3}}, shape, beside);
        EXPECT_EQ(short_of.reason, Reason::too_short);
        EXPECT_NEAR(short_of.gap.value().length, 3 - half_depth, 1e-12);
        const Explanation behind = explain(Ray{{0.25, 0, 5}, {0, 0, 1}}, shape, beside);
        EXPECT_EQ(behind.reason, Reason::behind);
        EXPECT_NEAR(behind.gap.value().on_object.z, half_depth, 1e-12);
        for (const Lens& lens : {Lens{Perspective{90}}, Lens{Orthographic{}}}) {
            EXPECT_EQ(told(explain_pick(from_ten_away({0.1, 9.6 - half_depth}, lens), screen_middle, shape)),
                      "clipped: 0.4 past the far plane");
            EXPECT_EQ(told(explain_pick(from_ten_away({12 + half_depth, 99}, lens), screen_middle, shape)),
                      "clipped: 2 before the near plane");
            EXPECT_EQ(explain_pick(from_ten_away({}, lens), screen_middle, shape, moved_to(0, 0, 15)).reason,
                      Reason::behind);
        }
    }
}

TEST(Explain, OccludedNamesWhatCameFirst) {
    Scene scene;
    const ObjectId ball = scene.add(Sphere{});
    const ObjectId crate = scene.add({.parts = {{Box{}}}, .transform = moved_to(0, 0, 3), .name = "crate"});
    const ObjectId twin = scene.add(Box{}, moved_to(0, 0, 3));
    const Explanation explanation = explain(scene, down_z, ball);
    EXPECT_EQ(told(explanation), "occluded: behind `crate`, which is hit 3.13 sooner");
    EXPECT_EQ(explanation.by, crate);
    EXPECT_EQ(explanation.object, ball);
    EXPECT_EQ(told(explain(scene, down_z, twin)), "occluded: level with `crate` at 1, which comes first");
}

TEST(Explain, SectionsAndBackFaces) {
    EXPECT_EQ(explain(Ray{{0.5, 0, -5}, {0, 0, 1}}, unit_square(), {}, Cull::back).reason, Reason::back_face);
    EXPECT_EQ(explain(Segment{{0.5, 0, -5}, {0.5, 0, -4}}, unit_square(), {}, Cull::back).reason,
              Reason::too_short);

    Scene scene;
    const ObjectId ball = scene.add(Sphere{});
    scene.set_sections({Plane{{0.2, 0, 0}, {2, 0, 0}}});
    EXPECT_EQ(told(explain(scene, down_z, ball)),
              "sectioned: cut away where the ray meets it, 0.3 beyond a section plane");
    scene.set_sections({Plane{{0, 0, 0}, {0, 0, 1}}});
    EXPECT_EQ(explain(scene, down_z, ball, {.cull = Cull::back}).reason, Reason::back_face);
}

TEST(Explain, GapsInTheWorld) {
    const auto gap = [](const Vec3& from, const Shape& shape, const Transform& transform = {}) {
        const Explanation explanation = explain(Ray{from, {0, 0, -1}}, shape, transform);
        EXPECT_EQ(explanation.reason, Reason::passes_by);
        return explanation.gap.value().length;
    };
    EXPECT_NEAR(gap({3, 0, 5}, Sphere{}), 2, 1e-12);
    EXPECT_NEAR(gap({0, 3, 5}, Sphere{}, Transform::from_trs({0, 0, 0}, {}, {9, 0.5, 2})), 2.5, 1e-12);
    EXPECT_NEAR(gap({4, 5, 5}, unit_square()), 5, 1e-12);
    EXPECT_NEAR(gap({4, 5, -5}, Box{}), 5, 1e-12);
    EXPECT_NEAR(gap({2, 0.5, 5}, upright_wire()), 2, 1e-12);
    EXPECT_NEAR(gap({3, 4, 5}, Points{std::vector<Vec3f>{{0, 0, 0}, {-1, 0, 0}}}), 5, 1e-12);
}

TEST(Explain, GapsOnScreenSayWhichSide) {
    const View view = from_ten_away();
    const Explanation right = explain_pick(view, {442, 300}, unit_square());
    EXPECT_NEAR(right.screen_gap.value().length, 12, 1e-9);
    EXPECT_NEAR(right.screen_gap->on_object.x, 430, 1e-9);
    EXPECT_EQ(told(right), "passes_by: passes 12 px to its right");
    EXPECT_EQ(explain_pick(view, {366.8, 310}, unit_square()).text, "passes 3.2 px to its left");
    EXPECT_EQ(explain_pick(view, {400, 260}, unit_square()).text, "passes 10 px above it");
    EXPECT_EQ(explain_pick(view, {367, 334}, unit_square()).text, "passes 5 px below it, to the left");
    EXPECT_FALSE(explain_pick(view, screen_middle, Sphere{{5, 0, 20}, 1}).screen_gap);
}

TEST(Explain, WhatIsPastTheFarPlaneHasAGapOnScreenToo) {
    const Explanation miss = explain_pick(from_ten_away({0.1, 5}), {442, 300}, unit_square());
    EXPECT_EQ(told(miss), "passes_by: passes 12 px to its right, and it is past the far plane");
    EXPECT_NEAR(miss.screen_gap.value_or(ScreenGap{}).length, 12, 1e-9);
}

TEST(Explain, SaysWhenAMeshIsSeenEdgeOn) {
    EXPECT_EQ(explain(Ray{{-5, 0, 0}, {1, 0, 0}}, unit_square()).text,
              "on the ray's line, but edge on, so the ray crosses none of its faces");
}

TEST(Explain, LinesAndPointsNeedARadius) {
    for (const Shape& shape : {Shape{upright_wire()}, Shape{Points{std::vector<Vec3f>{{0, 0, 0}}}}}) {
        Scene scene;
        const ObjectId id = scene.add(shape);
        const auto why = [&](const QueryOptions& options, const View& view = from_ten_away()) {
            return explain(scene, view, {406, 300}, id, options);
        };
        EXPECT_EQ(why({}).text,
                  "passes 6 px to its right; it has no surface, so only a pick with a radius reaches it");
        EXPECT_EQ(why({.radius = 4}).text, "passes 6 px to its right; the radius is 4 px");
        EXPECT_EQ(why({.radius = 8}).reason, Reason::hit);
        EXPECT_EQ(told(why({.radius = 8}, from_ten_away({0.1, 9}))), "clipped: 1 past the far plane");
        EXPECT_EQ(why({.accept = [&](const SceneHit& hit) { return hit.object != id; }, .radius = 8}).reason,
                  Reason::filtered);

        const ObjectId cover = scene.add(unit_square(), moved_to(0, 0, 2));
        EXPECT_EQ(why({.radius = 8}).by, cover);
        scene.set_sections({Plane{{0, 0, -1}, {0, 0, 1}}});
        EXPECT_EQ(why({.radius = 8}).reason, Reason::sectioned);
    }
}

TEST(ClosestCalls, ComeOnTheRayFirstThenByDistance) {
    Scene scene;
    const ObjectId flat = scene.add(Sphere{}, Transform::from_trs({0, 0, 0}, {}, {1, 0, 1}));
    const ObjectId far_off = scene.add(Sphere{}, moved_to(6, 0, 0));
    const ObjectId last = scene.add(Sphere{}, moved_to(0, 0, -9));
    const ObjectId close = scene.add(Sphere{}, moved_to(2, 0, 0));
    scene.add(Sphere{});
    const ObjectId hidden =
        scene.add({.parts = {{Sphere{}}}, .transform = moved_to(0, 0, 3), .visibility = {.visible = false}});
    const auto ids = [](const std::vector<Explanation>& explanations) {
        std::vector<ObjectId> objects(explanations.size());
        std::transform(explanations.begin(), explanations.end(), objects.begin(),
                       [](const Explanation& e) { return e.object; });
        return objects;
    };
    const std::vector all{hidden, last, close, far_off, flat};
    EXPECT_EQ(ids(closest_calls(scene, down_z, 10)), all);
    EXPECT_EQ(ids(closest_calls(scene, from_ten_away(), screen_middle, 10)), all);
    EXPECT_EQ(ids(closest_calls(scene, down_z, 3)), (std::vector{hidden, last, close}));
    EXPECT_TRUE(closest_calls(scene, down_z, 0).empty());
    EXPECT_EQ(closest_calls(scene, from_ten_away(), {-5, 0}, 2).at(1).reason, Reason::outside_viewport);
}

} // namespace
} // namespace raypick
