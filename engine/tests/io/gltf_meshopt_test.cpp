#include "io/gltf_builder.hpp"

#include <meshoptimizer.h>

namespace raypick::test {
namespace {

/// Version 0 of the vertex codec, which every release reads.
template <typename Number>
std::string packed_vertices(const std::vector<Number>& numbers) {
    std::vector<unsigned char> bytes(4096);
    meshopt_encodeVertexVersion(0);
    const std::size_t size = meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), numbers.data(), 3,
                                                        numbers.size() * sizeof(Number) / 3);
    return {bytes.begin(), bytes.begin() + size};
}

/// A file of one triangle, whose buffer views are compressed by the extension of this name.
struct PackedTriangle {
    explicit PackedTriangle(std::string extension_name) : name{std::move(extension_name)} {
        file["/buffers/1"] = {{"byteLength", 64}, {"extensions", {{name, {{"fallback", true}}}}}};
        file["/extensionsRequired"] = {name};
        // The exponential filter packs a 24-bit mantissa under an 8-bit exponent: 3 * 2^-1.
        const int corners =
            add(packed_vertices<std::uint32_t>({0, 0, 0, 0xFF000003, 0, 0, 0, 2, 0}),
                {{"byteStride", 12}, {"filter", "EXPONENTIAL"}}, {{"componentType", 5126}, {"type", "VEC3"}});
        const std::vector<unsigned> indices{0, 1, 2};
        std::vector<unsigned char> bytes(4096);
        bytes.resize(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), 3));
        file.add_mesh(
            {{"POSITION", corners}},
            {{"indices", add({bytes.begin(), bytes.end()}, {{"byteStride", 2}, {"mode", "TRIANGLES"}},
                             {{"componentType", 5123}, {"type", "SCALAR"}})}});
    }

    /// Returns the accessor.
    int add(const std::string& bytes, const Json& compression, Json accessor) {
        const int view = file.add_view(bytes);
        Json packed = file.root["bufferViews"][view];
        packed.update({{"count", 3}, {"mode", "ATTRIBUTES"}});
        packed.update(compression);
        file.root["bufferViews"][view] = {{"buffer", 1},
                                          {"byteLength", 3 * packed["byteStride"].get<int>()},
                                          {"extensions", {{name, packed}}}};
        accessor.update({{"bufferView", view}, {"count", 3}});
        return file.append("/accessors", accessor);
    }

    void set_attribute(const std::string& attribute, int accessor) {
        file["/meshes/0/primitives/0/attributes/" + attribute] = accessor;
    }

    std::string name;
    Gltf file;
};

/// The corners (0, 0, 0), (3, 0, 0) and (0, 2, 0), as meshoptimizer 1.2 packs them with vertex codec 1.
PackedTriangle triangle_of_codec_1() {
    PackedTriangle triangle{"KHR_meshopt_compression"};
    const std::string bytes = little_endian<std::uint8_t>(
        {161, 250, 234, 170, 0, 128, 127, 0, 128, 127, 0, 0, 128, 0, 0, 0, 0, 0, 0,
         0,   0,   0,   0,   0, 0,   0,   0, 0,   0,   0, 0, 0,   0, 0, 0, 0, 0});
    triangle.set_attribute(
        "POSITION", triangle.add(bytes, {{"byteStride", 12}}, {{"componentType", 5126}, {"type", "VEC3"}}));
    return triangle;
}

testing::AssertionResult is_refused_for_meshoptimizer(const Gltf& file, std::string_view feature,
                                                      std::string_view needed) {
    const std::string linked = "built with 0." + std::to_string(MESHOPTIMIZER_VERSION / 10);
    return file.is_refused({"KHR_meshopt_compression", feature, needed, linked});
}

TEST(GltfMeshopt, IsReadUnderBothNames) {
    for (const std::string name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const Gltf file = PackedTriangle{name}.file;
        const std::string view = "/bufferViews/0/extensions/" + name;
        EXPECT_EQ(file.load().scene.bounds()->max, Vec3(1.5, 2, 0));
        EXPECT_TRUE(file.load().warnings.empty());
        EXPECT_TRUE(file.with(view + "/byteStride", 6).is_refused({"stride"}));
        EXPECT_TRUE(file.with(view + "/filter", "COLOR").is_refused({"filter", "stride"}));
        EXPECT_TRUE(file.with(view + "/byteLength", 9).is_refused({"damaged"}));
        EXPECT_TRUE(file.with(view + "/count", 4'000'000'000U).is_refused({"limit"}));
    }
}

TEST(GltfMeshopt, ReadsVertexCodec1OrNamesTheOldLibrary) {
    const Gltf file = triangle_of_codec_1().file;
    if (MESHOPTIMIZER_VERSION >= 230)
        EXPECT_EQ(file.load().scene.bounds()->max, Vec3(3, 2, 0));
    else
        EXPECT_TRUE(is_refused_for_meshoptimizer(file, "vertex codec 1", "meshoptimizer 0.23"));
}

TEST(GltfMeshopt, ReadsTheColorFilterOrNamesTheOldLibrary) {
    PackedTriangle triangle{"KHR_meshopt_compression"};
    // Each color is Y, Co, Cg, and 7 bits of alpha under a set bit. Only the second corner is opaque.
    const std::string colors =
        packed_vertices<std::uint8_t>({255, 0, 0, 0x80, 255, 0, 0, 0xFF, 255, 0, 0, 0x80});
    triangle.set_attribute("COLOR_0",
                           triangle.add(colors, {{"byteStride", 4}, {"filter", "COLOR"}},
                                        {{"componentType", 5121}, {"normalized", true}, {"type", "VEC4"}}));
    const Gltf file =
        triangle.file.with("/materials/0/alphaMode", "MASK").with("/meshes/0/primitives/0/material", 0);
    if (MESHOPTIMIZER_VERSION >= 250) {
        EXPECT_FALSE(drop_on(file.load(), 0.7, 0.1));
        EXPECT_TRUE(drop_on(file.load(), 0.8, 0.1));
    } else {
        EXPECT_TRUE(is_refused_for_meshoptimizer(file, "COLOR filter", "meshoptimizer 0.25"));
    }
}

TEST(GltfMeshopt, AFileWithAFallbackOpensWithAnyLibrary) {
    Gltf file = triangle_of_codec_1().file;
    file.root.erase("extensionsRequired");
    file["/meshes/0/primitives/0"].erase("indices");
    file["/buffers/1/uri"] = "fallback.bin";
    const ScratchFolder folder;
    folder.write("fallback.bin", little_endian<float>({0, 0, 0, 3, 0, 0, 0, 2, 0}));
    EXPECT_EQ(io::load_scene(folder.write("a.glb", file.glb())).scene.bounds()->max, Vec3(3, 2, 0));
}

} // namespace
} // namespace raypick::test
