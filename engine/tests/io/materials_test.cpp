#include "io/gltf_builder.hpp"

#include <cmath>
#include <random>

namespace raypick::test {
namespace {

const io::LoadOptions for_drawing{.appearances = io::Appearances::read};

/// The unit square, whose left half is clear.
Gltf leaf(const std::string& image = png_of(2, {0, 255})) {
    Gltf file;
    file.add_texture(file.add_square(), image);
    file["/materials/0/alphaMode"] = "MASK";
    return file;
}

bool is_there(const Gltf& file, double x) {
    return drop_on(file.load(), x, 0.5).has_value();
}

TEST(Materials, CutOutByTheirAlphaMode) {
    EXPECT_FALSE(is_there(leaf(), 0.45));
    EXPECT_TRUE(is_there(leaf(), 0.55));
    EXPECT_FALSE(is_there(leaf().with("/materials/0/alphaCutoff", 0.7), 0.55));
    EXPECT_TRUE(is_there(leaf().with("/materials/0/alphaMode", "OPAQUE"), 0.25));
    EXPECT_FALSE(is_there(leaf().with("/materials/0/alphaMode", "BLEND"), 0.27));
    EXPECT_TRUE(is_there(leaf().with("/materials/0/alphaMode", "BLEND"), 0.28));
    EXPECT_TRUE(leaf().with("/materials/0/alphaMode", "mask").is_refused({"material 0", "alpha mode"}));
    EXPECT_EQ(std::get<Mesh>(leaf(png_of(1, {200})).read().parts[0].shape).alpha_mask(), nullptr)
        << "nothing is cut out";
}

TEST(Materials, AreNamedForAProgramThatDraws) {
    const Gltf file = leaf().with("/materials/0/name", "birch");
    const io::Model model = file.read(for_drawing);
    ASSERT_EQ(model.material_names.at(0).size(), 1U);
    EXPECT_EQ(model.material_names[0][0], "birch");
    EXPECT_TRUE(file.read().material_names.empty());
}

TEST(Materials, TakeTheDiffuseColorOfSpecularGlossiness) {
    Gltf file = leaf().with("/materials/0/pbrMetallicRoughness", Json::object());
    EXPECT_TRUE(is_there(file, 0.25));
    file["/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture/index"] = 0;
    EXPECT_FALSE(is_there(file, 0.25));
}

TEST(Materials, CutOutRandomFoliageAsTheSpecificationDoes) {
    std::mt19937 random{11};
    const auto unit = [&] { return static_cast<double>(random() % 1024) / 1024; };
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 36; ++round) {
        std::vector<std::uint8_t> texels(12);
        for (std::uint8_t& texel : texels)
            texel = static_cast<std::uint8_t>(random());
        Gltf file = leaf(png_of(4, texels));
        const std::array wraps{10497, 33071, 33648};
        const std::array wrap{round % 3, round / 3 % 3};
        const bool nearest = round / 9 % 2 == 0;
        const int set = round / 18;
        const double angle = 6 * unit();
        const std::array scale{3 * unit(), -3 * unit()};
        const std::array offset{unit(), unit()};
        file["/samplers/0"] = {{"wrapS", wraps[wrap[0]]},
                               {"wrapT", wraps[wrap[1]]},
                               {"magFilter", nearest ? 9728 : 9729},
                               {"minFilter", 9728}};
        file["/meshes/0/primitives/0/attributes/TEXCOORD_1"] =
            file.add<float>("VEC2", {0, 0, 0, 1, 1, 1, 1, 0});
        file["/meshes/0/primitives/0/attributes/COLOR_0"] =
            file.add<float>("VEC4", {1, 1, 1, 1, 1, 1, 1, 0.5, 1, 1, 1, 0.5, 1, 1, 1, 1});
        file["/materials/0/alphaCutoff"] = 0.3;
        file["/materials/0/pbrMetallicRoughness/baseColorFactor"] = {1, 1, 1, 0.9};
        file["/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord"] = set;
        file["/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform"] = {
            {"rotation", angle}, {"scale", scale}, {"offset", offset}};
        const auto wrapped = [&](double place, int axis) {
            const int size = 4 - axis;
            const int i = static_cast<int>(std::floor(place));
            const int twice = (i + 200 * size) % (2 * size);
            return wrap[axis] == 0   ? twice % size
                   : wrap[axis] == 1 ? std::clamp(i, 0, size - 1)
                                     : std::min(twice, 2 * size - 1 - twice);
        };
        const auto texel = [&](double s, double t) {
            return texels[4 * wrapped(t, 1) + wrapped(s, 0)] / 255.0;
        };
        const auto loaded = file.load();
        for (int ray = 0; ray < 30; ++ray) {
            const double x = unit() + 1e-4;
            const double y = unit() + 2e-4;
            const double u = scale[0] * (set == 0 ? x : y);
            const double v = scale[1] * (set == 0 ? 1 - y : x);
            const double s = 4 * (std::cos(angle) * u + std::sin(angle) * v + offset[0]) - 0.5;
            const double t = 3 * (std::cos(angle) * v - std::sin(angle) * u + offset[1]) - 0.5;
            const auto row = [&](double at) {
                return std::lerp(texel(s, at), texel(s + 1, at), s - std::floor(s));
            };
            const double alpha =
                0.9 * (1 - x / 2) *
                (nearest ? texel(s + 0.5, t + 0.5) : std::lerp(row(t), row(t + 1), t - std::floor(t)));
            const auto hit = drop_on(loaded, x, y);
            ASSERT_EQ(hit.has_value(), alpha >= 0.3) << "round " << round << ", alpha " << alpha;
            ASSERT_TRUE(!hit || std::abs(hit->uv.value().v - (1 - y)) < 1e-9)
                << "the first set, as the file has it";
            ++outcomes[hit ? 1 : 0];
        }
    }
    EXPECT_GT(std::min(outcomes[0], outcomes[1]), 300);
}

TEST(Materials, DecodeWebpOrRefuseIt) {
    // These are two lossless pixels, the first of them clear.
    const std::string webp =
        little_endian<std::uint32_t>({0x46464952, 0x00000020, 0x50424557, 0x4C385056, 0x00000013, 0x0000012F,
                                      0xFF300F10, 0xF3FF3FF3, 0x40A8F01F, 0x0003FF44});
    const Gltf file =
        leaf(webp).with("/textures/0", {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}});
#if RAYPICK_WITH_WEBP
    EXPECT_FALSE(is_there(file, 0.25));
    EXPECT_TRUE(is_there(file, 0.75));
#else
    EXPECT_TRUE(file.is_refused({"WebP"}));
#endif
}

