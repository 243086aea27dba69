// The sandbox as a user meets it. No step waits for a time: each waits for an event or a pixel.

#include "panels/fixture.hpp"
#include "support/run_program.hpp"
#include "window/driven_sandbox.hpp"
#include "window/screen.hpp"

#include <raypick/io/load.hpp>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <thread>

namespace raypick::test {
namespace {

using nlohmann::json;

constexpr std::string_view two_boxes = R"({
  "camera": {"eye": [0, 0, 10], "target": [0, 0, 0], "height": 10},
  "ray": {"origin": [0, 4, 0], "end": [1, 4, 0]},
  "objects": [
    {"name": "left", "type": "box", "min": [-1, -1, -1], "max": [1, 1, 1], "translation": [0, 0, 0], "color": [0, 0, 1]},
    {"name": "right", "type": "box", "min": [-1, -1, -1], "max": [1, 1, 1], "translation": [4, -2, 0]}
  ]})";

enum class Cards { shown, hidden };

/// What the sandbox starts with, for finding things on the screen.
struct Start : panels::PanelDriver {
    explicit Start(std::string_view scene, Cards cards = Cards::shown) {
        editor.panels.visible = cards == Cards::shown;
        editor.open(scene);
        resize({800, 500});
    }

    [[nodiscard]] View view() { return editor.draw_list().view; }
    [[nodiscard]] Segment ray() const { return editor.document().to_document().ray.value(); }
    [[nodiscard]] WindowPoint place_of(const std::string& name) const {
        return {control(name).x, control(name).y};
    }
};

bool shows(Hue hue, WindowPoint at) {
    return eventually([&] { return hue_of(screen_pixel(at)) == hue; });
}

void expect_under(const View& view, const json& point, WindowPoint cursor) {
    const WindowPoint at = project(view, to_vector(point)).value();
    EXPECT_NEAR(at.x, cursor.x, 0.75);
    EXPECT_NEAR(at.y, cursor.y, 0.75);
}

TEST(Window, AnEndpointFollowsADragAndTheHitFollowsIt) {
    Start start{"plane", Cards::hidden};
    const View view = start.view();
    const WindowPoint a = pixel_of(view, start.ray().origin);
    const WindowPoint target{a.x + 150, a.y - 20};
    DrivenSandbox sandbox{{"plane", "--no-panels"}};
    EXPECT_TRUE(shows(Hue::blue, a));

    DrivenSandbox::act(drag(a, target));
    const json ray = sandbox.next("ray");
    expect_under(view, ray["origin"], target);
    EXPECT_EQ(to_vector(ray["end"]), start.ray().end);
    ASSERT_EQ(ray["hit"], true);
    const WindowPoint hit = pixel_of(view, to_vector(ray["point"]));
    EXPECT_TRUE(shows(Hue::blue, target));
    EXPECT_TRUE(shows(Hue::red, {hit.x + 4, hit.y - 4}));
    EXPECT_TRUE(shows(Hue::green, pixel_of(view, start.ray().end)));
    EXPECT_TRUE(shows(Hue::none, a));

    // Esc puts it back, and the release that follows ends no drag.
    DrivenSandbox::act(move_to(target) + "mousedown 1 " + move_to(a) + "key Escape mouseup 1 key 2 key 1");
    sandbox.next("scene");
    EXPECT_TRUE(sandbox.skipped().empty());
    EXPECT_TRUE(shows(Hue::blue, target));
}

TEST(Window, ADragGoesOnOverAPanelAndOutOfTheWindow) {
    Start start{"plane"};
    const WindowPoint b = pixel_of(start.view(), start.ray().end);
    DrivenSandbox sandbox{{"plane"}};

    DrivenSandbox::act(move_to(b) + "mousedown 1 " + move_to({100, 100}) + move_to({900, 600}) + "mouseup 1");
    expect_under(start.view(), sandbox.next("ray")["end"], {900, 600});
    EXPECT_TRUE(sandbox.skipped().empty());
}

