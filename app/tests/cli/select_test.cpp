#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

/// A crate between two balls, one ball behind the crate, and one behind the camera.
const std::string row_of_things = R"(
    {"name": "left", "type": "sphere", "center": [-4, 0, 0], "radius": 1},
    {"name": "covered", "type": "sphere", "center": [0, 0, -5], "radius": 0.5},)" +
                                  crate + R"(,
    {"name": "right", "type": "sphere", "center": [4, 0, 0], "radius": 1},
    {"name": "behind", "type": "sphere", "center": [0, 0, 20], "radius": 1})";

TEST(Select, TakesWhatARectangleTouchesHoldsOrShows) {
    const Desk desk{row_of_things, seen_by(head_on)};
    EXPECT_TRUE(desk.answers("select --rect 350,250,500,350",
                             R"("objects": ["covered", "crate", "right"], "faces": null)"));
    EXPECT_TRUE(desk.answers("select --rect 500,350,350,250", R"("objects": ["covered", "crate", "right"])"));
    EXPECT_TRUE(desk.answers("select --rect 350,250,500,350 --inside", R"("objects": ["covered", "crate"])"));
    EXPECT_TRUE(desk.answers("select --rect 350,250,500,350 --visible", R"("objects": ["crate", "right"])"));
}

TEST(Select, LeavesOutWhatALassoArchesOver) {
    EXPECT_TRUE(Desk(row_of_things, seen_by(head_on))
                    .answers("select --lasso 230,100,570,100,570,350,470,350,470,200,330,200,330,350,230,350",
                             R"("objects": ["left", "right"])"));
}

TEST(Select, GoesByTheShapeAndNotItsBoundsOrCorners) {
    EXPECT_TRUE(Desk(ball, seen_by(head_on)).answers("select --rect 426,268,432,274", R"("objects": [])"));
    EXPECT_TRUE(Desk(tile, seen_by(head_on))
                    .answers("select --rect 415,315,420,320 --faces",
                             R"("objects": ["tile"], "faces": {"tile": [0]})"));
}

TEST(Select, PairsEachFaceWithItsPartInAModelOfSeveral) {
    const Desk desk{R"({"name": "pair", "type": "model", "file": "pair.obj"})", seen_by(head_on)};
    desk.write("pair.obj", replaced(two_squares_obj, "f 2", "g right\nf 2"));
    EXPECT_TRUE(desk.answers("select --rect 0,0,800,600 --faces", R"("faces": {"pair": [[0, 0], [1, 0]]})"));
    EXPECT_TRUE(mentions(desk.run("select scene.json --rect 440,0,800,600 --faces").output,
                         {"pair, part 1 (right): 1 face: 0\n"}));
}

TEST(Select, RefusesALassoOfTooManyCorners) {
    std::string corners = "1,1";
    for (int corner = 0; corner < 5000; ++corner)
        corners += ",1,1";
    const Desk desk{tile, seen_by(head_on)};
    EXPECT_TRUE(is_refusal(desk.run("select scene.json --lasso " + corners), {"--lasso", "limit", "5000"}));
    EXPECT_TRUE(desk.answers("select --lasso " + corners.substr(4), R"("objects": [])"));
}

TEST(Select, KeepsObjectsOfOneNameApart) {
    EXPECT_TRUE(Desk(tile + "," + with(tile, R"("scale": [-1, 1, 1])"), seen_by(head_on))
                    .answers("select --rect 420,305,425,310 --faces",
                             R"x("faces": {"tile": [0], "tile (2)": [1]})x"));
}

} // namespace
} // namespace raypick::test
