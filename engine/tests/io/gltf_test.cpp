#include "io/gltf_builder.hpp"

#include <set>

namespace raypick::test {
namespace {

/// One red triangle, in a file beside it, that stands twice: once in a node within a node.
const std::string instanced_gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
    "nodes": [{"name": "first", "mesh": 0}, {"translation": [10, 0, 0], "scale": [2, 2, 2], "children": [2]},
              {"name": "second", "mesh": 0, "translation": [0, 0, 1], "rotation": [0, 0, 1, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158605, 0, 1], "baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "gone.png"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]})";
const std::string gltf_corners = little_endian<float>({0, 0, 0, 1, 0, 0, 0, 1, 0});

TEST(Gltf, PlacesASharedMeshByItsNodesWithNamesAndColors) {
    const ScratchFolder folder;
    folder.write("모델/corners.bin", gltf_corners);
    const auto loaded = io::load_scene(folder.write("모델/a.gltf", utf8_mark + instanced_gltf));
    const std::vector<Part>& parts = first_parts(loaded);
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(parts[0].name, "first");
    EXPECT_EQ(parts[1].name, "second");
    EXPECT_EQ(&std::get<Mesh>(parts[0].shape).detail_data(), &std::get<Mesh>(parts[1].shape).detail_data());
    EXPECT_EQ(drop_on(loaded, 8.5, -0.25).value().point.z, 2);
    EXPECT_NEAR(loaded.colors[0][1].value().green, 128 / 255.0, 1e-4) << "glTF's colors are linear";
}

TEST(Gltf, FindsABufferWhoseNameIsEscaped) {
    const ScratchFolder folder;
    folder.write("my corners.bin", gltf_corners);
    const auto model = folder.write("a.gltf", replaced(instanced_gltf, "corners.bin", "my%20corners.bin"));
    EXPECT_EQ(face_under(io::load_scene(model), 0.2, 0.2), 0);
}

TEST(Gltf, NamesTheCauseOfDamage) {
    EXPECT_TRUE(is_refused("a.gltf", instanced_gltf, {"corners.bin"}));
    EXPECT_TRUE(is_refused("a.gltf", "{\"extras\": " + std::string(1'000'000, '['), {"nesting", "64"}));
    EXPECT_TRUE(
        is_refused("a.glb", bytes_of(RAYPICK_ENGINE_MODEL).substr(0, 100'000), {"cut off", "100000"}));
}

TEST(Gltf, ACommentHidesNoNesting) {
    const std::string deep = R"("extras": )" + std::string(100, '[') + std::string(100, ']') + "}";
    for (const char* start : {R"({/* 5" pipe */)", R"({/*/ " */)", "{// 5\" pipe\n", "{// 5\" pipe\r"})
        EXPECT_TRUE(is_refused("a.gltf", start + deep, {"nesting", "64"})) << start;
}

TEST(Gltf, ReadsTheEngine) {
    const io::Model engine = io::read_model(RAYPICK_ENGINE_MODEL, {{Tree::skip}});
    std::size_t triangles = 0;
    std::set<const Vec3f*> meshes;
    for (const Part& part : engine.parts) {
        triangles += std::get<Mesh>(part.shape).triangle_count();
        meshes.insert(std::get<Mesh>(part.shape).positions().data());
        EXPECT_FALSE(part.name.empty());
    }
    EXPECT_EQ(triangles, 121'496U);
    EXPECT_EQ(engine.parts.size(), 115U);
    EXPECT_EQ(meshes.size(), 34U);
    EXPECT_TRUE(engine.warnings.empty());
}

TEST(Gltf, ReadsQuantizedPositions) {
    Gltf plain;
    plain.add_mesh({{"POSITION", plain.add<std::uint16_t>("VEC3", {0, 0, 0, 1000, 0, 0, 0, 1000, 0})}});
    plain["/nodes/0/scale"] = {0.001, 0.001, 0.001};
    EXPECT_NEAR(plain.load().scene.bounds()->max.x, 1, 1e-12);

    Gltf normalized;
    normalized.add_mesh({{"POSITION", normalized.add<std::int16_t>(
                                          "VEC3", {-32768, -32767, 0, 32767, -32767, 0, 0, 32767, 0})}});
    normalized["/accessors/0/normalized"] = true;
    normalized["/extensionsRequired"] = {"KHR_mesh_quantization"};
    EXPECT_EQ(normalized.load().scene.bounds()->min, Vec3(-1, -1, 0));
    EXPECT_EQ(normalized.load().scene.bounds()->max, Vec3(1, 1, 0));
}

TEST(Gltf, ReadsInterleavedAndSparseAccessors) {
    Gltf file;
    file.add_mesh({{"POSITION", file.add<float>("VEC3", {9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0})}});
    file["/accessors/0"].update({{"count", 3}, {"byteOffset", 4}});
    file["/bufferViews/0/byteStride"] = 16;
    EXPECT_EQ(file.load().scene.bounds()->max, Vec3(1, 1, 0));
    file["/accessors/0/sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", file.add_view("\1")}, {"componentType", 5121}}},
        {"values", {{"bufferView", file.add_view(little_endian<float>({5, 0, 2}))}}}};
    EXPECT_EQ(file.load().scene.bounds()->max, Vec3(5, 1, 2));
    file["/accessors/0"].erase("bufferView");
    EXPECT_EQ(file.load().scene.bounds()->max, Vec3(5, 0, 2));
}

TEST(Gltf, ReadsDracoOrRefusesItByName) {
    const auto read = [] {
        return io::load_scene(std::filesystem::path{RAYPICK_ASSIMP_MODELS} /
                                  "glTF2/draco/2CylinderEngine.gltf",
                              {{Tree::skip}});
    };
#if RAYPICK_WITH_DRACO
    const Box packed = read().scene.bounds().value();
    const Box plain = io::load_scene(RAYPICK_ENGINE_MODEL, {{Tree::skip}}).scene.bounds().value();
    EXPECT_LT(glm::length(packed.min - plain.min) + glm::length(packed.max - plain.max), 1) << "of 700";
#else
    EXPECT_TRUE(fails_naming({"KHR_draco_mesh_compression"}, read));
#endif
}

TEST(Gltf, PutsInstancesWhereTheFileDoesAndNoneAtTheirNode) {
    Gltf file;
    file.add_square();
    file["/nodes/0/translation"] = {0, 0, 1};
    file["/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes"] = {
        {"TRANSLATION", file.add<float>("VEC3", {2, 0, 0, 6, 0, 1})},
        {"ROTATION", file.add<float>("VEC4", {0, 0, 0, 1, 0, 0, 1, 0})},
        {"SCALE", file.add<float>("VEC3", {1, 1, 1, 2, 2, 2})}};
    const auto loaded = file.load();
    EXPECT_FALSE(drop_on(loaded, 0.5, 0.25));
    EXPECT_EQ(drop_on(loaded, 2.5, 0.25).value().point.z, 1);
    EXPECT_EQ(drop_on(loaded, 4.5, -1.25).value().point.z, 2);
    EXPECT_EQ(drop_on(loaded, 4.5, -1.25).value().part, 1U);
}

TEST(Gltf, KeepsThePartNumbersOfAnInvisibleNodeAndItsChildren) {
    Gltf file;
    file.add_square();
    file["/nodes"] = Json::parse(
        R"([{"translation": [0, 0, 2], "children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}, {"mesh": 0}])");
    file["/scenes/0/nodes"] = {0, 2};
    EXPECT_EQ(drop_on(file.load(), 0.5, 0.25).value().point.z, 0);
    EXPECT_EQ(drop_on(file.load(), 0.5, 0.25).value().part, 1U);
}

TEST(Gltf, KeepsTheFilesVertexNumbersAndSharesABufferBetweenPrimitives) {
    Gltf file;
    const Json attributes{
        {"POSITION", file.add<float>("VEC3", {9, 9, 9, 1, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0})}};
    file.add_mesh(attributes, {{"indices", file.add<std::uint16_t>("SCALAR", {3, 1, 2})}});
    EXPECT_EQ(drop_on(file.load(), 0.25, 0.25).value().triangle->corners,
              (std::array<std::uint32_t, 3>{3, 1, 2}));
    file.add_mesh(attributes, {{"indices", file.add<std::uint8_t>("SCALAR", {4, 3, 2})}});
    const auto loaded = file.load();
    EXPECT_EQ(drop_on(loaded, -0.25, 0.25).value().triangle->corners,
              (std::array<std::uint32_t, 3>{4, 3, 2}));
    EXPECT_EQ(loaded.scene.bounds()->max, Vec3(1, 1, 0));
    EXPECT_EQ(std::get<Mesh>(first_parts(loaded)[0].shape).positions().data(),
              std::get<Mesh>(first_parts(loaded)[1].shape).positions().data());
}

TEST(Gltf, UnrollsStripsFansAndLoops) {
    Gltf file;
    file.add_mesh({{"POSITION", file.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0})}});
    const auto shape = [&](int mode) {
        return first_parts(file.with("/meshes/0/primitives/0/mode", mode).load()).at(0).shape;
    };
    const auto indices = [](const auto& kind) {
        return std::vector(kind.indices().begin(), kind.indices().end());
    };
    using List = std::vector<std::uint32_t>;
    EXPECT_EQ(std::get<Points>(shape(0)).vertex_count(), 4U);
    EXPECT_EQ(indices(std::get<Lines>(shape(1))), (List{0, 1, 2, 3}));
    EXPECT_EQ(indices(std::get<Lines>(shape(2))), (List{0, 1, 1, 2, 2, 3, 3, 0}));
    EXPECT_EQ(indices(std::get<Lines>(shape(3))), (List{0, 1, 1, 2, 2, 3}));
    EXPECT_EQ(indices(std::get<Mesh>(shape(5))), (List{0, 1, 2, 2, 1, 3}));
    EXPECT_EQ(indices(std::get<Mesh>(shape(6))), (List{0, 1, 2, 0, 2, 3}));
}

TEST(Gltf, ReadsTheSameHoweverItWasSaved) {
    Gltf file;
    file.add_square();
    const std::string text = file.root.dump();
    for (std::size_t spaces = 0; spaces < 4; ++spaces)
        EXPECT_EQ(face_under(load_as("a.glb", file.glb(text + std::string(spaces, ' '))), 0.75, 0.25), 0);
    for (const std::string& odd :
         {replaced(text, "\"mesh\":0",
                   "\"mesh\":0.0,\"name\":\"fa\xE7"
                   "ade\",\"skin\":null"),
          replaced(text, "\"mesh\":0", R"("mesh":7,"mesh":0)"),
          replaced(text, "\"nodes\":[0]", "\"nodes\":[0],\"extras\":[1]"), text + std::string(3, '\0')})
        EXPECT_EQ(face_under(load_as("a.glb", file.glb(odd)), 0.75, 0.25), 0) << odd;

    const ScratchFolder folder;
    folder.write("a+b.bin", gltf_corners + "padding");
    for (const char* uri :
         {"a+b.bin", "a%2Bb.bin", "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"})
        EXPECT_EQ(
            face_under(io::load_scene(folder.write("a.gltf", replaced(instanced_gltf, "corners.bin", uri))),
                       0.2, 0.2),
            0);
}

TEST(Gltf, ABlackSurfaceShowsWhatItEmits) {
    Gltf file;
    file.add_texture(file.add_square(), png_of(1, {0}));
    file["/materials/0"] = Json::parse(R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
                                           "emissiveFactor": [1, 0, 1], "emissiveTexture": {"index": 0}})");
    const io::LoadOptions drawn{.appearances = io::Appearances::read};
    const auto label = file.read(drawn).appearances.at(0);
    ASSERT_TRUE(label);
    EXPECT_TRUE(label->materials.at(0).texture);
    EXPECT_EQ(label->materials.at(0).base_color, (io::Color{1, 0, 1}));
    EXPECT_TRUE(drop_on(file.with("/materials/0/alphaMode", "MASK").load(), 0.5, 0.25)) << "it cuts no hole";
    const Gltf red = file.with("/materials/0/pbrMetallicRoughness/baseColorFactor/0", 1);
    EXPECT_EQ(red.read(drawn).colors.at(0), (io::Color{1, 0, 0}));
}

TEST(Gltf, ChecksEveryRangeAndType) {
    Gltf file;
    file.add_square();
    EXPECT_TRUE(file.with("/meshes/0/primitives/0/indices", file.add<std::uint8_t>("SCALAR", {0, 1, 7}))
                    .is_refused({"primitive 0", "vertex 7"}));
    EXPECT_TRUE(file.with("/accessors/0/count", 5).is_refused({"accessor 0", "past the end"}));
    EXPECT_TRUE(file.with("/accessors/0/byteOffset", 4294967295U).is_refused({"past the end"}));
    EXPECT_TRUE(file.with("/accessors/0/type", "VEC2").is_refused({"POSITION", "2 components"}));
    EXPECT_TRUE(file.with("/accessors/1/count", 3).is_refused({"TEXCOORD_0", "3 elements"}));
    EXPECT_TRUE(file.with("/bufferViews/0/byteOffset", 100000).is_refused({"buffer 0", "cut off"}));
    EXPECT_TRUE(file.with("/bufferViews/0/byteStride", 8).is_refused({"stride"}));
    EXPECT_TRUE(file.with("/bufferViews/0/buffer", 3).is_refused({"no buffer 3"}));
    EXPECT_TRUE(file.with("/nodes/0/mesh", 4).is_refused({"no mesh 4"}));
    EXPECT_TRUE(file.with("/nodes/0/mesh", -1).is_refused({"nodes[0].mesh", "whole number"}));
    EXPECT_TRUE(file.with("/nodes/0/scale", {1, 2}).is_refused({"nodes[0].scale", "3 numbers"}));
    EXPECT_TRUE(file.with("/nodes/0/children/0", 0).is_refused({"node 0", "own ancestor"}));
    EXPECT_TRUE(file.with("/meshes/0/primitives/1/mode", 4).is_refused({"primitives[1]", "attributes"}));
    EXPECT_TRUE(file.with("/meshes/0/primitives/0/material", 0).is_refused({"no material 0"}));
    EXPECT_TRUE(file.with("/accessors/0/type", "VEC5").is_refused({"accessor 0", "VEC5"}));
    EXPECT_TRUE(file.with("/accessors/0/componentType", 5127).is_refused({"accessor 0", "5127"}));
    EXPECT_TRUE(file.with("/accessors/1/count", "4").is_refused({"a.glb: accessors[1].count needs a whole"}));
    EXPECT_TRUE(file.with("/bufferViews/0/byteStride", 13).is_refused({"stride", "multiple of 4"}));
    EXPECT_TRUE(file.with("/buffers/0/uri", "data:;base64,?").is_refused({"not base64"}));
    EXPECT_TRUE(file.with("/asset/version", "3.0").is_refused({"3.0"}));
    EXPECT_TRUE(is_refused("a.gltf", "{\n\"asset\": }", {"line 2"}));
}

TEST(Gltf, RefusesWhatIsPastItsLimits) {
    Gltf file;
    file.add_square();
    const Gltf zeros =
        file.with("/accessors/3", {{"componentType", 5126}, {"count", 2'000'000'000}, {"type", "VEC3"}});
    EXPECT_TRUE(zeros.with("/meshes/0/primitives/0/attributes/POSITION", 3).is_refused({"limit of 256"}));
    EXPECT_TRUE(zeros.with("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", 3)
                    .is_refused({"instances", "1000000"}));
    EXPECT_TRUE(zeros
                    .with("/animations/0", Json::parse(R"({"samplers": [{"input": 3, "output": 3}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]})"))
                    .is_refused({"keyframes", "10000000"}));
    EXPECT_TRUE(file.with("/skins/0/joints", std::vector<int>(65'537)).is_refused({"joints", "65536"}));
}

} // namespace
} // namespace raypick::test
