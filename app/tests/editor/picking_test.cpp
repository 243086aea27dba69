#include "driver.hpp"

#include "draw/palette.hpp"
#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"
#include "editor/tools/mistakes.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

using Names = std::vector<std::string>;

/// A cube in the middle that hides a small ball, and a ball to its right on layer 3.
constexpr std::string_view three_things = R"(
    {"name": "cube", "type": "generated", "shape": "box"},
    {"name": "hidden ball", "type": "sphere", "center": [0, 0, -4], "radius": 0.5},
    {"name": "side ball", "type": "sphere", "center": [3, 0, 0], "radius": 0.5, "layer": 3})";

class MeshScene : public testing::Test {
protected:
    MeshScene() { user.open_flat(three_things); }

    Driver user;
    PickSettings& settings = user.editor.settings;
};

TEST_F(MeshScene, HoverOutlinesTheObjectUntilTheCursorLeaves) {
    user.send(CursorMoved{{700, 300}});
    EXPECT_EQ(user.editor.draw_list().hovered.value().object, user.id("side ball"));
    user.send(CursorLeft{});
    EXPECT_FALSE(user.editor.draw_list().hovered);
}

TEST_F(MeshScene, AClickShowsTheMarkerTheTriangleAndTheNormal) {
    user.click({450, 280});
    const draw::DrawList list = user.editor.draw_list();
    EXPECT_TRUE(close_to(user.balls(draw::palette::hit).at(0).center, {0.5, 0.2, 1}));
    EXPECT_EQ(user.balls(draw::palette::hit).at(0).unit, draw::SizeIn::screen);
    ASSERT_EQ(list.fills.size(), 1U);
    EXPECT_EQ(list.fills[0].triangle.a.z, 1);
    EXPECT_TRUE(close_to(glm::normalize(list.cones.at(0).direction), {0, 0, 1}));
}

TEST_F(MeshScene, AMissClearsTheMarkerAndDrawsTheGapToTheClosestCall) {
    user.click({450, 280});
    user.click({640, 300});
    EXPECT_TRUE(user.balls(draw::palette::hit).empty());
    EXPECT_TRUE(user.has_label("side ball: misses by 10.0 px"));
    const std::vector<draw::ScreenPath> paths = user.editor.draw_list().paths;
    const auto gap =
        std::find_if(paths.begin(), paths.end(), [](const draw::ScreenPath& path) { return !path.closed; });
    ASSERT_NE(gap, paths.end());
    EXPECT_TRUE(close_to(gap->points.at(1), {650, 300}, 1e-3));
}

TEST_F(MeshScene, ChoosingAnObjectSaysWhyItWasNotTheHit) {
    user.open_tab("Objects");
    user.click({400, 310});
    choose(user.document(), {user.id("hidden ball"), std::nullopt});
    EXPECT_EQ(user.picker().why().value().reason, Reason::occluded);
    EXPECT_EQ(user.picker().why()->by, user.id("cube"));
    user.click({100, 300});
    EXPECT_EQ(user.picker().why().value().reason, Reason::passes_by);
    EXPECT_EQ(user.picker().why()->object, user.id("hidden ball"));
}

TEST_F(MeshScene, ChoosingAPartSaysWhyForThatPart) {
    user.write("layers.obj", "o top\nv -1 -1 1\nv 1 -1 1\nv 0 1 1\nf 1 2 3\n"
                             "o under\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 4 5 6\n"
                             "o aside\nv 2 -1 0\nv 3 -1 0\nv 2 1 0\nf 7 8 9\n");
    user.open_flat(R"({"name": "layers", "type": "model", "file": "layers.obj"})");
    user.open_tab("Objects");
    user.click({400, 300});
    EXPECT_EQ(user.picker().why().value().reason, Reason::hit);
    EXPECT_TRUE(user.editor.draw_list().labels.empty());
    choose(user.document(), {user.id("layers"), 1});
    EXPECT_EQ(user.picker().why().value().text, "behind layers, part 0 (top)");
    choose(user.document(), {user.id("layers"), 2});
    EXPECT_NEAR(user.picker().why().value().screen_gap.value().length, 200, 1e-6);
}

TEST_F(MeshScene, ClickingTheSameSpotCyclesThroughWhatIsUnderIt) {
    for (const char* name : {"cube", "hidden ball", "cube", "hidden ball"}) {
        user.click({400, 310});
        EXPECT_EQ(user.only("pick").object(), name);
    }
    user.click({410, 310});
    EXPECT_EQ(user.only("pick").object(), "cube");
}

TEST_F(MeshScene, SnappingShowsTheVertexOrEdgeThatItReached) {
    settings.query = {.radius = 8, .snap = true};
    user.send(CursorMoved{{504, 197}});
    EXPECT_TRUE(user.has_label("vertex"));
    user.click({503, 300});
    const Printed pick = user.only("pick");
    EXPECT_EQ(pick.strings.at("/element"), "edge");
    EXPECT_NEAR(pick.vector("/point").x, 1, 1e-9);
    EXPECT_TRUE(user.has_label("edge"));
}

