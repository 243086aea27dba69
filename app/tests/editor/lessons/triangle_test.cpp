#include "student.hpp"

#include "editor/lessons/triangle.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

TEST(TriangleLesson, TheDrawnAreasAreTheEnginesWeights) {
    Student<TriangleLesson> user;
    user.go_to(TriangleLesson::areas);
    user.drag_to("R", {0.8, 3.2, -2});
    const auto weights = user.picker().segment().hit.value().triangle.value().barycentric;
    const auto area = [](const Triangle& part) {
        return glm::length(glm::cross(part.b - part.a, part.c - part.a));
    };
    const std::array<std::string, 3> names{"p", "q", "r"};
    for (std::size_t i = 0; i < 3; ++i) {
        const draw::Color color = color_of(user.lesson().info().terms, names[i]);
        double drawn = 0;
        for (const draw::Fill& fill : user.editor.draw_list().fills)
            if (draw::palette::faded(fill.color, 1) == color)
                drawn += area(fill.triangle);
        EXPECT_NEAR(drawn / area(lesson_triangle(user.context())), weights[i], 1e-6);
        EXPECT_TRUE(user.has_label(names[i] + " " + fixed(weights[i])));
    }
}

TEST(TriangleLesson, PastAnEdgeTheWeightAcrossFromItIsNegativeAndThereIsNoHit) {
    Student<TriangleLesson> user;
    user.go_to(TriangleLesson::areas);
    user.drag_to("B", {7, 1, -0.25});
    EXPECT_FALSE(user.only("ray").hit());
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[p:−"));
    EXPECT_TRUE(user.balls(draw::palette::hit).empty());
}

TEST(TriangleLesson, SwappingTwoCornersTurnsTheFrontAway) {
    Student<TriangleLesson> user;
    user.go_to(TriangleLesson::facing);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("the front"));
    const Triangle before = lesson_triangle(user.context());
    set_lesson_triangle(user.context(), {before.a, before.c, before.b});
    EXPECT_THAT(user.formulas(), testing::HasSubstr("the back"));
    EXPECT_FALSE(user.picker().segment().hit.value().front);
}

TEST(TriangleLesson, ARayThatFloatLosesBetweenTwoTrianglesIsTheEnginesHit) {
    Student<TriangleLesson> user;
    user.choose_failure(TriangleLesson::leak);
    EXPECT_TRUE(user.has_label("usual: slips through") && user.has_label("watertight: hit"));
    EXPECT_GT(user.dots("wrong"), 5U);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[C:the watertight one 0]"));

    const WindowPoint b = user.on_screen(user.handle("B"));
    user.drag(b, beside(b, -20, 0));
    EXPECT_TRUE(user.only("ray").hit());
    EXPECT_FALSE(user.has_label("usual: slips through"));
}

} // namespace
} // namespace raypick::editor
