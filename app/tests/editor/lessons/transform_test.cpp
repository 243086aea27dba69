#include "student.hpp"

#include "editor/document/placement.hpp"
#include "editor/lessons/transform.hpp"

#include <raypick/picking/intersect.hpp>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace raypick::editor {
namespace {

using TransformStudent = Student<TransformLesson>;

const Box own_cube{Vec3{-0.5}, Vec3{0.5}};

Transform model_of(TransformStudent& user, const std::string& name) {
    return user.context().scene().object(user.id("box " + name)).transform;
}

std::optional<Hit> hit_on(TransformStudent& user, const std::string& name) {
    return intersect(user.segment(), own_cube, model_of(user, name));
}

std::string picked_box(TransformStudent& user) {
    const auto& hit = user.picker().segment().hit;
    return hit ? user.context().scene().object(hit->object).name.substr(4) : "";
}

/// An arrow that is seen end on also leaves a line of no length, but a thin one.
std::vector<Vec3> dots_of(TransformStudent& user, draw::Color color) {
    std::vector<Vec3> points;
    for (const draw::Line& line : user.editor.draw_list().lines)
        if (line.color == color && line.from == line.to && line.width > 5)
            points.push_back(line.from);
    return points;
}

void drag_q_in_front(TransformStudent& user) {
    EXPECT_TRUE(user.read().says("Drag Q onto the ray between A and P"));
    user.drag_to("Q", UnitRay{user.context()}.at(1.6));
}

void expect_the_carried_ray_to_be_ab(TransformStudent& user) {
    const UnitRay ray{user.context()};
    const Transform model = model_of(user, "P");
    const Transform inverse = glm::inverse(model.matrix);
    const Reading carry = user.read(TransformLesson::carry);
    const Vec3 origin = transformed(inverse, ray.origin);
    const Vec3 step = transformed(inverse, ray.at(1)) - origin;
    EXPECT_TRUE(close_to(carry.vector("A′ ="), origin, 2 * last_digit));
    EXPECT_TRUE(close_to(carry.vector("D′ ="), step, 2 * last_digit));
    EXPECT_TRUE(
        close_to(user.read(TransformLesson::own_space).vector("hi ="), user.handle("hi"), 2 * last_digit));

    const Reading same = user.read(TransformLesson::same_t);
    EXPECT_NEAR(same.number("|D| ="), glm::length(step), last_digit);
    const auto hit = hit_on(user, "P");
    ASSERT_EQ(same.says("No hit on P"), !hit) << same;
    if (!hit)
        return;
    EXPECT_NEAR(same.number("t ="), hit->distance, last_digit);
    // The two dots that end the two t's are one point of the box, in its two spaces.
    const std::vector<Vec3> ends = dots_of(user, ink::gold);
    ASSERT_EQ(ends.size(), 2U);
    EXPECT_TRUE(close_to(ends[0], hit->point));
    EXPECT_TRUE(close_to(transformed(model, ends[1]), hit->point));
    EXPECT_EQ(dots_of(user, ink::white).size(), 2 * static_cast<std::size_t>(hit->distance));
}

TEST(TransformLesson, AfterAnyDragItsWordsAndNumbersAreTheEngines) {
    TransformStudent user;
    user.go_to(TransformLesson::same_t);
    std::map<std::string, int> picks;
    after_random_drags(user, 7, 200, [&] {
        expect_the_carried_ray_to_be_ab(user);
        const Reading page = user.read(TransformLesson::nearest);
        for (const std::string name : {"P", "Q"}) {
            const auto hit = hit_on(user, name);
            EXPECT_EQ(page.says("C is on " + name), picked_box(user) == name) << page;
            EXPECT_EQ(page.says("For " + name + ":  no hit"), !hit) << page;
            if (hit) {
                EXPECT_NEAR(page.number("For " + name), hit->distance, last_digit);
            }
        }
        ++picks[picked_box(user)];
    });
    for (const char* name : {"P", "Q", ""})
        EXPECT_GT(picks[name], 10) << name;
}

/// The point that the mistaken code answers, written as a program would have it.
std::optional<Vec3> mistaken_point(TransformStudent& user, int failure) {
    std::optional<Vec3> point;
    double least = 0;
    for (const char* name : {"P", "Q"}) {
        const Transform model = failure == TransformLesson::world_ray ? Transform{} : model_of(user, name);
        const Transform inverse = glm::inverse(model.matrix);
        const Segment ends = user.segment();
        const auto hit =
            intersect(Segment{transformed(inverse, ends.origin), transformed(inverse, ends.end)}, own_cube);
        if (hit && (!point || hit->distance < least || failure == TransformLesson::last_hit)) {
            point = transformed(model, hit->point);
            least = hit->distance;
        }
    }
    return point;
}

TEST(TransformLesson, AfterAnyDragAMistakeIsCalledWrongOnlyIfItDiffersFromTheEngine) {
    for (const int failure :
         {TransformLesson::world_ray, TransformLesson::own_units, TransformLesson::last_hit}) {
        TransformStudent user;
        user.choose_failure(failure);
        int wrong = 0;
        after_random_drags(user, 8, 80, [&] {
            const auto point = mistaken_point(user, failure);
            const auto& hit = user.picker().segment().hit;
            const bool differs = point && hit ? !close_to(*point, hit->point, 1e-6) : point || hit;
            wrong += differs ? 1 : 0;
            EXPECT_EQ(user.formulas().find("[wrong:") != std::string::npos, differs) << user.read();
            EXPECT_EQ(user.read().says("It misses"), !point) << user.read();
            EXPECT_EQ(user.has_label("wrong hit"), differs && point);
            EXPECT_EQ(user.has_label("goes through"), differs && !point);
        });
        EXPECT_TRUE(wrong > 4 && wrong < 76) << failure << ": " << wrong;
    }
}

TEST(TransformLesson, EachStepsInstructionDoesWhatItPromises) {
    TransformStudent user;
    const auto own_corners = [&] {
        std::vector<Vec3> corners;
        for (const draw::Line& edge : user.lines("own"))
            corners.push_back(edge.to);
        return corners;
    };
    user.go_to(TransformLesson::own_space);
    const std::vector<Vec3> corners = own_corners();
    const Vec3 center = user.handle("P");
    const Vec3 corner = user.handle("hi");
    user.drag_to("hi", corner + Vec3{0.4, 0.1, 0});
    EXPECT_TRUE(close_to(user.on_screen(transformed(model_of(user, "P"), own_cube.max)),
                         user.on_screen(corner + Vec3{0.4, 0.1, 0}), 1e-3));
    EXPECT_TRUE(close_to(user.handle("P"), center));
    EXPECT_EQ(own_corners(), corners);
    EXPECT_TRUE(std::holds_alternative<io::Trs>(lesson_item(user.context()).placement));

    user.go_to(TransformLesson::carry);
    const Vec3 origin = user.read().vector("A′ =");
    user.drag_to("P", center + Vec3{0.5, 0, 0});
    EXPECT_LT(user.read().vector("A′ =").x, origin.x - 0.1);
    EXPECT_EQ(own_corners(), corners);

    user.go_to(TransformLesson::same_t);
    const double step = user.read().number("|D| =");
    user.drag_to("hi", 2.0 * user.handle("hi") - user.handle("P"));
    EXPECT_LT(user.read().number("|D| ="), 0.8 * step);
    expect_the_carried_ray_to_be_ab(user);

    TransformStudent another;
    another.go_to(TransformLesson::nearest);
    EXPECT_TRUE(another.read().says("C is on P"));
    drag_q_in_front(another);
    EXPECT_TRUE(another.read().says("C is on Q"));
    EXPECT_LT(another.read().number("For Q"), another.read().number("For P"));
}

TEST(TransformLesson, EachFailuresInstructionDoesWhatItPromises) {
    TransformStudent user;
    user.choose_failure(TransformLesson::world_ray);
    user.drag_to("B", {0, 0, 0});
    EXPECT_TRUE(user.read().says("It hits the unmoved box")) << user.read();
    EXPECT_EQ(picked_box(user), "");

    user.choose_failure(TransformLesson::own_units);
    const WindowPoint from = user.on_screen(user.handle("hi"));
    const WindowPoint to = user.on_screen(user.handle("P"));
    EXPECT_TRUE(drag_until(user, "hi", {(to.x - from.x) / 12, (to.y - from.y) / 12},
                           [&] { return user.read().says("It picks Q, which is right"); }));
    EXPECT_TRUE(hit_on(user, "P"));

    user.choose_failure(TransformLesson::last_hit);
    drag_q_in_front(user);
    EXPECT_TRUE(user.read().says("It picks Q, which is right") && hit_on(user, "P"));
}

TEST(TransformLesson, AScaleOfZeroHasNoInverseAndAFilterRemovesAHit) {
    TransformStudent user;
    user.editor.settings.query.cull_back = true;
    user.lay({user.handle("P"), user.segment().end});
    EXPECT_EQ(picked_box(user), "Q");
    EXPECT_TRUE(user.read(TransformLesson::nearest).says("C is on Q"));

    place_lesson_box(user.context(), user.id("box P"), io::Trs{{0, 3, 0}, {}, {0, 2, 2}});
    for (const int step : {TransformLesson::carry, TransformLesson::same_t}) {
        user.go_to(step);
        EXPECT_TRUE(user.read().says("no inverse")) << user.read();
        EXPECT_TRUE(user.read().has_only_numbers());
        for (const draw::Line& line : user.editor.draw_list().lines)
            EXPECT_TRUE(std::isfinite(glm::length(line.from) + glm::length(line.to)));
    }
}

TEST(TransformLesson, EachMistakeGoesWrongWhereTheEngineIsRight) {
    Student<TransformLesson> user;
    user.choose_failure(TransformLesson::world_ray);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[wrong:misses]"));
    EXPECT_EQ(user.picker().segment().hit.value().object, user.id("box P"));

    user.choose_failure(TransformLesson::own_units);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("picks [P], [wrong:the farther hit]"));
    EXPECT_EQ(user.picker().segment().hit.value().object, user.id("box Q"));

    user.choose_failure(TransformLesson::last_hit);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("picks [Q], [wrong:the farther hit]"));
    EXPECT_EQ(user.picker().segment().hit.value().object, user.id("box P"));
}

} // namespace
} // namespace raypick::editor
