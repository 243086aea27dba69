#include "driver.hpp"

#include "editor/tools/brush.hpp"

namespace raypick::editor {
namespace {

/// A thin slab, and beside it a sheet of 8 by 8 faces, each 50 window units across, from (200, 100).
class Brush : public testing::Test {
protected:
    Brush() {
        user.open_flat(R"({"name": "sheet", "type": "generated", "shape": "grid", "divisions": [8, 8],
                           "rotation": [1, 0, 0, 1], "scale": [2, 2, 2]},
                          {"name": "slab", "type": "generated", "shape": "box",
                           "translation": [3, 0, 0], "scale": [0.5, 0.5, 0.01]})");
        user.key('b');
        user.mode<BrushTool>().radius = 10;
    }

    [[nodiscard]] std::size_t painted() { return user.document().selection().face_count(); }

    Driver user;
};

TEST_F(Brush, AQuickStrokeLeavesNoGapAndStrokesAddUp) {
    user.drag({225, 125}, {575, 125});
    EXPECT_EQ(painted(), 8U);
    EXPECT_EQ(user.only("select").names(), std::vector<std::string>{"sheet"});
    user.click({400, 300});
    EXPECT_EQ(painted(), 12U);
    user.click({20, 20});
    EXPECT_EQ(user.editor.draw_list().selection.faces->at(0).faces.size(), 12U);
}

TEST_F(Brush, ControlErasesAndEscapeTakesAStrokeBack) {
    user.drag({225, 125}, {575, 125});
    user.drag({225, 125}, {325, 125}, with_control);
    EXPECT_EQ(painted(), 5U);
    user.hold({225, 325}, {575, 325});
    EXPECT_EQ(painted(), 13U);
    const std::uint64_t drawn = user.editor.draw_list().selection.revision;
    user.key(Key::escape);
    EXPECT_EQ(painted(), 5U);
    EXPECT_GT(user.editor.draw_list().selection.revision, drawn);
}

TEST_F(Brush, TheFarSideOfAThinWallIsPaintedOnlyIfAsked) {
    user.click({700, 300});
    EXPECT_EQ(painted(), 1U);
    user.mode<BrushTool>().through = true;
    user.click({700, 300});
    EXPECT_EQ(painted(), 2U);
}

TEST_F(Brush, ADragBesideTheMeshesOrbits) {
    user.drag({20, 20}, {300, 300});
    EXPECT_EQ(painted(), 0U);
    EXPECT_NE(user.view().eye(), Vec3(0, 0, 10));
}

} // namespace
} // namespace raypick::editor
