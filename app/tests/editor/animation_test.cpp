#include "driver.hpp"

#include "draw/palette.hpp"
#include "editor/document/animation.hpp"
#include "editor/document/commands.hpp"

#include <raypick/io/utf8.hpp>
#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

/// The creature from its right side, with its feet at y = -1.
class Animation : public testing::Test {
protected:
    Animation() {
        user.open_flat(
            R"({"name": "dino", "type": "model", "file": "raypick:creature", "translation": [0, -1, 0]})");
    }

    void wait(double seconds) {
        user.editor.advance(seconds);
        user.editor.update();
    }
    [[nodiscard]] double time() { return user.document().playback(user.id("dino")).time.value_or(0); }
    [[nodiscard]] Vec3 marker() { return user.balls(draw::palette::hit).at(0).center; }

    Driver user;
    const WindowPoint hind_foot{360, 385};
    const WindowPoint eye{535, 167};
};

TEST_F(Animation, SpacePlaysInALoopAndPausesAndIsNoEdit) {
    wait(1);
    EXPECT_FALSE(user.editor.animating());
    user.key(' ');
    wait(1);
    wait(1);
    EXPECT_NEAR(time(), 0.4, 1e-9);
    user.key(' ');
    wait(1);
    EXPECT_NEAR(time(), 0.4, 1e-9);
    EXPECT_FALSE(user.document().can_undo());
    EXPECT_EQ(user.editor.title(), "flat.json - raypick");
}

TEST_F(Animation, TheMarkerRidesOnTheSpotThatWasHitSkinnedOrRigid) {
    for (const auto& [spot, animation] : {std::pair{hind_foot, 0U}, {eye, 1U}}) {
        choose_animation(user.document(), user.id("dino"), std::nullopt);
        user.click(spot);
        const SceneHit clicked = user.picker().last_click()->hit.value();
        EXPECT_EQ(clicked.joint.has_value(), spot == hind_foot);
        static_cast<void>(user.printed());
        choose_animation(user.document(), user.id("dino"), animation);
        user.document().playing = true;
        for (int frame = 0; frame < 4; ++frame) {
            wait(0.1);
            static_cast<void>(user.editor.draw_list());
        }
        EXPECT_GT(glm::distance(marker(), clicked.point), 0.1);
        EXPECT_TRUE(user.printed().empty());
        EXPECT_EQ(user.picker().why().value().reason, Reason::hit);

        const SceneHit there = pick(user.document().scene(), user.view(), user.on_screen(marker())).value();
        EXPECT_EQ(there.part, clicked.part);
        EXPECT_EQ(there.triangle->index, clicked.triangle->index);
        EXPECT_TRUE(close_to(there.point, marker(), 1e-6));
        EXPECT_TRUE(close_to(there.normal, user.picker().last_click()->hit->normal, 1e-6));
    }
}

TEST_F(Animation, AnotherAnimationPutsBackWhatOnlyTheLastOneMoved) {
    user.key(' ');
    wait(0.4);
    user.click(hind_foot);
    EXPECT_FALSE(user.only("pick").hit());
    choose_animation(user.document(), user.id("dino"), 1);
    user.click(hind_foot);
    EXPECT_EQ(user.only("pick").strings.at("/joint"), "right shin");
}

TEST_F(Animation, TimeWaitsForAGpuClick) {
    user.key(' ');
    user.editor.settings.method = Method::gpu;
    user.click(hind_foot);
    wait(0.5);
    EXPECT_EQ(time(), 0);
    const draw::GpuPickRequest request = user.editor.draw_list().gpu_pick.value();
    user.send(GpuPicked{request.request, request.at, std::nullopt});
    wait(0.5);
    EXPECT_EQ(time(), 0.5);
}