TEST(Materials, RefuseACutOutThatCannotBeDecodedUnlessItMayBeSolid) {
    const std::string png = png_of(2, {0, 255});
    const std::vector<std::pair<std::string, std::string>> images{
        {"DDS |", "DDS"},
        {"....ftypavif", "AVIF"},
        {"\x13\xAB\xA1\x5C", "ASTC"},
        {"\xABKTX 20", "KTX2"},
        {png.substr(0, png.size() - 22), "damaged"}};
    for (const auto& [image, word] : images) {
        const Gltf file = leaf(image);
        EXPECT_TRUE(file.is_refused({"texture 0", word, "allow_undecoded_cut_out"}));
        io::Warnings causes;
        const io::Model model = file.read(
            {.allow_undecoded_cut_out = [&](const std::string& cause) { causes.push_back(cause); }});
        EXPECT_TRUE(warns_once(causes, {word}));
        EXPECT_TRUE(warns_once(model.warnings, {word}));
        EXPECT_EQ(std::get<Mesh>(model.parts.at(0).shape).alpha_mask(), nullptr);
        EXPECT_TRUE(is_there(file.with("/materials/0/alphaMode", "OPAQUE"), 0.25)) << "it gives only color";
    }
}

/// Two blocks of UASTC, the right one clear. `channels` is 3 for RGBA, and 0 for RGB.
Gltf ktx2_leaf(std::uint32_t channels) {
    const std::string header =
        "\xABKTX 20\xBB\r\n\x1A\n" + little_endian<std::uint32_t>({0, 1, 8, 4, 0, 0,   1, 1,  0, 104, 44, 0,
                                                                   0, 0, 0, 0, 0, 148, 0, 32, 0, 32,  0});
    const std::string descriptor = little_endian<std::uint32_t>(
        {44, 0, 0x280002, 0x0201A6, 0x0303, 16, 0, channels << 24 | 0x7F0000, 0, 0, 0xFFFFFFFF});
    // A block of one color is the five bits of its mode, and then red, green, blue and alpha.
    const auto block = [](std::uint64_t rgba) { return little_endian<std::uint64_t>({0x17 | rgba << 5, 0}); };
    return leaf(header + descriptor + block(0xFF3CA028) + block(0x003CA028))
        .with("/textures/0", {{"extensions", {{"KHR_texture_basisu", {{"source", 0}}}}}})
        .with("/extensionsRequired/0", "KHR_texture_basisu");
}

TEST(Materials, DecodeKtx2OrRefuseItIfItHasAlpha) {
    const Gltf file = ktx2_leaf(3);
#if RAYPICK_WITH_KTX2
    EXPECT_TRUE(is_there(file, 0.25));
    EXPECT_FALSE(is_there(file, 0.75));
    const auto image = file.read(for_drawing).appearances.at(0)->materials.at(0).texture.value().image;
    EXPECT_EQ(std::vector(image->rgba.begin(), image->rgba.begin() + 4),
              (std::vector<std::uint8_t>{0x28, 0xA0, 0x3C, 0xFF}));
#else
    EXPECT_TRUE(file.is_refused({"KTX2", "Basis Universal"}));
    EXPECT_TRUE(is_there(ktx2_leaf(0), 0.75));
#endif
}

