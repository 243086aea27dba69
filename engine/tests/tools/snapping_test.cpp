#include "pick_checks.hpp"

#include <cmath>
#include <tuple>

namespace raypick::tools_test {
namespace {

const QueryOptions snapping{.radius = 6, .snap = Snap::on};

TEST(Snapping, TakesAMeshThatLiesInASectionPlane) {
    for (const double z : {0.3, double{0.3F}}) {
        Scene scene = scene_with({square_at(z)});
        scene.set_sections({Plane{{0, 0, 0.3}, {0, 0, 1}}});
        EXPECT_TRUE(lands_on(pick(scene, front_view(), {432, 269}, snapping), Element::vertex, {1, 1, z}));
    }
}

TEST(Snapping, TakesTheCornersAndEdgesOfACutButNotOfItsDiagonal) {
    for (const Shape& shape : {Shape{square_at(0)}, Shape{Box{{-1, -1, -2}, {1, 1, 0}}}}) {
        Scene scene = scene_with({shape});
        scene.set_sections({Plane{{0.5, 0, 0}, {1, 0, 0}}});
        const auto corner = pick(scene, flat_front_view(), {413, 272}, snapping);
        ASSERT_TRUE(lands_on(corner, Element::vertex, {0.5, 1, 0}));
        EXPECT_NEAR(corner->point.x, 0.5, 1e-14);
        EXPECT_FALSE(corner->vertex);
        for (const double y : {-0.6, 0.6}) {
            const auto edge = pick(scene, flat_front_view(), {417, 300 - 30 * y}, snapping);
            ASSERT_TRUE(lands_on(edge, Element::edge, {0.5, y, 0}));
            EXPECT_NEAR(edge->edge->origin.x, 0.5, 1e-14);
            EXPECT_NEAR(edge->edge->end.x, 0.5, 1e-14);
        }
    }
}

TEST(Snapping, AVertexInASectionPlaneKeepsItsNumber) {
    Scene scene = scene_with({Mesh{{{0.3F, 1, 0}, {-1, -1, 0}, {1, -1, 0}}, {0, 1, 2}}});
    for (const double side : {-1.0, 1.0}) {
        scene.set_sections({Plane{{0.3, 0, 0}, {side, 0, 0}}});
        EXPECT_EQ(pick(scene, flat_front_view(), {409, 272}, snapping)->vertex, 0U);
    }
}

TEST(Snapping, TakesTheCutsOfASphereAndOfAPlane) {
    for (const auto& [shape, corner, edge] :
         {std::tuple{Shape{Sphere{{0, 0, 0}, 3}}, Vec3{1, 2, 2}, Vec3{1, 0, std::sqrt(8.0)}},
          {Plane{{0, 0, 0}, {0, 0, 1}}, {1, 2, 0}, {1, 0, 0}}}) {
        Scene scene = scene_with({shape});
        scene.set_sections({Plane{{1, 0, 0}, {1, 0, 0}}, Plane{{0, 2, 0}, {0, 1, 0}}});
        EXPECT_TRUE(lands_on(pick(scene, flat_front_view(), {428, 243}, snapping), Element::vertex, corner));
        EXPECT_TRUE(lands_on(pick(scene, flat_front_view(), {427, 300}, snapping), Element::edge, edge));
        EXPECT_TRUE(lands_on(pick(scene, flat_front_view(), {433, 300}, snapping), Element::edge, edge));
    }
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
