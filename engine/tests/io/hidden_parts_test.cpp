#include "io/gltf_builder.hpp"

#include <random>

namespace raypick::test {
namespace {

const Json invisible = {{"KHR_node_visibility", {{"visible", false}}}};

std::string visible_pointer(int node) {
    return "/nodes/" + std::to_string(node) + "/extensions/KHR_node_visibility/visible";
}

/// The square "crate" at z = 0, under "collider" at z = 2, which its parent hides.
Gltf crate_and_collider() {
    Gltf file;
    file.add_square();
    file["/nodes"] = Json::parse(
        R"([{"name": "crate", "mesh": 0}, {"name": "physics", "children": [2], "translation": [0, 0, 2]},
        {"name": "collider", "mesh": 0}])");
    file["/nodes/1/extensions"] = invisible;
    file["/scenes/0/nodes"] = {0, 1};
    return file;
}

io::LoadedScene load_with_keys(const Gltf& file, const std::string& keys,
                               const io::LoadOptions& options = {}) {
    const ScratchFolder folder;
    folder.write("a.glb", file.glb());
    return io::load_scene(
        folder.write("s.json", R"({"objects": [{"type": "model", "file": "a.glb", )" + keys + "}]}"),
        options);
}

double top_of(const io::LoadedScene& loaded) {
    return drop_on(loaded, 0.75, 0.25).value().point.z;
}

TEST(HiddenParts, KeepTheirNumberAndNameAndAreEmptyUntilShown) {
    const Gltf file = crate_and_collider();
    const io::Model model = file.read();
    EXPECT_EQ(model.parts.at(1).name, "collider");
    EXPECT_EQ(std::get<Mesh>(model.parts[1].shape).triangle_count(), 0U);
    EXPECT_TRUE(io::is_hidden(model.parts[1]) && !io::is_hidden(model.parts[0]));
    EXPECT_EQ(std::get<Mesh>(io::shown_shape(model, 1)).triangle_count(), 2U);
    EXPECT_EQ(top_of(file.load()), 0);
    EXPECT_EQ(top_of(load_with_keys(file, R"("shown_parts": [{"part": 1}])")), 2);
    EXPECT_EQ(
        top_of(load_with_keys(
            file, R"("shown_parts": [{"part": 1}], "moved_parts": [{"part": 1, "translation": [0, 0, 1]}])")),
        3);
    EXPECT_EQ(top_of(load_with_keys(file, R"("shown_parts": [{"part": 1}], "hidden_parts": [{"part": 1}])")),
              0);
    EXPECT_TRUE(fails_naming({"shown_parts", "part 2"},
                             [&] { return load_with_keys(file, R"("shown_parts": [{"part": 2}])"); }));
}

TEST(HiddenParts, AreShownInTheFilesOwnPose) {
    Gltf file = crate_and_collider();
    file["/meshes/0/primitives/0/targets/0/POSITION"] =
        file.add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    file["/nodes/2/weights"] = {0.5};
    EXPECT_EQ(top_of(load_with_keys(file, R"("shown_parts": [{"part": 1}])")), 2.5);
}

TEST(HiddenParts, AreShownByPathAndAnEntryThatMatchesNoneIsSavedAgain) {
    const io::LoadedScene loaded = load_with_keys(crate_and_collider(), R"("shown_parts": [
        {"part": 0, "path": ["physics", "collider", 0], "by": "me"}, {"part": 1, "path": ["gone", 0], "by": "you"}])");
    EXPECT_EQ(top_of(loaded), 2);
    EXPECT_TRUE(mentions(loaded.warnings.at(1), {"gone", "shown_parts"}));
    const ScratchFolder folder;
    io::write_document(loaded.document, folder.path() / "saved.json");
    const auto saved = std::get<io::ModelFile>(
        io::read_document(folder.path() / "saved.json").document.objects.at(0).geometry);
    EXPECT_EQ(saved.shown_parts, (std::set<std::uint32_t>{0, 1}));
    EXPECT_EQ(saved.part_paths.at(1), (io::PartPath{{"physics", "collider"}}));
    EXPECT_EQ(saved.part_paths.at(0), (io::PartPath{{"gone"}}));
    EXPECT_EQ(saved.unknown_keys.at(1).shown.at(0).value, R"("me")");
    EXPECT_EQ(saved.unknown_keys.at(0).shown.at(0).value, R"("you")");
}

TEST(HiddenParts, GainTheirTreesWithTheRest) {
    Gltf file = crate_and_collider();
    file["/nodes/2/mesh"] = file.add_square();
    file["/scenes/0/nodes"] = {0, 1};
    io::LoadedScene loaded = load_with_keys(file, R"("layer": 0)", {{Tree::skip}});
    io::Trees trees{loaded.scene, loaded.cache};
    trees.build();
    trees.install(loaded.cache);
    const auto model = loaded.cache.find(std::get<io::ModelFile>(loaded.document.objects[0].geometry),
                                         loaded.document.folder);
    EXPECT_TRUE(std::get<Mesh>(io::arrange_parts(*model, {.shown_parts = {1}}).at(1).shape).has_tree());
}

TEST(HiddenParts, ComeAndGoWithAnAnimationAndNothingLiesBetweenItsKeys) {
    Gltf file = crate_and_collider();
    file.animate<std::uint8_t>(visible_pointer(1), "SCALAR", {0, 255, 0});
    EXPECT_EQ(file.load().warnings, io::Warnings{});
    EXPECT_EQ(top_of(load_with_keys(file, R"("time": 0.9)")), 0);
    EXPECT_EQ(top_of(load_with_keys(file, R"("time": 1)")), 2);
    EXPECT_EQ(top_of(load_with_keys(file, R"("time": 2)")), 0);
}

