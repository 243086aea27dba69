#include "random_scenes.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <cmath>

namespace raypick::tools_test {
namespace {

const QueryOptions within_five{.radius = 5};
const QueryOptions snapping{.radius = 6, .snap = Snap::on};

Lines level_wire(double z = 0) {
    return Lines::polyline({{-5, 0, z}, {5, 0, z}});
}

Scene scene_with(const std::vector<Shape>& shapes) {
    Scene scene;
    for (const Shape& shape : shapes)
        scene.add(Object{.parts = {{shape}}, .tag = scene.size()});
    return scene;
}

testing::AssertionResult lands_on(const std::optional<SceneHit>& hit, Element element, const Vec3& point) {
    if (!hit)
        return testing::AssertionFailure() << "nothing was picked";
    if (hit->element == element && glm::distance(hit->point, point) < 1e-9)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "element " << static_cast<int>(hit->element) << " at "
                                       << hit->point.x << ", " << hit->point.y << ", " << hit->point.z;
}

TEST(Radius, SnapsToAMeshThatLiesInASectionPlane) {
    Scene scene = scene_with({square_at(0.3)});
    scene.set_sections({Plane{{0, 0, 0.3}, {0, 0, 1}}});
    EXPECT_TRUE(lands_on(pick(scene, front_view(), {432, 269}, snapping), Element::vertex, {1, 1, 0.3F}));
}

TEST(Radius, ReachesALineUpToItsVeryEdge) {
    const Scene scene = scene_with({level_wire()});
    for (const View& view : {front_view(), flat_front_view()}) {
        const auto hit = pick(scene, view, {430, 304}, within_five);
        ASSERT_TRUE(lands_on(hit, Element::edge, {1, 0, 0}));
        EXPECT_EQ(hit->segment, 0U);
        EXPECT_EQ(hit->normal, Vec3(0, 0, 0));
        EXPECT_TRUE(pick(scene, view, {430, 305}, within_five));
        EXPECT_FALSE(pick(scene, view, {430, 306}, within_five));
        EXPECT_FALSE(pick(scene, view, {430, 300}));
    }
}

TEST(Radius, IsTheSameAtAnyDepth) {
    for (const View& view : {front_view(), flat_front_view()})
        for (const double z : {9.5, 0.0, -500.0}) {
            const Scene scene = scene_with({Points{{{7, 7, 0}, {0, 0, z}}}});
            const auto hit = pick(scene, view, {404, 300}, within_five);
            ASSERT_TRUE(lands_on(hit, Element::vertex, {0, 0, z}));
            EXPECT_EQ(hit->vertex, 1U);
            EXPECT_FALSE(pick(scene, view, {404, 304}, within_five));
        }
}

TEST(Radius, ALineWinsOverTheSurfaceBehindItButNotOneInFront) {
    EXPECT_EQ(
        pick(scene_with({Plane{{0, 0, -1}, {0, 0, 1}}, level_wire()}), front_view(), {430, 304}, within_five)
            ->tag,
        1U);
    const Scene crated = scene_with({level_wire(), Box{}});
    EXPECT_EQ(pick(crated, front_view(), {400, 302}, within_five)->tag, 1U);
    // The point shows just beside the box, which is under the cursor and in front of it.
    const Scene beside = scene_with({Points{{{1.1, 0, -5}}}, Box{}});
    EXPECT_EQ(pick(beside, flat_front_view(), {429, 300}, within_five)->tag, 1U);
    EXPECT_EQ(pick(beside, flat_front_view(), {431, 300}, within_five)->tag, 0U);
}

TEST(Radius, ALineOnTheGroundWinsFromEitherSide) {
    const Scene scene =
        scene_with({Plane{{0, -0.3, 0}, {0, 1, 0}}, Lines::polyline({{-5, -0.3, 0}, {5, -0.3, 0}})});
    for (const int y : {305, 309, 313})
        EXPECT_EQ(pick(scene, front_view(), {400, y}, within_five)->tag, 1U) << y;
}

TEST(Radius, ReachesASphereAtItsSilhouette) {
    const Scene scene = scene_with({Sphere{}});
    const auto hit = pick(scene, front_view(), {434, 300}, within_five);
    ASSERT_TRUE(lands_on(hit, Element::face, {std::sqrt(0.99), 0, 0.1}));
    EXPECT_LT(glm::distance(hit->normal, hit->point), 1e-9);
    EXPECT_TRUE(hit->front);
    EXPECT_FALSE(pick(scene, front_view(), {436, 300}, within_five));
}

TEST(Radius, TakesOnlyWhatIsInFrontOfTheEyeAndInTheViewport) {
    const Scene through_eye = scene_with({Lines::polyline({{1, 0, 0}, {1, 0, 30}})});
    EXPECT_TRUE(lands_on(pick(through_eye, front_view(), {460, 303}, within_five), Element::edge, {1, 0, 5}));
    EXPECT_FALSE(pick(through_eye, front_view(), {370, 300}, within_five));
    EXPECT_FALSE(pick(scene_with({Points{{{0, 10.05, 0}}}}), front_view(), {400, 1}, within_five));
}

TEST(Radius, OddRadiiAreHarmless) {
    const Scene scene = scene_with({level_wire(), make_box()});
    for (const double radius : {-1.0, std::nan("")})
        EXPECT_FALSE(pick(scene, front_view(), {500, 300}, {.radius = radius}));
    for (const double radius : {1e300, HUGE_VAL})
        EXPECT_TRUE(
            lands_on(pick(scene, front_view(), {790, 300}, {.radius = radius}), Element::edge, {5, 0, 0}));
}

TEST(Radius, AllListsCrossingsAndNearMissesByDistance) {
    const Scene scene =
        scene_with({level_wire(-3), Box{}, Points{{{0, 0, 4}, {0, 0.01, 5}}}, Sphere{{9, 9, 0}, 1}});
    std::vector<std::uint64_t> tags;
    for (const SceneHit& hit : pick_all(scene, front_view(), {401, 302}, within_five))
        tags.push_back(hit.tag);
    EXPECT_EQ(tags, (std::vector<std::uint64_t>{2, 1, 1, 0}));
}

TEST(Snapping, PrefersAVertexThenAnEdgeThenTheFace) {
    for (const Shape& shape : {Shape{square_at(0)}, Shape{Box{{-1, -1, -2}, {1, 1, 0}}}}) {
        const Scene scene = scene_with({shape});
        EXPECT_TRUE(lands_on(pick(scene, front_view(), {433, 267}, snapping), Element::vertex, {1, 1, 0}));
        EXPECT_TRUE(lands_on(pick(scene, front_view(), {430, 275}, snapping), Element::vertex, {1, 1, 0}));
        EXPECT_TRUE(lands_on(pick(scene, front_view(), {427, 300}, snapping), Element::edge, {1, 0, 0}));
        EXPECT_TRUE(lands_on(pick(scene, front_view(), {415, 315}, snapping), Element::face, {0.5, -0.5, 0}));
        EXPECT_TRUE(lands_on(pick(scene, front_view(), {400, 300}, snapping), Element::face, {0, 0, 0}));
    }
}

TEST(Snapping, TakesTheEdgeBetweenTwoOfTheCallersTriangles) {
    const Scene scene =
        scene_with({Mesh{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, {0, 1, 2, 0, 2, 3}}});
    const auto hit = pick(scene, front_view(), {402, 302}, snapping);
    ASSERT_TRUE(lands_on(hit, Element::edge, {0, 0, 0}));
    EXPECT_EQ(hit->edge->origin, Vec3(1, 1, 0));
    EXPECT_EQ(hit->edge->end, Vec3(-1, -1, 0));
}

TEST(Snapping, SkipsWhatASurfaceHidesUnlessThatIsFilteredOut) {
    Scene scene = scene_with({square_at(0), Sphere{{0, 0, 4}, 2}});
    const auto hit = pick(scene, front_view(), {430, 270}, snapping);
    EXPECT_EQ(hit->tag, 1U);
    EXPECT_EQ(hit->element, Element::face);
    scene.set_sections({Plane{{0, 0, 0}, {0, 0, 1}}});
    EXPECT_TRUE(lands_on(pick(scene, front_view(), {430, 270}, snapping), Element::vertex, {1, 1, 0}));
}

TEST(Snapping, FindsWhatShowsBesideTheRimOfAWall) {
    const Mesh fine = make_grid({200, 200});
    const Transform upright = Transform::from_trs({0, 0, -1}, Rotation::about({1, 0, 0}, 90));
    for (const Shape& wall :
         {Shape{square_at(0)}, Shape{Box{{-1, -1, -0.001}, {1, 1, 0}}}, Shape{Plane{{0, 0, 0}, {0, 0, 1}}}}) {
        Scene scene;
        scene.add(fine, upright);
        scene.add(wall);
        EXPECT_TRUE(
            lands_on(pick(scene, flat_front_view(), {403, 306}, snapping), Element::face, {0.1, -0.2, 0}));
        // This leaves the wall up to x = 0.205, and the grid, which is deeper, up to x = 0.705.
        scene.set_sections({Plane{{0.205, 0, 0}, {1, 0, 0.5}}});
        const auto hit = pick(scene, flat_front_view(), {403, 306}, snapping);
        EXPECT_EQ(hit->element, Element::vertex);
        EXPECT_NEAR(hit->point.y, -0.2, 1e-6);
        EXPECT_NEAR(hit->point.x, 0.21, 1e-6);
    }
}

TEST(Snapping, TakesTheNearerOfTwoCornersThatAreDrawnAsOne) {
    for (const double degrees : {0.0, 90.0, 180.0, 270.0 + 1e-7}) {
        Scene scene;
        scene.add(make_box(), Transform::from_trs({0, 0, 0}, Rotation::about({0, 1, 0}, degrees)));
        for (const WindowPoint cursor : {WindowPoint{433, 267}, {427, 273}, {433, 300}, {367, 300}}) {
            const auto hit = pick(scene, flat_front_view(), cursor, snapping);
            EXPECT_NEAR(hit->point.z, 1, 1e-6);
            EXPECT_NEAR(hit->normal.z, 1, 1e-6);
        }
    }
}

TEST(Snapping, SurvivesMovingAndScalingTheScene) {
    for (const auto& [place, scale] : {std::pair{1e7, 1.0}, {0, 1e-6}, {0, 1e6}}) {
        const Vec3 center{place, -place, place};
        Scene scene;
        scene.add(make_box(), Transform::from_trs(center, {}, Vec3{scale}));
        const View view{LookAt{center + Vec3{3, 4, 5} * scale, center, {}, {0.1 * scale, 100 * scale}}, {}};
        const Vec3 shown = center + Vec3{1, -1, 1} * scale;
        EXPECT_EQ(pick(scene, view, *project(view, shown), snapping)->point, shown);
        EXPECT_EQ(pick(scene, view, *project(view, center - scale), snapping)->element, Element::face);
    }
}

} // namespace
} // namespace raypick::tools_test
