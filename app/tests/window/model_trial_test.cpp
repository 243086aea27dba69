#if RAYPICK_WITH_ASSIMP

#include "io/io_checks.hpp"
#include "support/run_program.hpp"
#include "window/screen.hpp"

namespace raypick::test {
namespace {

TEST(ModelTrial, AReaderThatCrashesDoesNotTakeTheSandboxWithIt) {
    use_test_screen();
    const ScratchFolder folder;
    // Assimp 5.2 reads past the end of this one.
    folder.write("cut.md5mesh", bytes_of(RAYPICK_ASSIMP_MODELS "/MD5/SimpleCube.md5mesh").substr(0, 1075));
    const Outcome outcome =
        run_program({{RAYPICK_SANDBOX, "cut.md5mesh", "--screenshot", "a.png"}, folder.path()});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"raypick-sandbox: cut.md5mesh: "}));
}

} // namespace
} // namespace raypick::test

#endif
