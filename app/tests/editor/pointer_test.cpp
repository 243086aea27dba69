#include "driver.hpp"

#include "draw/palette.hpp"

#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

constexpr std::string_view ball = R"({"name": "ball", "type": "sphere", "center": [0, 0, 0], "radius": 1})";
constexpr std::string_view ray_over_ball = R"("ray": {"origin": [-3, 2, 0], "end": [3, 2, 0]},)";

TEST(Pointer, UnderFourUnitsIsAClickAndFourIsAnOrbit) {
    Driver user;
    user.open_flat(ball);
    user.drag({400, 300}, {403.9, 300});
    EXPECT_TRUE(close_to(user.only("pick").vector("/point"), {0, 0, 1}));
    EXPECT_EQ(user.view().eye(), Vec3(0, 0, 10));

    user.drag({400, 300}, {404, 300});
    EXPECT_TRUE(user.printed().empty());
    EXPECT_LT(user.view().eye().x, 0);
}

TEST(Pointer, ADragThatComesBackIsNoClick) {
    Driver user;
    user.hold({700, 500}, {750, 500});
    user.send(ButtonReleased{Button::left, {700, 500}});
    EXPECT_TRUE(user.printed().empty());
}

TEST(Pointer, ClicksWithinOneFrameAllCount) {
    Driver user;
    user.open_flat(ball);
    for (const WindowPoint at : {WindowPoint{400, 300}, WindowPoint{10, 10}}) {
        user.editor.handle(ButtonPressed{Button::left, at});
        user.editor.handle(ButtonReleased{Button::left, at});
    }
    const std::vector<Printed> picks = user.printed();
    ASSERT_EQ(picks.size(), 2U);
    EXPECT_TRUE(picks[0].hit());
    EXPECT_FALSE(picks[1].hit());
}

TEST(Pointer, ARightDragOrbitsEvenOnAHandle) {
    Driver user;
    user.open_flat(ball, ray_over_ball);
    user.drag({100, 100}, {100, 160}, {}, Button::right);
    EXPECT_EQ(user.segment().origin, Vec3(-3, 2, 0));
    EXPECT_GT(user.view().eye().y, 1);
}

TEST(Pointer, TheMiddleButtonAndAltPan) {
    Driver user;
    user.open_flat(ball);
    user.drag({400, 300}, {450, 320}, {}, Button::middle);
    user.drag({400, 300}, {410, 330}, {.alt = true});
    EXPECT_TRUE(close_to(user.on_screen({0, 0, 0}), {460, 350}));
}

TEST(Pointer, ScrollingZoomsTowardTheCursorByFractionsToo) {
    Driver user;
    user.open_flat(ball);
    user.send(Scrolled{{600, 200}, 0.25});
    EXPECT_TRUE(close_to(user.on_screen({2, 1, 0}), {600, 200}));
    EXPECT_LT(user.on_screen({0, 0, 0}).x, 399);
}

TEST(Pointer, ZoomingOutNeverLosesTheSceneBeyondTheFarPlane) {
    Driver user;
    user.key('2');
    for (int i = 0; i < 20; ++i)
        user.send(Scrolled{{400, 300}, -1});
    user.click({400, 300}, with_shift);
    EXPECT_EQ(user.only("pick").object(), "sphere");
}

TEST(Pointer, FFramesTheSelectionAndHHidesThePanels) {
    Driver user;
    user.open_flat(R"({"name": "left", "type": "sphere", "center": [-2, 0, 0], "radius": 0.5},
                      {"name": "right", "type": "sphere", "center": [3, 1, 0], "radius": 0.5})");
    user.click({200, 300});
    user.key('f');
    EXPECT_TRUE(close_to(user.on_screen({-2, 0, 0}), {400, 300}));
    user.key(Key::escape);
    user.key('f');
    EXPECT_TRUE(close_to(user.on_screen({0.5, 0.5, 0}), {400, 300}));
    user.key('h');
    EXPECT_FALSE(user.editor.panels.visible);
}

