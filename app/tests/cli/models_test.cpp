#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

/// The unit square, with the UV (x, y) and an alpha of x. It hangs on the joint "lift", which "rise" takes
/// from z = 0 to 2 in a second.
const std::string leaf_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
    "nodes": [{"mesh": 0, "skin": 0}, {"name": "lift"}], "skins": [{"joints": [1]}],
    "meshes": [{"primitives": [{"mode": 5, "material": 0,
        "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2, "JOINTS_0": 3, "WEIGHTS_0": 2}}]}],
    "materials": [{"alphaMode": "MASK", "doubleSided": true}],
    "animations": [{"name": "rise", "samplers": [{"input": 4, "output": 5}],
        "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
        {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 4, "type": "VEC4"},
        {"componentType": 5121, "count": 4, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 144, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 152, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 176}], "buffers": [{"uri": "leaf.bin", "byteLength": 176}]})";

/// The leaf before a wall, at 400 window units to a world unit, with its middle at 400,300.
struct LeafDesk : Desk {
    explicit LeafDesk(const std::string& gltf = leaf_gltf)
        : Desk{R"({"name": "leaf", "type": "model", "file": "leaf.gltf"},
                  {"name": "wall", "type": "box", "min": [-3, -3, -2], "max": [3, 3, -1]})",
               seen_by(R"("eye": [0.5, 0.5, 5], "target": [0.5, 0.5, 0], "height": 1.5)")} {
        write("leaf.gltf", gltf);
        write("leaf.bin", little_endian<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}) +
                              little_endian<float>({0, 0, 1, 0, 0, 1, 1, 1}) +
                              little_endian<float>({1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1}) +
                              little_endian<float>({0, 1, 0, 0, 0, 0, 0, 2}));
    }
};

TEST(Models, ArePosedByAnimationAndTime) {
    const LeafDesk desk;
    const std::string ray = "cast --from 0.75,0.5,5 --dir 0,0,-1";
    EXPECT_TRUE(desk.answers(ray, R"("distance": 5, "joint": "lift", "uv": [0.75, 0.5])"));
    EXPECT_TRUE(desk.answers(ray + " --animation rise --time 0.25", R"("distance": 4.5)"));
    EXPECT_TRUE(desk.answers(ray + " --time 9", R"("distance": 3)"));
    EXPECT_TRUE(mentions(desk.run(ray + " leaf.gltf").output, {"uv        (0.75, 0.5)", "joint     lift"}));
    EXPECT_TRUE(is_refusal(desk.run(ray + " scene.json --animation run"), {"run", "rise"}));
    EXPECT_TRUE(is_refusal(desk.run(ray + " scene.json --time soon"), {"--time", "soon"}));
    desk.write("rays.txt", "0.75 0.5 5 0 0 -1\n");
    EXPECT_TRUE(desk.answers("cast --rays rays.txt --time 1", R"("distance": 3, "joint": "lift")"));
}

TEST(Models, ListTheirAnimationsAndPosedBounds) {
    const LeafDesk desk;
    EXPECT_TRUE(json_has(
        desk.run("info leaf.gltf --animation 0 --time 1 --json").output,
        R"("bounds": {"min": [0, 0, 2], "max": [1, 1, 2]}, "animations": [{"name": "rise", "duration": 1}])"));
    EXPECT_TRUE(mentions(desk.run("info scene.json").output, {"Animation rise, 1 s"}));
}

TEST(Models, CountTheirHiddenAndUnpickableParts) {
    const auto leaf_with = [](const std::string& extension) {
        return replaced(leaf_gltf, R"("skin": 0})", R"("skin": 0, "extensions": {)" + extension + "}}");
    };
    const LeafDesk hidden{leaf_with(R"("KHR_node_visibility": {"visible": false})")};
    EXPECT_TRUE(mentions(hidden.run("info scene.json").output,
                         {"2 objects, 2 parts (1 hidden)", "leaf: model, 1 part (1 hidden)"}));
    EXPECT_TRUE(hidden.answers("info", R"("parts": 2, "hidden_parts": 1, "triangles": 0)"));
    const LeafDesk passed{leaf_with(R"("KHR_node_selectability": {"selectable": false})")};
    EXPECT_TRUE(
        mentions(passed.run("info scene.json").output, {"leaf: model, 2 triangles, 1 part not pickable"}));
}

TEST(Models, AreNotThereWhereTheyAreCutOut) {
    const LeafDesk desk;
    EXPECT_TRUE(desk.answers("pick --at 450,300", R"("object": "leaf", "uv": [0.625, 0.5])"));
    EXPECT_TRUE(desk.answers("pick --at 300,320", R"("object": "wall")"));
    EXPECT_TRUE(desk.answers("pick --at 300,320 --ignore-alpha", R"("object": "leaf")"));
    EXPECT_TRUE(desk.explains("pick --at 300,320", "leaf", "transparent"));
    EXPECT_TRUE(desk.answers("select --rect 150,50,650,550", R"("objects": ["leaf", "wall"])"));
    EXPECT_TRUE(desk.answers("select --rect 220,200,360,400", R"("objects": ["wall"])"));
}

TEST(Models, AreCulledByTheirMaterial) {
    const std::string from_behind = "cast --from 0.75,0.5,-0.5 --dir 0,0,1";
    EXPECT_TRUE(LeafDesk{}.answers(from_behind + " --cull-material", R"("object": "leaf")"));
    EXPECT_TRUE(LeafDesk{}.answers(from_behind + " --cull-back", R"("hit": false)"));
    EXPECT_TRUE(LeafDesk{replaced(leaf_gltf, "true", "false")}.answers(from_behind + " --cull-material",
                                                                       R"("hit": false)"));
}

} // namespace
} // namespace raypick::test
