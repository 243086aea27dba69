// Opacity outside glTF: OBJ's `map_d`, `d` and `Tr`, and the opacity maps of any reader.

#include "io/gltf_builder.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::test {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

/// One row of pixels, uncompressed.
std::string tga_of(const std::vector<Rgba>& pixels) {
    std::string file = little_endian<std::uint16_t>(
        {0, 2, 0, 0, 0, 0, static_cast<std::uint16_t>(pixels.size()), 1, 0x2820});
    for (const auto& [red, green, blue, alpha] : pixels)
        file += little_endian<std::uint8_t>({blue, green, red, alpha});
    return file;
}

constexpr Rgba black_texel{0, 0, 0, 255};
constexpr Rgba white_texel{255, 255, 255, 255};

/// One part of two unit squares, each with the whole texture. The left is a leaf, and the right is bark.
class ObjOpacity : public testing::Test {
protected:
    ObjOpacity() { folder.write("mask.tga", tga_of({black_texel, black_texel, white_texel, white_texel})); }

    io::LoadedScene load(const std::string& leaf, const std::string& bark = {}) const {
        folder.write("a.mtl", "newmtl leaf\n" + leaf + "\nnewmtl bark\n" + bark + "\n");
        return io::load_scene(path, {.appearances = io::Appearances::read});
    }

    /// Each quarter of each square is "#" if it is hit, and "." if not.
    std::string hits(const std::string& leaf, const std::string& bark = {}) const {
        const io::LoadedScene loaded = load(leaf, bark);
        std::string row;
        for (int i = 0; i < 8; ++i)
            row += drop_on(loaded, (i + 0.5) / 4, 0.4) ? '#' : '.';
        return row;
    }

    io::Appearance drawn(const std::string& leaf) const {
        return *load(leaf).cache.find({io::to_utf8(path)}, {})->appearances.at(0);
    }

    ScratchFolder folder;
    std::filesystem::path path =
        folder.write("a.obj", "mtllib a.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" +
                                  replaced(two_squares_obj, "f 1 2 5 4\nf 2 3 6 5",
                                           "usemtl leaf\nf 1/1 2/2 5/3 4/4\nusemtl bark\nf 2/1 3/2 6/3 5/4"));
};

TEST_F(ObjOpacity, CutsOutOnlyTheMaterialsThatHaveAMap) {
    EXPECT_EQ(hits("map_d mask.tga"), "..######");
    EXPECT_EQ(hits("", "map_d mask.tga"), "####..##");
    EXPECT_EQ(hits("map_d mask.tga", "map_d -s -1 1 mask.tga"), "..####..");
    const io::LoadedScene loaded = load("map_d mask.tga");
    EXPECT_EQ(first_parts(loaded).size(), 1U);
    EXPECT_TRUE(cast(loaded.scene, Ray{{0.2, 0.4, 1}, {0, 0, -1}}, {.alpha = Alpha::ignore}));
}

TEST_F(ObjOpacity, IsRefusedWhereTheUvsAreDamaged) {
    folder.write("bad.mtl", "newmtl leaf\nmap_d mask.tga\n");
    for (const std::string uvs : {"vt 0,5 0\nvt 1 1\n", "vt 0 0\n"}) {
        const auto bad = folder.write("bad.obj", "mtllib bad.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\n" +
                                                     uvs + "f 1/1 2/2 3/1\n");
        EXPECT_TRUE(fails_naming({"map_d", "vt"}, [&] { return io::read_model(bad); }));
    }
}

TEST_F(ObjOpacity, FollowsTheOptionsOfTheMap) {
    EXPECT_EQ(hits("map_d -o 0.25 mask.tga"), ".##.####");
    EXPECT_EQ(hits("map_d -o 0.25 -clamp on mask.tga"), ".#######");
    EXPECT_EQ(hits("map_d -s 0.25 1 1 -o 0.125 0 0 mask.tga"), "....####");
    EXPECT_EQ(hits("map_d -mm 1 -1 mask.tga"), "##..####");
    folder.write("each.tga", tga_of({{255, 0, 0, 0}, {0, 255, 0, 0}, {0, 0, 255, 0}, black_texel}));
    EXPECT_EQ(hits("map_d -imfchan r each.tga"), "#...####");
    EXPECT_EQ(hits("map_d -imfchan g each.tga"), ".#..####");
    EXPECT_EQ(hits("map_d -imfchan b each.tga"), "..#.####");
    EXPECT_EQ(hits("map_d -imfchan m each.tga"), "...#####");
    EXPECT_EQ(hits("map_d -imfchan l each.tga"), "###.####");
    EXPECT_EQ(hits("map_d each.tga"), "...#####");
}