TEST_F(MeshScene, MeasuringSnapsToTwoVertices) {
    user.key('m');
    user.click({297, 403});
    user.click({497, 203});
    EXPECT_DOUBLE_EQ(user.only("measure").numbers.at("/distance"), std::sqrt(8.0));
    EXPECT_TRUE(user.has_label("2.828"));
    user.key(Key::escape);
    EXPECT_FALSE(user.has_label("2.828"));
}

TEST_F(MeshScene, ARectangleSelectsByItsOptions) {
    const auto selected = [&] {
        user.drag({330, 230}, {670, 370}, with_shift);
        return user.only("select").names();
    };
    EXPECT_EQ(selected(), (Names{"cube", "hidden ball", "side ball"}));
    EXPECT_EQ(user.editor.draw_list().selection.outlined->size(), 3U);
    settings.sight = Sight::visible;
    EXPECT_EQ(selected(), (Names{"cube", "side ball"}));
    settings.sight = Sight::through;
    settings.coverage = Coverage::inside;
    EXPECT_EQ(selected(), Names{"hidden ball"});
}

TEST_F(MeshScene, ALassoFollowsTheCursorRoundWhatItLeavesOut) {
    const Modifiers both{.shift = true, .control = true};
    user.editor.handle(ButtonPressed{Button::left, {250, 100}, both});
    for (const WindowPoint at : {WindowPoint{790, 100}, {790, 400}, {600, 400}, {600, 150}, {250, 150}})
        user.send(CursorMoved{at, both});
    EXPECT_EQ(user.editor.draw_list().paths.at(0).points.size(), 6U);
    user.send(ButtonReleased{Button::left, {250, 150}, both});
    EXPECT_EQ(user.only("select").names(), Names{"side ball"});
}

TEST_F(MeshScene, FacesAreSelectedByRegionAndByClick) {
    settings.level = Level::faces;
    user.drag({460, 250}, {480, 270}, with_shift);
    EXPECT_EQ(user.document().selection().face_count(), 2U);
    user.click({470, 260}, with_shift);
    EXPECT_EQ(user.document().selection().face_count(), 1U);
}

TEST_F(MeshScene, ShiftClickAddsToTheSelectionAndTakesAway) {
    user.click({450, 280});
    user.click({700, 300}, with_shift);
    EXPECT_EQ(user.document().selection().refs().size(), 2U);
    user.click({450, 280}, with_shift);
    EXPECT_EQ(user.document().selection().refs(),
              (std::vector<draw::ObjectRef>{{user.id("side ball"), std::nullopt}}));
}

TEST_F(MeshScene, FiltersAndSectionsChangeTheLastClickAtOnce) {
    user.click({700, 300});
    settings.query.layers = 1;
    EXPECT_TRUE(user.balls(draw::palette::hit).empty());
    EXPECT_EQ(user.picker().last_click()->closest.value().reason, Reason::filtered);

    user.click({470, 280});
    user.key(Key::escape);
    add_section(user.context(), 2);
    user.click({400, 310});
    EXPECT_EQ(user.printed().back().object(), "hidden ball");
}

TEST_F(MeshScene, TheBoxesThatTheRayWalkedAreCountedAndDrawn) {
    user.click({450, 280});
    const std::size_t lines = user.editor.draw_list().lines.size();
    settings.show_boxes = true;
    const std::size_t with_boxes = user.editor.draw_list().lines.size();
    const Trace& walked = user.picker().trace().value();
    EXPECT_GT(walked.triangles_tested, 0U);
    ASSERT_FALSE(walked.boxes.empty());
    EXPECT_EQ(with_boxes, lines + 24 * walked.boxes.size()); // Each edge has a casing.
}

TEST_F(MeshScene, AGpuClickWaitsForItsAnswerAndIsCheckedByARay) {
    settings.method = Method::gpu;
    user.click({400, 310});
    EXPECT_TRUE(user.printed().empty());
    const draw::GpuPickRequest request = user.editor.draw_list().gpu_pick.value();
    user.send(GpuPicked{request.request, request.at, GpuHit{user.id("hidden ball")}});
    EXPECT_EQ(user.only("pick").object(), "hidden ball");
    EXPECT_FALSE(user.picker().last_click()->ray_agrees);
    EXPECT_FALSE(user.editor.draw_list().gpu_pick);
}

TEST_F(MeshScene, AGpuClickAsksAgainAfterAnEdit) {
    settings.method = Method::gpu;
    user.click({400, 310});
    const std::uint64_t first = user.editor.draw_list().gpu_pick.value().request;
    add_object(user.context(), NewShape::box);
    EXPECT_NE(user.editor.draw_list().gpu_pick.value().request, first);
}

