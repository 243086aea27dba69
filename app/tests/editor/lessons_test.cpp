#include "driver.hpp"

#include "editor/files.hpp"
#include "editor/handles.hpp"
#include "editor/navigation.hpp"
#include "editor/palette.hpp"
#include "editor/working.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

void lay_segment(Driver& user, const Segment& segment) {
    user.workspace().content.set_segment(segment);
    user.editor.update();
}

TEST(PlaneScene, ShowsABlueOriginAGreenEndAndARedHit) {
    Driver user;
    lay_segment(user, {{-2, 3, 0}, {2, -1, 0}});
    for (const auto& [color, center] :
         {std::pair{palette::origin, Vec3{-2, 3, 0}}, std::pair{palette::end, Vec3{2, -1, 0}},
          std::pair{palette::hit, Vec3{1, 0, 0}}}) {
        const std::vector<Ball> balls = user.balls(color);
        ASSERT_EQ(balls.size(), 1U);
        EXPECT_TRUE(close_to(balls[0].center, center));
        EXPECT_EQ(balls[0].radius, 0.3);
        EXPECT_EQ(balls[0].unit, SizeIn::world);
    }
    for (const char* name : {"A", "B", "C", "P", "N"})
        EXPECT_TRUE(user.has_label(name)) << name;
}

TEST(PlaneScene, EachHandleKeepsItsGrabbedSpotUnderTheCursor) {
    for (const Handle handle : {Handle::origin, Handle::end, Handle::point, Handle::normal}) {
        Driver user;
        const Vec3 before = position_of(user.workspace(), handle).value();
        const WindowPoint center = user.on_screen(before);
        user.drag(beside(center, 5, -3), beside(center, 65, 17));
        const Vec3 after = position_of(user.workspace(), handle).value();
        EXPECT_TRUE(close_to(user.on_screen(after), beside(center, 60, 20)));
        EXPECT_NEAR(glm::dot(after - before, facing_plane(user.state().view(), before).normal), 0, 1e-9);
    }
}

TEST(PlaneScene, TheHitFollowsADragAndIsPrintedWhenItEnds) {
    Driver user;
    const WindowPoint grab = user.on_screen(user.segment().origin);
    const Vec3 first_hit = user.balls(palette::hit).at(0).center;
    user.hold(grab, beside(grab, 120, 0));
    const Vec3 live_hit = user.balls(palette::hit).at(0).center;
    EXPECT_GT(glm::distance(live_hit, first_hit), 0.1);
    EXPECT_TRUE(user.printed().empty());

    user.send(ButtonReleased{Button::left, beside(grab, 120, 0)});
    const Printed ray = user.only("ray");
    EXPECT_EQ(ray.vector("/origin"), user.segment().origin);
    EXPECT_EQ(ray.vector("/end"), user.segment().end);
    EXPECT_EQ(ray.vector("/point"), live_hit);
}

TEST(PlaneScene, AMissHasNoRedBallAndGivesItsReason) {
    Driver user;
    for (const auto& [end, words] :
         {std::pair{Vec3{0, 5, 0}, "points away"}, std::pair{Vec3{0, 0.8, 0}, "ends 0.8 short"},
          std::pair{Vec3{4, 3, 0}, "parallel"}, std::pair{Vec3{0, 3, 0}, "has no length"}}) {
        lay_segment(user, {{0, 3, 0}, end});
        EXPECT_TRUE(user.balls(palette::hit).empty());
        EXPECT_EQ(in_brief(user.state().findings.segment_miss.value()), words);
    }
}

TEST(PlaneScene, TheGhostShowsWhereTheUncheckedFormulaLands) {
    Driver user;
    lay_segment(user, {{1, 1, 0}, {2, 2, 0}});
    EXPECT_FALSE(user.has_label("unchecked C"));
    user.workspace().show_unchecked = true;
    const DrawList list = user.editor.draw_list();
    EXPECT_TRUE(close_to(list.balls.back().center, {0, 0, 0}));
    EXPECT_EQ(list.lines.back().stroke, Stroke::dashed);
    EXPECT_EQ(list.lines.back().from, Vec3(1, 1, 0));

    lay_segment(user, {{1, 1, 0}, {2, 1, 0}});
    EXPECT_FALSE(user.has_label("unchecked C"));
}

TEST(PlaneScene, ThePatchReachesAsFarAsTheHit) {
    Driver user;
    lay_segment(user, {{0, 1, 0}, {80, -1, 0}});
    EXPECT_GT(user.editor.draw_list().patches.at(0).half_size, 40);
}

TEST(PlaneScene, TheWorkingIsTheFormula) {
    const PlaneWorking working = plane_working({{0, 4, 0}, {6, -4, 0}}, {{5, 0, 5}, {0, 2, 0}});
    EXPECT_TRUE(close_to(working.direction, {0.6, -0.8, 0}));
    EXPECT_DOUBLE_EQ(working.distance, 5);
    EXPECT_TRUE(close_to(working.point, {3, 0, 0}));
}

