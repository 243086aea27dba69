#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

const std::string no_hit = R"("hit": false)";

TEST(CastAtAPlane, HitsFromEitherSideWithThePlanesOwnNormal) {
    const Desk desk{ground};
    EXPECT_TRUE(
        desk.answers("cast --from -2,3,0 --to 2,-1,0",
                     R"("hit": true, "object": "ground", "point": [1, 0, 0], "distance": 4.242640687119285,
                                "normal": [0, 1, 0], "front": true, "face": null, "part": null)"));
    EXPECT_TRUE(desk.answers("cast --from 0,-2,0 --to 0,2,0",
                             R"("distance": 2, "normal": [0, 1, 0], "front": false)"));
}

TEST(CastAtAPlane, UsesTheScenesRayWhenGivenNone) {
    const Desk desk{ground, R"("ray": {"origin": [0, 2, 0], "end": [0, -2, 0]})"};
    EXPECT_TRUE(desk.answers("cast", R"("distance": 2)"));
}

TEST(CastAtAPlane, CountsBothEndsAndTheShallowestCrossing) {
    const Desk desk{ground};
    EXPECT_TRUE(desk.answers("cast --from 0.3,0.7,0.1 --to 1.9,0,2.3", R"("point": [1.9, 0, 2.3])"));
    EXPECT_TRUE(desk.answers("cast --from 1,0,1 --to 2,5,1", R"("distance": 0)"));
    EXPECT_TRUE(desk.answers("cast --from 0,1e-9,0 --to 2,-1e-9,0", R"("point": [1, 0, 0])"));
}

TEST(CastAtAPlane, TakesVectorsOfAnyLengthAndATransform) {
    EXPECT_TRUE(Desk{replaced(ground, "[0, 1, 0]", "[0, 1e-7, 0]")}.answers(
        "cast --from 0,2,0 --dir 0,-9,0", R"("distance": 2, "normal": [0, 1, 0])"));
    const Desk tilted{with(
        ground, R"("rotation": [0, 0, 0.7071067811865476, 0.7071067811865476], "translation": [3, 0, 0])")};
    EXPECT_TRUE(tilted.answers("cast --from 0,0,0 --dir 1,0,0", R"("distance": 3, "normal": [-1, 0, 0])"));
}

TEST(CastAtASphere, HitsHeadOnFromInsideAndAtATangent) {
    const Desk desk{ball};
    EXPECT_TRUE(desk.answers("cast --from 0,0,5 --dir 0,0,-1",
                             R"("distance": 4, "normal": [0, 0, 1], "front": true)"));
    EXPECT_TRUE(desk.answers("cast --from 0,0,0.5 --dir 0,0,-1",
                             R"("distance": 1.5, "normal": [0, 0, -1], "front": false)"));
    EXPECT_TRUE(desk.answers("cast --from 1,0,5 --dir 0,0,-1", R"("point": [1, 0, 0])"));
    EXPECT_TRUE(desk.answers("cast --from 0,0,5 --dir 0,0,-1 --all",
                             R"("hits": [{"distance": 4, "front": true}, {"distance": 6, "front": false}])"));
}

TEST(CastAtASphere, IsRightAHundredMillionRadiiAway) {
    const Desk desk{with(ball, R"("center": [0, 0, -1e8])")};
    EXPECT_TRUE(desk.answers("cast --from 0.5,0,0 --dir 0,0,-1",
                             R"("distance": 99999999.1339746, "normal": [0.5, 0, 0.8660254])", 1e-6));
    EXPECT_TRUE(desk.answers("cast --from 1.001,0,0 --dir 0,0,-1", no_hit));
}

TEST(CastAtASphere, GivesTheNormalOfAStretchedOne) {
    EXPECT_TRUE(Desk{with(ball, R"("scale": [2, 1, 1])")}.answers(
        "cast --from 1.4142135623730951,5,0 --dir 0,-1,0",
        R"("distance": 4.2928932188, "normal": [0.4472135955, 0.894427191, 0])"));
}

TEST(CastAtABox, HitsAlongAFaceFromInsideAndWithANegativeZero) {
    const Desk desk{crate};
    EXPECT_TRUE(desk.answers("cast --from 0,0,5 --dir -0.0,0,-1", R"("distance": 4, "normal": [0, 0, 1])"));
    EXPECT_TRUE(desk.answers("cast --from 1,0,5 --dir 0,0,-1", R"("distance": 4)"));
    EXPECT_TRUE(desk.answers("cast --from 0,0,0 --dir 1,0,0",
                             R"("distance": 1, "normal": [1, 0, 0], "front": false)"));
}

TEST(CastAtAMesh, SaysWhereOnWhichTriangle) {
    const Desk desk{tile};
    EXPECT_TRUE(desk.answers("cast --from -0.5,0.5,3 --dir 0,0,-1",
                             R"("face": 1, "distance": 3, "normal": [0, 0, 1])"));
    EXPECT_TRUE(desk.answers(
        "cast --from 0.5,-0.75,3 --dir 0,0,-1",
        R"("face": 0, "triangle": 0, "corners": [0, 1, 2], "barycentric": [0.25, 0.625, 0.125])"));
}

TEST(CastAtAMesh, CountsEdgesAndEndsOnce) {
    const Desk desk{tile};
    EXPECT_TRUE(desk.answers("cast --from 0.25,0.25,3 --dir 0,0,-1 --all",
                             R"("face": 0, "hits": [{"distance": 3}])"));
    EXPECT_TRUE(desk.answers("cast --from 1,0,3 --dir 0,0,-1", R"("distance": 3)"));
    EXPECT_TRUE(desk.answers("cast --from 0.3,0.7,0.7 --to 0.6,-0.2,0", R"("point": [0.6, -0.2, 0])"));
    EXPECT_TRUE(desk.answers("cast --from 0.5,0,-1 --dir 0,0,-1 --all", R"("hit": false, "hits": [])"));
}

TEST(CastAtAMesh, CullsBackFacesAndKeepsAMirroredFrontInFront) {
    EXPECT_TRUE(Desk{tile}.answers("cast --from 0.5,0,-1 --dir 0,0,1 --cull-back", no_hit));
    EXPECT_TRUE(Desk{with(tile, R"("scale": [-1, 1, 1])")}.answers(
        "cast --from 0.5,0,3 --dir 0,0,-1 --cull-back", R"("normal": [0, 0, 1], "front": true)"));
}

TEST(CastAtAMesh, IsRightAtAnySizeAndDistance) {
    const Desk speck{
        R"({"type": "mesh", "vertices": [[0, 0, 0], [1e-6, 0, 0], [0, 1e-6, 0]], "triangles": [[0, 1, 2]]})"};
    EXPECT_TRUE(speck.answers("cast --from 2e-7,2e-7,1 --dir 0,0,-1", R"("distance": 1)"));
    EXPECT_TRUE(Desk{with(tile, R"("translation": [5e6, 4e6, 0])")}.answers(
        "cast --from 5000000.001,4000000.002,3 --dir 0,0,-1",
        R"("face": 1, "point": [5000000.001, 4000000.002, 0])", 1e-6));
    EXPECT_TRUE(Desk{tile}.answers("cast --from 30000000.3,20000000.1,1e7 --to -29999999.3,-20000000.3,-1e7",
                                   R"("face": 0, "point": [0.5, -0.1, 0])", 1e-6));
}

TEST(CastAtAModel, NamesThePartOfOneWithSeveral) {
    const Desk desk{R"({"name": "pair", "type": "model", "file": "pair.obj"})"};
    desk.write("pair.obj", replaced(two_squares_obj, "f 2", "g right\nf 2"));
    EXPECT_TRUE(desk.answers("cast --from 1.5,0.2,4 --dir 0,0,-1",
                             R"("object": "pair", "part": "right", "part_index": 1, "face": 0)"));
    EXPECT_TRUE(desk.answers(
        "info",
        R"("objects": 1, "parts": 2, "triangles": 4, "bounds": {"min": [0, 0, 0], "max": [2, 1, 0]})"));
}

TEST(CastAtAScene, TakesTheNearestInWorldUnitsThenTheEarlier) {
    const std::string twin = replaced(ball, "ball", "a twin");
    const Desk scaled{with(twin, R"("scale": 10, "translation": [0, 0, -30])") + "," +
                      with(ball, R"("scale": 0.1, "translation": [0, 0, -5])")};
    EXPECT_TRUE(scaled.answers("cast --from 0,0,0 --dir 0,0,-1", R"("object": "ball", "distance": 4.9)"));
    EXPECT_TRUE(Desk{ball + "," + twin}.answers("cast --from 0,0,5 --dir 0,0,-1", R"("object": "ball")"));
}

TEST(CastAtAScene, PassesWhatIsFlattenedOrOnAnotherLayer) {
    const std::string floor = with(ground, R"("point": [0, -2, 0], "layer": 3)");
    EXPECT_TRUE(Desk{with(ball, R"("scale": 0)") + "," + floor}.answers("cast --from 0,5,0 --dir 0,-1,0",
                                                                        R"("object": "ground")"));
    EXPECT_TRUE(Desk{ball + "," + floor}.answers("cast --from 0,5,0 --dir 0,-1,0 --layers 3,31",
                                                 R"("object": "ground")"));
}

TEST(CastAtAScene, SaysWhenThereIsNoRay) {
    const Desk desk{ball};
    for (const std::string line : {"--from 0,0,5 --dir 0,0,0", "--from 0,0,5 --to 0,0,5"})
        EXPECT_EQ(desk.run("cast scene.json " + line).output, "No hit: the ray has no length\n") << line;
}

TEST(CastAtAScene, MissesAnEmptyOne) {
    const Desk desk{""};
    EXPECT_TRUE(desk.answers("cast --from 0,0,0 --dir 1,0,0", no_hit));
    EXPECT_TRUE(desk.answers("info", R"("objects": 0, "triangles": 0, "bounds": null)"));
}

} // namespace
} // namespace raypick::test