TEST_F(MeshScene, ACountOfDisagreementsLastsOnlyAsLongAsItsPicture) {
    settings.id_display = draw::IdDisplay::disagreements;
    const std::vector<std::function<void()>> changes{
        [&] { user.send(Scrolled{{100, 100}, 1}); }, [&] { user.send(Resized{{800, 600}, 2}); },
        [&] { settings.query.cull_back = true; },    [&] { settings.query.layers = 1; },
        [&] { add_section(user.context(), 0); },     [&] { user.key('2'); }};
    for (const auto& change : changes) {
        user.send(GpuCompared{100, 2, 1});
        // None of this makes the renderer count again.
        user.click({400, 300});
        user.key('3');
        settings.query.radius += 1;
        EXPECT_EQ(user.picker().comparison().value().differ, 2U);
        change();
        EXPECT_FALSE(user.picker().comparison());
    }
}

TEST(Comparing, AndAnAnimationTakeTurns) {
    Driver user;
    draw::IdDisplay& display = user.editor.settings.id_display;
    display = draw::IdDisplay::disagreements;
    user.key('3');
    EXPECT_FALSE(user.editor.animating());
    EXPECT_EQ(display, draw::IdDisplay::disagreements);
    user.send(GpuCompared{100, 2, 1});

    user.key(' ');
    user.editor.advance(0.1);
    EXPECT_TRUE(user.editor.animating());
    EXPECT_EQ(display, draw::IdDisplay::faces);

    display = draw::IdDisplay::disagreements;
    user.editor.update();
    EXPECT_FALSE(user.editor.animating());
    EXPECT_FALSE(user.picker().comparison());
}

TEST_F(MeshScene, AClickStaysOnItsRayWhenTheWindowChanges) {
    user.click({550, 300});
    user.send(Resized{{1000, 300}});
    const ClickResult& click = user.picker().last_click().value();
    EXPECT_TRUE(close_to(click.cursor, {575, 150}));
    EXPECT_TRUE(close_to(click.closest.value().screen_gap.value().on_object, {550, 150}, 0.01));
}

TEST_F(MeshScene, HasTheWireframeAndALessonDoesNot) {
    EXPECT_FALSE(user.editor.draw_list().scene.wireframe);
    settings.wireframe = true;
    EXPECT_TRUE(user.editor.draw_list().scene.wireframe);
    user.key('7');
    EXPECT_FALSE(user.editor.draw_list().scene.wireframe);
}

TEST_F(MeshScene, TheMistakesPanelDrawsAWrongRayAsTheCursorMoves) {
    user.open_tab("Mistakes");
    user.send(CursorMoved{{450, 250}});
    EXPECT_TRUE(close_to(user.balls(draw::palette::hit).at(0).center, {0.5, 0.5, 1}));
    EXPECT_TRUE(close_to(user.balls(draw::palette::miss).at(0).center, {0.5, -0.5, 1}, 1e-6));
}

TEST_F(MeshScene, ClosingTheMistakesPanelBringsTheCameraBack) {
    const WindowPoint ball = user.on_screen({3, 0, 0});
    for (const bool by_tool : {false, true}) {
        user.open_tab("Mistakes");
        user.mode<MistakesTool>().step_outside(user.context());
        ASSERT_FALSE(close_to(user.on_screen({3, 0, 0}), ball));
        if (by_tool)
            user.key('m');
        else
            user.open_tab("");
        EXPECT_TRUE(close_to(user.on_screen({3, 0, 0}), ball));
    }
}

TEST(LinesAndPoints, AreClickedAsDrawnWithoutWideningTheSurfaces) {
    Driver user;
    user.open_flat(R"({"name": "cube", "type": "generated", "shape": "box"},
        {"name": "dots", "type": "points", "vertices": [[2, 0, 0], [0.5, 0, 2], [-0.5, 0, -3]]},
        {"name": "wire", "type": "polyline", "vertices": [[-3, -2, 0], [3, -2, 0]]})");
    EXPECT_TRUE(user.messages().empty());
    for (const auto& [at, name] : {std::pair{WindowPoint{602, 301}, "dots"},
                                   {{606, 300}, "nothing"},
                                   {{451, 299}, "dots"},
                                   {{350, 300}, "cube"},
                                   {{200, 502}, "wire"},
                                   {{502, 250}, "nothing"}}) {
        user.click(at);
        EXPECT_EQ(user.only("pick").object(), name) << at.x;
    }
    EXPECT_TRUE(user.has_label("cube: misses by 2.0 px"));

    user.click({602, 301});
    EXPECT_EQ(user.picker().why().value().reason, Reason::hit);
    user.editor.settings.method = Method::gpu;
    user.click({200, 502});
    EXPECT_EQ(user.printed().back().object(), "wire") << "the ID buffer holds only surfaces";
}

} // namespace
} // namespace raypick::editor
