#include "io/io_checks.hpp"

#include <cmath>
#include <numbers>

namespace raypick::test {
namespace {

bool reads_as_two_squares(const std::string& text) {
    const io::LoadedScene loaded = load_as("squares.obj", text);
    return is_two_squares(loaded) && loaded.warnings.empty();
}

TEST(Obj, KeepsPolygonAndVertexNumbers) {
    const auto loaded =
        load_as("squares.obj",
                "v 99 99 99\n" + replaced(two_squares_obj, "f 1 2 5 4\nf 2 3 6 5", "f 2 3 6 5\nf 3 4 7 6"));
    EXPECT_TRUE(is_two_squares(loaded)) << "the unused vertex must not widen the bounds";
    EXPECT_EQ(loaded.document.objects[0].name, "squares");
    const SceneHit hit = *drop_on(loaded, 1.75, 0.5);
    for (const std::uint32_t corner : hit.triangle->corners)
        EXPECT_TRUE(corner == 2 || corner == 3 || corner == 5 || corner == 6) << corner;
}

TEST(Obj, ReadsTheSameHoweverItWasSaved) {
    const std::string& clean = two_squares_obj;
    for (const std::string& text : {
             utf8_mark + clean,
             replaced(clean, "v 2 0 0", utf8_mark + "v 2 0 0"), // two files joined
             replaced(clean, "\n", "\r\n"),
             replaced(clean, "\n", "\r"),
             replaced(clean, "\n", " \n\n  "),
             replaced(clean, " ", "\t").substr(0, clean.size() - 1),
             replaced(replaced(clean, "v", "V"), "f", "F"),
             replaced(clean, "\n", " # 1 2 3\n"),
             "# from C:\\models\\\n" + clean,
             replaced(clean, "f 2 3 6", "f 2 \\\n3 \\ \r\n 6"),
             replaced(clean, "v 2 0 0", "v 2 \\\n0 0"),
             replaced(clean, "v 2 0 0", "v +.2E+1 -0. 0e-3 0.5 0.5 0.5"),
             replaced(clean, "f 2 3 6 5", "f -5 -4 -1 -2"),
             replaced(clean, "f 2 3 6 5", "vt 0 0\nvn 0 0 1\ns off\nf 2/1/1 3//1 6/1 5/0/0"),
             clean.substr(clean.find('f')) + clean.substr(0, clean.find('f')),
             "o empty\ng\ng also empty\n" + clean + "g last\n",
             clean + std::string(7, '\0'),
         })
        EXPECT_TRUE(reads_as_two_squares(text)) << text;
}

TEST(Obj, OpensUnderAnyName) {
    EXPECT_TRUE(is_two_squares(load_as("SQUARES.OBJ", two_squares_obj)));
    const auto loaded = load_as("모델 폴더/façade.v2.obj", two_squares_obj);
    EXPECT_TRUE(is_two_squares(loaded));
    EXPECT_EQ(loaded.document.objects[0].name, "façade.v2");
}

TEST(Obj, NamesTheLineAndCauseOfDamage) {
    const auto with = [](std::string_view line) { return replaced(two_squares_obj, "v 2 0 0", line); };
    EXPECT_TRUE(is_refused("a.obj", with("v 2,5 0 0"), {"line 3", "comma"}));
    EXPECT_TRUE(is_refused("a.obj", with("v 2 0"), {"line 3", "three numbers"}));
    EXPECT_TRUE(is_refused("a.obj", with("v inf 0 0"), {"line 3", "inf"}));
    EXPECT_TRUE(is_refused("a.obj", with("v 1.#QNAN 0"), {"line 3"}));
    EXPECT_TRUE(is_refused("a.obj", with("v 2 0 1.#INF"), {"line 3", "INF"}));
    EXPECT_TRUE(is_refused("a.obj", with("v 2mm 0 0"), {"line 3", "2mm"}));
    EXPECT_TRUE(is_refused("a.obj", with("v2 0 0"), {"line 3", "space"}));
    EXPECT_TRUE(is_refused("a.obj", with("v 1e300 0 0"), {"vertex 2", "too large"}));
    EXPECT_TRUE(is_refused("a.obj", two_squares_obj + "f 1 2 9\n", {"line 9", "no vertex 9"}));
    EXPECT_TRUE(is_refused("a.obj", two_squares_obj + "f 1 2 -7\n", {"line 9", "no vertex -7"}));
    EXPECT_TRUE(is_refused("a.obj", two_squares_obj + "f 0 1 2\n", {"line 9", "count from 1"}));
    EXPECT_TRUE(is_refused("a.obj", two_squares_obj + "f 1 2 4294967299\n", {"line 9", "4294967299"}));
    EXPECT_TRUE(is_refused("a.obj", two_squares_obj + "f 1 2", {"line 9", "cut off"}));
    EXPECT_TRUE(is_refused("a.obj", "", {"empty"}));
    EXPECT_TRUE(is_refused("a.obj", "# nothing\n", {"no faces"}));
    EXPECT_TRUE(is_refused("a.obj", std::string_view{"\xFF\xFEv\0 \0", 6}, {"UTF-16"}));
}

TEST(Obj, RefusesShapesThatItWouldLose) {
    for (const std::string statement : {"curv 0 1 1 2", "surf 0 1 0 1 1 2 4 5", "cdc 1 2 3 4", "bzp 1 2 3 4"})
        EXPECT_TRUE(
            is_refused("a.obj", two_squares_obj + statement + "\n", {"line 9", "free-form", "polygons"}));
    EXPECT_TRUE(is_refused("a.obj", two_squares_obj + "call b.obj\n", {"line 9", "another file"}));
    EXPECT_TRUE(is_two_squares(load_as("a.obj", two_squares_obj + "cstype bspline\ndeg 3\n")));
}

TEST(Obj, WarnsOfWhatItLeavesOut) {
    const auto loaded = load_as("a.obj", replaced(two_squares_obj, "f 2 3", "f 1 2\nf 2 3"));
    EXPECT_TRUE(warns_once(loaded.warnings, {"line 8", "three corners"}));
    EXPECT_EQ(face_under(loaded, 1.5, 0.5), 2) << "the short face keeps its number";
}

TEST(Obj, CoversAConcavePolygonExactly) {
    const auto loaded =
        load_as("a.obj", "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n");
    EXPECT_EQ(face_under(loaded, 1.8, 0.8), 0);
    EXPECT_EQ(face_under(loaded, 0.8, 1.8), 0);
    EXPECT_EQ(face_under(loaded, 1.1, 1.1), -1);
}

TEST(Obj, ReadsAPolygonOfMoreThan255Corners) {
    std::string text;
    std::string face = "f";
    for (int i = 0; i < 300; ++i) {
        const double angle = i * std::numbers::pi / 150;
        text += "v " + std::to_string(std::cos(angle)) + " " + std::to_string(std::sin(angle)) + " 0\n";
        face += " " + std::to_string(i + 1);
    }
    const auto loaded = load_as("disc.obj", text + face + "\n");
    EXPECT_EQ(std::get<Mesh>(first_parts(loaded)[0].shape).triangle_count(), 298U);
    EXPECT_EQ(face_under(loaded, 0, -0.9), 0);
}

TEST(Obj, MakesAPartOfEachGroup) {
    const auto loaded = load_as("a.obj", replaced(replaced(two_squares_obj, "f 1", "o left one\nf 1"), "f 2",
                                                  "g unused\ng right #2\nf 2"));
    ASSERT_EQ(first_parts(loaded).size(), 2U);
    EXPECT_EQ(first_parts(loaded)[0].name, "left one");
    EXPECT_EQ(first_parts(loaded)[1].name, "right #2");
    EXPECT_EQ(drop_on(loaded, 1.5, 0.25)->part, 1U);
    EXPECT_EQ(face_under(loaded, 1.5, 0.25), 0);
    EXPECT_EQ(std::get<Mesh>(first_parts(loaded)[1].shape).vertex_count(), 4U);
}

TEST(Obj, NumbersAGroupOfScatteredVerticesInTheirOrder) {
    std::string filler;
    for (int i = 0; i < 100; ++i)
        filler += "v 9 9 9\n";
    const auto loaded =
        load_as("a.obj", "v 0 0 0\n" + filler + "v 1 0 0\nv 0 1 0\nf 102 103 1\ng b\nf 2 3 4\n");
    EXPECT_EQ(drop_on(loaded, 0.2, 0.2)->triangle->corners, (std::array<std::uint32_t, 3>{1, 2, 0}));
}

TEST(Obj, ReadsLinesAndPointsInAnyGroup) {
    const auto loaded = load_as(
        "a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\ng wire\nl 1 2 3\nusemtl x\nl 3 1\ng dots\np 1 3\ng none\n");
    ASSERT_EQ(first_parts(loaded).size(), 2U);
    EXPECT_EQ(std::get<Lines>(first_parts(loaded)[0].shape).segment_count(), 3U);
    EXPECT_EQ(std::get<Points>(first_parts(loaded)[1].shape).vertex_count(), 2U);
}

TEST(Obj, TakesBareVerticesForAPointCloud) {
    const auto loaded = load_as("scan.obj", "v 0 0 0\nv 1 0 0\n");
    EXPECT_EQ(std::get<Points>(first_parts(loaded)[0].shape).vertex_count(), 2U);
    EXPECT_TRUE(warns_once(loaded.warnings, {"points"}));
}

TEST(Obj, PicksSurveyCoordinatesToTheMillimetre) {
    // A 4 mm marker at one end of a 5 km site, in one part.
    const auto loaded = load_as("site.obj", "v 612345.678 5432109.876 0\nv 612345.682 5432109.876 0\n"
                                            "v 612345.678 5432109.880 0\nv 617000 5436000 0\n"
                                            "v 617001 5436000 0\nv 617000 5436001 0\nf 1 2 3\nf 4 5 6\n");
    EXPECT_EQ(face_under(loaded, 612345.679, 5432109.877), 0);
    EXPECT_EQ(face_under(loaded, 612345.677, 5432109.877), -1);
    EXPECT_EQ(face_under(loaded, 612345.679, 5432109.875), -1);
    EXPECT_EQ(face_under(loaded, 617000.001, 5436000.001), 1);
    EXPECT_TRUE(loaded.warnings.empty());
}

TEST(Obj, TakesColorsFromMaterialsAndDoesWithoutThem) {
    const ScratchFolder folder;
    const auto model = folder.write("a.obj", "mtllib paint\\my colors.mtl\nusemtl Wall #1\n" +
                                                 replaced(two_squares_obj, "f 2", "usemtl Wall #2\nf 2") +
                                                 "usemtl Wall #1\nf 1 2 4\n");
    const io::LoadedScene bare = io::load_scene(model);
    EXPECT_TRUE(is_two_squares(bare));
    EXPECT_TRUE(warns_once(bare.warnings, {"my colors.mtl", "no such file"}));
    EXPECT_FALSE(bare.colors[0][0]);

    folder.write("paint/my colors.mtl",
                 utf8_mark +
                     "newmtl Wall #2\r\nKd 0 0 1\r\nnewmtl Wall #1\r\nKd 1 0.5 0\r\nmap_Kd gone.png\r\n");
    const io::LoadedScene painted = io::load_scene(model);
    EXPECT_TRUE(is_two_squares(painted));
    EXPECT_TRUE(painted.warnings.empty());
    EXPECT_EQ(painted.colors[0][0], (io::Color{1, 0.5, 0}));
}

TEST(Obj, GivesEachCornerItsOwnUv) {
    const auto loaded = load_as(
        "a.obj", replaced(two_squares_obj, "f 1 2 5 4\nf 2 3 6 5",
                          "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 5/3 4/4\nf 2/-4/1 3/-3 6/-2 5/-1"));
    EXPECT_TRUE(is_two_squares(loaded));
    for (const double x : {0.25, 1.25}) {
        EXPECT_NEAR(drop_on(loaded, x, 0.75).value().uv.value().u, 0.25, 1e-9);
        EXPECT_NEAR(drop_on(loaded, x, 0.75).value().uv.value().v, 0.75, 1e-9);
    }
    EXPECT_FALSE(drop_on(load_as("a.obj", two_squares_obj), 0.5, 0.25).value().uv);
    EXPECT_TRUE(warns_once(load_as("a.obj", two_squares_obj + "vt 0 0\nf 1/1 2/9 4/1\n").warnings, {"vt"}));
}

TEST(Obj, ReadsTheBunny) {
    const io::Model bunny = io::read_model(RAYPICK_BUNNY, {.build = {Tree::skip}});
    ASSERT_EQ(bunny.parts.size(), 1U);
    EXPECT_EQ(std::get<Mesh>(bunny.parts[0].shape).triangle_count(), 69'666U);
    EXPECT_TRUE(bunny.warnings.empty());
}

} // namespace
} // namespace raypick::test
