#include "student.hpp"

#include "editor/lessons/plane.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/intersect.hpp>

#include <glm/geometric.hpp>

#include <set>

namespace raypick::editor {
namespace {

TEST(PlaneLesson, TheHeightIsDrawnToThePlaneAndLitFromTheScene) {
    Student<PlaneLesson> user;
    EXPECT_TRUE(user.lines("height").empty());
    user.go_to(PlaneLesson::height);
    user.drag_to("A", {-2, 2, 1});
    const Vec3 a = user.segment().origin;
    const draw::Line drawn = user.lines("height").at(0);
    EXPECT_TRUE(close_to(drawn.from, a));
    EXPECT_TRUE(close_to(drawn.to, {a.x, 0, a.z}));
    EXPECT_TRUE(user.has_label("height " + fixed(a.y)));

    user.send(CursorMoved{user.on_screen({a.x, a.y / 3, a.z})});
    EXPECT_EQ(user.lesson().lit_term(), "height");
}

TEST(PlaneLesson, TheStairsAddUpToTheHeightAndTheRatioIsTheEnginesDistance) {
    Student<PlaneLesson> user;
    user.go_to(PlaneLesson::ratio);
    user.lay({{0, 3.6, 0}, {6, -4.4, 0}});
    EXPECT_THAT(user.formulas(), testing::HasSubstr("«[height:3.60] // [descent:0.80]» = [d:4.50]"));
    EXPECT_DOUBLE_EQ(user.picker().segment().hit.value().distance, 4.5);
    double fallen = 0;
    for (const draw::Line& stair : user.lines("descent"))
        fallen += stair.from.y - stair.to.y;
    EXPECT_NEAR(fallen, 3.6, 1e-12);
}

TEST(PlaneLesson, EachFailureIsTheEnginesVerdict) {
    Student<PlaneLesson> user;
    for (const auto& [failure, reason] :
         {std::pair{PlaneLesson::parallel, Reason::parallel}, std::pair{PlaneLesson::behind, Reason::behind},
          std::pair{PlaneLesson::too_short, Reason::too_short},
          std::pair{PlaneLesson::unchecked, Reason::behind}}) {
        user.choose_failure(failure);
        EXPECT_EQ(user.picker().segment().closest.value().reason, reason);
        EXPECT_TRUE(user.balls(draw::palette::hit).empty());
        EXPECT_EQ(user.has_label("unchecked C"), failure == PlaneLesson::unchecked);
    }
    user.lay({{1, 1, 0}, {2, 2, 0}});
    EXPECT_TRUE(close_to(user.editor.draw_list().balls.back().center, {0, 0, 0}));
    user.go_to(0);
    EXPECT_TRUE(user.picker().segment().hit);
}

Reason reason_for(Student<PlaneLesson>& user) {
    return explain(user.context().scene(), user.segment(), user.id("plane")).reason;
}

void expect_true_plane_numbers(Student<PlaneLesson>& user) {
    const Plane plane = lesson_geometry<Plane>(user.context());
    const Segment ends = user.segment();
    const Reading first = user.read(PlaneLesson::height);
    const double height = first.number("height =");
    const Hit foot = intersect(Ray{ends.origin, -plane.normal}, plane)
                         .value_or(intersect(Ray{ends.origin, plane.normal}, plane).value_or(Hit{}));
    EXPECT_NEAR(height, foot.front ? foot.distance : -foot.distance, last_digit);
    EXPECT_EQ(first.says("under the plane"), !foot.front) << first;
    EXPECT_TRUE(close_to(first.vector("n ="), glm::normalize(plane.normal), 2 * last_digit));
    const Reading second = user.read(PlaneLesson::descent);
    const double rise = glm::dot(ends.end - ends.origin, plane.normal);
    EXPECT_EQ(second.says("climbs"), rise > 0) << second;
    EXPECT_EQ(second.says("flatten"), rise < 0) << second;

    const auto ahead = intersect(Ray{ends.origin, ends.end - ends.origin}, plane);
    const auto behind = intersect(Ray{ends.origin, ends.origin - ends.end}, plane);
    if (!ahead && !behind) {
        EXPECT_TRUE(user.read(PlaneLesson::ratio).says("there is no d"));
        EXPECT_TRUE(user.read(PlaneLesson::check).says("there is no d"));
    } else if (const double d = ahead ? ahead->distance : -behind->distance; std::abs(d) < 100) {
        EXPECT_NEAR(user.read(PlaneLesson::ratio).number("d ="), d, last_digit);
        EXPECT_TRUE(close_to(user.read(PlaneLesson::check).vector("C ="), (ahead ? ahead : behind)->point,
                             2 * last_digit));
    }
}

void expect_true_plane_words(Student<PlaneLesson>& user) {
    const Reason reason = reason_for(user);
    EXPECT_EQ(user.read(PlaneLesson::opening).says("watch the red C"), reason == Reason::hit);
    EXPECT_EQ(user.read(PlaneLesson::ratio).says("behind A"), reason == Reason::behind);
    const Reading last = user.read(PlaneLesson::check);
    EXPECT_EQ(last.says("behind A"), reason == Reason::behind) << last;
    EXPECT_EQ(last.says("past B"), reason == Reason::too_short) << last;
    EXPECT_EQ(last.says("is on AB"), reason == Reason::hit) << last;
    for (const Page& page : user.lesson().steps(user.context())) {
        EXPECT_TRUE(Reading{page}.has_only_numbers());
        EXPECT_TRUE(Reading{page}.adds_up());
        EXPECT_FALSE(Reading{page}.says("∞"));
    }
}

TEST(PlaneLesson, AfterAnyDragItsWordsAndNumbersAreTheEngines) {
    Student<PlaneLesson> user;
    std::set<Reason> seen;
    after_random_drags(user, 1, 200, [&] {
        seen.insert(reason_for(user));
        expect_true_plane_numbers(user);
        expect_true_plane_words(user);
    });
    EXPECT_THAT(seen, testing::ElementsAre(Reason::hit, Reason::too_short, Reason::behind));
}

TEST(PlaneLesson, ARayAlongThePlaneHasNoDistance) {
    Student<PlaneLesson> user;
    // These are parallel only to within rounding.
    user.shape(Plane{{0, 0, 0}, {0.1, 0.3, 0}});
    for (const auto& [ends, reason] :
         {std::pair{Segment{{0, 1, 0}, {0.9, 0.7, 2}}, Reason::parallel},
          std::pair{Segment{{-0.9, 0.3, 0}, {2.1, -0.7, 1}}, Reason::coplanar}}) {
        user.lay(ends);
        ASSERT_EQ(reason_for(user), reason);
        expect_true_plane_words(user);
        EXPECT_TRUE(user.read(PlaneLesson::descent).says("level with the plane"));
        EXPECT_TRUE(user.read(PlaneLesson::ratio).says("there is no d"));
        EXPECT_EQ(user.read(PlaneLesson::check).says("lies in the plane"), reason == Reason::coplanar);
    }
}

TEST(PlaneLesson, AFailureClaimsOnlyWhatStillHappens) {
    Student<PlaneLesson> user;
    for (int failure = 1; failure <= PlaneLesson::unchecked; ++failure) {
        user.choose_failure(failure);
        const auto check = [&] {
            const Reading page = user.read();
            const Reason reason = reason_for(user);
            const auto claims = [&](int chosen, Reason needed) {
                return failure == chosen && reason == needed;
            };
            EXPECT_EQ(page.says("Parallel\n"), claims(PlaneLesson::parallel, Reason::parallel)) << page;
            EXPECT_EQ(page.says("Behind\n"), claims(PlaneLesson::behind, Reason::behind)) << page;
            EXPECT_EQ(page.says("Too short\n"), claims(PlaneLesson::too_short, Reason::too_short)) << page;
            EXPECT_EQ(page.says("on the sky"), claims(PlaneLesson::unchecked, Reason::behind)) << page;
            EXPECT_EQ(page.says("behind A"), reason == Reason::behind) << page;
            EXPECT_EQ(page.says("past B"), reason == Reason::too_short) << page;
            EXPECT_EQ(page.says("is on AB"), reason == Reason::hit) << page;
            EXPECT_FALSE(page.says("∞")) << page;
        };
        check();
        after_random_drags(user, 2, 40, check);
    }
}

TEST(PlaneLesson, EachInstructionGivesWhatItPromises) {
    Student<PlaneLesson> user;
    const auto has_c = [&] { return !user.balls(draw::palette::hit).empty(); };
    ASSERT_TRUE(user.read().says("watch the red C"));
    const Vec3 first = user.balls(draw::palette::hit).at(0).center;
    user.drag_to("A", {-2, 3, 1});
    EXPECT_GT(glm::distance(user.balls(draw::palette::hit).at(0).center, first), 0.1);
    ASSERT_TRUE(drag_until(user, "B", {0, -10}, [&] { return !has_c(); }));
    ASSERT_TRUE(user.read().says("Drag the blue A or the green B through the plane"));
    EXPECT_TRUE(drag_until(user, "B", {0, 10}, has_c));

    user.go_to(PlaneLesson::descent);
    ASSERT_TRUE(user.read().says("Drag B the way that N points to flatten it"));
    EXPECT_TRUE(drag_until(user, "B", {0, -5}, [&] { return user.read().number("descent =") < 0.1; }));

    user.choose_failure(PlaneLesson::parallel);
    ASSERT_TRUE(user.read().says("Nudge B down, and see how far away"));
    const WindowPoint b = user.on_screen(user.handle("B"));
    user.drag(b, beside(b, 0, 10));
    EXPECT_GT(user.read().number("d ="), 30);
    EXPECT_TRUE(user.read().says("No longer parallel"));
}

TEST(PlaneLesson, EndsThatMeetGiveNoRayUntilTheyAreDraggedApart) {
    Student<PlaneLesson> user;
    user.go_to(PlaneLesson::ratio);
    user.lay({{-1, 2, 0}, {-1, 2, 0}});
    ASSERT_TRUE(user.read().says("Drag them apart"));
    user.drag_to("A", {-2, 3, 0});
    EXPECT_GT(user.read().number("d ="), 0);
}

} // namespace
} // namespace raypick::editor