TEST(Window, FastClicksLandWhereTheyWereMadeAndNeverThroughAPanel) {
    Start start{"plane"};
    DrivenSandbox sandbox{{"plane"}};
    const WindowPoint on_panel{20, 300};
    const std::array<WindowPoint, 3> on_plane{{{700, 330}, {620, 300}, {740, 280}}};

    std::string commands;
    for (const WindowPoint& at : on_plane)
        commands += click_at(on_panel) + click_at(at);
    DrivenSandbox::act(commands + click_at(on_panel) + "key 2");
    for (const WindowPoint& at : on_plane) {
        const json pick = sandbox.next("pick");
        ASSERT_EQ(pick["hit"], true);
        expect_under(start.view(), pick["point"], at);
    }
    EXPECT_EQ(sandbox.next("scene")["name"], "sphere");
    EXPECT_TRUE(sandbox.skipped().empty());

    // With the panels hidden, the same spot is the scene's.
    DrivenSandbox::act("key 1 key h " + click_at(on_panel));
    start.editor.panels.visible = false;
    start.settle();
    expect_under(start.view(), sandbox.next("pick")["point"], on_panel);
}

TEST(Window, ADigitTypedInAFieldSwitchesNoScene) {
    Start start{"plane"};
    const WindowPoint b = pixel_of(start.view(), start.ray().end);
    DrivenSandbox sandbox{{"plane"}};
    const WindowPoint numbers = start.place_of("Numbers");
    start.click("Numbers");
    start.settle();
    const WindowPoint x_of_a = start.place_of("A/0");

    DrivenSandbox::act(click_at(numbers) + click_at(x_of_a) + "key ctrl+a key 2 key Return " +
                       drag(b, {b.x + 30, b.y}) + "key 3");
    EXPECT_EQ(sandbox.next("scene")["name"], "mesh");
    DrivenSandbox::act("key 1 " + drag({b.x + 30, b.y}, b));
    EXPECT_EQ(sandbox.next("ray")["origin"][0], 2);
}

TEST(Window, ScenesSwitchByKeyAndButtonAndAMissClearsTheMarker) {
    Start start{"sphere"};
    const WindowPoint middle = pixel_of(start.view(), start.view().eye() * 0.02 + Vec3{0.5, 0.4, 0});
    DrivenSandbox sandbox{{}};

    DrivenSandbox::act("key 3 " + click_at(start.place_of("Sphere")));
    EXPECT_EQ(sandbox.next("scene")["name"], "mesh");
    EXPECT_EQ(sandbox.next("scene")["name"], "sphere");

    DrivenSandbox::act(click_at(middle));
    EXPECT_EQ(sandbox.next("pick")["hit"], true);
    EXPECT_TRUE(shows(Hue::red, middle));
    DrivenSandbox::act(click_at({760, 120}));
    EXPECT_EQ(sandbox.next("pick")["hit"], false);
    EXPECT_TRUE(shows(Hue::none, middle));
}

TEST(Window, AClickOnAModelPicksAsTheCommandLineDoes) {
    const ScratchFolder folder;
    const json scene{{"camera", {{"eye", {0, 0, 4}}, {"target", {0, 0, 0}}}},
                     {"viewport", {{"size", {800, 500}}}},
                     {"objects", {{{"name", "bunny"}, {"type", "model"}, {"file", RAYPICK_BUNNY}}}}};
    const std::string file = folder.write("bunny.json", scene.dump()).string();
    DrivenSandbox sandbox{{file, "--no-panels"}};
    EXPECT_GT(screen_pixel({410, 330}).red, 100) << "the model is drawn by the time it is ready";

    DrivenSandbox::act(click_at({410, 330}));
    const json pick = sandbox.next("pick");
    const json expected =
        json::parse(run_program({.words = {RAYPICK_CLI, "pick", file, "--at", "410,330", "--json"}}).output);
    EXPECT_EQ(pick["object"], "bunny");
    EXPECT_EQ(pick["face"], expected["face"]);
    EXPECT_LT(glm::distance(to_vector(pick["point"]), to_vector(expected["point"])), 1e-9);
    EXPECT_TRUE(shows(Hue::red, {412, 332}));
}

