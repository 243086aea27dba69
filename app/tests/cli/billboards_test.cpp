#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

/// Seen head on, it covers 444 to 476 across, and 254 to 286 down.
const std::string icon = R"({"name": "icon", "type": "billboard", "center": [2, 1, 0], "size": [32, 32]})";
const std::string label = R"({"name": "label", "type": "billboard", "size": [2, 2], "units": "world"})";

TEST(Billboard, IsPickedWithinItsRectangle) {
    const Desk desk{icon, seen_by(head_on)};
    EXPECT_TRUE(desk.answers("pick --at 475,285", R"("hit": true, "object": "icon", "point": [2.5, 0.5, 0],
                                                      "normal": [0, 0, 1], "uv": [0.96875, 0.96875])"));
    EXPECT_TRUE(desk.explains("pick --at 477,270", "icon", "passes_by", R"("gap_px": 1)"));
    EXPECT_TRUE(desk.answers("pick --at 477,270 --radius 2", R"("object": "icon", "uv": [1, 0.5])"));
    EXPECT_TRUE(
        desk.answers("pick --at 463,272 --radius 5 --snap", R"("element": "vertex", "point": [2, 1, 0])"));
}

TEST(Billboard, StandsOnItsAnchorWhateverItsTransform) {
    const std::string pin = R"({"name": "pin", "type": "billboard", "center": [1, 1, 5], "size": [20, 30],
                                "anchor": [0.5, 1], "scale": [2, 1, 0]})";
    const Desk desk{pin, seen_by(head_on, R"("scale": 2)")};
    EXPECT_TRUE(desk.answers("pick --at 469,241", R"("object": "pin")"));
    EXPECT_TRUE(desk.answers("pick --at 471,245", R"("hit": false)"));
    EXPECT_TRUE(desk.answers("pick --at 460,271", R"("hit": false)"));
}

TEST(Billboard, FacesTheCameraAndIsPassedByACast) {
    const Desk desk{label, seen_by(R"("eye": [10, 0, 0], "fov_y": 90)")};
    EXPECT_TRUE(desk.answers("pick --at 415,300", R"("hit": true, "point": [0, 0, -0.5])"));
    EXPECT_TRUE(desk.answers("cast --from 5,0,0 --dir -1,0,0", R"("hit": false)"));
    EXPECT_TRUE(mentions(desk.run("cast scene.json --from 5,0,0 --dir -1,0,0 --explain").output,
                         {"billboard", "view"}));
}

TEST(Billboard, IsHiddenByAWallUnlessItIsAnOverlay) {
    const std::string partition =
        R"(, {"name": "wall", "type": "box", "min": [-9, -9, 2], "max": [9, 9, 3]})";
    const Desk behind{icon + partition, seen_by(head_on)};
    EXPECT_TRUE(behind.explains("pick --at 460,270", "icon", "occluded", R"("by": "wall")"));
    EXPECT_TRUE(behind.answers("select --rect 450,260,470,280 --visible", R"("objects": ["wall"])"));
    const Desk on_top{with(icon, R"("role": "overlay")") + partition, seen_by(head_on)};
    EXPECT_TRUE(on_top.explains("pick --at 460,270", "wall", "occluded", R"("by": "icon")"));
    EXPECT_TRUE(on_top.answers("select --rect 450,260,470,280 --visible", R"("objects": ["icon"])"));
}

TEST(Billboard, IsSelectedByItsRectangle) {
    const Desk desk{icon + "," + label, seen_by(head_on)};
    EXPECT_TRUE(desk.answers("select --rect 472,250,500,262", R"("objects": ["icon"])"));
    EXPECT_TRUE(desk.answers("select --rect 360,250,470,340 --inside", R"("objects": ["label"])"));
    EXPECT_TRUE(desk.answers("select --rect 472,250,500,262 --faces", R"("faces": {"icon": [0]})"));
}

TEST(Billboard, IsCountedAndBoundedByItsCenter) {
    const Desk desk{icon + "," + label};
    EXPECT_TRUE(desk.answers("info", R"("billboards": 2, "bounds": {"min": [0, 0, 0], "max": [2, 1, 0]})"));
    EXPECT_TRUE(
        mentions(desk.run("info scene.json").output, {"2 objects, 2 billboards\n", "  icon: billboard\n"}));
}

} // namespace
} // namespace raypick::test
