#include "panels/fixture.hpp"

#include "io/scratch_folder.hpp"

namespace raypick::panels {
namespace {

TEST_F(Panels, NamesFromFilesStayText) {
    const test::ScratchFolder folder;
    editor.handle(editor::FilesDropped{{folder.write("odd.json", R"({"objects": [
        {"name": "9% %s%n a##b\n\u001b Кролик 模😀", "type": "sphere", "center": [0, 0, 0], "radius": 1}]})")}});
    editor.finish_loading();
    click("Objects");
    click_in_scene({640, 360});
    const std::string shown = R"(9% %s%n a##b\x0a\x1b Кролик \u6a21\U0001f600)";
    EXPECT_NE(text_of(mesh_panel).find(shown), std::string::npos) << text_of(mesh_panel);
    EXPECT_NE(text_of(objects_panel).find(shown), std::string::npos);
}

TEST_F(Panels, CmdAddsALineOfTheListToTheSelection) {
    editor.open("mesh");
    click("Objects");
    click("knot");
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Super, true);
#else
    ImGui::GetIO().KeySuper = true;
#endif
    click("globe");
    EXPECT_EQ(document().selection().refs().size(), 2U);
}

TEST_F(Panels, ThePlayerPausesScrubsAndChangesTheAnimation) {
    editor.open("mesh");
    settle();
    const ObjectId creature = document().animated().at(0);
    click("Pause");
    EXPECT_FALSE(editor.animating());
    click("look around");
    click("Play");
    EXPECT_TRUE(editor.animating());
    click("##time");
    EXPECT_FALSE(editor.animating());
    EXPECT_EQ(document().playback(creature), (io::Playback{"look around", 2}));
    click("No animation");
    EXPECT_EQ(document().playback(creature), io::Playback{});
}

TEST_F(Panels, AHitShowsItsJointAndItsUv) {
    for (const auto& [model, point, words] :
         {std::tuple{"raypick:creature", Vec3{0.2, 0.97, 0.47}, "Joint\nchest"},
          {"raypick:plant", Vec3{0, 1.6, 0}, "UV"}}) {
        editor.open(model);
        editor.finish_loading();
        click_in_scene(project(editor.context().view(), point).value());
        EXPECT_NE(text_of(mesh_panel).find(words), std::string::npos) << text_of(mesh_panel);
    }
}

TEST_F(Panels, TheTreeSelectsFoldsAndHidesANodeWithItsParts) {
    editor.open("raypick:creature");
    editor.finish_loading();
    click("Objects");
    const auto hidden = [&] {
        return std::get<io::ModelFile>(*document().item(document().ids().at(0)).geometry).hidden_parts;
    };
    click("head");
    EXPECT_EQ(document().selection().refs().size(), 2U);
    click("Isolate");
    EXPECT_EQ(hidden(), (std::set<std::uint32_t>{0, 1}));
    click("Show all");
    click("neck/fold");
    EXPECT_FALSE(controls.contains("head"));
    click("neck/eye");
    EXPECT_EQ(hidden(), (std::set<std::uint32_t>{2, 3}));
    click("neck/eye");
    EXPECT_TRUE(hidden().empty());
}

} // namespace
} // namespace raypick::panels
