#include "editor/tools/mistakes.hpp"

#include "draw/palette.hpp"
#include "driver.hpp"
#include "editor/document/camera.hpp"
#include "support/dice.hpp"

#include <raypick/picking/cast.hpp>
#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <set>

namespace raypick::editor {
namespace {

/// The camera is at (0, 0, 10) with a field of 90 degrees, and y is flipped.
constexpr std::string_view flipped_block = R"(
view 1 0 0 0  0 1 0 0  0 0 1 0  0 0 -10 1
projection 0.75 0 0 0  0 1 0 0  0 0 -1.020202 -1  0 0 -2.020202 0
viewport 0 0 800 600
cursor 430 270
direction 0.099015 -0.099015 -0.990148
sphere 0 0 0 3
)";

class MistakesToolTest : public testing::Test {
protected:
    MistakesToolTest() { look_through(Perspective{}); }

    static MistakesTool& tool_over_a_wall(Driver& driver) {
        driver.open_flat(R"({"type": "plane", "point": [0, 0, 0], "normal": [0, 0, 1]})");
        driver.send(Resized{{1280, 720}});
        driver.send(CursorMoved{{900, 200}});
        return driver.mode<MistakesTool>();
    }

    void look_through(const Lens& lens) { set_camera(user.document(), LookAt{{2, 3, 9}, {0, 0, 0}, lens}); }
    [[nodiscard]] RayPair pair() { return tool.compare_rays(user.context()).pairs.at(0); }
    [[nodiscard]] Vec3 point_under(WindowPoint at) {
        return pick(user.context().scene(), user.view(), at).value().point;
    }

    /// Returns whether it was taken.
    bool paste(std::string_view text) {
        tool.paste(user.context(), text);
        return tool.paste_problem.empty();
    }

    [[nodiscard]] draw::DrawList drawing() {
        draw::DrawList list{.view = user.view()};
        tool.draw(user.context(), list);
        return list;
    }

    [[nodiscard]] bool shows(const Vec3& point) {
        const auto at = project(user.view(), point);
        return at && contains(user.view().viewport(), *at);
    }

