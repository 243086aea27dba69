#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

/// An offset viewport on a dense display, seen askew, so that each mistake gives a ray of its own.
const std::string editor_view = R"("camera": {"eye": [3, 4, 9], "target": [0.5, 0, -1]},
                                   "viewport": {"size": [1280, 720], "offset": [200, 30], "scale": 2})";

testing::AssertionResult blames(const std::string& direction, const std::string& causes) {
    return Desk(ball, editor_view)
        .answers("diagnose --at 1011,187 --dir " + direction,
                 R"("correct": false, "causes": [)" + causes + "]");
}

TEST(Diagnose, AcceptsARightRayAsPeoplePasteIt) {
    const Desk desk{ball, editor_view};
    const std::string right =
        R"("correct": true, "causes": [], "expected": {"direction": [-0.053295, -0.137742, -0.989033]})";
    EXPECT_TRUE(desk.answers("diagnose --at 1011,187 --dir -0.053295,-0.137742,-0.989033", right, 1e-6));
    EXPECT_TRUE(desk.answers("diagnose --at 1011,187 --dir \"(-5.33, -13.77, -98.90)\"", right, 1e-6));
}

TEST(Diagnose, NamesMistakesWithTheCursor) {
    EXPECT_TRUE(blames("0.154294,-0.159406,-0.975081", R"("viewport_offset")"));
    EXPECT_TRUE(blames("-0.475742,-0.055121,-0.877856", R"("pixel_scale")"));
    EXPECT_TRUE(blames("-0.014094,-0.554252,-0.832230", R"("y_flipped")"));
}

TEST(Diagnose, NamesMistakesWithTheMatrices) {
    EXPECT_TRUE(blames("0.003107,-0.063363,-0.997986", R"("fov_degrees")"));
    EXPECT_TRUE(blames("-0.134804,-0.139440,-0.981012", R"("integer_aspect")"));
    EXPECT_TRUE(blames("0.658759,0.663793,0.354140", R"("transposed")"));
    EXPECT_TRUE(blames("0.628470,0.396585,-0.669138", R"("matrix_order")"));
    EXPECT_TRUE(blames("0.188172,0.223385,-0.956394", R"("view_left_out")"));
}

TEST(Diagnose, NamesMistakesWithTheUnprojectedPoints) {
    EXPECT_TRUE(blames("-0.291386,-0.388514,-0.874157", R"("no_w_divide")"));
    EXPECT_TRUE(blames("0.053295,0.137742,0.989033", R"("reversed")"));
}

TEST(Diagnose, NamesPairsInOrderAndNeverGuesses) {
    EXPECT_TRUE(blames("-0.423367,-0.611604,-0.668357", R"("pixel_scale", "y_flipped")"));
    EXPECT_TRUE(blames("-0.010146,-0.168211,-0.985699", R"("integer_aspect", "viewport_offset")"));
    EXPECT_TRUE(blames("0.83,0.41,0.37", ""));
}

TEST(Diagnose, TakesSeveralSamplesAndAHitPoint) {
    const Desk desk{ball + "," + crate, seen_by(head_on)};
    const std::string centre = "diagnose --at 400,300 --dir 0,0,-1";
    EXPECT_TRUE(desk.answers(centre + " --at 700,150 --dir 0.666667,-0.333333,-0.666667",
                             R"("causes": ["y_flipped"])"));
    EXPECT_TRUE(desk.answers(
        "diagnose --at 406,297 --dir 0.019995,0.009998,-0.999750 --hit 0.219388,0.109694,-0.969452",
        R"("causes": ["far_root"])"));
    EXPECT_TRUE(is_refusal(desk.run(centre + " scene.json --hit 0,0,1 --object crate"), {"plane or sphere"}));
    EXPECT_TRUE(is_refusal(desk.run(centre + " scene.json --at 1,1"), {"--at", "--dir"}));
    EXPECT_TRUE(is_refusal(desk.run("diagnose scene.json"), {"scene.json", "--at"}));
}

