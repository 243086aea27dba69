#include "panels/panels.hpp"

#include "editor/edits.hpp"
#include "editor/files.hpp"
#include "io/scratch_folder.hpp"
#include "panels/card.hpp"
#include "panels/sections.hpp"
#include "panels/theme.hpp"

#include <raypick/io/utf8.hpp>

#include <gtest/gtest.h>
#include <imgui_internal.h>

namespace raypick::panels {
namespace {

/// The real Dear ImGui, with nothing to draw its output.
class Panels : public testing::Test {
protected:
    Panels() {
        ImGui::CreateContext();
        apply_theme(1, 1);
        ImGui::GetIO().DisplaySize = {1280, 720};
        ImGui::GetIO().Fonts->Build();
        editor.handle(editor::Resized{{1280, 720}});
        settle();
    }
    ~Panels() override { ImGui::DestroyContext(); }

    void settle() {
        for (int frame = 0; frame < 3; ++frame) {
            editor.update();
            ImGui::NewFrame();
            covered = show(editor);
            ImGui::Render();
        }
    }

    void point(ImVec2 at, bool down) {
        ImGui::GetIO().MousePos = at;
        ImGui::GetIO().MouseDown[0] = down;
        settle();
    }

    void click(ImVec2 at) {
        for (const bool down : {false, true, false})
            point(at, down);
    }

    /// Replaces what a field holds, then leaves it.
    void type_into(ImVec2 field, const char* keys) {
        click(field);
        ImGui::GetIO().AddInputCharactersUTF8(keys);
        settle();
        click({800, 600});
    }

    /// The text that a panel lays out.
    std::string text_of(void (*panel)(editor::State&)) {
        ImGui::NewFrame();
        std::string text;
        {
            place_card({0, 0}, {0, 0}, 1000, 700);
            const Card card{"read back"};
            ImGui::LogToBuffer();
            panel(state);
            text = ImGui::GetCurrentContext()->LogBuffer.c_str();
            ImGui::LogFinish();
        }
        ImGui::Render();
        return text;
    }

    void press_paste_keys() {
        ImGuiIO& io = ImGui::GetIO();
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM >= 18900
            io.AddKeyEvent(ImGuiMod_Ctrl, down);
            io.AddKeyEvent(ImGuiKey_V, down);
#else
            io.KeyMap[ImGuiKey_V] = 'V';
            io.KeyCtrl = io.KeysDown[int{'V'}] = down;
#endif
            settle();
        }
    }

    void click_in_scene(WindowPoint at) {
        editor.handle(editor::ButtonPressed{editor::Button::left, at});
        editor.handle(editor::ButtonReleased{editor::Button::left, at});
        settle();
    }

    const ImVec2 mistakes_tab{1225, 31};
    const ImVec2 x_of_a{90, 139};
    const ImVec2 y_of_normal{180, 235};

