#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

const std::string ball_crate_and_wire = ball + R"(,
    {"name": "crate", "type": "box", "min": [3, -1, -1], "max": [5, 1, 1], "layer": 2},
    {"name": "wire", "type": "polyline", "vertices": [[0, 5, 0], [4, 5, 0]]})";

TEST(NearestCommand, GivesThePointAndItsDistance) {
    const Desk desk{ball_crate_and_wire};
    EXPECT_TRUE(
        desk.answers("nearest --point 0,0,3", R"("object": "ball", "distance": 2, "point": [0, 0, 1])"));
    EXPECT_TRUE(desk.answers("nearest --point 4,0.75,0", R"("object": "crate", "point": [4, 1, 0])"));
    EXPECT_TRUE(desk.answers("nearest --point 4,0.75,0 --layers 0", R"("object": "ball")"));
    EXPECT_TRUE(desk.answers("nearest --point 1,6,0", R"("object": "wire", "distance": 1, "segment": 0)"));
    EXPECT_TRUE(desk.answers("nearest --point 0,0,3 --within 1.5", R"("hit": false)"));
}

TEST(OverlapCommand, TakesASphereOrAnyTwoCornersOfABox) {
    const Desk desk{ball_crate_and_wire};
    EXPECT_TRUE(desk.answers("overlap --sphere 2,0,0,1.25", R"("objects": ["ball", "crate"])"));
    EXPECT_TRUE(desk.answers("overlap --box 0.8,0.8,-1,3.5,2,1", R"("objects": ["crate"])"));
    EXPECT_TRUE(desk.answers("overlap --box 3.5,0.8,1,0.8,2,-1", R"("objects": ["crate"])"));
    EXPECT_TRUE(Desk{tile}.answers("overlap --sphere 1,-1,0,0.5 --faces", R"("faces": {"tile": [0]})"));
}

TEST(ContainsCommand, ListsWhatHoldsAPoint) {
    const Desk desk{ball_crate_and_wire +
                    R"(, {"name": "room", "type": "box", "min": [-9, -9, -9], "max": [9, 9, 9]})"};
    EXPECT_TRUE(desk.answers("contains --point 4,0,0", R"("objects": ["crate", "room"])"));
    EXPECT_TRUE(desk.answers("contains --point 4,0,0 --layers 2", R"("objects": ["crate"])"));
    EXPECT_TRUE(desk.answers("contains --point 0,1,0", R"("objects": ["ball", "room"])"));
    EXPECT_TRUE(desk.answers("contains --point 1,5,0", R"("objects": ["room"])"));
    EXPECT_TRUE(desk.answers("contains --point 10,0,0", R"("objects": [])"));
}

TEST(ContainsCommand, TakesAModelThatIsSplitIntoPartsAsClosed) {
    const Desk desk;
    desk.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                        "o a\nf 1 3 2\no b\nf 1 2 4\no c\nf 1 4 3\no d\nf 2 3 4\n");
    EXPECT_TRUE(
        json_has(desk.run("contains a.obj --point 0.2,0.2,0.2 --json").output, R"("objects": ["a"])"));
    EXPECT_TRUE(json_has(desk.run("contains a.obj --point 0.4,0.4,0.4 --json").output, R"("objects": [])"));
}

TEST(SweepOption, MovesASphereAlongOneRayOrMany) {
    const Desk desk{ball_crate_and_wire};
    EXPECT_TRUE(desk.answers("cast --from 1.2,0,5 --dir 0,0,-1 --sweep 0.5",
                             R"("object": "ball", "distance": 4.1, "point": [0.8, 0, 0.6])"));
    EXPECT_TRUE(
        desk.answers("cast --from 0,0,1.25 --to 0,0,1.25 --sweep 0.5", R"("hit": true, "distance": 0)"));
    desk.write("rays.txt", "2 5.3 5 0 0 -1\n");
    EXPECT_TRUE(desk.answers("cast --rays rays.txt --sweep 0.5", R"("object": "wire", "distance": 4.6)"));
}

TEST(PickRadiusKey, ReachesAnIconAndDoesNotWidenItsNeighbour) {
    const Desk desk{R"({"name": "lamp", "type": "points", "vertices": [[0, 0, 0]], "pick_radius": 16},
                       {"name": "crate", "type": "box", "min": [0.8, -1, -2], "max": [2, 1, 0]})",
                    seen_by(head_on)};
    EXPECT_TRUE(desk.answers("pick --at 400,288", R"("object": "lamp")"));
    EXPECT_TRUE(desk.answers("pick --at 418,300", R"("hit": false)"));
}

TEST(NearbyCommands, RefuseBadArgumentsByName) {
    const Desk desk{ball};
    EXPECT_TRUE(is_refusal(desk.run("nearest scene.json"), {"--point"}));
    EXPECT_TRUE(
        is_refusal(desk.run("nearest scene.json --point 0,0,0 --within -1"), {"--within", "negative"}));
    EXPECT_TRUE(is_refusal(desk.run("contains scene.json"), {"--point"}));
    EXPECT_TRUE(is_refusal(desk.run("contains scene.json --point 0,0"), {"--point"}));
    EXPECT_TRUE(is_refusal(desk.run("overlap scene.json"), {"--sphere or --box"}));
    EXPECT_TRUE(is_refusal(desk.run("overlap scene.json --sphere 0,0,0,-1"), {"radius", "negative"}));
    EXPECT_TRUE(is_refusal(desk.run("overlap scene.json --box 0,0,1,1"), {"--box"}));
    EXPECT_TRUE(is_refusal(desk.run("cast scene.json --from 0,0,5 --dir 0,0,-1 --sweep 1 --all"),
                           {"--sweep", "--all"}));
}

} // namespace
} // namespace raypick::test
