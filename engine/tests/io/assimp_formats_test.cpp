#include "io/io_checks.hpp"

namespace raypick::test {
namespace {

#if RAYPICK_WITH_ASSIMP

TEST(OtherFormats, CanBePicked) {
    for (const char* name : {"Collada/duck.dae", "3DS/fels.3ds"}) {
        const auto loaded = io::load_scene(std::filesystem::path{RAYPICK_ASSIMP_MODELS} / name);
        const Box box = loaded.scene.bounds().value();
        const Vec3 middle = (box.min + box.max) / 2.0;
        const auto hit = cast(loaded.scene, Ray{{middle.x, middle.y, 2 * box.max.z - box.min.z}, {0, 0, -1}});
        EXPECT_TRUE(hit && hit->front) << name;
    }
}

TEST(OtherFormats, SurviveAGapAmongTheNodes) {
    const auto model = io::read_model(std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "RAW/WithColor.raw");
    EXPECT_GT(std::get<Mesh>(model.parts.at(0).shape).triangle_count(), 0U);
}

TEST(OtherFormats, IncludeTheFirstVersionOfGltf) {
    const auto folder = std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "glTF";
    for (const char* name :
         {"BoxTextured-glTF/BoxTextured.gltf", "BoxTextured-glTF-Embedded/BoxTextured.gltf"}) {
        EXPECT_TRUE(io::needs_assimp(folder / name)) << name;
        EXPECT_EQ(drop_on(io::load_scene(folder / name), 0.1, 0.2).value().point.z, 0.5) << name;
    }
    EXPECT_TRUE(io::needs_assimp("a.DAE"));
    for (const char* name :
         {"a.obj", "a.stl", "a.ply", "a.off", "a.xyz", "a.3mf", "a.fbx", RAYPICK_ENGINE_MODEL})
        EXPECT_FALSE(io::needs_assimp(name)) << name;
}

TEST(OtherFormats, TurnANodeOfGltf1BeforeTheyMoveIt) {
    const auto truck =
        std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "glTF/CesiumMilkTruck/CesiumMilkTruck.gltf";
    // Its wheels stand on the ground, as they do in the COLLADA file that it was made from.
    EXPECT_NEAR(tight_bounds(io::load_scene(truck).scene)->min.y, 0.0015, 1e-4);
}

TEST(OtherFormats, AloneAreVettedForAssimp) {
    const io::LoadOptions refusing{
        .vet_assimp_model = [](const auto&) { throw Error{"it crashed its reader"}; }};
    const std::filesystem::path models = RAYPICK_ASSIMP_MODELS;
    for (const auto& file : {models / "glTF/BoxTextured-glTF/BoxTextured.gltf", models / "Collada/duck.dae"})
        EXPECT_TRUE(fails_naming({file.filename().string(), "crashed"},
                                 [&] { return io::load_scene(file, refusing); }));
    EXPECT_EQ(io::load_scene(RAYPICK_ENGINE_MODEL, refusing).ids.size(), 1U);
}

const std::filesystem::path assimp_models = RAYPICK_ASSIMP_MODELS;

TEST(OtherFormats, DoNotIncludeFbxUnderAnotherExtension) {
    for (const char* name : {"FBX/box.fbx", "FBX/embedded_ascii/box.FBX"})
        for (const char* disguise : {"a.xml", "a.dae"})
            EXPECT_TRUE(is_refused(disguise, bytes_of(assimp_models / name), {"FBX", "rename"})) << name;
}

TEST(OtherFormats, OpenStillAndRefuseToPlay) {
    for (const char* name : {"3DS/RotatingCube.3DS", "glTF/CesiumMilkTruck/CesiumMilkTruck.gltf"}) {
        auto loaded = io::load_scene(assimp_models / name);
        EXPECT_TRUE(loaded.warnings.empty()) << name;
        EXPECT_TRUE(fails_naming({"still pose", "glTF 2.0"}, [&] {
            io::play(loaded, {0U, 0.5});
            return 0;
        })) << name;
    }
}

/// A triangle that follows a bone, in DirectX's format.
std::string skinned_x(const std::string& bone, int height) {
    const auto matrix = [](int y) {
        return "1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, " + std::to_string(y) + ", 0, 1;;";
    };
    return "xof 0303txt 0032\nFrame root { Frame arm { FrameTransformMatrix { " + matrix(height) +
           " } }\nFrame body { Mesh m { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\nSkinWeights { \"" + bone +
           "\"; 3; 0,1,2; 1, 1, 1; " + matrix(-2) + " } } } }\n";
}

TEST(OtherFormats, PoseTheSkinsOfDirectX) {
    EXPECT_EQ(face_under(load_as("a.x", skinned_x("arm", 2)), 0.2, 0.2), 0);
    EXPECT_EQ(face_under(load_as("a.x", skinned_x("arm", 3)), 0.2, 1.2), 0);
    EXPECT_TRUE(is_refused("a.x", skinned_x("leg", 2), {"\"leg\"", "skeleton"}));
}

TEST(OtherFormats, OpenASkinOfGltf1OnlyInItsBindPose) {
    const ScratchFolder folder;
    folder.write("a.bin", little_endian<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) +
                              little_endian<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1}));
    const std::string text =
        R"({"asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n", "j"]}},
        "nodes": {"n": {"meshes": ["m"], "skin": "k"}, "j": {"jointName": "arm", "translation": [0, 2, 0]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "p"}, "mode": 4}]}},
        "skins": {"k": {"inverseBindMatrices": "i", "jointNames": ["arm"]}},
        "accessors": {"p": {"bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      "i": {"bufferView": "v", "byteOffset": 36, "componentType": 5126, "count": 1, "type": "MAT4"}},
        "bufferViews": {"v": {"buffer": "b", "byteOffset": 0, "byteLength": 100}},
        "buffers": {"b": {"uri": "a.bin", "byteLength": 100}}})";
    const auto load = [&](const std::string& json) { return io::load_scene(folder.write("a.gltf", json)); };
    EXPECT_EQ(face_under(load(text), 0.2, 0.2), 0);
    EXPECT_TRUE(fails_naming({"glTF 1.0", "bind pose"},
                             [&] { return load(replaced(text, "[0, 2, 0]", "[0, 3, 0]")); }));
    EXPECT_TRUE(fails_naming({"past the end"}, [&] { return load(replaced(text, ": 36", ": 40")); }));
    EXPECT_TRUE(fails_naming({"CESIUM_RTC"},
                             [&] { return load(R"({"extensionsUsed": ["CESIUM_RTC"],)" + text.substr(1)); }));
}