TEST(Window, SelectsByRectangleMovesByGizmoUndoesAndSaves) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("boxes.json", two_boxes);
    const auto saved_x = [&] { return io::load_scene(file).scene.bounds()->min.x + 1; };
    DrivenSandbox sandbox{{file.string(), "--no-panels"}};

    // 50 window units to the world's one, and the origin at 400, 250.
    DrivenSandbox::act("keydown shift " + drag({300, 180}, {700, 450}) + "keyup shift");
    EXPECT_EQ(sandbox.next("select")["objects"], json({"left", "right"}));
    DrivenSandbox::act("key Escape keydown shift " + drag({300, 180}, {380, 230}) + "keyup shift key w");
    EXPECT_EQ(sandbox.next("select")["objects"], json({"left"}));

    DrivenSandbox::act(drag({475, 250}, {375, 290}) + "key ctrl+s");
    EXPECT_EQ(sandbox.next("edit")["action"], "move");
    sandbox.next("saved");
    EXPECT_NEAR(saved_x(), -2, 1e-9);
    EXPECT_TRUE(shows(Hue::blue, {270, 280}));

    DrivenSandbox::act("key ctrl+z key ctrl+s");
    EXPECT_EQ(sandbox.next("edit")["action"], "undo");
    sandbox.next("saved");
    EXPECT_EQ(saved_x(), 0);
    EXPECT_TRUE(shows(Hue::none, {270, 280}));
}

TEST(Window, ACutOffModelLosesNoWorkAndClosingAsksFirst) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("boxes.json", two_boxes);
    folder.write("cut.glb", bytes_of(RAYPICK_ENGINE_MODEL).substr(0, 900'000));
    DrivenSandbox sandbox{{file.string()}};
    DrivenSandbox::act(click_at({600, 350}) + "key Delete");
    EXPECT_EQ(sandbox.next("edit")["action"], "delete");

    // The first question is cancelled. The path that is typed makes a round trip through the clipboard.
    DrivenSandbox::act("key ctrl+q key Escape key ctrl+s key ctrl+z key ctrl+o");
    DrivenSandbox::act("type --delay 0 cut.glb");
    DrivenSandbox::act("key ctrl+a key ctrl+x key ctrl+v key Return key Return");
    EXPECT_NE(sandbox.next("error")["message"].get<std::string>().find("cut.glb"), std::string::npos);

    DrivenSandbox::act("key Escape " + click_at({600, 350}) + "key Delete key ctrl+q key Return");
    EXPECT_EQ(sandbox.next("pick")["object"], "right");
    sandbox.next("saved");
    EXPECT_EQ(sandbox.program().exit_status(), 0);
    EXPECT_EQ(io::load_scene(file).scene.size(), 1U);
}

TEST(Window, FollowsAResizeAndTheWheelAndThenSleeps) {
    const ScratchFolder folder;
    DrivenSandbox sandbox{{folder.write("boxes.json", two_boxes).string(), "--no-panels"}};

    DrivenSandbox::act("search --onlyvisible --name raypick windowsize --sync 400 200");
    EXPECT_TRUE(shows(Hue::blue, {210, 110}));
    DrivenSandbox::act(click_at({210, 110}));
    EXPECT_LT(glm::distance(to_vector(sandbox.next("pick")["point"]), Vec3{0.5, -0.5, 1}), 1e-9);

    EXPECT_TRUE(shows(Hue::none, {170, 100}));
    DrivenSandbox::act(move_to({200, 100}) + "click --repeat 5 --delay 0 4");
    EXPECT_TRUE(shows(Hue::blue, {170, 100}));

    EXPECT_TRUE(eventually([&] {
        const std::string before = sandbox.program().sleep_record();
        std::this_thread::sleep_for(std::chrono::milliseconds{600});
        return before.find("sleeping") != std::string::npos && sandbox.program().sleep_record() == before;
    }));
}

} // namespace
} // namespace raypick::test
