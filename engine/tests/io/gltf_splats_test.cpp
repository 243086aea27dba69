// KHR_gaussian_splatting.
#include "io/splat_samples.hpp"

#include <glm/ext/vector_double1.hpp>
#include <meshoptimizer.h>

namespace raypick::test {
namespace {

const std::string splat_primitive = "/meshes/0/primitives/0";
const std::string splat_extension = splat_primitive + "/extensions/KHR_gaussian_splatting";
const std::string splat_attribute = splat_primitive + "/attributes/KHR_gaussian_splatting:";

Gltf gltf_of_splats(const std::vector<SampleSplat>& splats = four_splats()) {
    Gltf file;
    const auto add = [&](const std::string& type, const auto& get) {
        std::vector<float> numbers;
        for (const SampleSplat& splat : splats)
            for (int i = 0; i < get(splat).length(); ++i)
                numbers.push_back(static_cast<float>(get(splat)[i]));
        return file.add(type, numbers);
    };
    file.add_mesh({{"POSITION", add("VEC3", [](const SampleSplat& s) { return s.center; })}}, {{"mode", 0}});
    file[splat_attribute + "ROTATION"] = add("VEC4", [](const SampleSplat& s) { return s.rotation; });
    file[splat_attribute + "SCALE"] = add("VEC3", [](const SampleSplat& s) { return s.scale(); });
    file[splat_attribute + "OPACITY"] =
        add("SCALAR", [](const SampleSplat& s) { return glm::dvec1{s.opacity}; });
    file[splat_attribute + "SH_DEGREE_0_COEF_0"] =
        add("VEC3", [](const SampleSplat& s) { return s.harmonic(); });
    file[splat_extension] = {{"kernel", "ellipse"}, {"colorSpace", "srgb_rec709_display"}};
    file["/extensionsRequired"] = {"KHR_gaussian_splatting"};
    return file;
}

io::Model read_drawn(const Gltf& file) {
    return file.read({.appearances = io::Appearances::read});
}

TEST(GltfSplats, AreReadFromTheirAccessors) {
    const io::Model model = read_drawn(gltf_of_splats());
    EXPECT_TRUE(has_splats(model, four_splats()));
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_TRUE(has_splats(read_drawn(gltf_of_splats().with(splat_primitive + "/extensions", Json::object())),
                           four_splats()));
}

TEST(GltfSplats, MayBeQuantizedAndCompressedByMeshopt) {
    const SampleSplat splat{.log_scale = {std::log(0.2), std::log(0.6), 0}};
    Gltf file = gltf_of_splats({splat});
    const auto set_normalized = [&](const std::string& name, int accessor) {
        file.root["accessors"][accessor]["normalized"] = true;
        file[splat_attribute + name] = accessor;
    };
    set_normalized("SCALE", file.add<std::uint8_t>("VEC3", {51, 153, 255}));
    set_normalized("OPACITY", file.add<std::uint16_t>("SCALAR", {52'428}));
    const std::array<std::int16_t, 4> rotation{6553, -13'107, 13'107, 26'214};
    std::vector<unsigned char> packed(4096);
    meshopt_encodeVertexVersion(0);
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), rotation.data(), 1, 8));
    const int view = file.add_view({packed.begin(), packed.end()});
    Json compression = file.root["bufferViews"][view];
    compression.update({{"count", 1}, {"byteStride", 8}, {"mode", "ATTRIBUTES"}});
    file.root["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = compression;
    set_normalized(
        "ROTATION",
        file.append("/accessors",
                    {{"bufferView", view}, {"componentType", 5122}, {"count", 1}, {"type", "VEC4"}}));
    EXPECT_TRUE(has_splats(read_drawn(file), {splat}, 1e-4));
}

TEST(GltfSplats, FollowTheirIndices) {
    Gltf file = gltf_of_splats();
    file[splat_primitive + "/indices"] = file.add<std::uint8_t>("SCALAR", {3, 1});
    EXPECT_TRUE(has_splats(read_drawn(file), {four_splats()[3], four_splats()[1]}));
    file[splat_primitive + "/indices"] = file.add<std::uint8_t>("SCALAR", {4});
    EXPECT_TRUE(file.is_refused({"splat", "4"}));
}

TEST(GltfSplats, HaveTheirLinearColorsEncoded) {
    const Gltf file = gltf_of_splats({{.color = {0, 0.214041, 1}}});
    EXPECT_TRUE(has_splats(read_drawn(file.with(splat_extension + "/colorSpace", "lin_rec709_display")),
                           {{.color = {0, 0.5, 1}}}));
    EXPECT_TRUE(warns_once(file.with(splat_extension + "/colorSpace", "pq").load().warnings, {"\"pq\""}));
}

TEST(GltfSplats, ArePlacedByNodesAndInstancesBesideMeshes) {
    Gltf file = gltf_of_splats({{.center = {1, 0, 1}, .log_scale = {-3, -3, -3}}});
    file["/nodes/0/scale"] = {2, 2, 3};
    file["/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION"] =
        file.add<float>("VEC3", {0, 0, 0, 0, 4, 0});
    file.add_square();
    const auto loaded = file.load();
    for (const std::uint32_t part : {0U, 1U}) {
        // This is 0.8 standard deviations from the center, and would be 1.6 without the node's scale.
        const SceneHit hit = drop_on(loaded, 2.08, 8 * part).value();
        EXPECT_EQ(hit.part, part);
        EXPECT_EQ(hit.splat, 0U);
        EXPECT_NEAR(hit.point.z, 3, 1e-6);
    }
    EXPECT_EQ(face_under(loaded, 0.75, 0.25), 0);
    const auto data_of = [&](std::size_t part) {
        return &std::get<Splats>(first_parts(loaded)[part].shape).detail_data();
    };
    EXPECT_EQ(data_of(0), data_of(1));
}

TEST(GltfSplats, MoveWithAnAnimatedNode) {
    Gltf file = gltf_of_splats({{.center = {0, 0, 0}}});
    file.animate<float>("/nodes/0/translation", "VEC3", {0, 0, 0, 0, 0, 4});
    auto loaded = file.load();
    io::play(loaded, {.time = 0.5});
    EXPECT_NEAR(drop_on(loaded, 0, 0).value().point.z, 2, 1e-6);
}

TEST(GltfSplats, AreRefusedRatherThanReadAsPoints) {
    const Gltf file = gltf_of_splats();
    EXPECT_TRUE(file.with(splat_extension + "/kernel", "beta").is_refused({"kernel", "\"beta\""}));
    EXPECT_TRUE(file.with(splat_primitive + "/mode", 4).is_refused({"mode"}));
    EXPECT_TRUE(file.with(splat_primitive + "/targets/0/POSITION", 0).is_refused({"morphed"}));
    EXPECT_TRUE(file.with(splat_attribute + "SCALE", 0).is_refused({"splat 0", "logarithms"}));
    EXPECT_TRUE(file.with(splat_attribute + "ROTATION", 0).is_refused({"ROTATION", "4 of 4"}));
    EXPECT_TRUE(file.with("/accessors/3/count", 3).is_refused({"OPACITY", "3 elements"}));
    EXPECT_TRUE(file.with("/accessors/0/count", 50'000'001).is_refused({"limit of 50000000"}));
    EXPECT_TRUE(gltf_of_splats({{.opacity = 2}}).is_refused({"opacity of 2"}));
    Gltf draft = file;
    draft[splat_primitive + "/attributes"].erase("KHR_gaussian_splatting:OPACITY");
    EXPECT_TRUE(draft.is_refused({"OPACITY", "draft"}));
    Gltf packed = file.with(splat_extension + "/extensions/EXT_other_packing/bufferView", 0);
    packed["/accessors/0"].erase("bufferView");
    EXPECT_TRUE(packed.is_refused({"EXT_other_packing"}));
}

/// As Cesium writes it, with no kernel, no color space and no data in the accessor.
Gltf gltf_of_spz() {
    Gltf file;
    file.add_mesh({{"POSITION", file.append("/accessors", {{"componentType", 5126},
                                                           {"count", 4},
                                                           {"type", "VEC3"},
                                                           {"min", {1.5, -2, 3}},
                                                           {"max", {4.5, -2, 3}}})}},
                  {{"mode", 0}});
    file[splat_extension + "/extensions/KHR_gaussian_splatting_compression_spz_2/bufferView"] =
        file.add_view(SpzSample{3, four_splats()}.file());
    file["/extensionsRequired"] = {"KHR_gaussian_splatting", "KHR_gaussian_splatting_compression_spz_2"};
    return file;
}

TEST(GltfSplats, MayBeCompressedBySpz) {
    const Gltf file = gltf_of_spz();
    EXPECT_TRUE(has_splats(read_drawn(file), four_splats(), 0.007));
    EXPECT_TRUE(file.with("/accessors/0/count", 5).is_refused({"5 elements", "4 splats"}));
    EXPECT_TRUE(file.with("/bufferViews/0/byteLength", 30).is_refused({"SPZ", "cut off"}));
}

TEST(GltfSplats, InSpzAreTurnedIfTheirBoundsSaySo) {
    std::vector<SampleSplat> turned = four_splats();
    for (SampleSplat& splat : turned) {
        splat.center *= Vec3{-1, 1, -1};
        // The quaternion of half a turn round y, times its own.
        splat.rotation = {splat.rotation.z, splat.rotation.w, -splat.rotation.x, -splat.rotation.y};
    }
    const Gltf file =
        gltf_of_spz().with("/accessors/0/min", {-4.5, -2, -3}).with("/accessors/0/max", {-1.5, -2, -3});
    EXPECT_TRUE(has_splats(read_drawn(file), turned, 0.007));
}

} // namespace
} // namespace raypick::test
