#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

/// Where `head_on` sees the wall from 600,150.
const std::string upper_right = R"("point": [6.666666666666667, 5, 0])";
const std::string wire = R"({"name": "wire", "type": "polyline", "vertices": [[-5, 0, 0], [5, 0, 0]]})";

TEST(Pick, StartsOnTheNearPlaneUnderTheCursor) {
    EXPECT_TRUE(
        Desk(ball, seen_by(head_on))
            .answers(
                "pick --at 400,300",
                R"("distance": 8.9, "point": [0, 0, 1], "ray": {"origin": [0, 0, 9.9], "direction": [0, 0, -1]})"));
    EXPECT_TRUE(Desk(wall, seen_by(head_on)).answers("pick --at 600,150", upper_right));
}

TEST(Pick, TakesTheCursorInWindowUnitsWithinTheViewport) {
    EXPECT_TRUE(Desk(wall, seen_by(head_on, R"("scale": 2)")).answers("pick --at 600,150", upper_right));
    EXPECT_TRUE(
        Desk(wall, seen_by(head_on, R"("offset": [250, 40])")).answers("pick --at 850,190", upper_right));
    EXPECT_TRUE(Desk(wall, seen_by(head_on)).answers("pick --at 900,150", R"("hit": false, "ray": null)"));
}

TEST(Pick, KeepsItsPrecisionWithExtremeCameras) {
    EXPECT_TRUE(Desk(wall, seen_by(head_on + R"(, "near": 0.001, "far": 1e9)"))
                    .answers("pick --at 600,150", upper_right));
    const Desk distant{
        wall, seen_by(R"("eye": [6e6, 4e6, 10], "target": [6e6, 4e6, 0], "fov_y": 90, "near": 0.01)")};
    EXPECT_TRUE(distant.answers("pick --at 600,150", R"("point": [6000006.6666667, 4000005, 0])", 1e-6));
}

TEST(Pick, WorksOrthographicallyAlsoBehindTheEye) {
    const std::string flat = R"("eye": [0, 0, 10], "height": 6)";
    EXPECT_TRUE(
        Desk(wall, seen_by(flat))
            .answers("pick --at 600,150", R"("point": [2, 1.5, 0], "ray": {"direction": [0, 0, -1]})"));
    EXPECT_TRUE(Desk(with(ball, R"("center": [0, 0, 15])"), seen_by(flat + R"(, "near": -100, "far": 100)"))
                    .answers("pick --at 400,300", R"("point": [0, 0, 16])"));
}

TEST(Pick, TakesACallersMatricesInEveryConvention) {
    // `head_on` with its near plane at 1, and its far plane at 101 or nowhere.
    const std::string right_handed =
        R"("view": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-10,1], "projection": [0.75,0,0,0, )";
    const std::string left_handed =
        R"("view": [1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,10,1], "projection": [0.75,0,0,0, )";
    for (const std::string& camera : {
             right_handed + R"(0,1,0,0, 0,0,-1.02,-1, 0,0,-2.02,0])",
             left_handed + R"(0,1,0,0, 0,0,1.01,1, 0,0,-1.01,0], "clip": "direct3d")",
             right_handed + R"(0,-1,0,0, 0,0,-1.01,-1, 0,0,-1.01,0], "clip": "vulkan")",
             right_handed + R"(0,1,0,0, 0,0,-1,-1, 0,0,-2,0])",
             right_handed + R"(0,1,0,0, 0,0,0,-1, 0,0,1,0], "clip": "direct3d", "reversed_z": true)",
         })
        EXPECT_TRUE(Desk(wall, seen_by(camera))
                        .answers("pick --at 600,150",
                                 upper_right + R"(, "ray": {"origin": [0.66666666667, 0.5, 9]})"))
            << camera;
}

TEST(PickWithARadius, ReachesLinesAndPointsInWindowUnits) {
    const Desk desk{wire, seen_by(head_on)};
    EXPECT_TRUE(desk.answers("pick --at 430,304 --radius 5",
                             R"("object": "wire", "point": [1, 0, 0], "normal": null, "segment": 0)", 0.01));
    EXPECT_TRUE(desk.answers("pick --at 430,306 --radius 5", R"("hit": false)"));
    EXPECT_TRUE(Desk(R"({"type": "points", "vertices": [[0, 0, -500]]})", seen_by(head_on))
                    .answers("pick --at 404,300 --radius 5", R"("point": [0, 0, -500], "vertex": 0)"));
}

TEST(PickWithARadius, PrefersALineOnlyToTheSurfaceBehindIt) {
    EXPECT_TRUE(Desk(with(wall, R"("point": [0, 0, -1])") + "," + wire, seen_by(head_on))
                    .answers("pick --at 430,304 --radius 5", R"("object": "wire")"));
    EXPECT_TRUE(Desk(wire + "," + crate, seen_by(head_on))
                    .answers("pick --at 400,302 --radius 5", R"("object": "crate")"));
}

TEST(Snap, TakesAVertexThenAnEdgeThenTheFace) {
    const Desk desk{tile, seen_by(head_on)};
    EXPECT_TRUE(
        desk.answers("pick --at 433,267 --radius 6 --snap", R"("element": "vertex", "point": [1, 1, 0])"));
    EXPECT_TRUE(
        desk.answers("pick --at 427,300 --radius 6 --snap", R"("element": "edge", "point": [1, 0, 0])"));
    EXPECT_TRUE(
        desk.answers("pick --at 415,315 --radius 6 --snap", R"("element": "face", "point": [0.5, -0.5, 0])"));
}

TEST(Snap, IgnoresAHiddenVertex) {
    const Desk desk{tile + "," + with(ball, R"("scale": 2, "translation": [0, 0, 4])"), seen_by(head_on)};
    EXPECT_TRUE(
        desk.answers("pick --at 430,270 --radius 6 --snap", R"("object": "ball", "element": "face")"));
}

} // namespace
} // namespace raypick::test
