// What many of a glTF file's parts have in common is kept once, so that memory grows in step with the file.
#include "io/gltf_builder.hpp"

#include "io/import/formats.hpp"
#include "io/import/materials.hpp"
#include "mesh/mesh_data.hpp"

namespace raypick::test {
namespace {

/// Two primitives over the unit square's vertices, whose alpha is x, each with a material of its own.
Gltf two_halves(const std::vector<std::uint16_t>& first, const std::vector<std::uint16_t>& second, int mode) {
    Gltf file;
    file.add_square();
    file["/meshes/0/primitives/0/attributes/COLOR_0"] =
        file.add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0});
    const Json attributes = file["/meshes/0/primitives/0/attributes"];
    file["/meshes/0/primitives/0/indices"] = file.add("SCALAR", first);
    file.add_mesh(attributes, {{"indices", file.add("SCALAR", second)}});
    for (const int mesh : {0, 1}) {
        file.add_texture(mesh, png_of(1, {255}));
        file.root["meshes"][mesh]["primitives"][0]["mode"] = mode;
        file.root["materials"][mesh].update({{"alphaMode", "MASK"}, {"alphaCutoff", mesh == 0 ? 0.5 : 0.2}});
    }
    return file;
}

TEST(SharedVertices, HaveOneListOfAlphasAndColorsUnderAnyMaterials) {
    const Gltf file = two_halves({0, 1, 2}, {0, 2, 3}, 4);
    const io::LoadedScene loaded = file.load();
    EXPECT_FALSE(drop_on(loaded, 0.3, 0.1));
    EXPECT_TRUE(drop_on(loaded, 0.6, 0.1));
    EXPECT_FALSE(drop_on(loaded, 0.1, 0.9));
    EXPECT_TRUE(drop_on(loaded, 0.3, 0.9));
    const io::Model model = file.read({.appearances = io::Appearances::read});
    EXPECT_EQ(std::get<Mesh>(model.parts[0].shape).detail_data().vertex_mask,
              std::get<Mesh>(model.parts[1].shape).detail_data().vertex_mask);
    EXPECT_EQ(model.appearances[0]->colors.data(), model.appearances[1]->colors.data());
    EXPECT_EQ(model.appearances[1]->uv_layout, UvLayout::per_corner);
    EXPECT_EQ(model.appearances[1]->uvs, (std::vector<Vec2f>{{0, 1}, {1, 0}, {0, 0}}));
    EXPECT_EQ(model.colors[0], (io::Color{1, 0, 0})) << "a part's color is that of its own vertices";
}

TEST(SharedVertices, ServeLinesToo) {
    const io::Model model = two_halves({0, 1}, {2, 3}, 1).read();
    const auto& second = std::get<Lines>(model.parts.at(1).shape);
    EXPECT_EQ(std::get<Lines>(model.parts[0].shape).positions().data(), second.positions().data());
    EXPECT_EQ(bounds(Object{{model.parts[1]}})->min.y, 1);
}

TEST(SparseMorphTargets, StaySparseOnceTheyWouldOutgrowTheFile) {
    for (const std::size_t count : {std::size_t{3}, std::size_t{1100}}) {
        Gltf file;
        std::vector<float> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
        positions.resize(3 * 4000);
        file.add_mesh({{"POSITION", file.add("VEC3", positions)}},
                      {{"indices", file.add<std::uint16_t>("SCALAR", {0, 1, 2})}});
        const int lift = file.append(
            "/accessors",
            {{"componentType", 5126},
             {"count", 4000},
             {"type", "VEC3"},
             {"sparse",
              {{"count", 1},
               {"indices",
                {{"bufferView", file.add_view(little_endian<std::uint16_t>({1}))}, {"componentType", 5123}}},
               {"values", {{"bufferView", file.add_view(little_endian<float>({0, 0, 4}))}}}}}});
        for (std::size_t target = 0; target < count; ++target) {
            file.append("/meshes/0/primitives/0/targets",
                        target == 1 ? Json::object() : Json{{"POSITION", lift}});
            file.append("/meshes/0/weights", target < 3 ? 0.5 : 0);
        }
        const io::LoadedScene loaded = file.load();
        const Rig& rig = *std::get<Mesh>(first_parts(loaded)[0].shape).rig();
        EXPECT_EQ(rig.morph_targets.at(2).values.size(), count == 3 ? 4000U : 1U);
        EXPECT_NEAR(drop_on(loaded, 0.25, 0.25).value().point.z, 1, 1e-6);
    }
}

TEST(Textures, PastThePixelLimitAreRefusedBeforeOneIsDecoded) {
    // Only its header is that of a large image.
    std::string image = png_of(1, {0});
    image.replace(16, 8, std::string{"\0\0\x40\0\0\0\x3F\xFF", 8});
    Gltf file;
    for (int i = 0; i < 5; ++i) {
        file.add_texture(file.add_square(), image);
        file.root["materials"][i]["alphaMode"] = "MASK";
    }
    EXPECT_TRUE(file.is_refused({"pixels", "limit"}));
    const io::LoadOptions options;
    const io::LoadStep step{options, {}};
    io::ImportedModel imported = io::read_gltf(ScratchFolder{}.write("a.glb", file.glb()), step);
    EXPECT_TRUE(fails_naming({"pixels"}, [&] { return io::Materials{imported, step}; }))
        << "nothing has asked for an image yet";
}

} // namespace
} // namespace raypick::test