TEST_F(ObjOpacity, TakesAlphaWhereItIsInUseAndElseGrey) {
    folder.write("unused.tga", tga_of({{0, 0, 0, 0}, {255, 255, 255, 0}, {255, 255, 255, 0}, {0, 0, 0, 0}}));
    EXPECT_EQ(hits("map_d unused.tga"), ".##.####");
    folder.write("color.tga", tga_of({black_texel, black_texel, {0, 200, 0, 255}, white_texel}));
    EXPECT_EQ(hits("map_d color.tga"), "..######");
    EXPECT_EQ(hits("map_Kd color.tga\nmap_d color.tga"), "########") << "it means the alpha, which is 1";
    folder.write("leaf.png", png_of(4, {255, 255, 255, 0}));
    EXPECT_EQ(hits("map_Kd leaf.png\nmap_d leaf.png"), "###.####");
    EXPECT_EQ(hits("map_Kd leaf.png\nmap_d mask.tga"), "..######");
    EXPECT_EQ(hits("map_Kd leaf.png\nd 0.5"), "########");
}

TEST_F(ObjOpacity, AConstantMakesASurfaceTranslucentButNeverRemovesIt) {
    for (const auto& [statements, alpha] :
         std::vector<std::pair<std::string, double>>{{"d 0.25", 0.25},
                                                     {"Tr 0.25", 0.75},
                                                     {"d 0.25\nTr 0.25", 0.25},
                                                     {"d 1\nTr 1", 1},
                                                     {"d 0", 1},
                                                     {"Tr 1", 1},
                                                     {"d 100", 1},
                                                     {"d nan", 1}}) {
        EXPECT_EQ(hits(statements), "########") << statements;
        const io::Material material = drawn(statements).materials.at(0);
        EXPECT_EQ(material.base_color.alpha, alpha) << statements;
        EXPECT_EQ(material.alpha_mode, alpha < 1 ? io::AlphaMode::blend : io::AlphaMode::opaque)
            << statements;
    }
    EXPECT_EQ(hits("d 0\nmap_d mask.tga"), "..######");
    folder.write("faint.png", png_of(4, {20, 20, 40, 40}));
    EXPECT_EQ(hits("map_d faint.png"), "########");
    EXPECT_EQ(hits("d 0.5\nmap_d faint.png"), "..######");
}

TEST_F(ObjOpacity, IsDrawnWithItsOwnImageAndUvs) {
    folder.write("color.png", png_of(1, {255}));
    const io::Appearance appearance = drawn("map_Kd -s 2 2 color.png\nmap_d -o 0.25 -clamp on mask.tga");
    const io::OpacityTexture opacity = appearance.materials.at(0).opacity.value();
    EXPECT_EQ(opacity.texels->alpha, (std::vector<std::uint8_t>{0, 0, 255, 255}));
    EXPECT_EQ(opacity.wrap_u, TextureWrap::clamp);
    EXPECT_FALSE(appearance.materials.at(1).opacity);
    ASSERT_EQ(appearance.opacity_uvs.size(), 12U);
    for (std::size_t corner = 0; corner < 6; ++corner)
        EXPECT_EQ(appearance.opacity_uvs[corner].x, appearance.uvs.at(corner).x / 2 + 0.25F);
}

TEST_F(ObjOpacity, AMissingMapIsAWarningAndOneThatCannotBeDecodedIsRefused) {
    EXPECT_TRUE(warns_once(load("map_d gone.png").warnings, {"gone.png"}));
    EXPECT_EQ(hits("map_d gone.png"), "########");
    folder.write("mask.tif", "II*");
    EXPECT_TRUE(fails_naming({"a.obj", "mask.tif", "TIFF"}, [&] { return load("map_d mask.tif"); }));
    EXPECT_EQ(hits("map_Kd mask.tif"), "########");
}

TEST(OpacityMaps, KeepTheSeamsOfTheirOwnUvSetWhenVerticesAreWelded) {
    // Two triangles of a square. They differ only in the second set, where the first is on the clear texel.
    const io::ImportedVertices vertices{
        .positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}},
        .uv_sets = {std::vector(6, Vec2f{0.75, 0}),
                    {{0.25, 0}, {0.25, 0}, {0.25, 0}, {0.75, 0}, {0.75, 0}, {0.75, 0}}}};
    io::ImportedModel imported{.materials = {{.opacity_map = io::OpacityMap{.uv_set = 1}}},
                               .images = {{"mask", [] { return png_of(2, {0, 255}); }}}};
    imported.add_root("card", {std::make_shared<const io::ImportedVertices>(vertices),
                               {{0, 1, 2, 3, 4, 5}, {3, 3}},
                               io::Numbering::weld,
                               0});
    const io::LoadOptions options{.appearances = io::Appearances::read};
    const io::Model model = io::assemble(std::move(imported), {options, "Reading"});
    Scene scene;
    scene.add(model.parts.at(0).shape);
    EXPECT_FALSE(cast(scene, Ray{{0.51, 0.5, 1}, {0, 0, -1}}));
    EXPECT_TRUE(cast(scene, Ray{{0.49, 0.5, 1}, {0, 0, -1}}));
    EXPECT_EQ(model.appearances.at(0)->opacity_uvs.at(0).x, 0.25F);
    EXPECT_EQ(model.appearances[0]->opacity_uvs.at(3).x, 0.75F);
}

} // namespace
} // namespace raypick::test
