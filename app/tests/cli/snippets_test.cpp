/// Runs the manual's snippet in the real Godot, under right and broken pickers.
#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

const std::string snippets = RAYPICK_SOURCE_DIR "/docs/snippets/";
const std::string pickers = RAYPICK_SOURCE_DIR "/app/tests/cli/pickers/";

enum class PickerLens { perspective, orthographic };

testing::AssertionResult is_diagnosed(const Outcome& printed, Words words) {
    const Outcome answer = Desk{}.run("diagnose -", {.input = printed.output});
    return mentions(answer.output + answer.errors + printed.errors, words);
}

Outcome godot_prints(const std::string& picker, PickerLens lens = PickerLens::perspective) {
    const ScratchFolder folder;
    const auto script = folder.write(
        "main.gd", bytes_of(pickers + "godot.gd") + "\nconst NAME = \"" + picker +
                       "\"\nconst FLAT = " + (lens == PickerLens::orthographic ? "true\n" : "false\n") +
                       bytes_of(snippets + "print_pick_godot.gd"));
    // Godot keeps settings and logs in the home folder.
    return run_program({{"/usr/bin/env", "HOME=" + script.parent_path().string(), RAYPICK_GODOT, "--script",
                         script.string()},
                        script.parent_path()});
}

TEST(Snippets, Godot) {
    if (!std::filesystem::exists(RAYPICK_GODOT))
        GTEST_SKIP() << "it needs godot3-server, which ./dev test installs";
    EXPECT_TRUE(is_diagnosed(godot_prints("right"), {"Your 3 rays are right."}));
    EXPECT_TRUE(is_diagnosed(godot_prints("right", PickerLens::orthographic), {"Your 3 rays are right."}));
    EXPECT_TRUE(
        is_diagnosed(godot_prints("screen_position"), {"64 to the right and 31 down", "get_mouse_position"}));
    EXPECT_TRUE(is_diagnosed(godot_prints("local_normal"), {"view_left_out: ", "project_ray_normal"}));
    EXPECT_TRUE(is_diagnosed(godot_prints("no_origin_added"), {"direction_as_point: "}));
    EXPECT_TRUE(is_diagnosed(godot_prints("local_eye"), {"wrong_origin: ", "project_ray_origin"}));
    EXPECT_TRUE(is_diagnosed(godot_prints("point"), {"point_as_direction: ", "depth of 10"}));
}

TEST(Snippets, EachIsToldFromItsOwnOutput) {
    for (const char* name : {"three.js", "unity.cs", "godot.gd", "raylib.h", "glm.hpp", "directxmath.hpp"})
        EXPECT_TRUE(is_refusal(Desk{}.run("diagnose -", {.input = bytes_of(snippets + "print_pick_" + name)}),
                               {"the snippet itself"}))
            << name;
}

} // namespace
} // namespace raypick::test