TEST(Materials, WarnOfAMissingTextureAndRefuseAHugeOne) {
    const Gltf missing = leaf().with("/images/0", {{"uri", "gone.png"}});
    EXPECT_TRUE(warns_once(missing.with("/materials/0/alphaMode", "OPAQUE").load().warnings,
                           {"gone.png", "no such file"}));
    EXPECT_TRUE(warns_once(missing.load().warnings, {"gone.png", "no such file"}));
    EXPECT_TRUE(is_there(missing, 0.25));
    EXPECT_TRUE(leaf(png_of(16'385, std::vector<std::uint8_t>(16'385))).is_refused({"16385", "16384"}));
}

TEST(Appearances, OfGltfHaveTheTextureItsUvsAndTheVertexColors) {
    Gltf file = leaf();
    file["/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset"] = {2,
                                                                                                          0};
    file["/meshes/0/primitives/0/attributes/COLOR_0"] = file.add("VEC3", std::vector<float>(12, 0.2158605F));
    file.append("/scenes/0/nodes", file.append("/nodes", {{"mesh", 0}}));
    file.add_square();
    EXPECT_TRUE(file.read().appearances.empty());
    const io::Model model = file.read(for_drawing);
    ASSERT_EQ(model.appearances.size(), 3U);
    EXPECT_EQ(model.appearances[0], model.appearances[1]);
    EXPECT_EQ(model.appearances[2], nullptr);
    const io::Appearance& appearance = *model.appearances[0];
    EXPECT_EQ(appearance.materials.at(0).texture.value().image->rgba,
              (std::vector<std::uint8_t>{255, 255, 255, 0, 255, 255, 255, 255}));
    EXPECT_EQ(appearance.materials[0].alpha_cutoff, 0.5);
    EXPECT_EQ(appearance.uvs.at(1), Vec2f(3, 1));
    ASSERT_EQ(appearance.colors.size(), 4U);
    EXPECT_NEAR(appearance.colors[3].x, 128 / 255.0, 1e-4);
}

TEST(Appearances, OfObjHaveAMaterialForEachTriangleAndStayOpaque) {
    const ScratchFolder folder;
    folder.write("bark 1.png", png_of(1, {0}));
    folder.write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl bark\nKd 0.5 0.5 0.5\nmap_Kd C:\\art\\bark 1.png\n");
    const auto path =
        folder.write("a.obj", "mtllib a.mtl\nusemtl red\nvt 0.25 0.125\n" +
                                  replaced(two_squares_obj, "f 2 3 6 5", "usemtl bark\nf 2/1 3/1 6/1 5/1"));
    EXPECT_TRUE(is_two_squares(io::load_scene(path, for_drawing)));
    const io::Model model = io::read_model(path, for_drawing);
    const io::Appearance& appearance = *model.appearances.at(0);
    EXPECT_EQ(appearance.triangle_materials, (std::vector<std::uint32_t>{0, 0, 1, 1}));
    EXPECT_EQ(appearance.materials.at(0).base_color, (io::Color{1, 0, 0}));
    EXPECT_TRUE(appearance.materials.at(1).texture);
    EXPECT_EQ(appearance.uv_layout, UvLayout::per_corner);
    EXPECT_EQ(appearance.uvs.at(11), Vec2f(0.25, 0.875));

    const auto painted = folder.write("b.obj", replaced(two_squares_obj, "v 1 0 0", "v 1 0 0 0 0.5 0"));
    const SharedSpan<io::Vec4f> colors = io::read_model(painted, for_drawing).appearances.at(0)->colors;
    ASSERT_GT(colors.size(), 1U);
    EXPECT_EQ(colors[1], io::Vec4f(0, 0.5, 0, 1));
}

TEST(Appearances, OfObjFollowTheOptionsOfATextureMap) {
    const ScratchFolder folder;
    folder.write("2 barks.png", png_of(1, {255}));
    const auto path = folder.write("a.obj", "mtllib a.mtl\nusemtl old  bark\nvt 0.25 0.125\n" +
                                                replaced(two_squares_obj, "f 1 2 5 4", "f 1/1 2/1 5/1 4/1"));
    for (const std::string options :
         {"-s 2 4 1 -o 0.25 0 0 -clamp on", "-bm 1 -mm 0 1 -o 0.25 -s 2 4 -blendu off -clamp on"}) {
        folder.write("a.mtl", "newmtl old\tbark\n\tmap_Kd " + options + " 2 barks.png \n");
        const io::Model model = io::read_model(path, for_drawing);
        ASSERT_TRUE(model.appearances.at(0)) << options;
        EXPECT_EQ(model.appearances[0]->materials.at(0).texture.value().wrap_u, TextureWrap::clamp);
        EXPECT_EQ(model.appearances[0]->uvs.at(0), Vec2f(0.75, 0.5));
    }
}

} // namespace
} // namespace raypick::test
