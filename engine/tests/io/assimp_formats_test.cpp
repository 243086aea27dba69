#include "io/io_checks.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace raypick::test {
namespace {

#if RAYPICK_WITH_ASSIMP

template <typename Number>
std::string little_endian(std::initializer_list<Number> numbers) {
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

const std::string squares_vertex_lines = "0 0 0\n1 0 0\n2 0 0\n0 1 0\n1 1 0\n2 1 0\n";
const std::string squares_face_lines = "4 0 1 4 3\n4 1 2 5 4\n";

std::string ply_header(const std::string& format) {
    return "ply\nformat " + format +
           " 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\n"
           "element face 2\nproperty list uchar int vertex_indices\nend_header\n";
}

const std::string text_ply = ply_header("ascii") + squares_vertex_lines + squares_face_lines;
const std::string text_off = "OFF\n6 2 0\n" + squares_vertex_lines + squares_face_lines;
const std::string binary_ply = ply_header("binary_little_endian") +
                               little_endian<float>({0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 1, 0, 1, 1, 0, 2, 1, 0}) +
                               "\4" + little_endian({0, 1, 4, 3}) + "\4" + little_endian({1, 2, 5, 4});

/// The unit square, as two triangles.
const std::string text_stl =
    "solid Plate\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\n"
    "endloop\nendfacet\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 1 0\n"
    "vertex 0 1 0\nendloop\nendfacet\nendsolid Plate\n";
const std::string binary_stl =
    "solid part" + std::string(70, ' ') + little_endian({2}) +
    little_endian<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0}) + std::string(2, '\0') +
    little_endian<float>({0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0}) + std::string(2, '\0');

/// One red triangle, in a file beside it, that stands twice: once in a node within a node.
const std::string instanced_gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
    "nodes": [{"name": "first", "mesh": 0}, {"translation": [10, 0, 0], "scale": [2, 2, 2], "children": [2]},
              {"name": "second", "mesh": 0, "translation": [0, 0, 1], "rotation": [0, 0, 1, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158605, 0, 1], "baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "gone.png"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]})";
const std::string gltf_corners = little_endian<float>({0, 0, 0, 1, 0, 0, 0, 1, 0});

TEST(Ply, ReadsTheSameHoweverItWasSaved) {
    for (const std::string& bytes : {
             text_ply,
             utf8_mark + text_ply,
             replaced(text_ply, "\n", "\r\n"),
             replaced(text_ply, "\n", "\r"),
             replaced(text_ply, "\n", " \n\n"),
             replaced(text_ply, " ", "\t").substr(0, text_ply.size() - 1),
             replaced(text_ply, "element face", "comment by a scanner\nobj_info x\nelement face"),
             replaced(replaced(text_ply, "element face", "element note 1\nproperty int n\nelement face"),
                      "4 0 1", "7\n4 0 1"),
             replaced(text_ply, "float", "double"),
             binary_ply,
             replaced(binary_ply, "end_header\n", "end_header\r\n"),
         })
        EXPECT_TRUE(is_two_squares(load_as("a.PLY", bytes))) << bytes;
}

TEST(Ply, KeepsAFirstDataByteThatIsALineFeed) {
    // As a float, these bytes are 1.4e-44.
    std::string bytes = binary_ply;
    bytes[ply_header("binary_little_endian").size()] = '\n';
    const auto loaded = load_as("a.ply", bytes);
    EXPECT_EQ(face_under(loaded, 0.5, 0.25), 0);
    EXPECT_EQ(face_under(loaded, 1.5, 0.25), 1);
}

TEST(Ply, WithNoFacesIsAPointCloud) {
    const auto loaded =
        load_as("a.ply", replaced(ply_header("ascii"), "face 2", "face 0") + squares_vertex_lines);
    EXPECT_EQ(std::get<Points>(first_parts(loaded).at(0).shape).vertex_count(), 6U);
}

TEST(Ply, NamesTheCauseOfDamage) {
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "2 0 0", "2,5 0 0"), {"line 12", "comma"}));
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "5 4\n", "9 4\n"), {"vertex 9"}));
    EXPECT_TRUE(is_refused("a.ply", replaced(binary_ply, "vertex 6", "vertex 4000000000"),
                           {"cut off", "4000000000"}));
}

