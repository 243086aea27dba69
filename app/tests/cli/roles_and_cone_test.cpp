#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

const std::string crate_in_trigger = crate + R"(,
    {"name": "trigger", "type": "box", "min": [-3, -3, -3], "max": [3, 3, 3], "role": "volume"},
    {"name": "sky", "type": "plane", "point": [0, 0, -5], "normal": [0, 0, 1], "role": "backdrop"})";

const std::string bead_over_ground = with(ground, R"("role": "backdrop")") + R"(,
    {"name": "bead", "type": "sphere", "center": [0.14, 0.5, -5], "radius": 0.05},
    {"name": "wire", "type": "polyline", "vertices": [[-1, 3, -5], [1, 3, -5]], "layer": 1})";

const std::string controller = "cast --from 0,1,0 --dir 0,-0.1,-1 ";

TEST(RoleKey, DecidesPicksAndVisibleSelectionButNotCasts) {
    const Desk desk{crate_in_trigger, seen_by(head_on)};
    EXPECT_TRUE(desk.answers("pick --at 400,300", R"("object": "crate")"));
    EXPECT_TRUE(desk.answers("pick --at 460,300", R"("object": "trigger")"));
    EXPECT_TRUE(desk.answers("pick --at 700,300", R"("object": "sky")"));
    EXPECT_TRUE(desk.answers("pick --at 436,300 --radius 5", R"("object": "crate")"));
    EXPECT_TRUE(desk.answers("select --rect 390,290,410,310 --visible", R"("objects": ["crate"])"));
    EXPECT_TRUE(desk.answers("cast --from 0,0,9 --dir 0,0,-1", R"("object": "trigger", "distance": 6)"));
    EXPECT_TRUE(desk.explains("pick --at 400,300", "trigger", "occluded", R"("by": "crate")"));
    EXPECT_NE(desk.run("info scene.json").output.find("trigger: box, volume\n"), std::string::npos);
}

TEST(ConeOption, PicksWithinAnAngleOfTheRay) {
    const Desk desk{bead_over_ground};
    EXPECT_TRUE(desk.answers(controller + "--cone 2", R"("object": "bead", "element": "face")"));
    EXPECT_TRUE(desk.answers(controller + "--cone 0.5", R"("object": "ground", "point": [0, 0, -10])"));
    EXPECT_TRUE(desk.answers("cast --from 0,1,0 --to 0,0.6,-4 --cone 2", R"("hit": false)"));
    const std::string at_wire = "cast --from 0,3.1,0 --dir 0,0,-1 --cone 2";
    EXPECT_TRUE(desk.answers(at_wire, R"("object": "wire", "element": "edge", "point": [0, 3, -5])"));
    EXPECT_TRUE(desk.answers(at_wire + " --layers 0", R"("hit": false)"));
    EXPECT_TRUE(desk.answers("cast --from 0,1,0 --to 0,1,0 --cone 2", R"("reason": "zero_length")"));
}

TEST(ConeOption, IsExplained) {
    const Desk desk{bead_over_ground};
    EXPECT_TRUE(desk.explains(controller + "--cone 2", "ground", "occluded", R"("by": "bead")"));
    EXPECT_TRUE(
        desk.explains(controller + "--cone 0.5", "bead", "passes_by", R"("gap_degrees": 1.03)", 0.01));
    EXPECT_TRUE(desk.answers("cast --from 0,1,0 --to 0,0.6,-4 --cone 2 --object bead",
                             R"("misses": {"bead": {"reason": "too_short"}})"));
}

TEST(ConeOption, ListsTheWinnerFirstAndThenTheRestByDistance) {
    const Desk desk{crate_in_trigger};
    desk.write("rays.txt", "0 0 9 0 0 -1\n");
    EXPECT_TRUE(desk.answers("cast --rays rays.txt --cone 1", R"("object": "crate", "distance": 8)"));
    EXPECT_EQ(
        desk.run("cast scene.json --rays rays.txt --cone 1 --all").output,
        "crate at (0, 0, 1), distance 8; trigger at (0, 0, 3), distance 6; crate at (0, 0, -1), distance 10, "
        "from behind; trigger at (0, 0, -3), distance 12, from behind; sky at (0, 0, -5), distance 14\n");
}

TEST(ConeOption, RefusesBadAnglesAndSweepsByName) {
    const Desk desk{ball};
    const std::string command = "cast scene.json --from 0,0,5 --dir 0,0,-1 --cone ";
    for (const char* degrees : {"-1", "90", "nan", "wide"})
        EXPECT_TRUE(is_refusal(desk.run(command + degrees), {"--cone", degrees}));
    EXPECT_TRUE(is_refusal(desk.run(command + "2 --sweep 1"), {"--cone", "--sweep"}));
}

} // namespace
} // namespace raypick::test