TEST(Handles, ComeBeforeWhatHidesThemAndLightUp) {
    Driver user;
    user.open_flat(ball, R"("ray": {"origin": [0, 0, -3], "end": [3, 2, 0]},)");
    user.send(CursorMoved{{402, 301}});
    EXPECT_EQ(user.balls(draw::palette::origin).at(0).glow, 1);
    EXPECT_EQ(user.balls(draw::palette::origin).at(0).unit, draw::SizeIn::screen);
    EXPECT_FALSE(user.editor.draw_list().hovered);
    user.drag({402, 301}, {302, 301});
    EXPECT_TRUE(close_to(user.only("ray").vector("/origin"), {-1, 0, -3}));
}

TEST(Handles, EscapeTakesADragBackAndTheReleaseDoesNothing) {
    Driver user;
    user.open_flat(ball, ray_over_ball);
    user.hold({100, 100}, {200, 200});
    user.key(Key::escape);
    user.send(CursorMoved{{250, 250}});
    user.send(ButtonReleased{Button::left, {250, 250}});
    EXPECT_EQ(user.segment().origin, Vec3(-3, 2, 0));
    EXPECT_TRUE(user.printed().empty());
    EXPECT_FALSE(user.document().can_undo());
}

TEST(Handles, ADragGoesOnOutsideTheWindowAndEndsWhenFocusIsLost) {
    Driver user;
    user.open_flat(ball, ray_over_ball);
    user.hold({100, 100}, {-100, 100});
    user.send(FocusLost{});
    user.send(CursorMoved{{300, 300}});
    EXPECT_TRUE(close_to(user.only("ray").vector("/origin"), {-5, 2, 0}));
    EXPECT_TRUE(close_to(user.segment().origin, {-5, 2, 0}));
}

TEST(Handles, ControlSnapsAnEndToTheSurfaceWhileItIsHeld) {
    Driver user;
    user.open_flat(ball, ray_over_ball);
    user.hold({700, 100}, {460, 300});
    EXPECT_TRUE(close_to(user.segment().end, {0.6, 0, 0}));
    user.send(CursorMoved{{460, 300}, with_control});
    EXPECT_TRUE(close_to(user.segment().end, {0.6, 0, 0.8}));
    user.send(CursorMoved{{460, 300}});
    EXPECT_TRUE(close_to(user.segment().end, {0.6, 0, 0}));
}

TEST(Handles, AClickedHandleMovesAlongOneAxisByItsArrow) {
    Driver user;
    user.open_flat(ball, ray_over_ball);
    user.click({100, 100});
    EXPECT_TRUE(user.printed().empty());
    user.drag({140, 100}, {190, 170});
    EXPECT_TRUE(close_to(user.only("ray").vector("/origin"), {-2.5, 2, 0}));
}

TEST(Pointer, AFilesOwnMatricesPickAsGivenAndCanBeOrbited) {
    Driver user;
    user.drop(user.write("own.json", R"({"camera": {
        "view": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1],
        "projection": [1.5,0,0,0, 0,2,0,0, 0,0,1.001,1, 0,0,-0.1001,0], "clip": "direct3d"},
        "objects": [)" + std::string{ball} +
                                         "]}"));
    user.click({400, 300});
    EXPECT_TRUE(close_to(user.only("pick").vector("/point"), {0, 0, -1}));
    user.drag({50, 50}, {150, 50});
    user.click({400, 300});
    EXPECT_EQ(user.only("pick").object(), "ball");
    EXPECT_NEAR(glm::length(user.view().eye()), 5, 1e-9);
}

TEST(Pointer, DisplayScaleChangesNoPick) {
    Driver user;
    user.open_flat(ball);
    user.send(Resized{{400, 300}, 2});
    user.click({230, 150});
    EXPECT_TRUE(close_to(user.only("pick").vector("/point"), {0.6, 0, 0.8}));
}

} // namespace
} // namespace raypick::editor
