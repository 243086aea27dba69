#include "io/gltf_builder.hpp"

namespace raypick::test {
namespace {

Gltf square_that(const std::string& list, const std::string& extension) {
    Gltf file;
    file.add_square();
    return file.with("/" + list + "/0", extension);
}

TEST(GltfVersion, AFileThatNeedsALaterOneIsRefused) {
    Gltf file;
    file.add_square();
    file["/asset/version"] = "2.1";
    EXPECT_TRUE(drop_on(file.load(), 0.5, 0.25));
    for (const char* least : {"2.0", "2", "2.0.1"})
        EXPECT_TRUE(drop_on(file.with("/asset/minVersion", least).load(), 0.5, 0.25)) << least;
    for (const char* least : {"2.1", "2.10", "3.0", "10.0"})
        EXPECT_TRUE(file.with("/asset/minVersion", least).is_refused({"needs glTF", least}));
    EXPECT_TRUE(file.with("/asset/minVersion", 2.1).is_refused({"needs glTF", "2.1"}));
    EXPECT_TRUE(file.with("/asset/version", "20.0").is_refused({"20.0"}));
    EXPECT_TRUE(file.with("/externalAssets/0/file", 0).is_refused({"external assets", "2.1"}));
    EXPECT_TRUE(is_refused("a.glb", file.glb().replace(4, 1, "\3"), {"version 3 of binary glTF"}));
}

TEST(GltfExtensions, AnUnknownOneIsRefusedOnlyIfItIsRequired) {
    for (const char* name : {"EXT_made_up_geometry", "KHR_interactivity", "VRMC_vrm_animation"}) {
        EXPECT_TRUE(square_that("extensionsRequired", name).is_refused({name}));
        EXPECT_TRUE(square_that("extensionsUsed", name).load().warnings.empty());
    }
}

TEST(GltfExtensions, OneThatMovesNoHitMayBeRequired) {
    for (const char* name : {"KHR_materials_sheen", "KHR_node_hoverability", "EXT_texture_astc", "MSFT_lod",
                             "EXT_mesh_manifold", "KHR_physics_rigid_bodies", "KHR_xmp_json_ld"}) {
        const auto loaded = square_that("extensionsRequired", name).load();
        EXPECT_TRUE(drop_on(loaded, 0.5, 0.25));
        EXPECT_TRUE(warns_once(loaded.warnings, {name}));
    }
}

TEST(GltfExtensions, OneThatMovesHitsIsRefusedEvenIfItIsNotRequired) {
    for (const char* name :
         {"CESIUM_RTC", "KHR_spz_gaussian_splats_compression", "KHR_materials_displacement"})
        for (const char* list : {"extensionsUsed", "extensionsRequired"})
            EXPECT_TRUE(square_that(list, name).is_refused({name}));
}

TEST(GltfExtensions, SomeAreRefusedOnlyWhereTheyMoveHits) {
    Gltf dish = square_that("extensionsUsed", "AGI_articulations");
    const std::string stages = "/extensions/AGI_articulations/articulations/0/stages";
    dish[stages] =
        Json::parse(R"([{"type": "xRotate", "initialValue": 0}, {"type": "yScale", "initialValue": 1}])");
    EXPECT_TRUE(drop_on(dish.load(), 0.5, 0.25));
    EXPECT_TRUE(dish.with(stages + "/0/initialValue", 1).is_refused({"AGI_articulations"}));
    EXPECT_TRUE(dish.with(stages + "/1/initialValue", 0).is_refused({"AGI_articulations"}));

    EXPECT_TRUE(
        square_that("extensionsUsed", "MSFT_lod").with("/scenes", Json::array()).is_refused({"MSFT_lod"}));

    const Gltf avatar = square_that("extensionsUsed", "VRMC_node_constraint");
    EXPECT_TRUE(drop_on(avatar.load(), 0.5, 0.25));
    EXPECT_TRUE(avatar.with("/animations/0/name", "walk").is_refused({"VRMC_node_constraint"}));

    const Gltf streamed = square_that("extensionsRequired", "MPEG_accessor_timed");
    EXPECT_TRUE(drop_on(streamed.load(), 0.5, 0.25));
    EXPECT_TRUE(streamed.with("/accessors/0/extensions/MPEG_accessor_timed/immutable", true)
                    .is_refused({"accessor 0", "MPEG_accessor_timed"}));
}

TEST(GltfExtensions, ATextureFormatThatWeLackMayBeRequired) {
    for (const std::string name : {"EXT_texture_astc", "EXT_texture_made_up"}) {
        Gltf file = square_that("extensionsRequired", name);
        file.add_texture(0, "not an image that we know");
        file["/textures/0"] = {{"extensions", {{name, {{"source", 0}}}}}};
        EXPECT_TRUE(drop_on(file.load(), 0.5, 0.25)) << name;
        EXPECT_TRUE(file.with("/materials/0/alphaMode", "MASK").is_refused({"texture 0", "holes"})) << name;
    }
}

TEST(GltfExtensions, AClickPassesAnUnselectableNodeAndAllBelowIt) {
    Gltf file = square_that("extensionsRequired", "KHR_node_selectability");
    file["/nodes"] = Json::parse(R"([{"mesh": 0},
        {"children": [2], "extensions": {"KHR_node_selectability": {"selectable": false}}},
        {"mesh": 0, "translation": [0, 0, 1], "extensions": {"KHR_node_selectability": {"selectable": true}}}])");
    file["/scenes/0/nodes"] = {0, 1};
    const auto loaded = file.load();
    EXPECT_TRUE(loaded.warnings.empty());
    EXPECT_EQ(drop_on(loaded, 0.5, 0.25).value().point.z, 0);
    EXPECT_EQ(std::get<Mesh>(first_parts(loaded).at(1).shape).triangle_count(), 2U) << "it is still drawn";

    const Gltf instanced = file.with("/nodes/2/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
                                     file.add<float>("VEC3", {0, 0, 1, 0, 0, 2}));
    EXPECT_EQ(drop_on(instanced.load(), 0.5, 0.25).value().point.z, 0);
    const Gltf selectable = instanced.with("/nodes/1/extensions/KHR_node_selectability/selectable", true);
    EXPECT_EQ(drop_on(selectable.load(), 0.5, 0.25).value().point.z, 3);
}

} // namespace
} // namespace raypick::test
