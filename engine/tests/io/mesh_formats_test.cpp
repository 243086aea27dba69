#include "io/io_checks.hpp"

#include <map>

namespace raypick::test {
namespace {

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

TEST(Ply, RefusesMoreDataThanItsHeaderCounts) {
    for (const std::string& bytes : {text_ply, binary_ply}) {
        EXPECT_TRUE(is_refused("a.ply", replaced(bytes, "face 2", "face 1"), {"header counts"}));
        EXPECT_TRUE(load_as("a.ply", bytes + "\r\n").warnings.empty());
    }
}

TEST(Off, RefusesMoreDataThanItsHeaderCountsButNotTheEdgesOfItsFaces) {
    EXPECT_TRUE(is_refused("a.off", replaced(text_off, "6 2 0", "6 1 0"), {"header counts"}));
    EXPECT_TRUE(is_refused("a.off", replaced(text_off, "6 2 0", "6 1 7"), {"header counts"}));
    EXPECT_TRUE(is_two_squares(load_as("a.off", replaced(text_off, "6 2 0", "6 2 2") + "0 1\n1 2\n")));
}

TEST(Ply, RefusesWaysToJoinVerticesThatItDoesNotRead) {
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "element face", "element tristrips"), {"strips"}));
    EXPECT_TRUE(
        is_refused("a.ply", replaced(text_ply, "element face", "element cell"), {"cell", "export faces"}));
    const auto scan = load_as("a.ply", replaced(text_ply, "element face", "element range_grid"));
    EXPECT_EQ(std::get<Points>(first_parts(scan).at(0).shape).vertex_count(), 6U);
}

const std::string ply_edges = "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header";

TEST(Ply, MakesLinesOfItsEdges) {
    const std::string listed = "element edge 1\nproperty list uchar int vertex_indices\nend_header";
    for (const std::string& bytes : {replaced(text_ply, "end_header", ply_edges) + "1 5\n",
                                     replaced(text_ply, "end_header", listed) + "2 1 5\n",
                                     replaced(binary_ply, "end_header", ply_edges) + little_endian({1, 5})}) {
        const auto loaded = load_as("a.ply", bytes);
        EXPECT_EQ(face_under(loaded, 1.75, 0.25), 1);
        const Part& edges = first_parts(loaded).at(1);
        const auto ends = std::get<Lines>(edges.shape).indices();
        EXPECT_EQ(std::vector(ends.begin(), ends.end()), (std::vector<std::uint32_t>{1, 5}));
        EXPECT_EQ(bounds(Object{{edges}}).value().min, Vec3(1, 0, 0));
        EXPECT_TRUE(loaded.warnings.empty());
    }
    const std::string text = replaced(text_ply, "end_header", ply_edges);
    EXPECT_TRUE(is_refused("a.ply", text + "1 6\n", {"edge", "vertex 6"}));
    EXPECT_TRUE(is_refused("a.ply", replaced(text, "property int vertex", "property int end") + "1 5\n",
                           {"edges", "vertex1"}));
}

TEST(Ply, PutsItsEdgesAfterItsPoints) {
    const std::string header =
        replaced(replaced(ply_header("ascii"), "face 2", "face 0"), "end_header", ply_edges);
    const auto loaded = load_as("a.ply", header + squares_vertex_lines + "1 5\n");
    EXPECT_TRUE(std::holds_alternative<Points>(first_parts(loaded).at(0).shape));
    EXPECT_TRUE(std::holds_alternative<Lines>(first_parts(loaded).at(1).shape));
}

