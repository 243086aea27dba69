#include "driver.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/parts.hpp"
#include "editor/document/tree_rows.hpp"

namespace raypick::editor {
namespace {

/// Each node is one triangle round its own origin. "swap" hides the lamp and shows the spark at 1 s, "fade"
/// raises the crate's cutoff, and "odd" cannot be played.
constexpr std::string_view lamp_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 2, 3]}],
    "nodes": [{"name": "crate", "mesh": 1, "children": [1]},
        {"name": "collider", "mesh": 0, "translation": [0, 2, 0], "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"name": "lamp", "mesh": 0, "translation": [-2, 0, 0]},
        {"name": "spark", "mesh": 0, "translation": [2, 0, 0], "extensions": {"KHR_node_visibility": {"visible": false}}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]},
        {"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"alphaMode": "MASK"}],
    "animations": [{"name": "swap", "samplers": [{"input": 1, "output": 2}, {"input": 1, "output": 1}], "channels": [
        {"sampler": 0, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/2/extensions/KHR_node_visibility/visible"}}}},
        {"sampler": 1, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/3/extensions/KHR_node_visibility/visible"}}}}]},
      {"name": "fade", "samplers": [{"input": 1, "output": 1}], "channels": [
        {"sampler": 0, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/materials/0/alphaCutoff"}}}}]},
      {"name": "odd", "samplers": [{"input": 1, "output": 1}], "channels": [
        {"sampler": 0, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/mesh"}}}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 3, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 51}],
    "buffers": [{"byteLength": 51,
        "uri": "data:application/octet-stream;base64,AAAAvwAAAL8AAAAAAAAAPwAAAL8AAAAAAAAAAAAAAD8AAAAAAAAAAAAAgD8AAABAAQAA"}]})";

class HiddenParts : public testing::Test {
protected:
    HiddenParts() {
        user.write("lamp.gltf", lamp_gltf);
        user.open_flat(R"({"name": "model", "type": "model", "file": "lamp.gltf"})");
    }

    /// The names of the parts that a click can land on. The list must call the others hidden.
    [[nodiscard]] std::string seen() {
        std::string names;
        std::uint32_t number = 0;
        for (const WindowPoint at : {WindowPoint{400, 300}, {400, 100}, {200, 300}, {600, 300}}) {
            const auto hit = user.picker().hit_under(at);
            EXPECT_EQ(is_hidden(user.document(), part(number++)), !hit);
            if (hit)
                names += user.document().scene().object(hit->object).parts[hit->part].name + " ";
        }
        return names;
    }

    [[nodiscard]] draw::ObjectRef part(std::uint32_t number) { return {user.id("model"), number}; }
    void play(const char* animation, double time) {
        user.document().set_playback(user.id("model"), {animation, time});
    }

    Driver user;
};

TEST_F(HiddenParts, CanBeShownUndoneAndSaved) {
    EXPECT_EQ(seen(), "crate lamp ");
    set_shown(user.context(), {part(1)}, Shown::yes);
    EXPECT_EQ(seen(), "crate collider lamp ");
    user.key('z', with_control);
    EXPECT_EQ(seen(), "crate lamp ");
    EXPECT_FALSE(user.document().modified());
    user.document().redo();
    user.key('s', with_control);
    user.drop(user.path("flat.json"));
    EXPECT_EQ(seen(), "crate collider lamp ");
    set_shown(user.context(), {part(1)}, Shown::no);
    EXPECT_EQ(seen(), "crate lamp ");
}

TEST_F(HiddenParts, AnOnlyPartHasARowToShowItBy) {
    std::string spark{lamp_gltf};
    user.drop(user.write("spark.gltf", spark.replace(spark.find("0, 2, 3"), 7, "3")));
    const std::vector<TreeRow> rows = tree_rows(user.document(), user.editor.panels);
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(user.document().triangle_count(), 0U);
    set_shown(user.context(), rows[1].refs(), Shown::yes);
    EXPECT_EQ(user.document().triangle_count(), 1U);
}

TEST_F(HiddenParts, StayHiddenWhenTheirGroupOrEverythingIsShownAgain) {
    set_shown(user.context(), {part(0), part(1)}, Shown::no);
    EXPECT_EQ(seen(), "lamp ");
    set_shown(user.context(), {part(0), part(1)}, Shown::yes);
    EXPECT_EQ(seen(), "crate lamp ");

    set_shown(user.context(), {part(3)}, Shown::yes);
    user.click({200, 300});
    isolate_selection(user.context());
    EXPECT_EQ(seen(), "lamp ");
    show_everything(user.context());
    EXPECT_EQ(seen(), "crate lamp spark ");
}

TEST_F(HiddenParts, FollowTheAnimationUnlessTheUserHasChosen) {
    play("swap", 0.5);
    EXPECT_EQ(seen(), "crate lamp ");
    play("swap", 1.5);
    EXPECT_EQ(seen(), "crate spark ");
    set_shown(user.context(), {part(2)}, Shown::yes);
    set_shown(user.context(), {part(3)}, Shown::no);
    for (const double time : {0.5, 1.5}) {
        play("swap", time);
        EXPECT_EQ(seen(), "crate lamp ");
    }
}

TEST_F(HiddenParts, AreCountedAfreshAsTheAnimationShowsThem) {
    set_shown(user.context(), {part(2)}, Shown::no);
    play("swap", 0.5);
    EXPECT_EQ(user.document().triangle_count(), 1U);
    play("swap", 1.5);
    EXPECT_EQ(user.document().triangle_count(), 2U);
}

TEST_F(HiddenParts, AnAnimationThatCannotBePlayedLeavesThePose) {
    play("swap", 1.5);
    EXPECT_THROW(play("odd", 0), Error);
    EXPECT_EQ(seen(), "crate spark ");
}

TEST_F(HiddenParts, AnAnimatedMaterialIsPosedForDrawingAndGoesBackToRest) {
    play("fade", 0.25);
    play("fade", 1.5);
    EXPECT_EQ(user.document().material_pose_of(user.id("model"), 0)->alpha_cutoff, 1.5);
    EXPECT_EQ(user.document().material_pose_of(user.id("model"), 2), nullptr);
    choose_animation(user.document(), user.id("model"), std::nullopt);
    EXPECT_EQ(user.document().material_pose_of(user.id("model"), 0), nullptr);
}

TEST_F(HiddenParts, AClickLetsGoOfAPartThatTheAnimationHides) {
    play("swap", 0.5);
    user.click({200, 300});
    ASSERT_TRUE(user.picker().last_click()->hit);
    play("swap", 1.5);
    EXPECT_FALSE(user.picker().last_click()->hit);
    EXPECT_EQ(user.picker().why().value().reason, Reason::hidden);
    EXPECT_NE(user.editor.draw_list().scene.hidden_shape_of(user.id("model"), 2), nullptr);
}

} // namespace
} // namespace raypick::editor