    std::vector<editor::ScreenArea> covered;
    editor::Editor editor;
    editor::State& state = editor.state();
};

TEST_F(Panels, ATypedNumberIsTakenExactlyAsOneStep) {
    const Vec3 before = state.workspace().content.segment()->origin;
    type_into(x_of_a, "-1.23456789");
    EXPECT_EQ(state.workspace().content.segment()->origin, Vec3(-1.23456789, before.y, before.z));
    undo(state);
    EXPECT_FALSE(state.workspace().content.can_undo());
}

TEST_F(Panels, ADraggedNumberIsOneStep) {
    const double before = state.workspace().content.segment()->origin.x;
    point(x_of_a, false);
    for (const float right : {0.0F, 20.0F, 40.0F, 60.0F})
        point({x_of_a.x + right, x_of_a.y}, true);
    point({x_of_a.x + 60, x_of_a.y}, false);
    EXPECT_GT(state.workspace().content.segment()->origin.x, before + 0.5);
    undo(state);
    EXPECT_EQ(state.workspace().content.segment()->origin.x, before);
}

TEST_F(Panels, NumbersThatMakeNoSenseAreRefused) {
    type_into(x_of_a, "1e999");
    type_into(y_of_normal, "0");
    EXPECT_FALSE(state.workspace().content.modified());
    EXPECT_EQ(state.messages.size(), 1U);
    type_into(y_of_normal, "2");
    EXPECT_TRUE(state.workspace().content.modified());
    EXPECT_TRUE(state.messages.empty());
}

TEST_F(Panels, ThePlaneCardShowsTheWorkingAndTheReason) {
    state.workspace().content.set_segment(Segment{{0, 3, 0}, {0, 0.8, 0}});
    settle();
    const std::string text = text_of(plane_panel);
    for (const char* words : {"Not intersected", "ends 0.8 short", "= (0, -1, 0)", "= -3 / -1 = 3"})
        EXPECT_NE(text.find(words), std::string::npos) << words << " is not in " << text;
}

TEST_F(Panels, NamesFromFilesStayText) {
    const test::ScratchFolder folder;
    editor.handle(editor::FilesDropped{{folder.write("odd.json", R"({"objects": [
        {"name": "9% %s%n a##b\n\u001b Кролик 模😀", "type": "sphere", "center": [0, 0, 0], "radius": 1}]})")}});
    editor.finish_loading();
    state.settings.drawer = editor::Drawer::objects;
    click_in_scene({640, 360});
    const std::string shown = R"(9% %s%n a##b\x0a\x1b Кролик \u6a21\U0001f600)";
    EXPECT_NE(text_of(mesh_panel).find(shown), std::string::npos) << text_of(mesh_panel);
    EXPECT_NE(text_of(objects_panel).find(shown), std::string::npos);
}

TEST_F(Panels, TheTabsOpenAndCloseAndEachFitsEveryScene) {
    for (const char* scene : {"plane", "sphere", "mesh"}) {
        editor.open(scene);
        click_in_scene({700, 420});
        int tab = 0;
        for (const float x : {962.0F, 1030.0F, 1094.0F, 1155.0F, 1225.0F}) {
            click({x, 31});
            EXPECT_EQ(state.settings.drawer, static_cast<editor::Drawer>(tab++));
            const ImGuiWindow& card = *ImGui::FindWindowByName("tool");
            EXPECT_GT(card.Size.y, 60);
            EXPECT_EQ(card.ScrollMax.x, 0) << scene << ", tab " << tab;
        }
        click(mistakes_tab);
        EXPECT_EQ(state.settings.drawer, editor::Drawer::none);
    }
}

TEST_F(Panels, TheMistakesTabAndTheToolsThatItHidesTakeTurns) {
    editor.open("mesh");
    set_tool(state, editor::Tool::measure);
    click(mistakes_tab);
    EXPECT_EQ(state.settings.drawer, editor::Drawer::mistakes);
    EXPECT_EQ(state.workspace().tool, editor::Tool::pick);
    editor.handle(editor::KeyPressed{editor::Key{'w'}});
    settle();
    EXPECT_EQ(state.settings.drawer, editor::Drawer::none);
    EXPECT_EQ(state.workspace().tool, editor::Tool::move);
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
    click(mistakes_tab);
    ask_save_path(state);
    settle();
    press_paste_keys();
    const auto& pasted = state.workspace().mistakes.pasted;
    EXPECT_FALSE(pasted);
    dismiss_prompt(state);
    settle();
    press_paste_keys();
    ASSERT_TRUE(pasted) << state.workspace().mistakes.paste_problem;
    EXPECT_TRUE(pasted->diagnosis.causes.contains(Mistake::y_flipped));
}

TEST_F(Panels, TheOpenButtonEntersAFolderAndThenTakesItsOnlyFile) {
    const test::ScratchFolder folder;
    const auto file = folder.write("only.json", R"({"objects": []})");
    ask_open_path(state);
    state.typed_path = io::to_utf8(file.parent_path());
    settle();
    const ImGuiWindow& prompt = *ImGui::FindWindowByName("open");
    const ImVec2 open_button{prompt.Pos.x + prompt.Size.x - 60, prompt.Pos.y + prompt.Size.y - 24};
    click(open_button);
    editor.finish_loading();
    EXPECT_EQ(state.prompt, editor::Prompt::open_path);
    EXPECT_TRUE(state.messages.empty());
    click(open_button);
    editor.finish_loading();
    EXPECT_EQ(state.workspace().file, file);
}

TEST_F(Panels, ALabelKeepsOutFromUnderACard) {
    const auto label_beside_tool_card = [&] {
        return editor::place_label({900, 300}, 6, {120, 22}, {{0, 0}, {1280, 720}}, covered);
    };
    EXPECT_GT(label_beside_tool_card().low.x, 900);
    click(mistakes_tab);
    EXPECT_LT(label_beside_tool_card().high.x, 900);
    state.settings.show_panels = false;
    settle();
    EXPECT_GT(label_beside_tool_card().low.x, 900);
}

} // namespace
} // namespace raypick::panels