TEST(TextFormats, KeepSurveyCoordinatesToTheMillimetre) {
    const std::string a = "634567.231 4812345.151 7\n";
    const std::string b = "634567.391 4812345.151 7\n";
    const std::string c = "634567.231 4812345.311 7\n";
    const std::string header =
        replaced(replaced(ply_header("ascii"), "vertex 6", "vertex 3"), "face 2", "face 1");
    const std::map<std::string, std::string> files{
        {"a.ply", header + a + b + c + "3 0 1 2\n"},
        {"a.off", "OFF\n3 1 0\n" + a + b + c + "3 0 1 2\n"},
        {"a.stl", "solid\nfacet\nvertex " + a + "vertex " + b + "vertex " + c + "endfacet\nendsolid\n"},
        {"a.xyz", a + b + c}};
    for (const auto& [name, text] : files) {
        const auto loaded = load_as(name, text);
        EXPECT_NEAR(loaded.scene.bounds()->min.x, 634567.231, 1e-6) << name;
        EXPECT_NEAR(loaded.scene.bounds()->max.y, 4812345.311, 1e-6) << name;
        EXPECT_TRUE(loaded.warnings.empty()) << name;
    }
}

TEST(Ply, ReadsEveryTypeInEitherByteOrder) {
    for (const std::string order : {"little", "big"}) {
        const auto bytes = [&](auto number) {
            std::string text = little_endian({number});
            return order == "big" ? std::string{text.rbegin(), text.rend()} : text;
        };
        std::string file = "ply\nformat binary_" + order +
                           "_endian 1.0\nelement vertex 3\nproperty uint64 id\n"
                           "property double x\nproperty short y\nproperty int64 z\nproperty uchar "
                           "red\nproperty uchar green\n"
                           "property uchar blue\nproperty float s\nproperty float t\nelement face "
                           "1\nproperty list ushort uint64 vertex_index\nend_header\n";
        for (const auto& [x, y] : {std::pair{0, -1}, {1, -1}, {0, 1}})
            file += bytes(~std::uint64_t{0}) + bytes(1.0 * x) + bytes(static_cast<std::int16_t>(y)) +
                    bytes(std::int64_t{-3}) + "\xFF\x33\x33" + bytes(static_cast<float>(x)) + bytes(0.5F);
        const auto loaded = load_as("a.ply", file + bytes(std::uint16_t{3}) + bytes(std::uint64_t{0}) +
                                                 bytes(std::uint64_t{1}) + bytes(std::uint64_t{2}));
        const SceneHit hit = drop_on(loaded, 0.25, -0.5).value();
        EXPECT_EQ(hit.distance, 13);
        EXPECT_NEAR(hit.uv.value().u, 0.25, 1e-9);
        EXPECT_NEAR(loaded.colors[0][0].value().green, 0.2, 1e-6);
    }
}

TEST(Stl, MakesAPartOfEachSolid) {
    const auto loaded =
        load_as("a.stl", text_stl + "solid none\nendsolid\n" + replaced(text_stl, "Plate", "Lid"));
    ASSERT_EQ(first_parts(loaded).size(), 2U);
    EXPECT_EQ(first_parts(loaded)[0].name, "Plate");
    EXPECT_EQ(first_parts(loaded)[1].name, "Lid");
}

TEST(Stl, GivesASolidItsWholeName) {
    for (const std::string name : {"Left door", "Part #2", "#1", "solid  vertex cap"})
        EXPECT_EQ(first_parts(load_as("a.stl", replaced(text_stl, "Plate", name + " \r"))).at(0).name, name);
    const auto unbroken = load_as("a.stl", replaced(replaced(text_stl, "\n", " "), "Plate", "Left door"));
    EXPECT_EQ(first_parts(unbroken).at(0).name, "Left door");
    EXPECT_EQ(face_under(unbroken, 0.75, 0.25), 0);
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
          replaced(text_stl, "normal 0 0 1", "normal -nan(ind) 1.#QNAN 0,5"), binary_stl, binary_stl + "\n",
          binary_stl + std::string(70, 'x') + std::string(9, '\0')}) {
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
    EXPECT_TRUE(is_refused("a.stl", binary_stl + binary_stl, {"counts 2"}));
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

} // namespace
} // namespace raypick::test
