#include "panels/fixture.hpp"

namespace raypick::panels {
namespace {

const Vec3 on_teapot{0.7, 0.6, 0.1};
const Vec3 in_steam{-0.3, 1.75, 1};

TEST_F(Panels, TheSplatSampleIsOneClickAwayAndGivesTheMeshSceneBack) {
    click("Mesh");
    click("Objects");
    click("+ Splats");
    const std::size_t objects = document().scene().size();
    EXPECT_GT(document().splat_count(), 5000U);
    EXPECT_TRUE(document().appearance_of(document().chosen.value().object, 0));

    click("Splats");
    editor.finish_loading();
    EXPECT_EQ(editor.title(), "Gaussian splats - raypick");
    settle();
    click("Mesh");
    EXPECT_EQ(document().scene().size(), objects);
    EXPECT_TRUE(document().can_undo());
}

TEST_F(Panels, TheOpacityPlotIsInSightForAHitAndAMissOnAnyScreen) {
    editor.open("splats");
    editor.finish_loading();
    for (const ImVec2 size : {ImVec2{1280, 720}, ImVec2{390, 656}, ImVec2{667, 291}}) {
        resize(size);
        for (const auto& [point, words] : {std::pair{on_teapot, "Splat\n"}, {in_steam, "% opaque here"}}) {
            SCOPED_TRACE(testing::Message{} << size.x << " wide, " << words);
            const WindowPoint at = project(editor.context().view(), point).value();
            click_in_scene(at);
            EXPECT_FALSE(editor.window.covered.front().contains({at.x, at.y}));
            // On a phone, the plot reaches 44 units below its middle.
            EXPECT_LT(control("Opacity plot").y + 44, editor.window.covered.front().high.y);
            EXPECT_EQ(ImGui::FindWindowByName("scene")->ScrollMax.x, 0);
            EXPECT_NE(text_of(mesh_panel).find(words), std::string::npos) << text_of(mesh_panel);
        }
    }
}

} // namespace
} // namespace raypick::panels
