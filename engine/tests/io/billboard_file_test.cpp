#include "io/io_checks.hpp"

namespace raypick::test {
namespace {

TEST(SceneFileBillboard, IsReadWithItsDefaultsAndWrittenBack) {
    const std::string text = R"({
  "version": 1,
  "objects": [
    {"name": "icon", "type": "billboard", "center": [0, 0, 0], "size": [32, 16]},
    {"name": "sign", "type": "billboard", "center": [1, 2, 3], "size": [0.1, 2], "units": "world", "anchor": [-0.25, 1]}
  ]
}
)";
    const io::ParsedDocument parsed = io::parse_document(text);
    EXPECT_TRUE(parsed.warnings.empty());
    EXPECT_EQ(io::to_text(parsed.document), text);

    const io::LoadedScene loaded = io::build_scene(parsed.document);
    const auto billboard = [&](std::size_t object) {
        return std::get<Billboards>(loaded.scene.object(loaded.ids.at(object)).parts.at(0).shape).all()[0];
    };
    EXPECT_EQ(billboard(0).size, (BillboardSize{32, 16}));
    EXPECT_EQ(billboard(0).units, BillboardUnits::window);
    EXPECT_EQ(billboard(0).anchor.v, 0.5);
    EXPECT_EQ(billboard(1).center, Vec3(1, 2, 3));
    EXPECT_EQ(billboard(1).units, BillboardUnits::world);
    EXPECT_EQ(billboard(1).anchor.u, -0.25);
}

TEST(SceneFileBillboard, IsRefusedWithTheKeyThatIsWrong) {
    const auto refuses = [](const std::string& members, Words words) {
        return is_refused("s.json", R"({"objects": [{"name": "it", "type": "billboard")" + members + "}]}",
                          words);
    };
    EXPECT_TRUE(refuses("", {"\"size\""}));
    EXPECT_TRUE(refuses(R"(, "size": 32)", {"\"size\""}));
    EXPECT_TRUE(refuses(R"(, "size": [32, 0])", {"\"size\"", "above 0"}));
    EXPECT_TRUE(refuses(R"(, "size": [1, 1], "units": "pixels")", {"\"units\"", "window", "world"}));
    EXPECT_TRUE(refuses(R"(, "size": [1, 1], "anchor": [0, 0, 0])", {"\"anchor\"", "2"}));
    EXPECT_TRUE(refuses(R"(, "size": [1e20, 1])", {"\"it\"", "limit"}));
}

} // namespace
} // namespace raypick::test