    Driver user;
    MistakesTool& tool = tool_over_a_wall(user);
    std::optional<WindowPoint>& cursor = user.editor.window.last_cursor;
};

TEST_F(MistakesToolTest, APastedRaysLabelHasTheVerdictsFigure) {
    ASSERT_TRUE(paste(std::string{flipped_block} + "cursor 400 150\ndirection 0 -0.447214 -0.894427\n"));
    EXPECT_NE(tool.pasted->diagnosis.text.find("the worst lands 300 px"), std::string::npos);
    EXPECT_TRUE(std::ranges::any_of(drawing().labels, [](const draw::Label& label) {
        return label.text.starts_with("wrong, 300 px off");
    }));
}

TEST_F(MistakesToolTest, TheWrongMarkerFollowsTheCursorBesideTheRightOne) {
    for (const double y : {200.0, 500.0}) {
        cursor = WindowPoint{900, y};
        const draw::DrawList list = drawing();
        ASSERT_EQ(list.balls.size(), 2U);
        EXPECT_EQ(list.balls[0].center, point_under(*cursor));
        EXPECT_EQ(list.balls[0].color, draw::palette::hit);
        EXPECT_LT(glm::distance(list.balls[1].center, point_under({900, 720 - y})), 1e-9);
        EXPECT_EQ(list.labels.at(1).text, y == 200 ? "wrong, 320 px off" : "wrong, 280 px off");
    }
}

TEST_F(MistakesToolTest, WithNoMistakeOnlyTheRightRayIsDrawn) {
    tool.switched_on = {};
    EXPECT_EQ(drawing().balls.size(), 1U);
    cursor.reset();
    EXPECT_TRUE(drawing().balls.empty());
}

TEST_F(MistakesToolTest, EverySwitchChangesTheRay) {
    for (const Mistake mistake : ray_mistakes) {
        const Lens lens = mistake == Mistake::origin_at_eye || mistake == Mistake::depth_range
                              ? Lens{Orthographic{}}
                              : Lens{};
        look_through(lens);
        tool.switched_on = {mistake};
        const RayPair rays = pair();
        EXPECT_TRUE(!rays.wrong_hit || off_by(rays).value_or(99) > 3) << id_of(mistake);
    }
}

TEST_F(MistakesToolTest, NoSwitchIsHarmlessWhileTheHitChanges) {
    user.open_flat(R"({"type": "sphere", "center": [0, 0, 0], "radius": 3},
                      {"type": "sphere", "center": [0, 0, -70], "radius": 4})");
    MistakesTool& over_balls = user.mode<MistakesTool>();
    test::Dice dice{20};
    std::set<Harm> seen;
    for (int trial = 0; trial < 60; ++trial) {
        const Lens lens = dice.one_in(2) ? Lens{Orthographic{}} : Lens{Perspective{}};
        const Vec3 eye = Vec3{0, 0, 9} + dice.in_cube(dice.one_of({0.0, 2.0}));
        set_camera(user.document(),
                   LookAt{eye, {0, 0, 0}, lens, {dice.one_of({0.1, 4.0}), dice.one_of({20.0, 100.0})}});
        const WindowPoint middle = center_of(user.view().viewport());
        const Vec3 step = dice.in_cube(dice.one_of({0.0, 250.0}));
        cursor = WindowPoint{middle.x + step.x, middle.y + step.y};
        for (const Mistake mistake : ray_mistakes) {
            over_balls.switched_on = {mistake};
            const RayPair rays = over_balls.compare_rays(user.context()).pairs.at(0);
            const auto right = pick(user.context().scene(), user.view(), *cursor);
            const auto wrong = rays.wrong ? cast(user.context().scene(), *rays.wrong) : std::nullopt;
            const bool is_same =
                right && wrong ? glm::distance(right->point, wrong->point) < 1e-3 : !right && !wrong;
            const Harm harm = harm_of(rays, user.view());
            seen.insert(harm);
            EXPECT_TRUE(is_same || harm != Harm::none) << trial << ' ' << id_of(mistake);
        }
    }
    for (const Harm harm : {Harm::loses_hit, Harm::moves_hit, Harm::none})
        EXPECT_TRUE(seen.contains(harm)) << static_cast<int>(harm);
}

TEST_F(MistakesToolTest, EachPastedRayIsDrawnBesideItsOwnCamerasRay) {
    ASSERT_TRUE(paste(std::string{flipped_block} +
                      "view 1 0 0 0 0 1 0 0 0 0 1 0 -1 0 -10 1\ncursor 400 300\ndirection 0 0 -1"));
    const RayComparison comparison = tool.compare_rays(user.context());
    EXPECT_NEAR(comparison.pairs.at(0).right.origin.x, 0.1, 1e-6);
    EXPECT_NEAR(comparison.pairs.at(1).right.origin.x, 1, 1e-6);
}

TEST_F(MistakesToolTest, FromOutsideTheCursorStillPicksThroughTheHeldCamera) {
    const RayPair before = pair();
    const Vec3 eye = user.view().eye();
    tool.step_outside(user.context());
    EXPECT_EQ(pair().right_hit, before.right_hit);
    EXPECT_TRUE(shows(eye) && shows(*before.right_hit) && shows(*before.wrong_hit));
    cursor = WindowPoint{100, 100};
    EXPECT_NE(pair().right_hit, before.right_hit);

    tool.step_back_in(user.context());
    EXPECT_EQ(user.view().eye(), eye);
    EXPECT_FALSE(tool.picking_view);
}

TEST_F(MistakesToolTest, APictureThatIsFramedBesideACardGetsItsCameraBack) {
    user.document().framing = Viewport{{700, 600}, {400, 60}};
    cursor = WindowPoint{1200, 200};
    const Vec3 under_cursor = point_under(*cursor);
    EXPECT_LT(glm::distance(pair().right_hit.value(), under_cursor), 1e-9);
    EXPECT_LT(glm::distance(pair().wrong_hit.value(), point_under({1200, 520})), 1e-9);
    tool.step_outside(user.context());
    EXPECT_LT(glm::distance(pair().right_hit.value(), under_cursor), 1e-9);
    tool.step_back_in(user.context());
    EXPECT_LT(glm::distance(point_under(*cursor), under_cursor), 1e-9);
}

TEST_F(MistakesToolTest, APastedBlockIsDiagnosedAndDrawn) {
    const Vec3 own_eye = user.view().eye();
    ASSERT_TRUE(paste(flipped_block));
    EXPECT_EQ(tool.pasted.value().diagnosis.causes, Mistakes{Mistake::y_flipped});
    const draw::DrawList list = drawing();
    const auto has_marker = [&](double y_sign) {
        return std::any_of(list.balls.begin(), list.balls.end(), [&](const draw::Ball& ball) {
            return std::abs(glm::length(ball.center) - 3) < 1e-9 && ball.center.y * y_sign > 0 &&
                   shows(ball.center);
        });
    };
    EXPECT_TRUE(has_marker(1) && has_marker(-1));
    tool.step_back_in(user.context());
    EXPECT_EQ(user.view().eye(), own_eye);
    EXPECT_FALSE(tool.pasted);
}

TEST_F(MistakesToolTest, TheChosenEngineWordsTheAdviceUnlessTheBlockNamesOne) {
    tool.snippet = *std::ranges::find(snippets, GameEngine::unity, &Snippet::engine);
    ASSERT_TRUE(paste(flipped_block));
    EXPECT_NE(tool.pasted->diagnosis.text.find("ScreenPointToRay"), std::string::npos);
    ASSERT_TRUE(paste(std::string{flipped_block} + "engine godot"));
    EXPECT_NE(tool.pasted->diagnosis.text.find("project_ray_normal"), std::string::npos);
    ASSERT_TRUE(paste(std::string{flipped_block} + "raypick: clip opengl"));
    EXPECT_EQ(tool.pasted->evidence.engine, GameEngine::none);
}

TEST_F(MistakesToolTest, ABadPasteIsNamedAndLosesNothing) {
    ASSERT_TRUE(paste(flipped_block));
    EXPECT_FALSE(paste("view 1 2 3"));
    EXPECT_NE(tool.paste_problem.find("16 numbers"), std::string::npos);
    EXPECT_TRUE(tool.pasted);
    paste(flipped_block);
    EXPECT_EQ(tool.paste_problem, "");
}

} // namespace
} // namespace raypick::editor
