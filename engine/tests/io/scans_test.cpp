// Scans and surveys: tables of points, missing returns, and coordinates far from the origin.
#include "io/io_checks.hpp"

#include "mesh/mesh_data.hpp"

#include <raypick/picking/nearby.hpp>

#include <fmt/format.h>

namespace raypick::test {
namespace {

TEST(Xyz, ReadsTheSameHoweverItWasSaved) {
    const std::string clean = "0 0 0\n1.5 0 0\n0 2 -0.5\n";
    const std::string numbered = "7 0 0 0\n8 1.5 0 0\n9 0 2 -0.5\n";
    const std::string commas = replaced(numbered, " ", ",");
    const std::string tabs = replaced(numbered, " ", "\t");
    for (const std::string& text :
         std::vector<std::string>{clean,
                                  utf8_mark + replaced(clean, "\n", "\r\n"),
                                  replaced(clean, " ", "\t"),
                                  replaced(clean, " ", ","),
                                  replaced(clean, " ", ", "),
                                  replaced(clean, " ", ";"),
                                  "//X Y Z\n" + clean,
                                  "//X Y Z\n3\n" + clean,
                                  "# scan\nx y z\n\n" + clean,
                                  "3\n" + clean,
                                  replaced(clean, "\n", " 255 0 0\n"),
                                  replaced(clean, "\n", " # remark\n") + "#4 4 4\n",
                                  "id,\"Z\",X,Y\n7,0,0,0\n8,0,\"1.5\",0\n9,-0.5,0,2",
                                  "east north up\n" + clean,
                                  "# the x y z of each point\n" + clean,
                                  "# id x y z\n" + numbered,
                                  "# id x [m] y [m] z [m]\n" + numbered,
                                  "# id,x,y,z\n" + numbered,
                                  "#,x,y,z\n" + commas,
                                  ",x,y,z\n" + commas,
                                  ",0,1,2\n" + commas,
                                  "\tx\ty\tz\n" + tabs,
                                  "Point ID\tX\tY\tZ\tScan angle\n" + replaced(tabs, "\n", "\t5\n"),
                                  "name,id,x,y,z\n\"a, b\",7,0,0,0\n\"c,\nd\",8,1.5,0,0\n,9,0,2,-0.5\n",
                                  "id,x,y,z\n#7,0,0,0\n#8,1.5,0,0\n# a remark\n#9,0,2,-0.5\n,,,\n"}) {
        SCOPED_TRACE(text);
        const auto loaded = load_as("cloud.xyz", text);
        EXPECT_EQ(std::get<Points>(first_parts(loaded).at(0).shape).vertex_count(), 3U);
        EXPECT_EQ(loaded.scene.bounds()->min, Vec3(0, 0, -0.5));
        EXPECT_EQ(loaded.scene.bounds()->max, Vec3(1.5, 2, 0));
        EXPECT_TRUE(loaded.warnings.empty());
    }
}

TEST(Xyz, NamesTheCauseOfDamage) {
    EXPECT_TRUE(is_refused("a.xyz", "1,5 2,5 3,5\n", {"line 1", "comma"}));
    EXPECT_TRUE(is_refused("a.xyz", "1;2,5;3\n", {"line 1", "comma"}));
    EXPECT_TRUE(is_refused("a.xyz", "1 2 3 9\n4 5 6", {"line 2", "4 columns", "cut off"}));
    EXPECT_TRUE(is_refused("a.xyz", "1 2 three\n4 5 6\n", {"line 1", "three"}));
    EXPECT_TRUE(is_refused("a.xyz", "5\n1 2 3\n", {"1 of its 5 points"}));
}

TEST(Xyz, RefusesWhatItCannotBeSureOf) {
    EXPECT_TRUE(is_refused("a.xyz", "id,x,y\n1,2,3\n", {"line 2", "id,x,y", "not known"}));
    EXPECT_TRUE(is_refused("a.xyz", "id east north up\n1 2 3 4\n", {"line 2", "not known"}));
    EXPECT_TRUE(is_refused("a.xyz", "# id east north up\n1 2 3 4\n", {"line 2", "not known"}));
    EXPECT_TRUE(is_refused("a.xyz", "id,x,y,z\n1,2,3,4\n,,,\nTotal,2,3,4\n", {"line 4", "totals"}));
    EXPECT_TRUE(is_refused("a.xyz", "1 5.5 6.5 7\n2 5.5 6.5 8\n", {"index", "heading"}));
    EXPECT_TRUE(is_refused("a.xyz", " x y z\n0 5.5 6.5 7\n", {"line 2", "has 4"}));
    EXPECT_TRUE(is_refused("a.xyz", "# point id x y z\n1 5.5 6.5 7\n", {"line 2", "names columns"}));
    EXPECT_TRUE(is_refused("a.xyz", "id,x,y,z\n1,2,3,4\n#2,2,3,4\n", {"line 3", "ids or comments"}));
    EXPECT_TRUE(is_refused("a.xyz", "0,1,2\n1.5,2.5,3.5\n", {"pandas"}));
}

TEST(Scans, LeaveOutMissingPointsAndKeepTheOthersNumbers) {
    const std::string rows = "1 2 3\nnan nan nan\n-1 -nan(ind) 1.#QNAN\n4 5 6\n";
    const std::string ply =
        "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nend_header\n";
    const float nan = std::nanf("");
    for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
             {"a.xyz", rows},
             {"a.xyz", ",x,y,z\n0,1,2,3\n1,,,\n2,NaN,0,0\n3,4,5,6\n"},
             {"a.ply", fmt::format("ply\nformat ascii 1.0\n{}{}", ply, rows)},
             {"a.ply", "ply\nformat binary_little_endian 1.0\n" + ply +
                           little_endian<float>({1, 2, 3, nan, nan, nan, 0, nan, 0, 4, 5, 6})},
             {"a.off", "OFF\n4 0 0\n" + rows}}) {
        SCOPED_TRACE(bytes);
        const auto loaded = load_as(name, bytes);
        EXPECT_TRUE(warns_once(loaded.warnings, {"NaN", "2 of them"}));
        EXPECT_EQ(std::get<Points>(first_parts(loaded).at(0).shape).point_count(), 2U);
        EXPECT_EQ(nearest(loaded.scene, {4, 5, 7})->vertex, 3U);
        EXPECT_EQ(loaded.scene.bounds()->min, Vec3(1, 2, 3));
    }
    EXPECT_TRUE(is_refused("a.xyz", "nan nan nan\n", {"no faces, lines or points"}));
}

