// The paths that an earlier release saved still find their parts, and a save writes today's.
#include "io/gltf_builder.hpp"
#include "io/saved_paths.hpp"

namespace raypick::test {
namespace {

std::string solid_at(const std::string& name, const std::string& z) {
    return "solid " + name + "\nfacet\nvertex 0 0 " + z + "\nvertex 1 0 " + z + "\nvertex 0 1 " + z +
           "\nendfacet\nendsolid\n";
}

TEST(PartPaths, OfTheFirstWordOfASolidBecomeItsWholeName) {
    const std::string wheel = solid_at("Left wheel", "1");
    const std::string door = solid_at("Left door", "2");
    const std::string roof = solid_at("Roof#2 rack", "3");
    EXPECT_EQ(renewed("a.stl", wheel + door + roof, {1, {"Left at 0.5, 0.5, 2"}}),
              (SavedPath{1, {"Left door"}}));
    EXPECT_EQ(renewed("a.stl", wheel + door + roof, {2, {"Roof"}}), (SavedPath{2, {"Roof#2 rack"}}));
    EXPECT_EQ(renewed("a.stl", door + roof + wheel, {1, {"Left at 0.5, 0.5, 2"}}),
              (SavedPath{0, {"Left door"}}))
        << "it was exported again too";
    const auto without = load_with("a.stl", wheel + roof,
                                   R"("hidden_parts": [{"part": 1, "path": ["Left at 0.5, 0.5, 2", 0]}])");
    EXPECT_TRUE(warns_once(without.warnings, {"not applied"}));
}

TEST(PartPaths, TellHiddenNamesakesApartByWhereTheyWouldBe) {
    Gltf file;
    file.add_square();
    const Json hidden = Json::parse(R"({"KHR_node_visibility": {"visible": false}})");
    file["/nodes/0/name"] = "Lamp";
    for (const int x : {2, 4})
        file.append(
            "/scenes/0/nodes",
            file.append("/nodes",
                        {{"name", "Lamp"}, {"mesh", 0}, {"translation", {x, 0, 0}}, {"extensions", hidden}}));
    const SavedPath last{2, {"Lamp at 4.5, 0.5, 0"}};
    EXPECT_EQ(renewed("a.glb", file.glb(), {0, last.second}), last);
    EXPECT_EQ(renewed("a.glb", file.glb(), {2, {"Lamp at 0, 0, 0 (2)"}}), last)
        << "a hidden part once had no position";
}

} // namespace
} // namespace raypick::test
