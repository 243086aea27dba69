#include "panels/fixture.hpp"

#include "editor/document/commands.hpp"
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

TEST_F(Panels, TheCardSaysThatASectionCutsTheScene) {
    editor.open("mesh");
    EXPECT_EQ(text_of(mesh_panel).find("Cut by"), std::string::npos);
    add_section(editor.context(), 0);
    EXPECT_NE(text_of(mesh_panel).find("Cut by 1 section, under Filters"), std::string::npos);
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

TEST_F(Panels, TheChosenPartShowsItsSizeTrianglesMaterialAndSides) {
    const test::ScratchFolder folder;
    static_cast<void>(folder.write("sail.mtl", "newmtl canvas\nKd 1 0 0\n"));
    static_cast<void>(folder.write(
        "sail.obj", "mtllib sail.mtl\no sail\nusemtl canvas\nv 0 0 0\nv 3 0 0\nv 3 2 0\nv 0 2 0\nf 1 2 3 4\n"
                    "o flag\nv 0 3 0\nv 1 3 0\nv 0 4 0\nf 5 6 7\n"));
    editor.handle(editor::FilesDropped{{folder.write("boat.json", R"({"objects": [
        {"name": "boat", "type": "model", "file": "sail.obj", "rotation": [0, 0, 0.3, 1], "scale": [2, 1, 1]},
        {"name": "plant", "type": "model", "file": "raypick:plant"}]})")}});
    editor.finish_loading();
    const auto shows = [&](const char* words) {
        return text_of(mesh_panel).find(words) != std::string::npos;
    };
    const draw::ObjectRef sail{document().ids().at(0), 0};
    choose(document(), sail);
    EXPECT_TRUE(shows("2 triangles") && shows("canvas") && shows("single-sided")) << text_of(mesh_panel);
    const Vec3 size = document().summarizer.of(document(), sail, editor::Posing::still).size.value();
    EXPECT_NEAR(size.x, 6, 1e-6);
    EXPECT_NEAR(size.y, 2, 1e-6);

    choose(document(), {document().ids().at(1), std::nullopt});
    EXPECT_TRUE(shows("leaf, textured") && shows("cut out by alpha") && shows("single and double"))
        << text_of(mesh_panel);
}

TEST_F(Panels, ARoleIsSetForAllThatIsSelectedInOneStep) {
    editor.open("mesh");
    click("Objects");
    click("knot");
    const std::vector<ObjectId> ids = document().ids();
    const auto role = [&](std::size_t place) { return document().scene().object(ids.at(place)).role; };
    click("Role/Volume");
    EXPECT_EQ(role(0), Role::volume);
    EXPECT_NE(text_of(objects_panel).find("A volume hides nothing"), std::string::npos);

    document().change_selection().toggle({ids.at(1), std::nullopt});
    settle();
    settle();
    EXPECT_NE(text_of(objects_panel).find("Their roles differ"), std::string::npos);
    settle();
    click("Role/Backdrop");
    EXPECT_EQ(std::tuple(role(0), role(1), role(2)), std::tuple(Role::backdrop, Role::backdrop, Role::solid));
    click("Undo");
    EXPECT_EQ(std::pair(role(0), role(1)), std::pair(Role::volume, Role::solid));
}

TEST_F(Panels, ABillboardIsAddedAndEditedAndKeepsItsLookInOtherUnits) {
    resize({1280, 900});
    editor.open("mesh");
    click("Objects");
    click("+ Icon");
    settle();
    const ObjectId id = document().ids().back();
    const auto billboard = [&] { return std::get<Billboard>(*document().item(id).geometry); };
    for (const auto& [name, keys] :
         {std::pair{"Size/0", "80"}, {"Anchor/1", "1"}, {"Center/0", "2"}, {"Size/1", "-3"}})
        type_into(name, keys);
    EXPECT_EQ(billboard().size, (BillboardSize{80, 36}));
    EXPECT_EQ(billboard().anchor.v, 1);
    EXPECT_EQ(billboard().center.x, 2);

    const auto across = [&] {
        return quad_of(editor.context().view(), billboard(), document().scene().object(id).transform)
            .across.x;
    };
    const double before = across();
    click("Units/World");
    EXPECT_EQ(billboard().units, BillboardUnits::world);
    EXPECT_NEAR(across(), before, 1e-9);
    click("Units/Window");
    EXPECT_NEAR(billboard().size.width, 80, 1e-9);
}

TEST_F(Panels, AHitOnTheIconSaysItsRoleAndItsSize) {
    editor.open("mesh");
    settle();
    const Object& icon = document().scene().object(document().ids().at(6));
    click_in_scene(project(editor.context().view(), bounds(icon).value().min).value());
    for (const char* words : {"An overlay is drawn on top", "36 × 36 window units"})
        EXPECT_NE(text_of(mesh_panel).find(words), std::string::npos) << text_of(mesh_panel);
}

TEST_F(Panels, TheWireframeHasASwitch) {
    editor.open("mesh");
    settle();
    click("Wireframe");
    EXPECT_TRUE(editor.settings.wireframe);
}

TEST_F(Panels, TheTreeFillsTheWindowAndLeavesItsControlsInSight) {
    const test::ScratchFolder folder;
    std::string model = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (int i = 0; i < 100; ++i)
        model += "o p" + std::to_string(i) + "\nf 1 2 3\n";
    editor.handle(editor::FilesDropped{{folder.write("pile.obj", model)}});
    editor.finish_loading();
    click("Objects");
    for (const auto& [height, last_row] : {std::pair{1100.0F, "p30"}, {720.0F, "p14"}, {625.0F, "p10"}}) {
        ImGui::GetIO().DisplaySize.y = height;
        editor.handle(editor::Resized{{1280, height}});
        choose(document(), {document().ids().at(0), 0});
        settle();
        select_nothing(editor.context());
        settle();
        settle();
        click(last_row);
        settle();
        EXPECT_TRUE(controls.contains(last_row)) << height;
        EXPECT_LT(control("Select whole model").y, height - 30);
        EXPECT_GT(control("Select whole model").y, height - 130);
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
