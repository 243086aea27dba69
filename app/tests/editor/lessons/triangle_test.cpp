#include "student.hpp"

#include "editor/lessons/triangle.hpp"

#include <raypick/picking/intersect.hpp>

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

void expect_the_engines_numbers(Student<TriangleLesson>& user, const SceneHit& hit) {
    // The mesh holds its corners in float.
    constexpr double slack = last_digit + 1e-4;
    const auto weights = hit.triangle.value().barycentric;
    const Reading areas = user.read(TriangleLesson::areas);
    EXPECT_NEAR(user.read(TriangleLesson::plane_hit).number("t ="), hit.distance, slack);
    EXPECT_NEAR(areas.number("p ="), weights[0], slack);
    EXPECT_THAT(areas.numbers("q, r ="),
                testing::Pointwise(testing::DoubleNear(slack), std::vector<double>{weights[1], weights[2]}));
    EXPECT_TRUE(user.read(TriangleLesson::facing).says(hit.front ? ", the front" : ", the back"));
}

TEST(TriangleLesson, AfterAnyDragItsWordsAndNumbersAreTheEngines) {
    Student<TriangleLesson> user;
    user.go_to(TriangleLesson::inside);
    int hits = 0;
    after_random_drags(user, 5, 200, [&] {
        const Reading page = user.read();
        const UnitRay ray{user.context()};
        const Triangle triangle = lesson_triangle(user.context());
        const bool ahead = intersect(Ray{ray.origin, ray.direction}, triangle).has_value();
        const bool behind = intersect(Ray{ray.origin, -ray.direction}, triangle).has_value();
        const auto& hit = user.picker().segment().hit;
        EXPECT_EQ(page.says("a miss"), !hit) << page;
        EXPECT_EQ(page.says("is negative"), !ahead && !behind) << page;
        EXPECT_EQ(page.says("behind A"), behind) << page;
        EXPECT_EQ(page.says("past B"), ahead && !hit) << page;
        EXPECT_EQ(user.read(TriangleLesson::areas).says("cuts the triangle in three"), ahead || behind);
        if (hit) {
            ++hits;
            expect_the_engines_numbers(user, *hit);
        }
    });
    EXPECT_TRUE(hits > 30 && hits < 170) << hits;
}

TEST(TriangleLesson, WithNoPlaneOrNoCrossingItSaysSoAndPrintsNoNumber) {
    Student<TriangleLesson> user;
    const auto expect_on_each_step = [&](const char* words) {
        for (int step = TriangleLesson::plane_hit; step <= TriangleLesson::facing; ++step) {
            user.go_to(step);
            EXPECT_TRUE(user.read().says(words) && !user.read().says("∞")) << user.read();
            EXPECT_TRUE(user.read().has_only_numbers());
            for (const draw::Label& label : user.editor.draw_list().labels)
                EXPECT_THAT(label.text, testing::Not(testing::HasSubstr("NaN")));
            EXPECT_EQ(user.has_label("C"), user.picker().segment().hit.has_value());
        }
    };
    const Triangle opening = lesson_triangle(user.context());
    for (const double lift : {0.0, 0.7}) {
        user.lay({opening.a + Vec3{0, lift, 0}, opening.c + Vec3{0, lift, 0}});
        expect_on_each_step("parallel to the plane");
    }
    set_lesson_triangle(user.context(), {{0.1, 0.2, 0.3}, {0.2, 0.4, 0.6}, {0.7, 1.4, 2.1}});
    expect_on_each_step("in one line");

    user.choose_failure(TriangleLesson::leak);
    set_lesson_triangle(user.context(), {opening.b, opening.b, opening.c});
    EXPECT_TRUE(user.read().has_only_numbers());
}

TEST(TriangleLesson, EachInstructionDoesWhatItPromises) {
    Student<TriangleLesson> user;
    user.go_to(TriangleLesson::areas);
    EXPECT_TRUE(user.read().says("drag A until C nears P"));
    const WindowPoint a = user.on_screen(user.handle("A"));
    const WindowPoint past_p = user.on_screen(glm::mix(user.handle("B"), user.handle("P"), 1.37));
    EXPECT_TRUE(drag_until(user, "A", {(past_p.x - a.x) / 40, (past_p.y - a.y) / 40},
                           [&] { return user.read().number("p =") > 0.9 && user.picker().segment().hit; }));

    for (const WindowPoint stride : {WindowPoint{8, 0}, WindowPoint{-8, 0}, WindowPoint{0, -8}}) {
        user.key('z', with_control);
        user.go_to(TriangleLesson::inside);
        EXPECT_TRUE(drag_until(user, "B", stride, [&] { return user.read().says("is negative"); }));
        EXPECT_FALSE(user.picker().segment().hit);
    }
}

TEST(TriangleLesson, ItDoesNotSayThatBothSidesAreHitWhileBackFacesAreIgnored) {
    Student<TriangleLesson> user;
    user.go_to(TriangleLesson::facing);
    EXPECT_TRUE(user.read().says("Either side can be hit"));
    user.editor.settings.query.cull_back = true;
    user.lay({user.segment().end, user.segment().origin});
    EXPECT_FALSE(user.picker().segment().hit);
    EXPECT_FALSE(user.read().says("Either side can be hit"));
    EXPECT_TRUE(user.read(TriangleLesson::inside).says("filter"));
}

TEST(TriangleLesson, AfterAnyDragTheWatertightTestLosesNoRayBetweenTwoTriangles) {
    Student<TriangleLesson> user;
    user.choose_failure(TriangleLesson::leak);
    int folded = 0;
    after_random_drags(user, 6, 30, [&] {
        const Reading page = user.read();
        const Triangle first = lesson_triangle(user.context());
        const Vec3 origin = user.segment().origin;
        const Vec3 middle = 0.5 * (first.b + first.c);
        const Vec3 aside = 1e-4 * glm::normalize(glm::cross(first.b - origin, first.c - origin));
        const bool covered = cast(user.context().scene(), Ray{origin, middle + aside - origin}) &&
                             cast(user.context().scene(), Ray{origin, middle - aside - origin});
        folded += covered ? 0 : 1;
        EXPECT_EQ(page.says("the watertight one 0."), covered) << page;
        EXPECT_EQ(page.says("outline"), !covered) << page;
    });
    EXPECT_TRUE(folded > 0 && folded < 25) << folded;
}

} // namespace
} // namespace raypick::editor
