#include "io/io_checks.hpp"

namespace raypick::test {
namespace {

#if RAYPICK_WITH_ASSIMP

TEST(OtherFormats, CanBePicked) {
    for (const char* name : {"FBX/box.fbx", "Collada/duck.dae", "3DS/fels.3ds"}) {
        const auto loaded = io::load_scene(std::filesystem::path{RAYPICK_ASSIMP_MODELS} / name);
        const Box box = loaded.scene.bounds().value();
        const Vec3 middle = (box.min + box.max) / 2.0;
        const auto hit = cast(loaded.scene, Ray{{middle.x, middle.y, 2 * box.max.z - box.min.z}, {0, 0, -1}});
        EXPECT_TRUE(hit && hit->front) << name;
    }
}

TEST(OtherFormats, KeepTheAxesAndUnitsOfAnFbxFile) {
    const auto z_up = std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "FBX/embedded_ascii/box.FBX";
    const Box box = io::load_scene(z_up).scene.bounds().value();
    EXPECT_NEAR(box.max.y, 0.6, 1e-3);
    EXPECT_NEAR(box.max.z, 1.2, 1e-3);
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
    EXPECT_TRUE(io::needs_assimp("a.FBX"));
    for (const char* name : {"a.obj", "a.stl", "a.ply", "a.off", "a.xyz", "a.3mf", RAYPICK_ENGINE_MODEL})
        EXPECT_FALSE(io::needs_assimp(name)) << name;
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

/// Two triangles that share a corner's position. The first follows "arm", which rises from 1 to 3 in 2 s.
const std::string skinned_collada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="pa" count="18">0 0 0 1 0 0 0 1 0 0 0 0 -1 0 0 0 -1 0</float_array><technique_common>
    <accessor source="#pa" count="6" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
    <param name="Z" type="float"/></accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 3 4 5</p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="c"><skin source="#g">
  <source id="j"><Name_array id="ja" count="2">arm hip</Name_array><technique_common>
    <accessor source="#ja" count="2"><param name="JOINT" type="name"/></accessor></technique_common></source>
  <source id="b"><float_array id="ba" count="32">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1
    </float_array><technique_common><accessor source="#ba" count="2" stride="16">
    <param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
  <source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
    <accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
  <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
  <vertex_weights count="6"><input semantic="JOINT" source="#j" offset="0"/>
    <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1 1 1 1</vcount><v>0 0 0 0 0 0 1 0 1 0 1 0</v>
  </vertex_weights></skin></controller></library_controllers>
<library_animations><animation id="rise" name="rise">
  <source id="t"><float_array id="ta" count="2">0 2</float_array><technique_common>
    <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
  <source id="z"><float_array id="za" count="2">1 3</float_array><technique_common>
    <accessor source="#za" count="2"><param name="Z" type="float"/></accessor></technique_common></source>
  <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#z"/></sampler>
  <channel source="#s" target="arm/place.Z"/></animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
  <node id="hip" sid="hip" name="hip" type="JOINT">
    <node id="arm" sid="arm" name="arm" type="JOINT"><translate sid="place">0 0 1</translate></node></node>
  <node id="body"><instance_controller url="#c"><skeleton>#hip</skeleton></instance_controller></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";

TEST(OtherFormats, PoseTheBonesOfCollada) {
    auto loaded = load_as("a.dae", skinned_collada);
    EXPECT_EQ(drop_on(loaded, 0.25, 0.25).value().point.z, 1);
    io::play(loaded, {.time = 0.5});
    EXPECT_NEAR(drop_on(loaded, 0.25, 0.25).value().point.z, 1.5, 1e-6);
    EXPECT_NEAR(drop_on(loaded, -0.1, -0.1).value().point.z, 0, 1e-6)
        << "the shared corner must not be welded";
}

TEST(OtherFormats, PoseTheBonesOfFbx) {
    auto loaded = io::load_scene(std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "FBX/huesitos.fbx");
    // The expected bounds are those that three.js's FBXLoader gives.
    EXPECT_NEAR(tight_bounds(loaded.scene)->min.x, -105.84, 0.01);
    io::play(loaded, {"Armature|Action", 0.3});
    EXPECT_NEAR(tight_bounds(loaded.scene)->min.x, -304.24, 0.01);
    EXPECT_NEAR(tight_bounds(loaded.scene)->max.y, 475.68, 0.01);
    EXPECT_TRUE(loaded.warnings.empty());
}

TEST(OtherFormats, WarnOfAnimationsThatAreLeftOut) {
    EXPECT_TRUE(
        warns_once(io::read_model(std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "X/anim_test.x").warnings,
                   {"bones", "left out"}));
}

TEST(OtherFormats, SayHowMuchTheyLoseFarFromTheOrigin) {
    const auto loaded = load_as(
        "a.dae",
        replaced(skinned_collada, "<node id=\"hip\" sid=\"hip\" name=\"hip\" type=\"JOINT\">",
                 R"(<node id="hip" sid="hip" name="hip" type="JOINT"><translate>0 0 4000000.1</translate>)"));
    EXPECT_TRUE(warns_once(loaded.warnings, {"a.dae", "single precision", "0.25"}));
}

#else

TEST(WithoutAssimp, OtherFormatsAreRefusedWithTheReason) {
    EXPECT_TRUE(is_refused("a.fbx", "; FBX", {"without Assimp"}));
    EXPECT_TRUE(is_refused("a.gltf", R"({"asset": {"version": "1.0"}})", {"glTF 1.0", "without Assimp"}));
}

#endif

} // namespace
} // namespace raypick::test
