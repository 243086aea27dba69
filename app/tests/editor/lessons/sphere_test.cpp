#include "student.hpp"

#include "editor/lessons/sphere.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

TEST(SphereLesson, TheTriangleIsRightAngledAndEndsOnTheEnginesHit) {
    Student<SphereLesson> user;
    user.go_to(SphereLesson::half_chord);
    user.drag_to("B", {3, 0.6, 0.5});
    const draw::Line h = user.lines("h").at(0);
    const draw::Line w = user.lines("w").at(0);
    EXPECT_TRUE(close_to(h.from, {0, 1.5, 0}));
    EXPECT_TRUE(close_to(h.to, w.to));
    EXPECT_NEAR(glm::dot(h.to - h.from, w.to - w.from), 0, 1e-12);
    EXPECT_TRUE(close_to(w.from, user.only("ray").vector("/point")));
}

TEST(SphereLesson, OnlyOneRayIsShownAtATime) {
    Student<SphereLesson> user;
    user.go_to(SphereLesson::roots);
    user.click({380, 390});
    const Vec3 start = user.only("pick").vector("/ray/origin");
    EXPECT_EQ(user.balls(draw::palette::hit).size(), 1U);
    EXPECT_TRUE(user.lines("h").empty());
    user.drag({700, 520}, {640, 520}, {}, Button::right);
    EXPECT_EQ(user.editor.draw_list().lines.back().from, start);

    user.drag_to("A", {-2, 3.3, 1});
    EXPECT_EQ(user.balls(draw::palette::hit).size(), 2U);
    EXPECT_FALSE(user.lines("h").empty());
}

TEST(SphereLesson, FromInsideTheHitIsTheExit) {
    Student<SphereLesson> user;
    user.choose_failure(SphereLesson::inside);
    const SceneHit hit = user.picker().segment().hit.value();
    EXPECT_FALSE(hit.front);
    ASSERT_EQ(user.balls(draw::palette::hit).size(), 1U);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[entry:−"));
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[exit:" + fixed(hit.distance)));
}

TEST(SphereLesson, TheQuadraticInFloatFailsOnlyFarAway) {
    Student<SphereLesson> user;
    user.choose_failure(SphereLesson::distant);
    EXPECT_GT(user.dots("wrong") + user.dots("lost"), 100U);
    user.lesson().distance = SphereLesson::least_distance;
    EXPECT_LT(user.dots("wrong") + user.dots("lost"), 10U);
}

} // namespace
} // namespace raypick::editor
