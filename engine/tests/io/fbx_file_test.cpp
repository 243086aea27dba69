/// The two forms of an FBX file, as exporters write them and as they get damaged.
#include "io/fbx_builder.hpp"

#include <random>

namespace raypick::test {
namespace {

/// A skinned rectangle with a blend shape, which rises to z = 3 in a second.
Fbx rising_fbx() {
    Fbx file;
    const Fbx::Id bone = file.model("bone");
    const Fbx::Id geometry = file.geometry(file.model("sheet"));
    const Fbx::Id skin = file.add("Deformer", "", "Skin");
    const Fbx::Id cluster =
        file.add("Deformer", "", "Cluster", "",
                 array("Indexes", {0, 1, 2, 3}) + array("Weights", {1, 1, 1, 1}) +
                     array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}));
    const Fbx::Id blend = file.add("Deformer", "", "BlendShape");
    const Fbx::Id channel = file.add("Deformer", "", "BlendShapeChannel");
    const Fbx::Id shape =
        file.add("Geometry", "", "Shape", "", array("Indexes", {2}) + array("Vertices", {0, 1, 0}));
    for (const auto& [source, destination] : {std::pair{skin, geometry},
                                              {cluster, skin},
                                              {bone, cluster},
                                              {blend, geometry},
                                              {channel, blend},
                                              {shape, channel}})
        file.connect(source, destination);
    const Fbx::Id layer = file.take();
    file.animate(layer, bone, "Lcl Translation", "Z", {{0, 1}, {0, 3}, key::cubic, {3, 3}});
    file.animate(layer, channel, "DeformPercent", "DeformPercent", {{0, 1}, {0, 100}});
    return file;
}

Box box_at_half_time(std::string_view bytes) {
    io::LoadedScene loaded = load_as("a.fbx", bytes);
    io::play(loaded, {.time = 0.5});
    return tight_bounds(loaded.scene).value();
}

TEST(FbxFile, ReadsTheSameInEveryForm) {
    const Fbx file = rising_fbx();
    for (const std::string& bytes :
         {file.text(), file.binary(7400), file.binary(7500), utf8_mark + replaced(file.text(), "\n", "\r\n"),
          replaced(file.text(), "\n", "\r"), file.text() + std::string(9, '\0'),
          replaced(file.text(), "0,0,0,2", "0,0\n,0,2")})
        EXPECT_TRUE(spans(box_at_half_time(bytes), {0, 0, 1.5}, {2, 1.5, 1.5}));
}

TEST(FbxFile, KeepsEveryDigitFarFromTheOrigin) {
    Fbx file;
    file.geometry(file.model("plot", prop("Lcl Translation", "634567.2,0,0")),
                  array("Vertices", {0, 4812345.1, 0, 0.1, 4812345.1, 0, 0, 4812345.2, 0}) +
                      array("PolygonVertexIndex", {0, 1, -3}));
    EXPECT_TRUE(spans(file.box(), {634567.2, 4812345.1, 0}, {634567.3, 4812345.2, 0}));
    EXPECT_FALSE(io::needs_assimp("a.FBX"));
}

TEST(FbxFile, RefusesOtherVersionsByName) {
    const Fbx file = rising_fbx();
    EXPECT_TRUE(is_refused("a.fbx", replaced(file.text(), "FBXVersion: 7400", "FBXVersion: 6100"),
                           {"FBX 6.1", "export"}));
    EXPECT_TRUE(is_refused("a.fbx", file.binary(6100), {"FBX 6.1"}));
    EXPECT_TRUE(is_refused("a.fbx", file.binary(8000), {"FBX 8.0"}));
    EXPECT_TRUE(is_refused("a.fbx", "v 0 0 0\n", {"not FBX"}));
}

