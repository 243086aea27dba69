#include "driver.hpp"

#include "draw/palette.hpp"
#include "editor/wording.hpp"

#include <glm/geometric.hpp>

#include <set>

namespace raypick::editor {
namespace {

void lay_segment(Driver& user, const Segment& segment) {
    user.document().set_segment(segment);
    user.editor.update();
}

TEST(PlaneScene, ShowsABlueOriginAGreenEndAndARedHit) {
    Driver user;
    lay_segment(user, {{-2, 3, 0}, {2, -1, 0}});
    for (const auto& [color, center] :
         {std::pair{draw::palette::origin, Vec3{-2, 3, 0}}, std::pair{draw::palette::end, Vec3{2, -1, 0}},
          std::pair{draw::palette::hit, Vec3{1, 0, 0}}}) {
        const std::vector<draw::Ball> balls = user.balls(color);
        ASSERT_EQ(balls.size(), 1U);
        EXPECT_TRUE(close_to(balls[0].center, center));
        EXPECT_EQ(balls[0].radius, 0.3);
        EXPECT_EQ(balls[0].unit, draw::SizeIn::world);
    }
    for (const char* name : {"A", "B", "C", "P", "N"})
        EXPECT_TRUE(user.has_label(name)) << name;
}

TEST(PlaneScene, EachHandleKeepsItsGrabbedSpotUnderTheCursor) {
    for (const char* handle : {"A", "B", "P", "N"}) {
        Driver user;
        const Vec3 before = user.handle(handle);
        const WindowPoint center = user.on_screen(before);
        user.drag(beside(center, 5, -3), beside(center, 65, 17));
        const Vec3 after = user.handle(handle);
        EXPECT_TRUE(close_to(user.on_screen(after), beside(center, 60, 20)));
        EXPECT_NEAR(glm::dot(after - before, facing_plane(user.view(), before).normal), 0, 1e-9);
    }
}

TEST(PlaneScene, TheHitFollowsADragAndIsPrintedWhenItEnds) {
    Driver user;
    const WindowPoint grab = user.on_screen(user.segment().origin);
    const Vec3 first_hit = user.balls(draw::palette::hit).at(0).center;
    user.hold(grab, beside(grab, 120, 0));
    const Vec3 live_hit = user.balls(draw::palette::hit).at(0).center;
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
        EXPECT_TRUE(user.balls(draw::palette::hit).empty());
        EXPECT_EQ(in_brief(user.picker().segment().closest.value()), words);
    }
}

TEST(PlaneScene, ThePatchReachesAsFarAsTheHit) {
    Driver user;
    lay_segment(user, {{0, 1, 0}, {80, -1, 0}});
    EXPECT_GT(user.editor.draw_list().patches.at(0).half_size, 40);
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
    EXPECT_TRUE(close_to(user.balls(draw::palette::hit).back().center,
                         pick.vector("/point") - 0.05 * pick.vector("/ray/direction")));
}

TEST(SphereScene, TheMarkerFollowsAHeldButtonAndAMissClearsIt) {
    Driver user;
    user.key('2');
    const Vec3 eye = user.view().eye();
    user.hold({400, 330}, {440, 360});
    EXPECT_TRUE(close_to(user.on_screen(user.balls(draw::palette::hit).back().center), {440, 360}));
    user.send(CursorMoved{{780, 580}});
    EXPECT_TRUE(user.balls(draw::palette::hit).empty());
    EXPECT_EQ(user.view().eye(), eye);
}

TEST(SphereScene, TheSegmentShowsEntryAndExit) {
    Driver user;
    user.key('2');
    lay_segment(user, {{-3, 1.5, 0}, {3, 1.5, 0}});
    const std::vector<draw::Ball> hits = user.balls(draw::palette::hit);
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_TRUE(close_to(hits[0].center, {-1.5, 1.5, 0}));
    EXPECT_TRUE(close_to(hits[1].center, {1.5, 1.5, 0}));
    EXPECT_TRUE(user.has_label("entry") && user.has_label("exit"));
}

TEST(Scenes, EachKeepsItsStateUntilItIsReset) {
    Driver user;
    const Vec3 first = user.segment().end;
    user.drag(user.on_screen(first), {500, 500});
    user.drag({700, 50}, {650, 80});
    const Vec3 moved = user.segment().end;
    const Vec3 eye = user.view().eye();
    for (const auto& [key, name] :
         {std::pair{'2', "sphere"}, std::pair{'3', "mesh"}, std::pair{'1', "plane"}}) {
        user.key(key);
        EXPECT_EQ(user.only("scene").strings.at("/name"), name);
    }
    EXPECT_EQ(user.segment().end, moved);
    EXPECT_EQ(user.view().eye(), eye);

    user.dialogs().request_reset();
    EXPECT_EQ(user.segment().end, first);
    EXPECT_NE(user.view().eye(), eye);
}

TEST(Registry, NamesKeysAndParametersAreUnique) {
    Driver user;
    std::set<std::string> titles;
    std::set<char> keys{'f', 'h'};
    const auto expect_new = [&](const Mode::About& about) {
        EXPECT_TRUE(titles.insert(name_of(about)).second) << about.title;
        EXPECT_TRUE(about.key == 0 || keys.insert(about.key).second) << about.title;
    };
    for (const auto& session : user.editor.sessions.all())
        expect_new(session->about());
    for (const auto& tool : make_all<Tool>())
        expect_new(tool->about());
    for (const auto& lesson : make_all<Lesson>()) {
        std::set<std::string_view> names;
        for (const Parameter& parameter : lesson->parameters())
            EXPECT_TRUE(names.insert(parameter.name).second) << parameter.name;
    }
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
