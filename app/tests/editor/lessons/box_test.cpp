#include "student.hpp"

#include "editor/lessons/box.hpp"

#include <raypick/picking/intersect.hpp>

#include <cmath>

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

/// The engine's crossings of a box by the whole line through A and B, as distances from A.
std::vector<double> line_crossings(const UnitRay& ray, const Box& box) {
    constexpr double lead = 1e4;
    std::vector<double> distances;
    for (const Hit& hit : intersect_all(Ray{ray.at(-lead), ray.direction}, box))
        distances.push_back(hit.distance - lead);
    return distances;
}

void expect_slabs_as_the_engine_finds_them(Student<BoxLesson>& user) {
    const UnitRay ray{user.context()};
    const Box box = lesson_geometry<Box>(user.context());
    for (int axis = 0; axis < 3; ++axis) {
        Box slab{Vec3{-1e6}, Vec3{1e6}};
        slab.min[axis] = box.min[axis];
        slab.max[axis] = box.max[axis];
        if (std::abs(ray.direction[axis]) > 0.02) {
            EXPECT_THAT(user.read(BoxLesson::x_slab + axis).numbers("in_"),
                        testing::Pointwise(testing::DoubleNear(last_digit), line_crossings(ray, slab)));
        }
    }
    const Reading second = user.read(BoxLesson::y_slab);
    EXPECT_EQ(second.says("This ray goes down"), ray.direction.y < 0) << second;
    EXPECT_EQ(second.says("This ray goes up"), ray.direction.y > 0) << second;
}

TEST(BoxLesson, AfterAnyDragItsWordsAndNumbersAreTheEngines) {
    Student<BoxLesson> user;
    user.go_to(BoxLesson::overlap);
    int hits = 0;
    after_random_drags(user, 1, 200, [&] {
        expect_slabs_as_the_engine_finds_them(user);
        const Reading page = user.read();
        const auto& hit = user.picker().segment().hit;
        const UnitRay ray{user.context()};
        const auto crossings = line_crossings(ray, lesson_geometry<Box>(user.context()));
        EXPECT_EQ(page.says("a miss"), !hit) << page;
        EXPECT_EQ(page.says("enter > leave"), crossings.empty()) << page;
        if (hit) {
            ++hits;
            EXPECT_TRUE(page.says(hit->front ? "C is at enter" : "C is at leave")) << page;
            EXPECT_NEAR(page.number(hit->front ? "enter =" : "leave ="), hit->distance, last_digit);
        }
        if (crossings.size() == 2) {
            EXPECT_EQ(page.says("behind A"), crossings[1] < 0) << page;
            EXPECT_EQ(page.says("past B"), crossings[0] > ray.length) << page;
            EXPECT_TRUE(close_to(user.lines("all").at(0).from, ray.at(crossings[0]), 1e-6));
            EXPECT_TRUE(close_to(user.lines("all").at(0).to, ray.at(crossings[1]), 1e-6));
        }
    });
    EXPECT_TRUE(hits > 30 && hits < 170) << hits;
}

TEST(BoxLesson, ItNamesEachWayToMissAndToStartInside) {
    Student<BoxLesson> user;
    user.go_to(BoxLesson::overlap);
    for (const auto& [ends, words] : std::initializer_list<std::pair<Segment, const char*>>{
             {{{0, 2, 0}, {0.5, 2.2, 0.1}}, "AB is inside, and crosses no face: a miss"},
             {{{0, 2, 0}, {5, 2.2, 0.1}}, "A is inside, so C is at leave"},
             {{{0, 2.9, 0}, {0.5, 2.9, 0.1}}, "A is on a face, so C is at A"},
             {{{2, 2, 0}, {5, 2.2, 0.1}}, "behind A: a miss"},
             {{{-5, 2, 0}, {-3, 2.1, 0.1}}, "past B: a miss"},
             {{{-5, 4, 0}, {5, 4, 0}}, "enter > leave"}}) {
        user.lay(ends);
        EXPECT_TRUE(user.read().says(words)) << user.read();
        EXPECT_EQ(user.read().says("a miss"), !user.picker().segment().hit) << words;
    }
    for (const auto& [step, words] :
         {std::pair{BoxLesson::y_slab, "never"}, std::pair{BoxLesson::z_slab, "always"}}) {
        EXPECT_TRUE(user.read(step).says(std::string{"the ray is "} + words + " in this slab"))
            << user.read(step);
        EXPECT_FALSE(user.read(step).says("likewise"));
    }
}

TEST(BoxLesson, EachInstructionDoesWhatItPromises) {
    for (const char* name : {"A", "B", "lo", "hi"}) {
        Student<BoxLesson> user;
        const Vec3 before = user.balls(draw::palette::hit).at(0).center;
        EXPECT_TRUE(drag_until(user, name, {8, 4}, [&] {
            const auto marks = user.balls(draw::palette::hit);
            return !marks.empty() && !close_to(marks[0].center, before, 0.01);
        })) << name;
    }
    Student<BoxLesson> user;
    user.go_to(BoxLesson::overlap);
    EXPECT_TRUE(user.read().says("Drag B up until the ray leaves one slab before it enters another"));
    ASSERT_TRUE(drag_until(user, "B", {0, -8}, [&] { return !user.picker().segment().hit; }));
    EXPECT_GT(user.read().number("enter ="), user.read().number("leave ="));
    EXPECT_GT(user.read().number("leave ="), 0);
}

TEST(BoxLesson, AFailuresCardSpeaksOfZeroOnlyWhileThereIsOne) {
    for (const int failure : {BoxLesson::zero, BoxLesson::zero_on_face}) {
        Student<BoxLesson> user;
        user.choose_failure(failure);
        after_random_drags(user, 2, 40, [&] {
            const Reading page = user.read();
            const Box box = lesson_geometry<Box>(user.context());
            const double level = user.segment().origin.y;
            const bool is_level = level == user.segment().end.y;
            const bool on_face = is_level && (level == box.min.y || level == box.max.y);
            EXPECT_EQ(page.says("AB slopes"), !is_level) << page;
            EXPECT_EQ(page.says("0 / 0"), on_face) << page;
            EXPECT_EQ(page.says("always in"), is_level && level > box.min.y && level < box.max.y) << page;
            EXPECT_EQ(page.says("never in"), is_level && (level < box.min.y || level > box.max.y)) << page;
            if (!on_face && !page.says("solid")) {
                EXPECT_EQ(page.says("says hit"), user.picker().segment().hit.has_value()) << page;
            }
        });
    }
}

} // namespace
} // namespace raypick::editor