TEST(Ply, NamesACoordinateThatItLacks) {
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "float z", "float Z"), {"no property", "z"}));
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "float x", "float east"), {"no property", "x"}));
}

TEST(Ply, WarnsOfMoreDataThanItsHeaderCounts) {
    for (const std::string& bytes : {text_ply, binary_ply}) {
        EXPECT_TRUE(
            warns_once(load_as("a.ply", replaced(bytes, "face 2", "face 1")).warnings, {"header counts"}));
        EXPECT_TRUE(load_as("a.ply", bytes + "\r\n").warnings.empty());
    }
    EXPECT_TRUE(
        warns_once(load_as("a.off", replaced(text_off, "6 2 0", "6 1 0")).warnings, {"header counts"}));
}

TEST(Ply, TellsOfStripsAndEdgesThatItsReaderWouldLose) {
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "element face", "element tristrips"), {"strips"}));
    const std::string edges = "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header";
    const auto loaded = load_as("a.ply", replaced(text_ply, "end_header", edges) + "0 1\n");
    EXPECT_TRUE(is_two_squares(loaded));
    EXPECT_TRUE(warns_once(loaded.warnings, {"edge"}));
}

TEST(Ply, SaysHowMuchItLosesFarFromTheOrigin) {
    const auto loaded =
        load_as("a.ply", replaced(replaced(text_ply, "float", "double"), " 0\n", " 4000000.1\n"));
    EXPECT_TRUE(warns_once(loaded.warnings, {"a.ply", "single precision", "0.25"}));
}

TEST(Off, ReadsTheSameHoweverItWasSaved) {
    for (const std::string& bytes :
         {text_off, utf8_mark + replaced(text_off, "\n", "\r\n"),
          "# title\n" + replaced(text_off, "\n", " # remark\n\n"), replaced(text_off, "OFF\n", "OFF "),
          replaced(text_off, "OFF\n", "OFF"), replaced(text_off, "4 3\n", "4 3 255 0 0\n")})
        EXPECT_TRUE(is_two_squares(load_as("a.off", bytes))) << bytes;
}

TEST(Off, KeepsAPolygonOfManyCornersAndRefusesABadOne) {
    const std::string vertices = "0 0 0\n1 0 0\n2 0 0\n3 0 0\n4 0 0\n4 1 0\n3 1 0\n2 1 0\n1 1 0\n0 1 0\n";
    EXPECT_EQ(
        face_under(load_as("a.off", "OFF\n10 1 0\n" + vertices + "10 0 1 2 3 4 5 6 7 8 9\n"), 3.5, 0.25), 0);
    EXPECT_TRUE(is_refused("a.off", replaced(text_off, "5 4\n", "9 4\n"), {"vertex 9"}));
    EXPECT_TRUE(is_refused("a.off", replaced(text_off, "2 0 0", "2,5 0 0"), {"line 5", "comma"}));
}

TEST(Stl, ReadsTheSameHoweverItWasSaved) {
    for (const std::string& bytes :
         {text_stl, utf8_mark + "  " + replaced(text_stl, "\n", "\r\n"),
          replaced(replaced(replaced(text_stl, "vertex", "VERTEX"), "solid", "SOLID"), "facet", "FACET"),
          replaced(text_stl, "Plate", "façade"),
          replaced(text_stl, "normal 0 0 1", "normal -nan(ind) 1.#QNAN 0,5"), binary_stl,
          binary_stl + "\n"}) {
        const auto loaded = load_as("a.stl", bytes);
        EXPECT_EQ(face_under(loaded, 0.75, 0.25), 0) << bytes;
        EXPECT_EQ(face_under(loaded, 0.25, 0.75), 1) << bytes;
        EXPECT_EQ(std::get<Mesh>(first_parts(loaded).at(0).shape).vertex_count(), 4U);
        EXPECT_FALSE(loaded.colors[0][0]);
    }
}

TEST(Stl, JoinsOnlyVerticesThatAreExactlyEqual) {
    const auto loaded =
        load_as("a.stl", replaced(replaced(text_stl, "vertex 1", "vertex 1e-7"), " 1 0\n", " 1e-7 0\n"));
    EXPECT_EQ(face_under(loaded, 7e-8, 2e-8), 0);
}