TEST(HiddenParts, FollowAnFbxCurveAndAChildThatDoesNotInheritStays) {
    io::LoadedScene loaded = load_as("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
 FBXVersion: 7400
}
Objects:  {
 Model: 101, "Model::lid", "Mesh" {
  Properties70:  {
   P: "Visibility", "Visibility", "", "A",0
   P: "Lcl Translation", "Lcl Translation", "", "A",0,0,3
  }
 }
 Model: 102, "Model::base", "Mesh" {
  Properties70:  {
   P: "Visibility Inheritance", "Visibility Inheritance", "", "",0
   P: "Lcl Translation", "Lcl Translation", "", "A",0,0,-2
  }
 }
 Geometry: 201, "Geometry::", "Mesh" {
  Vertices: *9 {
   a: 0,0,0,2,0,0,0,2,0
  }
  PolygonVertexIndex: *3 {
   a: 0,1,-3
  }
 }
 AnimationStack: 301, "AnimStack::blink", "" {
 }
 AnimationLayer: 302, "AnimLayer::base", "" {
 }
 AnimationCurveNode: 400, "AnimCurveNode::Visibility", "" {
  Properties70:  {
   P: "d|Visibility", "Visibility", "", "A",0
  }
 }
 AnimationCurve: 401, "AnimCurve::", "" {
  KeyTime: *3 {
   a: 0,46186158000,92372316000
  }
  KeyValueFloat: *3 {
   a: 0,1,0
  }
  KeyAttrFlags: *1 {
   a: 2
  }
  KeyAttrDataFloat: *4 {
   a: 0,0,0,0
  }
  KeyAttrRefCount: *1 {
   a: 3
  }
 }
}
Connections:  {
 C: "OO",101,0
 C: "OO",102,101
 C: "OO",201,101
 C: "OO",201,102
 C: "OO",302,301
 C: "OO",400,302
 C: "OP",400,101, "Visibility"
 C: "OP",401,400, "d|Visibility"
}
)");
    EXPECT_EQ(top_of(loaded), 1);
    io::ModelFile file = std::get<io::ModelFile>(loaded.document.objects[0].geometry);
    const auto model = loaded.cache.find(file, loaded.document.folder);
    for (const double time : {1.5, 2.0, 1.0, 0.5}) {
        file.playback.time = time;
        io::set_pose(loaded.scene, loaded.ids[0], *model, file);
        EXPECT_EQ(top_of(loaded), time >= 1 && time < 2 ? 3 : 1) << time;
    }
}

/// Its nodes form a chain, so the parts have their numbers. Each node is one further along x.
struct BlinkingChain {
    static constexpr std::uint32_t nodes = 6;
    static constexpr std::uint32_t keys = 4;

    Gltf file;
    /// By node and key.
    std::vector<std::vector<std::uint8_t>> visible = std::vector<std::vector<std::uint8_t>>(nodes);
    io::ModelFile choices;

    explicit BlinkingChain(std::mt19937& random) {
        file.add_square();
        for (std::uint32_t node = 0; node < nodes; ++node) {
            const bool at_rest = random() % 4 != 0;
            Json& stated = file.root["nodes"][node] = {{"mesh", 0}, {"translation", {1, 0, 0}}};
            stated["extensions"]["KHR_node_visibility"]["visible"] = at_rest;
            if (node + 1 < nodes)
                stated["children"] = {node + 1};
            visible[node].assign(keys, at_rest ? 1 : 0);
            if (node == 3 || random() % 2 == 0) {
                for (std::uint8_t& key : visible[node])
                    key = random() % 4 != 0 ? 1 : 0;
                file.animate(visible_pointer(static_cast<int>(node)), "SCALAR", visible[node]);
            }
            for (auto* parts : {&choices.shown_parts, &choices.hidden_parts})
                if (random() % 5 == 0)
                    parts->insert(node);
        }
    }
};

TEST(HiddenParts, FollowTheirAncestorsTheAnimationAndTheSceneFileInAnyOrderOfTimes) {
    std::mt19937 random{21};
    for (int round = 0; round < 20; ++round) {
        auto [file, visible, choices] = BlinkingChain{random};
        const io::Model model = file.read();
        Scene scene;
        const ObjectId id = scene.add(Object{io::arrange_parts(model, choices)});
        for (int frame = 0; frame < 8; ++frame) {
            const std::size_t key = random() % BlinkingChain::keys;
            choices.playback.time = static_cast<double>(key) + 0.5;
            io::set_pose(scene, id, model, choices);
            const std::vector<Part> arranged = io::arrange_parts(model, choices);
            bool inherited = true;
            for (std::uint32_t part = 0; part < BlinkingChain::nodes; ++part) {
                inherited = inherited && visible[part][key] != 0;
                const bool shown =
                    (inherited || choices.shown_parts.contains(part)) && !choices.hidden_parts.contains(part);
                ASSERT_EQ(cast(scene, Ray{{part + 1.5, 0.25, 1}, {0, 0, -1}}).has_value(), shown);
                ASSERT_EQ(io::is_hidden(arranged[part]), !shown);
            }
        }
    }
}

} // namespace
} // namespace raypick::test