TEST(PlaneScene, AClickPicksThePlane) {
    Driver user;
    user.click(user.on_screen({3, 0, 1}));
    EXPECT_TRUE(close_to(user.only("pick").vector("/point"), {3, 0, 1}));
}

TEST(SphereScene, TheMarkerIsPulledBackButTheReportedPointIsNot) {
    Driver user;
    user.key('2');
    user.click({410, 320});
    const Printed pick = user.only("pick");
    EXPECT_NEAR(glm::distance(pick.vector("/point"), user.center("sphere")), 1.5, 1e-12);
    EXPECT_TRUE(close_to(user.balls(palette::hit).back().center,
                         pick.vector("/point") - 0.05 * pick.vector("/ray/direction")));
}

TEST(SphereScene, TheMarkerFollowsAHeldButtonAndAMissClearsIt) {
    Driver user;
    user.key('2');
    const std::size_t of_segment = user.balls(palette::hit).size();
    const Vec3 eye = user.state().view().eye();
    user.hold({400, 330}, {440, 360});
    EXPECT_TRUE(close_to(user.on_screen(user.balls(palette::hit).back().center), {440, 360}));
    user.send(CursorMoved{{780, 580}});
    EXPECT_EQ(user.balls(palette::hit).size(), of_segment);
    EXPECT_EQ(user.state().view().eye(), eye);
}

TEST(SphereScene, TheSegmentShowsEntryAndExit) {
    Driver user;
    user.key('2');
    lay_segment(user, {{-3, 1.5, 0}, {3, 1.5, 0}});
    const std::vector<Ball> hits = user.balls(palette::hit);
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_TRUE(close_to(hits[0].center, {-1.5, 1.5, 0}));
    EXPECT_TRUE(close_to(hits[1].center, {1.5, 1.5, 0}));
    EXPECT_TRUE(user.has_label("entry") && user.has_label("exit"));
}

TEST(SphereScene, TheClicksRayAndFrustumStayInTheWorld) {
    Driver user;
    user.key('2');
    user.click({410, 320});
    const Vec3 start = user.only("pick").vector("/ray/origin");
    EXPECT_TRUE(user.editor.draw_list().fills.empty());
    user.drag({410, 320}, {560, 340}, {}, Button::right);
    EXPECT_EQ(user.editor.draw_list().fills.size(), 4U);
    EXPECT_EQ(user.balls(palette::origin).back().center, start);
}

TEST(SphereScene, TheStagesGiveTheEnginesRayInEitherConventionAndLens) {
    Driver user;
    user.key('2');
    for (const bool orthographic : {false, true}) {
        set_orthographic(user.workspace(), user.state().viewport, orthographic);
        const View view = user.state().view();
        ASSERT_EQ(view.is_orthographic(), orthographic);
        const Ray ray = cursor_ray(view, {600, 150}).value();
        for (const Clip clip : {Clip::opengl, Clip::direct3d}) {
            const CursorWorking working = cursor_working(view, {600, 150}, clip);
            EXPECT_EQ(working.near_point.device, Vec3(0.5, 0.5, clip == Clip::opengl ? -1 : 0));
            EXPECT_TRUE(close_to(working.near_point.world, ray.origin));
            EXPECT_TRUE(close_to(working.direction, ray.direction));
            EXPECT_NEAR(working.length, ray.length, 1e-9);
        }
    }
}

TEST(Scenes, EachKeepsItsStateUntilItIsReset) {
    Driver user;
    const Vec3 first = user.segment().end;
    user.drag(user.on_screen(first), {500, 500});
    user.drag({700, 50}, {650, 80});
    const Vec3 moved = user.segment().end;
    const Vec3 eye = user.state().view().eye();
    for (const auto& [key, name] :
         {std::pair{'2', "sphere"}, std::pair{'3', "mesh"}, std::pair{'1', "plane"}}) {
        user.key(key);
        EXPECT_EQ(user.only("scene").strings.at("/name"), name);
    }
    EXPECT_EQ(user.segment().end, moved);
    EXPECT_EQ(user.state().view().eye(), eye);

    request_reset(user.state());
    EXPECT_EQ(user.segment().end, first);
    EXPECT_NE(user.state().view().eye(), eye);
}

TEST(Numbers, AreShortButKeepWhatMatters) {
    EXPECT_EQ(short_number(0.80000001), "0.8");
    EXPECT_EQ(short_number(-12.3456), "-12.35");
    EXPECT_EQ(short_number(4000000.2), "4000000");
    EXPECT_EQ(short_number(0.00012345), "0.000123");
    EXPECT_EQ(short_number(-1e-17, 3), "0");
    EXPECT_EQ(short_number(100), "100");
}

} // namespace
} // namespace raypick::editor