TEST(Diagnose, TakesTheNanThatBrokenCodePrints) {
    EXPECT_TRUE(
        Desk(ball, editor_view).answers("diagnose --at 1011,187 --dir nan,-nan,inf", R"("correct": false)"));
}

TEST(Diagnose, TakesThePrintedBlockWithNoScene) {
    const std::string printed = "loading...\r\n"
                                "raypick: view 1 0 0 0 0 1 0 0 0 0 1 0 0 0 -10 1\r\n"
                                "raypick: projection 0.75 0 0 0 0 1 0 0 0 0 -1.02 -1 0 0 -2.02 0\r\n"
                                "raypick: viewport 0 0 800 600\r\n"
                                "raypick: cursor 700 150\r\n"
                                "raypick: direction 0.666667 -0.333333 -0.666667\r\n";
    const Desk desk;
    EXPECT_TRUE(
        json_has(desk.run("diagnose - --json", {.input = printed}).output, R"("causes": ["y_flipped"])"));
    desk.write("printed.txt", printed);
    EXPECT_TRUE(mentions(desk.run("diagnose printed.txt").output, {"y_flipped", "300 px"}));
}

TEST(Diagnose, SaysWhereAnUnexplainedRayLands) {
    const Desk desk{ball, seen_by(head_on)};
    EXPECT_TRUE(desk.answers(
        "diagnose --at 400,300 --from 0,0,10 --dir 0.31,0.17,-1 --at 10,10 --from 0,0,10 --dir 0.1,0.2,1",
        R"("correct": false, "lands_at": [[493, 249], null])", 1e-6));
}

TEST(Diagnose, DescribesEachKindOfFitAndAdvisesForAnEngine) {
    const Desk desk{ball, seen_by(head_on)};
    const auto with_directions = [](const std::string& a, const std::string& b, const std::string& c) {
        return "diagnose --at 700,150 --dir " + a + " --at 100,330 --dir " + b + " --at 460,540 --dir " + c;
    };
    const std::string shifted =
        with_directions("308.0001,123,-300", "-292.0001,-57,-300", "68.0001,-267,-300");
    EXPECT_TRUE(desk.answers(
        shifted, R"("causes": [], "fit": {"kind": "cursor_map", "scale": [1, 1], "shift": [8, 27]})", 1e-3));
    EXPECT_TRUE(desk.answers(with_directions("0.2001,0.3,-1", "0.2001,0.3,-1", "0.2001,0.3,-1"),
                             R"("fit": {"kind": "cursor_ignored"})"));
    EXPECT_TRUE(desk.answers(with_directions("-150.0001,300,-300", "30.0001,-300,-300", "240.0001,60,-300"),
                             R"("fit": {"kind": "other_camera", "turn_degrees": 90})", 1e-3));
    EXPECT_TRUE(mentions(desk.run(shifted + " scene.json --engine three").output, {"getBoundingClientRect"}));
    EXPECT_TRUE(
        is_refusal(desk.run(shifted + " scene.json --engine unreal"), {"three, unity, godot, raylib"}));
}

TEST(Diagnose, FollowsRightRaysWithWhatToCheckNext) {
    const Desk desk{ball, seen_by(head_on)};
    const std::string right =
        "diagnose scene.json --at 700,150 --dir 0.666667,0.333333,-0.666667 --engine three";
    EXPECT_TRUE(mentions(desk.run(right).output,
                         {"Your ray is right.", "1. Ask why", "2. Is the object", "updateWorldMatrix"}));
    EXPECT_TRUE(mentions(desk.run(right + " --json").output, {"next_checks", "updateWorldMatrix"}));
    EXPECT_TRUE(desk.answers("diagnose --at 700,150 --dir 2,1,-2 --engine three",
                             R"("correct": false, "causes": ["not_normalized"], "next_checks": [])"));
}

TEST(Diagnose, RefusesTextThatHoldsNoBlock) {
    EXPECT_TRUE(is_refusal(Desk{}.run("diagnose -", {.input = "hello\n"}), {"standard input"}));
}

} // namespace
} // namespace raypick::test
