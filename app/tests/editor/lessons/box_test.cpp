#include "student.hpp"

#include "editor/lessons/box.hpp"

namespace raypick::editor {
namespace {

TEST(BoxLesson, TheOverlapRunsFromTheEnginesHitAndGoesWithIt) {
    Student<BoxLesson> user;
    user.go_to(BoxLesson::overlap);
    user.drag_to("hi", {1.6, 3.1, 1});
    EXPECT_GT(lesson_geometry<Box>(user.context()).max.x, 1.4);
    const SceneHit hit = user.picker().segment().hit.value();
    EXPECT_TRUE(close_to(user.lines("all").at(0).from, hit.point));
    const NumberLine line = user.lesson().page(user.context()).number_line.value();
    ASSERT_EQ(line.intervals.size(), 4U);
    EXPECT_NEAR(line.intervals.back().from, hit.distance, 1e-12);

    user.drag_to("B", {3, 5, -1.3});
    EXPECT_FALSE(user.only("ray").hit());
    EXPECT_TRUE(user.lines("all").empty());
}

TEST(BoxLesson, AZeroIsHarmlessUntilTheRayLiesInAFace) {
    Student<BoxLesson> user;
    user.choose_failure(BoxLesson::zero);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[y:−∞]"));
    EXPECT_FALSE(user.has_label("the usual code: a miss"));

    user.choose_failure(BoxLesson::zero_on_face);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[y:NaN]"));
    EXPECT_TRUE(user.has_label("the usual code: a miss"));
    EXPECT_NEAR(user.balls(draw::palette::hit).at(0).center.y, 2.9, 1e-12);
}

} // namespace
} // namespace raypick::editor
