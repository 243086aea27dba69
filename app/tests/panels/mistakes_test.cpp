#include "panels/fixture.hpp"

#include "editor/document/camera.hpp"
#include "editor/tools/mistakes.hpp"

namespace raypick::panels {
namespace {

TEST_F(Panels, TheMistakesTabAndTheToolsThatItHidesTakeTurns) {
    editor.open("mesh");
    settle();
    click("Measure");
    click("Mistakes");
    EXPECT_EQ(editor.panels.tab, "Mistakes");
    EXPECT_EQ(editor.sessions.current().tool->about().title, "Pick");
    editor.handle(editor::KeyPressed{editor::Key{'w'}});
    settle();
    EXPECT_EQ(editor.panels.tab, "");
    EXPECT_EQ(editor.sessions.current().tool->about().title, "Move");
}

TEST_F(Panels, ThePasteKeysDiagnoseUnlessAPromptIsOpen) {
    // The system's own clipboard is left alone.
#if IMGUI_VERSION_NUM >= 19110
    auto& read_clipboard = ImGui::GetPlatformIO().Platform_GetClipboardTextFn;
#else
    auto& read_clipboard = ImGui::GetIO().GetClipboardTextFn;
#endif
    read_clipboard = [](auto* /*context*/) -> const char* {
        return "view 1 0 0 0 0 1 0 0 0 0 1 0 0 0 -5 1\n"
               "projection 1 0 0 0 0 1 0 0 0 0 -1.02 -1 0 0 -2.02 0\n"
               "viewport 0 0 400 400\ncursor 300 100\ndirection 0.5000 -0.5000 -1.0000\n";
    };
    click("Mistakes");
    editor.dialogs.ask_save_path();
    settle();
    press_paste_keys();
    const auto& mistakes = *editor.sessions.current().find<editor::MistakesTool>();
    const auto& pasted = mistakes.pasted;
    EXPECT_FALSE(pasted);
    editor.dialogs.dismiss();
    settle();
    press_paste_keys();
    ASSERT_TRUE(pasted) << mistakes.paste_problem;
    EXPECT_TRUE(pasted->diagnosis.causes.contains(Mistake::y_flipped));
}

TEST_F(Panels, ARefusedPasteTakesThePlaceOfTheVerdictAndOfWhatToCheckNext) {
    click("Mistakes");
    auto& mistakes = *editor.sessions.current().find<editor::MistakesTool>();
    const auto shown = [&] {
        return text_of([&](Editor& shown_in) { mode_panel(mistakes, shown_in.context()); });
    };
    mistakes.paste(editor.context(),
                   "view 1 0 0 0 0 1 0 0 0 0 1 0 0 0 -5 1\n"
                   "projection 1 0 0 0 0 1 0 0 0 0 -1.02 -1 0 0 -2.02 0\n"
                   "viewport 0 0 400 400\ncursor 300 100\ndirection 0.5 0.5 -1\nengine unity");
    EXPECT_NE(shown().find("Your ray is right."), std::string::npos) << shown();
    EXPECT_NE(shown().find("Collider"), std::string::npos) << shown();
    mistakes.paste(editor.context(), "view 1 2 3");
    const std::string refused = shown();
    EXPECT_LT(refused.find("takes 16 numbers"), refused.find("Copy the snippet")) << refused;
    EXPECT_EQ(refused.find("Your ray is right."), std::string::npos) << refused;
    settle();
    EXPECT_TRUE(controls.contains("The earlier paste"));
}

TEST_F(Panels, ADepthRangeThatLosesAnOrthographicHitIsNotCalledHarmless) {
    editor.open("sphere");
    click("Mistakes");
    auto& mistakes = *editor.sessions.current().find<editor::MistakesTool>();
    mistakes.switched_on = {Mistake::depth_range};
    editor::set_camera(document(), LookAt{{0, 0, 9}, {0, 0, 0}, Orthographic{}});
    editor.window.last_cursor = project(editor.context().view(), Vec3{0, 0, 0});
    ASSERT_TRUE(mistakes.compare_rays(editor.context()).pairs.at(0).right_hit);
    const std::string shown = text_of([&](Editor& shown_in) { mode_panel(mistakes, shown_in.context()); });
    EXPECT_NE(shown.find("loses the hit"), std::string::npos) << shown;
}

TEST_F(Panels, TheSnippetOfEachEngineCanBeCopied) {
    const std::string& copied = catch_clipboard();
    click("Mistakes");
    click("Diagnose yours");
    for (const auto& [title, words] : {std::pair{"GLM", "glm::mat4"},
                                       {"DirectXMath", "XMMATRIX"},
                                       {"raylib", "Camera3D"},
                                       {"three.js", "getBoundingClientRect"},
                                       {"Unity", "UnityEngine"},
                                       {"Godot", "engine godot"}}) {
        click(title);
        click("Copy the snippet");
        EXPECT_NE(copied.find(words), std::string::npos) << title;
    }
}

} // namespace
} // namespace raypick::panels
