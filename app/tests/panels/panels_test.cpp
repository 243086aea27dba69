#include "panels/fixture.hpp"

#include "editor/document/commands.hpp"

#include <fstream>

namespace raypick::panels {
namespace {

TEST_F(Panels, ATypedNumberIsTakenExactlyAsOneStep) {
    const Vec3 before = document().segment()->origin;
    click("Numbers");
    type_into("A/0", "-1.23456789");
    EXPECT_EQ(document().segment()->origin, Vec3(-1.23456789, before.y, before.z));
    undo(editor.context());
    EXPECT_FALSE(document().can_undo());
}

TEST_F(Panels, EachDragOfANumberIsOneStep) {
    click("Numbers");
    const ImVec2 x_of_a = control("A/0");
    std::vector<double> starts;
    for (int drag = 0; drag < 2; ++drag) {
        starts.push_back(document().segment()->origin.x);
        point(x_of_a, false);
        for (const float right : {0.0F, 20.0F, 40.0F, 60.0F})
            point({x_of_a.x + right, x_of_a.y}, true);
        point({x_of_a.x + 60, x_of_a.y}, false);
        EXPECT_GT(document().segment()->origin.x, starts.back() + 0.5);
        // Two presses in quick succession would be a double click, which starts typing.
        for (int wait = 0; wait < 10; ++wait)
            settle();
    }
    for (; !starts.empty(); starts.pop_back()) {
        undo(editor.context());
        EXPECT_EQ(document().segment()->origin.x, starts.back());
    }
}

TEST_F(Panels, NumbersThatMakeNoSenseAreRefused) {
    click("Numbers");
    type_into("A/0", "1e999");
    type_into("N/1", "0");
    EXPECT_FALSE(document().modified());
    EXPECT_EQ(editor.notifications.messages().size(), 1U);
    type_into("N/1", "2");
    EXPECT_TRUE(document().modified());
    EXPECT_TRUE(editor.notifications.messages().empty());
}

TEST_F(Panels, ATooltipLeavesItsButtonInSight) {
    const ImVec2 reset = control("Reset");
    point({reset.x - 30, reset.y - 10}, false);
    const ImGuiWindow& tip = *ImGui::FindWindowByName("##Tooltip_00");
    EXPECT_TRUE(tip.Active);
    EXPECT_GT(tip.Pos.y, reset.y + 13);
}

TEST_F(Panels, TheTabsOpenAndCloseAndEachFitsEveryScene) {
    for (const char* scene : {"plane", "sphere", "mesh"}) {
        editor.open(scene);
        click_in_scene({700, 420});
        for (const char* tab : {"Objects", "Picking", "Filters", "Speed", "Mistakes"}) {
            click(tab);
            EXPECT_EQ(editor.panels.tab, tab);
            const ImGuiWindow& card = *ImGui::FindWindowByName("tool");
            EXPECT_GT(card.Size.y, 60);
            EXPECT_EQ(card.ScrollMax.x, 0) << scene << ", tab " << tab;
        }
        click("Mistakes");
        EXPECT_EQ(editor.panels.tab, "");
    }
}

// What macOS would show cannot be seen here, so this reads the sources.
TEST(Words, OnlyOnePlaceNamesTheControlKey) {
    std::vector<std::string> places;
    for (const char* folder : {"/app/editor", "/app/panels"}) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator{RAYPICK_SOURCE_DIR + std::string{folder}}) {
            std::ifstream file;
            if (entry.is_regular_file())
                file.open(entry.path());
            for (std::string line; std::getline(file, line);)
                if (line.find("Ctrl", line.find('"')) != std::string::npos)
                    places.push_back(entry.path().filename().string());
        }
    }
    EXPECT_EQ(places, std::vector<std::string>{"events.hpp"});
}

} // namespace
} // namespace raypick::panels