TEST(Stl, NamesTheCauseOfDamage) {
    EXPECT_TRUE(is_refused("a.stl", replaced(text_stl, "vertex 1 0", "vertex 1,5 0"), {"line 5", "comma"}));
    EXPECT_TRUE(is_refused("a.stl", binary_stl.substr(0, 150), {"cut off", "1 of its 2 triangles"}));
    EXPECT_TRUE(is_refused("a.stl", binary_stl + binary_stl.substr(84), {"counts 2", "holds 4"}));
}

TEST(CutOffModels, AreRefusedAtEveryLength) {
    const ScratchFolder folder;
    // Only the end of a last line, which a whole file may lack as well, can go unnoticed.
    const std::vector<std::pair<std::string, std::string>> models{
        {"a.ply", text_ply.substr(0, text_ply.size() - 1)},
        {"b.ply", binary_ply},
        {"a.off", text_off.substr(0, text_off.size() - 1)},
        {"b.stl", binary_stl},
        {"a.stl", text_stl.substr(0, text_stl.rfind(' '))}};
    for (const auto& model : models)
        for (std::size_t length = 0; length < model.second.size(); ++length) {
            const auto file = folder.write(model.first, model.second.substr(0, length));
            ASSERT_TRUE(fails_naming({model.first}, [&] { return io::read_model(file); }))
                << model.first << length;
        }
}

TEST(Gltf, PlacesASharedMeshByItsNodesWithNamesAndColors) {
    const ScratchFolder folder;
    folder.write("모델/corners.bin", gltf_corners);
    const auto loaded = io::load_scene(folder.write("모델/a.gltf", utf8_mark + instanced_gltf));
    const std::vector<Part>& parts = first_parts(loaded);
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(parts[0].name, "first");
    EXPECT_EQ(parts[1].name, "second");
    EXPECT_EQ(&std::get<Mesh>(parts[0].shape).detail_data(), &std::get<Mesh>(parts[1].shape).detail_data());
    EXPECT_EQ(drop_on(loaded, 8.5, -0.25).value().point.z, 2);
    EXPECT_NEAR(loaded.colors[0][1].value().green, 128 / 255.0, 1e-4) << "glTF's colors are linear";
}

TEST(Gltf, FindsABufferWhoseNameIsEscaped) {
    const ScratchFolder folder;
    folder.write("my corners.bin", gltf_corners);
    const auto model = folder.write("a.gltf", replaced(instanced_gltf, "corners.bin", "my%20corners.bin"));
    EXPECT_EQ(face_under(io::load_scene(model), 0.2, 0.2), 0);
}

TEST(Gltf, NamesTheCauseOfDamage) {
    EXPECT_TRUE(is_refused("a.gltf", instanced_gltf, {"corners.bin"}));
    EXPECT_TRUE(is_refused("a.gltf", "{\"extras\": " + std::string(1'000'000, '['), {"nesting", "64"}));
    EXPECT_TRUE(
        is_refused("a.glb", bytes_of(RAYPICK_ENGINE_MODEL).substr(0, 100'000), {"cut off", "100000"}));
}

TEST(Gltf, ReadsTheEngine) {
    const io::Model engine = io::read_model(RAYPICK_ENGINE_MODEL, {{Tree::skip}});
    std::size_t triangles = 0;
    std::set<const Vec3f*> meshes;
    for (const Part& part : engine.parts) {
        triangles += std::get<Mesh>(part.shape).triangle_count();
        meshes.insert(std::get<Mesh>(part.shape).positions().data());
        EXPECT_FALSE(part.name.empty());
    }
    EXPECT_EQ(triangles, 121'496U);
    EXPECT_EQ(engine.parts.size(), 115U);
    EXPECT_EQ(meshes.size(), 34U);
    EXPECT_TRUE(engine.warnings.empty());
}

TEST(OtherFormats, CanBePicked) {
    for (const char* name : {"FBX/box.fbx", "Collada/duck.dae", "3DS/fels.3ds", "3MF/box.3mf"}) {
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

#else

TEST(WithoutAssimp, OtherFormatsAreRefusedWithTheReason) {
    EXPECT_TRUE(is_refused("a.stl", "solid", {"without Assimp"}));
}

#endif

} // namespace
} // namespace raypick::test