TEST(FbxFile, NamesWhatIsDamaged) {
    const Fbx file = rising_fbx();
    const auto with = [&](std::string_view from, std::string_view to) {
        return replaced(file.text(), from, to);
    };
    EXPECT_TRUE(is_refused("a.fbx", with("0,0,0,2,", "0,0,0,2,5,"), {"sheet", "13 numbers", "12"}));
    EXPECT_TRUE(is_refused("a.fbx", with("0,1,2,-4", "0,1,7,-4"), {"sheet", "vertex 7"}));
    EXPECT_TRUE(is_refused("a.fbx", with("0,1,2,-4", "0,1,1.5,-4"), {"PolygonVertexIndex", "1.5"}));
    EXPECT_TRUE(is_refused("a.fbx", with("Objects: {", "Objects {"), {"line 5", "\":\""}));
    EXPECT_TRUE(is_refused("a.fbx", with("\"OO\",101,0", "\"OO\",101,0\nC: \"OO\",101,101"),
                           {"bone", "its own ancestor"}));
    EXPECT_TRUE(
        is_refused("a.fbx", replaced(file.binary(), std::string(1, '\0'), " "), {"copying it as text"}));
    const std::string four_numbers = "d" + little_endian<std::uint32_t>({4, 0, 32});
    const auto with_header = [&](std::uint32_t count, std::uint32_t encoding, std::uint32_t size) {
        return replaced(file.binary(), four_numbers, "d" + little_endian({count, encoding, size}));
    };
    EXPECT_TRUE(is_refused("a.fbx", with_header(5, 0, 32), {"32 bytes cannot hold 5"}));
    EXPECT_TRUE(is_refused("a.fbx", with_header(4'000'000'000, 1, 32), {"cannot hold"}));
    EXPECT_TRUE(is_refused("a.fbx", with_header(4, 1, 32), {"compressed data is damaged"}));
    EXPECT_TRUE(is_refused("a.fbx", with_header(4, 0, 4'000'000'000), {"at byte", "only 32 are left"}));
}

TEST(FbxFile, RefusesAFileThatIsCutOffAnywhere) {
    const Fbx file = rising_fbx();
    for (const std::string& bytes : {file.text(), file.binary()})
        for (std::size_t size = 1; size + 1 < bytes.size(); size += 23)
            EXPECT_TRUE(is_refused("a.fbx", bytes.substr(0, size), {})) << size;
}

TEST(FbxFile, EitherLoadsOrRefusesAnyChangedByte) {
    const Fbx file = rising_fbx();
    std::mt19937 random{7};
    std::size_t refused = 0;
    for (const std::string& whole : {file.text(), file.binary()})
        for (int trial = 0; trial < 150; ++trial) {
            std::string bytes = whole;
            bytes[random() % bytes.size()] = static_cast<char>(random());
            try {
                io::LoadedScene loaded = load_as("a.fbx", bytes);
                io::play(loaded, {.time = 0.5});
            } catch (const Error&) {
                ++refused;
            }
        }
    EXPECT_GT(refused, 50U);
    EXPECT_LT(refused, 250U);
}

TEST(FbxFile, RefusesWhatWouldGrowOutOfStepWithTheFile) {
    Fbx doubling;
    Fbx::Id parent = 0;
    for (int level = 0; level < 40; ++level) {
        const Fbx::Id child = doubling.model("twice", "", parent);
        doubling.connect(child, std::exchange(parent, child));
    }
    EXPECT_TRUE(is_refused("a.fbx", doubling.text(), {"limit"}));
    std::string deep = "FBXVersion: 7400\n";
    for (int level = 0; level < 100; ++level)
        deep += "A: {";
    EXPECT_TRUE(is_refused("a.fbx", deep, {"limit of 64"}));
}

std::filesystem::path real_fbx(const char* name) {
    return std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "FBX" / name;
}

class RealFbx : public testing::Test {
    void SetUp() override {
        if (!std::filesystem::exists(real_fbx("box.fbx")))
            GTEST_SKIP() << "Assimp's test models are not installed";
    }
};

TEST_F(RealFbx, KeepsItsAxesUnitsAndEmbeddedTexture) {
    const Box box = io::load_scene(real_fbx("embedded_ascii/box.FBX")).scene.bounds().value();
    EXPECT_NEAR(box.max.y, 0.6, 1e-3);
    EXPECT_NEAR(box.max.z, 1.2, 1e-3);
    for (const char* name :
         {"embedded_ascii/box.FBX", "embedded_ascii/box_embedded_texture_fragmented.fbx"}) {
        const io::Model model = io::read_model(real_fbx(name), {.appearances = io::Appearances::read});
        EXPECT_EQ(model.warnings, io::Warnings{}) << name;
        ASSERT_NE(model.appearances[0], nullptr) << name;
        EXPECT_TRUE(model.appearances[0]->materials[0].texture) << name;
    }
}

TEST_F(RealFbx, PosesTheCompressedSkinThatBlenderWrote) {
    auto loaded = io::load_scene(real_fbx("huesitos.fbx"));
    // The expected bounds are those that three.js's FBXLoader gives.
    EXPECT_NEAR(tight_bounds(loaded.scene)->min.x, -105.84, 0.01);
    io::play(loaded, {"Armature|Action", 0.3});
    EXPECT_NEAR(tight_bounds(loaded.scene)->min.x, -304.24, 0.01);
    EXPECT_NEAR(tight_bounds(loaded.scene)->max.y, 475.68, 0.01);
    EXPECT_TRUE(loaded.warnings.empty());
}

TEST_F(RealFbx, HasThePartsThatVersion02Saved) {
    for (const auto& [name, path] : {std::pair{"cubes_with_names.fbx", io::PartPath{{"Cube3", "Куб1"}}},
                                     {"cubes_nonames.fbx", {{" at -1, 1, 9", ""}}}}) {
        io::Warnings warnings;
        const io::ModelFile file = io::match_parts(
            io::read_model(real_fbx(name)), {.hidden_parts = {3}, .part_paths = {{3, path}}}, warnings);
        EXPECT_EQ(file.hidden_parts, std::set<std::uint32_t>{3}) << name;
    }
}

} // namespace
} // namespace raypick::test
