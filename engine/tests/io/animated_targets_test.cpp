#include "io/gltf_builder.hpp"

#include <random>

namespace raypick::test {
namespace {

const std::string base_color_pointer = "/materials/0/pbrMetallicRoughness/baseColorFactor";
const std::string texture_pointer =
    "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform";

/// The height of the hit at a time of the first animation, or -1 for a miss.
double hit_height(const Gltf& file, const io::Playback& playback, double x = 0.75) {
    io::LoadedScene loaded = file.load();
    EXPECT_EQ(loaded.warnings, io::Warnings{});
    io::play(loaded, playback);
    const auto hit = drop_on(loaded, x, 0.25);
    return hit ? hit->point.z : -1;
}

/// A square with two morph targets, which lift it by 1 and by 4.
Gltf two_morphs() {
    Gltf file;
    file.add_square();
    for (const float z : {1.0F, 4.0F})
        file.append("/meshes/0/primitives/0/targets",
                    {{"POSITION", file.add<float>("VEC3", {0, 0, z, 0, 0, z, 0, 0, z, 0, 0, z})}});
    file["/meshes/0/weights"] = {0.5, 0};
    return file;
}

/// A square whose texture is clear on the left and opaque on the right.
Gltf half_clear(const char* alpha_mode) {
    Gltf file;
    file.add_texture(file.add_square(), png_of(2, {0, 255}));
    file["/samplers/0/magFilter"] = 9728;
    file["/materials/0/alphaMode"] = alpha_mode;
    return file;
}

TEST(AnimationPointer, SetsOneMorphWeightAndKeepsTheOthers) {
    Gltf file = two_morphs();
    file.animate<float>("/nodes/0/weights/1", "SCALAR", {0, 1});
    EXPECT_EQ(hit_height(file, {}), 0.5);
    EXPECT_EQ(hit_height(file, {.time = 0.5}), 2.5);
    file.root["meshes"][0].erase("weights");
    EXPECT_EQ(hit_height(file, {.time = 0.5}), 2);
}

TEST(AnimationPointer, SetsAMeshsWeightsInTheNodesThatHaveNoneOfTheirOwn) {
    Gltf file = two_morphs();
    file.append("/scenes/0/nodes",
                file.append("/nodes", {{"mesh", 0}, {"translation", {2, 0, 0}}, {"weights", {1, 0}}}));
    file.append("/scenes/0/nodes", file.append("/nodes", {{"mesh", 0}, {"translation", {4, 0, 0}}}));
    file.animate<float>("/nodes/2/weights/0", "SCALAR", {3, 3});
    Gltf single = file;
    file.animate<float>("/meshes/0/weights", "SCALAR", {0, 0, 0, 1});
    EXPECT_EQ(hit_height(file, {.time = 1}), 4);
    EXPECT_EQ(hit_height(file, {.time = 1}, 2.75), 1);
    EXPECT_EQ(hit_height(file, {.time = 1}, 4.75), 7) << "the node's channel outranks the mesh's";
    single.animate<float>("/meshes/0/weights/1", "SCALAR", {0, 1});
    EXPECT_EQ(hit_height(single, {.time = 1}), 4.5);
}

TEST(AnimationPointer, FadesASurfaceThatIsSolidAtRest) {
    Gltf file;
    file.add_square();
    file["/meshes/0/primitives/0/material"] = 0;
    file["/materials/0/alphaMode"] = "MASK";
    Gltf cutting = file;
    Gltf glossy = file.with("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness", Json::object());
    const std::vector<float> fade{1, 1, 1, 1, 1, 1, 1, 0};
    file.animate(base_color_pointer, "VEC4", fade);
    EXPECT_EQ(hit_height(file, {.time = 0.4}), 0);
    EXPECT_EQ(hit_height(file, {.time = 0.6}), -1);
    EXPECT_EQ(hit_height(file.with("/materials/0/alphaMode", "BLEND"), {.time = 0.9}), 0);
    EXPECT_EQ(hit_height(file.with("/materials/0/alphaMode", "BLEND"), {.time = 0.99}), -1);
    EXPECT_EQ(hit_height(file.with("/materials/0/alphaMode", "OPAQUE"), {.time = 1}), 0);

    cutting.animate<float>("/materials/0/alphaCutoff", "SCALAR", {0, 2});
    EXPECT_EQ(hit_height(cutting, {.time = 0.4}), 0);
    EXPECT_EQ(hit_height(cutting, {.time = 0.6}), -1);
    EXPECT_EQ(hit_height(cutting.with("/materials/0/alphaMode", "BLEND"), {.time = 1}), 0);

    glossy.animate("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", "VEC4", fade);
    EXPECT_EQ(hit_height(glossy, {.time = 0.6}), -1);
}

TEST(AnimationPointer, FadesAMorphedSurfaceWithItsVertexAlphas) {
    Gltf file = two_morphs();
    file["/meshes/0/primitives/0/attributes/COLOR_0"] =
        file.add<float>("VEC4", {1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0});
    file["/meshes/0/primitives/0/material"] = 0;
    file["/materials/0/alphaMode"] = "MASK";
    file.animate<float>("/materials/0/alphaCutoff", "SCALAR", {0, 1});
    file.animate<float>("/nodes/0/weights/1", "SCALAR", {0, 1});
    EXPECT_EQ(hit_height(file, {.time = 0.25}, 0.375), 1.5);
    EXPECT_EQ(hit_height(file, {.time = 0.5}, 0.375), -1);
    EXPECT_EQ(hit_height(file, {.time = 0.5}, 0.75), 2.5);
}

TEST(AnimationPointer, MovesACutOutAsTheSameTransformDoesAtRest) {
    std::mt19937 random{21};
    const auto any = [&] { return static_cast<float>(random() % 64) / 16 - 2.03125F; };
    for (int round = 0; round < 6; ++round) {
        const auto any_transform = [&] {
            return Json{{"offset", {any(), any()}}, {"rotation", any()}, {"scale", {any(), any()}}};
        };
        const Json goal = any_transform();
        const Gltf still = half_clear("MASK").with(texture_pointer, goal);
        Gltf moving = still.with(texture_pointer, any_transform());
        for (const char* key : {"offset", "scale"})
            moving.animate<float>(texture_pointer + "/" + key, "VEC2", {0, 0, goal[key][0], goal[key][1]});
        moving.animate<float>(texture_pointer + "/rotation", "SCALAR", {0, goal["rotation"]});

        const io::LoadedScene expected = still.load();
        io::LoadedScene played = moving.load();
        io::play(played, {.time = 1});
        for (int cell = 0; cell < 50; ++cell) {
            const int row = cell / 10;
            const int column = cell % 10;
            const double x = 0.03 + 0.1 * column;
            const double y = 0.07 + 0.2 * row;
            ASSERT_EQ(face_under(played, x, y), face_under(expected, x, y)) << goal;
        }

        const io::LoadOptions drawing{.appearances = io::Appearances::read};
        const io::Model model = moving.read(drawing);
        const auto m = io::pose_materials(model, {.time = 1}).at(0).uv_transform;
        const std::vector<Vec2f> drawn = still.read(drawing).appearances.at(0)->uvs;
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec2f uv = model.appearances.at(0)->uvs.at(i);
            EXPECT_NEAR(m[0] * uv.x + m[2] * uv.y + m[4], drawn.at(i).x, 1e-4);
            EXPECT_NEAR(m[1] * uv.x + m[3] * uv.y + m[5], drawn.at(i).y, 1e-4);
        }
    }
}

TEST(AnimationPointer, GivesAPlainMaterialsColorForDrawing) {
    Gltf file;
    file.add_square();
    file.add_square();
    file["/meshes/1/primitives/0/material"] = 0;
    file["/materials/0"] = Json::object();
    file.animate<float>(base_color_pointer, "VEC4", {1, 1, 1, 1, 1, 0, 0, 0.5});
    const io::Model model = file.read({.appearances = io::Appearances::read});
    EXPECT_NE(model.appearances.at(1), nullptr);
    EXPECT_TRUE(io::pose_materials(model, {}).empty());
    const auto poses = io::pose_materials(model, {.time = 1});
    ASSERT_EQ(poses.size(), 1U);
    EXPECT_EQ(poses.at(1).base_color, (io::Color{1, 0, 0, 0.5}));
}

TEST(AnimationPointer, SwitchesWhetherDescendantsAreSelectable) {
    Gltf file;
    file.add_square();
    file["/nodes"] = Json::parse(
        R"([{"children": [1], "extensions": {"KHR_node_selectability": {"selectable": false}}}, {"mesh": 0}])");
    file.animate<std::uint8_t>("/nodes/0/extensions/KHR_node_selectability/selectable", "SCALAR", {0, 1, 0});
    EXPECT_EQ(hit_height(file, {}), -1);
    EXPECT_EQ(hit_height(file, {.time = 1.5}), 0);
    io::LoadedScene loaded = file.load();
    const io::Model model = file.read();
    for (const double time : {1.0, 2.0, 1.5, 0.5}) {
        io::set_pose(loaded.scene, loaded.ids[0], model, {.playback = {.time = time}});
        EXPECT_EQ(drop_on(loaded, 0.5, 0.25).has_value(), time >= 1 && time < 2);
        EXPECT_FALSE(io::is_hidden(first_parts(loaded)[0]));
    }
}

TEST(AnimationPointer, PassesOverWhatMovesNoHit) {
    for (const char* pointer :
         {"/cameras/0/perspective/yfov", "/extensions/KHR_lights_punctual/lights/0/intensity",
          "/materials/0/pbrMetallicRoughness/roughnessFactor",
          "/materials/0/normalTexture/extensions/KHR_texture_transform/rotation",
          "/nodes/0/extensions/KHR_node_hoverability/hoverable", "/nodes/0/extras/heat"}) {
        Gltf file = half_clear("MASK");
        file.animate<float>(pointer, "SCALAR", {0, 3});
        EXPECT_EQ(hit_height(file, {.time = 1}), 0) << pointer;
    }
}

TEST(AnimationPointer, RefusesToPlayWhatItCannotFollowAndStillOpens) {
    const auto is_unplayable = [](Gltf file, const std::string& pointer, std::string_view cause) {
        file.animate<float>(pointer, "SCALAR", {0, 1});
        file["/animations/0/name"] = "odd";
        io::LoadedScene loaded = file.load();
        const auto result =
            fails_naming({"\"odd\"", pointer.substr(0, 30), cause}, [&] { io::play(loaded, {"odd"}); });
        EXPECT_TRUE(drop_on(loaded, 0.75, 0.25));
        EXPECT_EQ(std::get<io::ModelFile>(loaded.document.objects[0].geometry).playback, io::Playback{});
        return result;
    };
    const Gltf file = half_clear("MASK");
    for (const char* pointer :
         {"/nodes/0/matrix", "/nodes/0/translation/1", "/nodes/0/mesh", "/scene", "/materials/0/doubleSided",
          "/meshes/0/primitives/0/material", "/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord",
          "/materials/0/pbrMetallicRoughness/baseColorFactor/3"})
        EXPECT_TRUE(is_unplayable(file, pointer, "could move a hit"));
    EXPECT_TRUE(is_unplayable(file, "/nodes/0/weights/4000000000", "morph target"));
    EXPECT_TRUE(is_unplayable(file, "/materials/7/alphaCutoff", "material 7"));
    EXPECT_TRUE(is_unplayable(file, "/nodes/first/scale", "not an index"));
    EXPECT_TRUE(is_unplayable(file, base_color_pointer, "do not fit"));
    EXPECT_TRUE(is_unplayable(file.with(texture_pointer, {{"scale", {1, 0}}}), texture_pointer + "/rotation",
                              "scale of zero"));
}

} // namespace
} // namespace raypick::test