TEST_F(Animation, ThePoseOutlivesAnUndoAndIsSaved) {
    user.click({400, 300});
    user.key('a', with_control);
    user.key(' ');
    wait(0.4);
    const Box posed = user.document().drawn_bounds().value();
    user.key(Key::forward_delete);
    EXPECT_FALSE(user.editor.animating());
    user.key('z', with_control);
    EXPECT_EQ(user.document().drawn_bounds()->min, posed.min);

    user.key('s', with_control);
    user.drop(user.path("flat.json"));
    EXPECT_FALSE(user.editor.animating());
    EXPECT_EQ(user.document().drawn_bounds()->min, posed.min);
}

TEST_F(Animation, TheFlagsPoseAFileOrSayWhatThereIs) {
    const auto open = [&](const std::string& scene, const io::Playback& playback) {
        user.editor.open(scene, playback);
        user.editor.finish_loading();
    };
    const std::string file = io::to_utf8(user.path("flat.json"));
    open(file, {"look around", 1.5});
    EXPECT_EQ(time(), 1.5);
    EXPECT_FALSE(user.editor.animating());
    open(file, {"1", std::nullopt});
    EXPECT_TRUE(user.editor.animating());
    open("mesh", {"fly", std::nullopt});
    EXPECT_NE(user.only("error").strings.at("/message").find("look around"), std::string::npos);
    open("plane", {std::nullopt, 1});
    EXPECT_EQ(user.only("error").strings.at("/message"), "plane is a lesson, and has no animation");
}

TEST_F(Animation, APosedModelGainsItsTreeInTheBackground) {
    user.editor.open("raypick:creature", {"walk", 0.4});
    user.editor.finish_loading();
    const Mesh& body =
        std::get<Mesh>(user.document().scene().object(user.id("raypick:creature")).parts.at(0).shape);
    EXPECT_TRUE(body.has_tree() && body.pose());
}

TEST_F(Animation, APoseThatOverflowsStopsThePlayerAndKeepsTheLastOne) {
    // Nine nested nodes are each scaled by 3e38 from the first second on.
    std::string nodes;
    std::string channels;
    for (int node = 0; node < 9; ++node) {
        nodes += R"({"children": [)" + std::to_string(node + 1) + "]},";
        channels += std::string{node > 0 ? "," : ""} +
                    R"({"sampler": 0, "target": {"path": "scale", "node": )" + std::to_string(node) + "}}";
    }
    user.drop(user.write("burst.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [)" + nodes + R"({"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{"samplers": [{"input": 1, "output": 2, "interpolation": "STEP"}],
                        "channels": [)" + channels +
                                           R"(]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 84}],
        "buffers": [{"byteLength": 84, "uri": "data:application/octet-stream;base64,)"
                                           "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAA"
                                           "gD8AAABAAACAPwAAgD8AAIA/5rFhf+axYX/msWF/AACAPwAAgD8AAIA/\"}]}"));
    user.key(' ');
    wait(0.5);
    wait(1);
    EXPECT_FALSE(user.editor.animating());
    EXPECT_TRUE(user.messages().at(0).text.starts_with("The animation stopped"));
    EXPECT_EQ(user.document().playback(user.id("burst")).time, 0.5);
    EXPECT_EQ(user.document().drawn_bounds().value().max, Vec3(1, 1, 0));
}

TEST(BuiltInScene, HasACreatureThatWalksAndACutOutPlantAndIsSavedWhole) {
    Driver user;
    EXPECT_FALSE(user.editor.animating());
    user.key('3');
    EXPECT_TRUE(user.editor.animating());
    user.editor.advance(0.3);
    const Box before = user.document().drawn_bounds().value();
    user.dialogs().save_as(user.path("kept.json"));

    user.drop(user.path("kept.json"));
    EXPECT_TRUE(user.editor.notifications.take_problems().empty());
    EXPECT_EQ(user.document().drawn_bounds()->max, before.max);
    EXPECT_EQ(user.editor.draw_list().scene.appearance_of(user.id("plant"), 1)->materials.at(0).alpha_mode,
              io::AlphaMode::mask);
}

} // namespace
} // namespace raypick::editor
