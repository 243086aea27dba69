#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

const std::string cast_down_z = "cast --from 0.5,0,5 --dir 0,0,-1";

TEST(Explain, SaysWhyASegmentMissesAPlane) {
    const Desk desk{ground};
    EXPECT_TRUE(desk.explains("cast --from 0,3,0 --to 0,1,0", "ground", "too_short", R"("gap": 1)"));
    EXPECT_TRUE(desk.explains("cast --from 0,1,0 --to 0,3,0", "ground", "behind"));
    EXPECT_TRUE(desk.explains("cast --from 0,-1,0 --to 5,-1,0", "ground", "parallel"));
    EXPECT_TRUE(desk.explains("cast --from 0,0,0 --to 5,0,0", "ground", "coplanar"));
    EXPECT_TRUE(desk.explains("cast --from 1,0,1 --to 1,0,1", "ground", "zero_length"));
}

TEST(Explain, MeasuresTheGap) {
    EXPECT_TRUE(Desk{ball}.explains("cast --from 0,0,5 --dir 0,0,1", "ball", "behind"));
    EXPECT_TRUE(Desk{ball}.explains("cast --from 3,0,5 --dir 0,0,-1", "ball", "passes_by",
                                    R"("gap": 2, "gap_px": null)"));
    EXPECT_TRUE(Desk{tile}.explains("cast --from 4,5,5 --dir 0,0,-1", "tile", "passes_by", R"("gap": 5)"));
    EXPECT_TRUE(Desk(tile, seen_by(head_on))
                    .explains("pick --at 442,300", "tile", "passes_by", R"("gap_px": 12)", 1e-6));
}

TEST(Explain, NamesTheSettingThatRulesAnObjectOut) {
    EXPECT_TRUE(Desk{with(ball, R"("visible": false)")}.explains(cast_down_z, "ball", "hidden"));
    EXPECT_TRUE(Desk{with(ball, R"("pickable": false)")}.explains(cast_down_z, "ball", "filtered"));
    EXPECT_TRUE(
        Desk{with(ball, R"("layer": 2)")}.explains(cast_down_z + " --layers 0,1", "ball", "filtered"));
    EXPECT_TRUE(Desk{with(ball, R"("scale": [1, 0, 1])")}.explains(cast_down_z, "ball", "degenerate"));
    EXPECT_TRUE(Desk{with(tile, R"("rotation": [0, 1, 0, 0])")}.explains(cast_down_z + " --cull-back", "tile",
                                                                         "back_face"));
    EXPECT_TRUE(
        Desk(ball, R"("sections": [{"normal": [1, 0, 0]}])").explains(cast_down_z, "ball", "sectioned"));
}

TEST(Explain, BlamesTheCameraWhereItShould) {
    const Desk short_sighted{ball, seen_by(head_on + R"(, "far": 5)")};
    EXPECT_TRUE(short_sighted.answers("pick --at 400,300", R"("hit": false)"));
    EXPECT_TRUE(short_sighted.explains("pick --at 400,300", "ball", "clipped"));
    EXPECT_TRUE(short_sighted.explains("pick --at -5,300", "ball", "outside_viewport"));
    EXPECT_TRUE(
        Desk(with(ball, R"("scale": 0.5, "translation": [0, 0, 9])"), seen_by(head_on + R"(, "near": 2)"))
            .explains("pick --at 400,300", "ball", "clipped"));
}

TEST(Explain, NamesWhatIsInTheWayAndLeavesOutTheHit) {
    const Desk desk{ball + "," + with(crate, R"("translation": [0, 0, 3])") + "," + ground};
    EXPECT_TRUE(desk.explains(cast_down_z, "ball", "occluded", R"("by": "crate")"));
    EXPECT_TRUE(desk.answers(cast_down_z + " --object crate --object ground",
                             R"("misses": {"ball": null, "crate": null, "ground": {"reason": "coplanar"}})"));
    EXPECT_TRUE(is_refusal(desk.run(cast_down_z + " scene.json --object bal"), {"--object bal", "\"ball\""}));
}

TEST(Explain, ListsTheTenClosestCalls) {
    std::string balls = ball;
    for (int i = 12; i > 0; --i)
        balls += "," + with(replaced(ball, "ball", std::to_string(i)),
                            "\"center\": [0, " + std::to_string(3 * i) + ", 0]");
    EXPECT_TRUE(Desk{balls}.answers(cast_down_z + " --explain",
                                    R"("misses": {"1": {}, "10": {}, "11": null, "12": null})"));
}

} // namespace
} // namespace raypick::test
