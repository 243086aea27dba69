#include "student.hpp"

#include "editor/document/camera.hpp"
#include "editor/lessons/sphere.hpp"

#include <raypick/picking/cast.hpp>
#include <raypick/picking/drag.hpp>

#include <glm/geometric.hpp>

#include <set>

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

/// The distances from A at which the engine finds the endless line through A and B on the sphere.
std::vector<double> crossings(Student<SphereLesson>& user) {
    constexpr double far_back = 100;
    const UnitRay ray{user.context()};
    std::vector<double> found;
    for (const SceneHit& hit : cast_all(user.context().scene(), Ray{ray.at(-far_back), ray.direction}))
        found.push_back(hit.distance - far_back);
    return found;
}

/// Returns which root is the hit.
std::string expect_true_sphere_steps(Student<SphereLesson>& user) {
    for (const Page& page : user.lesson().steps(user.context())) {
        EXPECT_TRUE(Reading{page}.has_only_numbers());
        EXPECT_TRUE(Reading{page}.adds_up());
    }
    const std::vector<double> roots = crossings(user);
    const Reading first = user.read(SphereLesson::approach);
    const Reading last = user.read(SphereLesson::roots);
    const double h = user.read(SphereLesson::gap).number("h =");
    EXPECT_EQ(user.read(SphereLesson::gap).says("so it passes by"), roots.empty());
    EXPECT_EQ(user.read(SphereLesson::half_chord).says("no triangle"), roots.empty());
    EXPECT_EQ(user.read(SphereLesson::half_chord).says("only touches"), roots.size() == 1);
    EXPECT_EQ(last.says("no entry"), roots.empty()) << last;
    EXPECT_EQ(last.says("Drag B back"), roots.empty()) << last;
    if (roots.empty()) {
        const double gap = user.picker().segment().closest.value().gap.value().length;
        EXPECT_NEAR(h, lesson_geometry<Sphere>(user.context()).radius + gap, last_digit);
        return "none";
    }
    const double middle = (roots.front() + roots.back()) / 2;
    EXPECT_NEAR(first.number("m ="), middle, last_digit);
    EXPECT_EQ(first.says("behind A"), middle < 0) << first;
    EXPECT_NEAR(user.read(SphereLesson::half_chord).number("w ="), roots.back() - middle, last_digit);
    EXPECT_NEAR(last.number("t_entry ="), roots.front(), last_digit);
    EXPECT_NEAR(last.number("t_exit ="), roots.back(), last_digit);
    const auto& hit = user.picker().segment().hit;
    const std::string root = !hit ? "neither" : (hit->front ? "the entry" : "the exit");
    EXPECT_TRUE(last.says("Here that is " + root)) << last;
    return root;
}

TEST(SphereLesson, AfterAnyDragItsWordsAndNumbersAreTheEngines) {
    Student<SphereLesson> user;
    user.go_to(SphereLesson::roots);
    std::set<std::string> seen;
    after_random_drags(user, 1, 200, [&] { seen.insert(expect_true_sphere_steps(user)); });
    EXPECT_THAT(seen, testing::ElementsAre("neither", "none", "the entry", "the exit"));
}

TEST(SphereLesson, ItIsTrueOfATangentANearMissAndALineThroughTheCenter) {
    Student<SphereLesson> user;
    for (const auto& [level, root] :
         {std::pair{3.0, "the entry"}, std::pair{3.001, "none"}, std::pair{1.5, "the entry"}}) {
        user.lay({{-3, level, 0}, {3, level, 0}});
        EXPECT_EQ(expect_true_sphere_steps(user), root) << level;
        EXPECT_EQ(user.read(SphereLesson::half_chord).says("through the center"), level == 1.5);
    }
    // In doubles, this line is just over r from the center.
    user.shape(Sphere{{0, 0.1, 0}, 0.3});
    user.lay({{-3, 0.4, 0}, {3, 0.4, 0}});
    EXPECT_EQ(expect_true_sphere_steps(user), "the entry");
}

TEST(SphereLesson, StartingInsideIsClaimedOnlyFromInside) {
    Student<SphereLesson> user;
    user.choose_failure(SphereLesson::inside);
    after_random_drags(user, 2, 100, [&] {
        const Reading page = user.read();
        const Sphere sphere = lesson_geometry<Sphere>(user.context());
        const bool inside = glm::distance(user.segment().origin, sphere.center) < sphere.radius;
        const auto& hit = user.picker().segment().hit;
        EXPECT_EQ(page.says("Starting inside"), inside) << page;
        EXPECT_EQ(page.says("The hit is the exit"), hit && !hit->front) << page;
        EXPECT_EQ(page.says("The hit is the entry"), hit && hit->front) << page;
    });
}

TEST(SphereLesson, TheCountsOfWrongAnswersAreTheDotsThatAreDrawn) {
    Student<SphereLesson> user;
    user.choose_failure(SphereLesson::distant);
    const std::string counts = std::to_string(user.dots("wrong")) + " false hits  and  " +
                               std::to_string(user.dots("lost")) + " lost hits";
    EXPECT_TRUE(user.read().says(counts)) << user.read();
}

TEST(SphereLesson, EachInstructionGivesWhatItPromises) {
    Student<SphereLesson> user;
    ASSERT_TRUE(user.read().says("click the sphere to pick a point on it"));
    user.click(user.on_screen({0.3, 1, 1}));
    const Vec3 picked = user.only("pick").vector("/point");
    EXPECT_TRUE(close_to(user.read().vector("hit ="), picked, 2 * last_digit));
    ASSERT_TRUE(user.read().says("Drag the background"));
    const std::size_t lines = user.lines("AB").size();
    user.drag({760, 560}, {700, 560});
    EXPECT_EQ(user.lines("AB").size(), lines + 1);

    for (const double down : {-8.0, 8.0}) {
        user.dialogs().request_reset();
        user.go_to(SphereLesson::gap);
        ASSERT_TRUE(user.read().says("Drag B off to one side until it does"));
        EXPECT_TRUE(drag_until(user, "B", {-12, down}, [&] { return crossings(user).empty(); })) << down;
        EXPECT_TRUE(user.read().says("so it passes by"));
    }

    user.dialogs().request_reset();
    user.go_to(SphereLesson::half_chord);
    SphereLesson::face_triangle(user.context());
    const Vec3 ahead = facing_plane(user.view(), {0, 0, 0}).normal;
    for (const char* side : {"h", "w"})
        EXPECT_NEAR(glm::dot(ahead, user.lines(side).at(0).to - user.lines(side).at(0).from), 0, 1e-9);
}

TEST(SphereLesson, TheSphereAndTheEndsStayBetweenTheNearAndFarPlanes) {
    Student<SphereLesson> user;
    const auto is_drawn = [&](const Vec3& point) {
        const Ray ray = ray_through(user.view(), user.on_screen(point));
        const double along = glm::dot(point - ray.origin, ray.direction);
        return along > 0 && along < ray.length;
    };
    user.shape(Sphere{{0, 1.5, -6}, 1.5});
    EXPECT_TRUE(is_drawn({0, 1.5, -7.5}));
    user.click(user.on_screen({0, 1.5, -6}));
    EXPECT_EQ(user.only("pick").object(), "sphere");
    reset_camera(user.document(), user.editor.window.viewport);
    user.editor.update();
    EXPECT_TRUE(is_drawn({0, 1.5, -7.5}));

    user.lay({{0, 3, 9}, {1, 0, -30}});
    EXPECT_TRUE(is_drawn(user.segment().origin));
    EXPECT_TRUE(is_drawn(user.segment().end));
}

} // namespace
} // namespace raypick::editor