TEST(Scans, LeaveOutTheFacesOfMissingVerticesAndKeepTheOthersNumbers) {
    for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.obj", replaced(two_squares_obj, "v 0 0 0", "v nan nan nan")},
             {"a.off", "OFF\n6 2 0\nnan 0 0\n1 0 0\n2 0 0\n0 1 0\n1 1 0\n2 1 0\n4 0 1 4 3\n4 1 2 5 4\n"}}) {
        const auto loaded = load_as(name, text);
        EXPECT_TRUE(warns_once(loaded.warnings, {"NaN"}));
        EXPECT_EQ(face_under(loaded, 0.9, 0.9), -1);
        EXPECT_EQ(face_under(loaded, 1.9, 0.5), 1);
        EXPECT_EQ(drop_on(loaded, 1.9, 0.5)->triangle->corners, (std::array<std::uint32_t, 3>{1, 2, 5}));
        EXPECT_EQ(loaded.scene.bounds()->min.x, 1);
    }
}

TEST(Scans, KeepTheirDigitsBesideAStrayZero) {
    const std::string a = "634567.23 4812345.15 7\n";
    const std::string b = "634567.29 4812345.15 7\n";
    const std::string c = "634567.23 4812345.21 7\n";
    const std::string zero = "0 0 0\n";
    const auto facet = [](const std::string& one, const std::string& two, const std::string& three) {
        return "facet\nvertex " + one + "vertex " + two + "vertex " + three + "endfacet\n";
    };
    for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.xyz", fmt::format("{}{}{}", zero, a, b)},
             {"a.obj", fmt::format("v {}v {}v {}v {}f 1 1 1\nf 2 3 4\n", zero, a, b, c)},
             {"a.stl", "solid\n" + facet(zero, zero, zero) + facet(a, b, c) + "endsolid\n"},
             {"a.json",
              R"({"objects": [{"type": "points", "vertices": [[0, 0, 0], [634567.29, 4812345.15, 7]]}]})"}})
        EXPECT_NEAR(nearest(load_as(name, text).scene, {634567.3, 4812345.15, 7})->distance, 0.01, 1e-9)
            << name;
}

TEST(Scans, AreDrawnAboutTheirBulkAndRoundedOnlyWhereNobodyCouldTell) {
    std::string rows;
    for (int i = 0; i < 20; ++i)
        rows += "634567." + std::to_string(10 + i) + " 4812345.15 7\n";
    const auto keeps_doubles = [](const io::LoadedScene& loaded) {
        return !std::get<Points>(first_parts(loaded)[0].shape).detail_data().vertices->doubles.empty();
    };
    EXPECT_FALSE(keeps_doubles(load_as("a.xyz", rows)));
    EXPECT_TRUE(keeps_doubles(load_as("a.xyz", rows + "644567.123 4812345.15 7\n")));
    const auto loaded = load_as("a.xyz", "0 0 0\n" + rows);
    const Part& part = first_parts(loaded)[0];
    EXPECT_NEAR((part.transform.matrix * Vec4{std::get<Points>(part.shape).positions()[2], 1}).x, 634567.11,
                1e-6);
}

TEST(TextModels, MayEndInPadding) {
    for (const std::string& end :
         {std::string{"\n\0\n", 3}, std::string{"\0\r\n", 3}, std::string{"\x1A\n"}}) {
        EXPECT_TRUE(is_two_squares(load_as("a.obj", two_squares_obj + end)));
        EXPECT_EQ(load_as("a.xyz", "1 2 3\n" + end).scene.bounds()->max, Vec3(1, 2, 3));
    }
}

} // namespace
} // namespace raypick::test
