#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

/// In front of a solid ball at the origin are an invisible one and one that is 31.0% opaque. The last is
/// long in x, but turned to stand upright.
const std::string training_ply = R"(ply
format ascii 1.0
element vertex 4
property float x
property float y
property float z
property float f_dc_0
property float f_dc_1
property float f_dc_2
property float opacity
property float scale_0
property float scale_1
property float scale_2
property float rot_0
property float rot_1
property float rot_2
property float rot_3
end_header
0 0 3 0 0 0 -20 0 0 0 1 0 0 0
0 0 0 0 0 0 9 -3 -3 -3 1 0 0 0
0 0 1 0 0 0 -0.8 -1 -1 -1 1 0 0 0
4 0 0 0 0 0 9 1 -3 -3 2 0 0 2
)";

TEST(SplatScan, IsCountedHitSelectedAndExplained) {
    const Desk desk{R"({"name": "scan", "type": "model", "file": "scan.ply"})", seen_by(head_on)};
    desk.write("scan.ply", training_ply);
    EXPECT_TRUE(
        desk.answers("info", R"("splats": 4, "points": 0, "bounds": {"min": [0, 0, 0], "max": [4, 0, 3]})"));
    EXPECT_TRUE(desk.answers("cast --from 0,0,9 --dir 0,0,-1", R"("splat": 1, "distance": 9)"));
    EXPECT_TRUE(desk.answers("cast --from 4,2,9 --dir 0,0,-1", R"("splat": 3, "point": [4, 2, 0])", 1e-6));
    EXPECT_TRUE(desk.answers("pick --at 400,300 --radius 9", R"("splat": 1, "element": "face")"));
    EXPECT_TRUE(desk.answers("pick --at 526,300 --radius 9", R"("hit": false)"));
    EXPECT_TRUE(desk.answers("pick --at 526,300 --radius 9 --snap", R"("splat": 3, "element": "vertex")"));
    EXPECT_TRUE(desk.answers("nearest --point 0,0,5", R"("splat": 0, "distance": 2)"));
    EXPECT_TRUE(desk.explains("cast --from 0,0,0.5 --dir 0,0,1", "scan", "transparent"));

    const auto says = [&](const std::string& line, const std::string& words) {
        return desk.run(line).output.find(words) != std::string::npos;
    };
    EXPECT_TRUE(says("cast scene.json --from 0,0,0.5 --dir 0,0,1 --explain", "only 31% opaque here"));
    EXPECT_TRUE(says("cast scan.ply --from 0,0,9 --dir 0,0,-1", "splat     1\n"));
    EXPECT_TRUE(says("select scene.json --rect 390,290,410,310 --faces", "3 splats: 0"));
    EXPECT_TRUE(says("info scan.ply", "4 splats"));
}

} // namespace
} // namespace raypick::test
