#include "io/gltf_builder.hpp"

namespace raypick::test {
namespace {

/// A body with a window and bolts that share a name, at these x. Each is a unit square.
Gltf truck(const std::vector<int>& bolts) {
    Gltf file;
    file.add_square();
    file["/nodes"] = Json::parse(
        R"([{"name": "body", "mesh": 0}, {"name": "window", "mesh": 0, "translation": [0, 0, 1]}, {"name": "lamp"}])");
    for (const int x : bolts)
        file.append("/nodes/0/children",
                    file.append("/nodes", {{"name", "bolt"}, {"mesh", 0}, {"translation", {x, 0, 0}}}));
    file.append("/nodes/0/children", 1);
    file.append("/scenes/0/nodes", 2);
    return file;
}

TEST(Parts, FormTheFilesTree) {
    const io::Model model = truck({2, 4}).read();
    std::string tree;
    for (const io::Node& node : model.nodes)
        tree += (node.parent ? model.nodes[*node.parent].name + "/" : "") + node.name + " " +
                std::to_string(node.first_part) + "-" + std::to_string(node.end_part) + ", ";
    EXPECT_EQ(tree, "body 0-4, body/bolt 1-2, body/bolt 2-3, body/window 3-4, lamp 4-4, ");
    EXPECT_EQ(model.part_nodes, (std::vector<std::uint32_t>{0, 1, 2, 3}));
}

TEST(Parts, AreHiddenAndKeepTheirNumbers) {
    const ScratchFolder folder;
    folder.write("a.glb", truck({2}).glb());
    const auto hiding = [&](const std::string& entry) {
        return io::load_scene(
            folder.write("s.json", R"({"objects": [{"type": "model", "file": "a.glb", "hidden_parts": [)" +
                                       entry + "]}]}"));
    };
    EXPECT_EQ(drop_on(hiding(R"({"part": 2})"), 0.5, 0.25).value().part, 0U);
    EXPECT_EQ(drop_on(hiding(R"({"part": 0})"), 0.5, 0.25).value().part, 2U);
    EXPECT_EQ(drop_on(hiding(R"({"part": 9, "path": ["body", "window", 0]})"), 0.5, 0.25).value().part, 0U);
    EXPECT_TRUE(warns_once(hiding(R"({"part": 1, "path": ["body", 1]})").warnings, {"hidden_parts"}))
        << "that is a child's part";
    EXPECT_TRUE(fails_naming({"hidden_parts", "part 3"}, [&] { return hiding(R"({"part": 3})"); }));
    EXPECT_TRUE(
        fails_naming({"line 1", "path"}, [&] { return hiding(R"({"part": 0, "path": [0, "body"]})"); }));
}

TEST(Parts, KeepASavedMoveThroughAnotherExportOrWarnOfIt) {
    const ScratchFolder folder;
    io::Warnings none;
    const io::ModelFile moved =
        io::match_parts(truck({2, 4, 6}).read(), {"a.glb", {{2, io::Trs{{0, 0, 5}}}}}, none);
    io::write_document({.objects = {{"truck", moved}}, .folder = folder.path()}, folder / "s.json");
    const auto exported_with = [&](const std::vector<int>& bolts) {
        folder.write("a.glb", truck(bolts).glb());
        return io::load_scene(folder / "s.json");
    };
    for (const std::vector<int>& bolts : {std::vector{2, 4, 6}, {4, 6, 2}, {8, 2, 6, 4}}) {
        const auto loaded = exported_with(bolts);
        for (const int x : bolts)
            EXPECT_EQ(drop_on(loaded, x + 0.5, 0.25).value().point.z, x == 4 ? 5 : 0);
        EXPECT_TRUE(loaded.warnings.empty());
        EXPECT_TRUE(std::get<io::ModelFile>(loaded.document.objects[0].geometry)
                        .moved_parts.contains(drop_on(loaded, 4.5, 0.25)->part));
    }
    const auto without = exported_with({2, 6, 8});
    EXPECT_TRUE(warns_once(without.warnings, {"bolt", "moved_parts", "not applied"}));
    EXPECT_EQ(without.scene.bounds()->max.z, 1);
}

TEST(Parts, ThatAnExportLacksAreSavedAgainAndApplyOnceItHasThem) {
    const ScratchFolder folder;
    const auto file = folder.write("s.json", R"({"objects": [{"type": "model", "file": "a.glb",
        "moved_parts": [{"part": 1, "path": ["body", "bolt", 0], "translation": [0, 0, 5], "why": "loose"}],
        "hidden_parts": [{"part": 2, "path": ["body", "window", 0], "by": "me"}]}]})");
    // With the bolt gone, the window takes its number.
    folder.write("a.glb", truck({}).glb());
    const io::LoadedScene without = io::load_scene(file);
    EXPECT_TRUE(mentions(without.warnings.back(), {"bolt", "kept but not applied"}));
    io::write_document(without.document, file);
    io::write_document(io::load_scene(file).document, file);
    EXPECT_TRUE(mentions(bytes_of(file),
                         {R"("translation": [0, 0, 5], "why": "loose")", R"("window", 0], "by": "me")"}));

    folder.write("a.glb", truck({2}).glb());
    const io::LoadedScene again = io::load_scene(file);
    EXPECT_EQ(drop_on(again, 2.5, 0.25).value().point.z, 5);
    EXPECT_EQ(drop_on(again, 0.5, 0.25).value().part, 0U);
}

TEST(Parts, DeepInAChainHaveShortPathsThatStillTellThemApart) {
    Gltf chain;
    chain.add_square();
    for (int node = 0; node < 100; ++node)
        chain.root["nodes"][node] = {
            {"name", "link"}, {"mesh", 0}, {"children", node < 99 ? Json::array({node + 1}) : Json::array()}};
    const io::Model model = chain.read();
    io::Warnings warnings;
    const io::ModelFile saved = io::match_parts(model, {.file = "a.glb", .hidden_parts = {80, 99}}, warnings);
    EXPECT_EQ(saved.part_paths.at(99).nodes.size(), 33U);
    const io::PartPath in_full{std::vector<std::string>(61, "link")};
    const io::ModelFile renumbered{
        .file = "a.glb",
        .hidden_parts = {0, 1, 2},
        .part_paths = {{0, saved.part_paths.at(80)}, {1, saved.part_paths.at(99)}, {2, in_full}}};
    EXPECT_EQ(io::match_parts(model, renumbered, warnings).hidden_parts,
              (std::set<std::uint32_t>{60, 80, 99}));
    EXPECT_TRUE(warnings.empty());
}

} // namespace
} // namespace raypick::test