TEST(OtherFormats, RefuseAMeshThatHangsFromACamera) {
    EXPECT_TRUE(is_refused("a.3ds", bytes_of(assimp_models / "3DS/CameraRollAnimWithChildObject.3ds"),
                           {"linked to a camera"}));
}

TEST(OtherFormats, AreRefusedFarOutOnlyIfRoundingSpoilsThem) {
    const std::string triangle = "634567.2 4812345.1 0 634567.3 4812345.1 0 634567.2 4812345.2 0\n";
    EXPECT_TRUE(is_refused("a.raw", triangle, {"digits were lost", "4812345"}));
    const auto wide = load_as("a.raw", "634567.2 4812345.1 0 644567.3 4812345.1 0 634567.2 4822345.2 0\n");
    EXPECT_EQ(face_under(wide, 635'000, 4'813'000), 0);
    const auto exact = load_as("a.raw", "634567 4812345.5 0 634568 4812345.5 0 634567 4812346.5 0\n");
    EXPECT_EQ(face_under(exact, 634'567.1, 4'812'345.6), 0);
    EXPECT_TRUE(wide.warnings.empty() && exact.warnings.empty());
}

#else

TEST(WithoutAssimp, OtherFormatsAreRefusedWithTheReason) {
    EXPECT_TRUE(is_refused("a.dae", "<COLLADA/>", {"without Assimp"}));
    EXPECT_TRUE(is_refused("a.gltf", R"({"asset": {"version": "1.0"}})", {"glTF 1.0", "without Assimp"}));
}

#endif

} // namespace
} // namespace raypick::test
