#include "panels/fixture.hpp"

#include <fstream>

namespace raypick::panels {
namespace {

TEST_F(Panels, ThePlaneCardShowsTheReason) {
    document().set_segment(Segment{{0, 3, 0}, {0, 0.8, 0}});
    settle();
    const std::string text =
        text_of([](Editor& shown) { mode_panel(shown.sessions.mode(), shown.context()); });
    for (const char* words : {"Not intersected", "ends 0.8 short"})
        EXPECT_NE(text.find(words), std::string::npos) << words << " is not in " << text;
}

TEST_F(Panels, NextLeadsThroughEveryLessonToTheMeshSceneWithNothingWiderThanTheCard) {
    for (const ImVec2 size : {ImVec2{800, 600}, ImVec2{390, 700}, ImVec2{667, 291}}) {
        resize(size);
        editor.open("plane");
        const auto& sessions = editor.sessions.all();
        for (std::size_t i = 0; i + 1 < sessions.size(); ++i) {
            settle();
            click("step/0");
            editor::Lesson& lesson = *sessions[i]->lesson;
            for (int step = 1; step <= lesson.info().last_step; ++step) {
                click("Next  ›");
                EXPECT_EQ(lesson.step(), step);
                EXPECT_EQ(ImGui::FindWindowByName("scene")->ScrollMax.x, 0);
                for (const auto& [name, middle] : controls)
                    EXPECT_TRUE(!name.starts_with("term/") ||
                                middle.x < editor.window.covered.front().high.x - 14)
                        << name;
            }
            click((sessions[i + 1]->lesson ? sessions[i + 1]->about().title : "Finish") + "  ›");
            ASSERT_EQ(&editor.sessions.current(), sessions[i + 1].get());
        }
        EXPECT_TRUE(editor.notifications.messages().at(0).text.starts_with("That was the last lesson."));
    }
}

TEST_F(Panels, ATermOnTheCardLightsItsLineInTheScene) {
    const auto widest_pink_line = [&] {
        float widest = 0;
        for (const draw::Line& line : editor.draw_list().lines)
            if (line.color.green == editor::ink::pink.green)
                widest = std::max(widest, line.width);
        return widest;
    };
    click("Next  ›");
    const float plain = widest_pink_line();
    point(control("term/height"), false);
    EXPECT_GT(widest_pink_line(), plain + 5);
    point(control("Undo"), false);
    EXPECT_EQ(widest_pink_line(), plain);
}

TEST_F(Panels, AFailureIsOneClickAwayAndOneStepToUndo) {
    const Vec3 before = document().segment()->end;
    click("Parallel");
    EXPECT_EQ(editor.context().picker.segment().closest.value().reason, Reason::parallel);
    click("Undo");
    EXPECT_EQ(document().segment()->end, before);
}

TEST_F(Panels, CopyTheCodeGivesTheFileThatIsTested) {
    const std::string& copied = catch_clipboard();
    for (const auto& session : editor.sessions.all()) {
        if (!session->lesson)
            continue;
        editor.sessions.show(*session);
        settle();
        click("Copy the code");
        std::ifstream file{RAYPICK_SOURCE_DIR "/docs/snippets/" + session->lesson->info().code.back(),
                           std::ios::binary};
        const std::string text{std::istreambuf_iterator<char>{file}, {}};
        EXPECT_TRUE(text.size() > 300 && copied.ends_with(text)) << copied;
    }
}

} // namespace
} // namespace raypick::panels
