// The runs that show no window: --screenshot, --compare-gpu, and whatever is refused.

#include "support/run_program.hpp"
#include "window/driven_sandbox.hpp"
#include "window/screen.hpp"

#include <gtest/gtest.h>

namespace raypick::test {
namespace {

class Offscreen : public testing::Test {
protected:
    /// `environment` is a list of arguments for env(1).
    [[nodiscard]] Outcome run(const std::string& arguments, Output output = Output::captured,
                              const std::string& environment = "") const {
        use_test_screen();
        const std::string line = "env " + environment + " \"" RAYPICK_SANDBOX "\" " + arguments;
        return run_program({.words = split_words(line), .folder = folder.path(), .output = output});
    }

    void expect_agreement(const std::string& model) const {
        const Outcome outcome = run("--size 640x360 --compare-gpu \"" + model + "\"");
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        const auto counts = nlohmann::json::parse(outcome.output);
        EXPECT_EQ(counts["pixels"], 640 * 360);
        EXPECT_GT(counts["differ"], 0) << "two methods that round differently cannot agree on every edge";
        EXPECT_LT(counts["differ_off_edges"], 640 * 360 / 10'000);
    }

    ScratchFolder folder;
};

void expect_refusal(const Outcome& outcome, std::string_view cause) {
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_NE(outcome.errors.find(cause), std::string::npos) << outcome.errors;
    EXPECT_EQ(std::count(outcome.errors.begin(), outcome.errors.end(), '\n'), 1) << outcome.errors;
}

render::PixelSize png_size(const std::string& png) {
    const auto number = [&](std::size_t at) {
        return static_cast<std::uint8_t>(png.at(at + 2)) << 8 | static_cast<std::uint8_t>(png.at(at + 3));
    };
    return png.starts_with("\x89PNG") ? render::PixelSize{number(16), number(20)} : render::PixelSize{};
}

TEST_F(Offscreen, AnimationAndTimePoseWhatIsClicked) {
    folder.write("dino.json", R"({"camera": {"eye": [0, 1, 10], "target": [0, 1, 0], "height": 3},
        "objects": [{"type": "model", "file": "raypick:creature"}]})");
    const std::string click_foot = "dino.json --size 400x300 --screenshot dino.png --print --click 160,235 ";
    EXPECT_NE(run(click_foot + "--animation 1 --time 0.4").output.find("right shin"), std::string::npos);
    EXPECT_NE(run(click_foot + "--time 0.4").output.find(R"("hit": false)"), std::string::npos);
    expect_refusal(run(click_foot + "--animation fly"), "look around");
    expect_refusal(run(click_foot + "--time soon"), "--time needs a number");
}

TEST_F(Offscreen, CutOutsThatCannotBeDecodedNeedIgnoreAlpha) {
    folder.write("a.obj", "mtllib a.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("a.mtl", "newmtl leaf\nmap_d leaf.dds\n");
    folder.write("leaf.dds", "DDS |");
    const std::string arguments = "a.obj --size 64x64 --screenshot a.png";
    expect_refusal(run(arguments), "DDS, which raypick cannot decode; give --ignore-alpha");
    EXPECT_EQ(run(arguments + " --ignore-alpha").status, 0);
}

TEST_F(Offscreen, AScreenshotHasTheScenesSizeAndItsClickIsInWindowUnits) {
    folder.write("ball.json", R"({"viewport": {"size": [301, 200]},
        "camera": {"eye": [0, 0, 5], "target": [0, 0, 0]},
        "objects": [{"name": "ball", "type": "sphere", "center": [0, 0, 0], "radius": 1}]})");
    const Outcome outcome = run("ball.json --print --scale 2 --click 150.5,100 --screenshot ball.png");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(png_size(bytes_of(folder / "ball.png")), (render::PixelSize{602, 400}));
    EXPECT_NE(outcome.output.find(R"({"event": "ready"})"), std::string::npos) << outcome.output;
    const auto pick =
        nlohmann::json::parse(outcome.output.substr(outcome.output.find(R"({"event": "pick")")));
    EXPECT_NEAR(to_vector(pick["point"]).z, 1, 1e-12);
}

TEST_F(Offscreen, RayAndGpuAgreeOnThePosedCreatureAndTheCutOutPlant) {
    expect_agreement("mesh");
}

TEST_F(Offscreen, RayAndGpuAgreeOnTheBunny) {
    expect_agreement(RAYPICK_BUNNY);
}

#if RAYPICK_WITH_ASSIMP
TEST_F(Offscreen, RayAndGpuAgreeOnTheEngine) {
    expect_agreement(RAYPICK_ENGINE_MODEL);
}
#endif

TEST_F(Offscreen, BadArgumentsAreRefusedByName) {
    expect_refusal(run("--size 800"), "--size");
    expect_refusal(run("--size 0x10"), "--size");
    expect_refusal(run("--size 100000x10"), "limit of 8192");
    expect_refusal(run("--size 5000x10 --scale 2 --compare-gpu"), "limit of 8192");
    expect_refusal(run("--click 1,nan"), "--click");
    expect_refusal(run("--scale 2"), "--scale");
    expect_refusal(run("--frobnicate"), "--frobnicate");
}

TEST_F(Offscreen, BadInputIsRefusedAndLeavesNoPicture) {
    folder.write("cut.glb", bytes_of(RAYPICK_ENGINE_MODEL).substr(0, 50'000));
    folder.write("huge.json", R"({"viewport": {"size": [90000, 90000]}, "objects": []})");
    for (const std::string file : {"missing.obj", "cut.glb", "huge.json"})
        expect_refusal(run(file + " --screenshot out.png"), file);
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

TEST_F(Offscreen, OutputThatCannotBeWrittenIsAnError) {
    expect_refusal(run("--size 64x64 --no-panels --screenshot /dev/full"), "No space left");
    expect_refusal(run("--size 64x64 --no-panels --print", Output::closed_pipe), "pipe");
    expect_refusal(run("--help", Output::full_disk), "No space left");
}

TEST_F(Offscreen, AScreenshotThatFailsLeavesNoFileAndKeepsAnOlderOne) {
    // As on a full disk, a file can be made but cannot grow.
    const std::string no_room = "--ignore-signal=XFSZ MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=1000";
    folder.write("old.png", "older picture");
    for (const std::string file : {"new.png", "old.png"})
        expect_refusal(run("--size 200x200 --no-panels --screenshot " + file, Output::captured, no_room),
                       file + ": ");
    EXPECT_EQ(bytes_of(folder / "old.png"), "older picture");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST_F(Offscreen, AMachineWithNoDisplayOrOldOpenGlIsToldSo) {
    expect_refusal(run("", Output::captured, "-u DISPLAY"), "no display");
    expect_refusal(run("", Output::captured, "MESA_GL_VERSION_OVERRIDE=3.0"), "needs OpenGL 3.3");
    EXPECT_EQ(run("--version", Output::captured, "-u DISPLAY").status, 0);
}

} // namespace
} // namespace raypick::test
