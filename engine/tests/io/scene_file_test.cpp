#include "io/io_checks.hpp"

#include <bit>
#include <cmath>

namespace raypick::test {
namespace {

namespace fs = std::filesystem;

/// In the writer's own layout, with every key that there is.
const std::string every_key = R"({
  "version": 1,
  "camera": {"eye": [0, 2, 8], "target": [0, 1, 0], "up": [0, 0, 1], "height": 6, "near": -1, "far": 50},
  "viewport": {"size": [800, 600], "offset": [250, 40], "scale": 2},
  "ray": {"origin": [-2, 3, 0], "end": [2, -1, -0.0]},
  "sections": [
    {"point": [0, 0, 0.1], "normal": [0, 0, 1]}
  ],
  "objects": [
    {"name": "a \"b\"\n\\ 모델", "type": "plane", "point": [0, 1, 0], "normal": [0, 2, 0], "color": [1, 0.5, 0, 0.25]},
    {"name": "", "type": "sphere", "center": [1, 2, 3], "radius": 1e-06, "visible": false, "pickable": false, "layer": 31},
    {"name": "c", "type": "box", "min": [0, 0, 0], "max": [1, 2, 3], "translation": [3, 1, 0], "rotation": [0, 1, 0, 1], "scale": [-1, 1, 0], "role": "volume"},
    {"name": "d", "type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]},
    {"name": "e", "type": "polyline", "vertices": [[0, 0, 0], [1, 1, 0]], "pick_radius": 6, "color": [0, 0, 1]},
    {"name": "f", "type": "points", "vertices": [], "matrix": [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 7, 8, 9, 1]},
    {"name": "g", "type": "generated", "shape": "torus_knot", "divisions": [64, 8]},
    {"name": "h", "type": "model", "file": "a/b.obj", "moved_parts": [{"part": 2, "translation": [1, 0, 0]}]},
    {"name": "i", "type": "model", "file": "c.glb", "animation": "walk", "time": 0.5, "hidden_parts": [{"part": 0}]},
    {"name": "j", "type": "model", "file": "c.glb", "animation": 1, "hidden_parts": [{"part": 3, "path": ["a", "", 1]}]}
  ]
}
)";

io::Document parsed(std::string_view text) {
    return io::parse_document(text).document;
}

testing::AssertionResult object_is_refused(const std::string& members, Words words) {
    return is_refused("s.json", "{\"objects\": [\n{\"name\": \"it\", " + members + "}]}", words);
}

TEST(SceneFile, ReadsEveryKey) {
    const io::ParsedDocument result = io::parse_document(every_key);
    const io::Document& document = result.document;
    EXPECT_TRUE(result.warnings.empty());
    const auto& camera = std::get<LookAt>(document.camera->description());
    EXPECT_EQ(std::get<Orthographic>(camera.lens).height, 6);
    EXPECT_EQ(camera.depth.near_plane, -1);
    EXPECT_EQ(document.viewport, (Viewport{{800, 600}, {250, 40}, 2}));
    EXPECT_EQ(document.ray->origin, Vec3(-2, 3, 0));
    EXPECT_EQ(document.sections.at(0).point.z, 0.1);
    ASSERT_EQ(document.objects.size(), 10U);
    EXPECT_EQ(document.objects[0].name, "a \"b\"\n\\ 모델");
    EXPECT_EQ(document.objects[0].color, (io::Color{1, 0.5, 0, 0.25}));
    EXPECT_EQ(document.objects[1].visibility, (Visibility{false, false, 31}));
    EXPECT_EQ(document.objects[2].role, Role::volume);
    EXPECT_EQ(std::get<io::Trs>(document.objects[2].placement).rotation, (Rotation{0, 1, 0, 1}));
    EXPECT_EQ(io::to_transform(document.objects[5].placement).matrix[3], Vec4(7, 8, 9, 1));
    EXPECT_EQ(std::get<io::GeneratedMesh>(document.objects[6].geometry).divisions->across, 8U);
    EXPECT_EQ(std::get<io::ModelFile>(document.objects[7].geometry).moved_parts.count(2), 1U);
}

TEST(SceneFile, WritesBackWhatItRead) {
    EXPECT_EQ(io::to_text(parsed(every_key)), every_key);
}

TEST(SceneFile, GivesEachObjectItsRole) {
    for (const Role role : {Role::solid, Role::overlay, Role::volume, Role::backdrop}) {
        const std::string text = io::to_text({{{.name = "ball", .geometry = Sphere{}, .role = role}}});
        EXPECT_EQ(text.find("role") == std::string::npos, role == Role::solid);
        const Scene scene = io::build_scene(parsed(text)).scene;
        EXPECT_EQ(scene.object(scene.ids().at(0)).role, role);
    }
    EXPECT_TRUE(object_is_refused(R"("type": "sphere", "radius": 1, "role": "ghost")",
                                  {"role", "ghost", "solid, overlay, volume, backdrop"}));
}

TEST(SceneFile, KeepsACallersMatrices) {
    const CameraMatrices own =
        matrices(View{LookAt{{1, 2, 3}, {0, 0, 0}}, {}}, {Clip::vulkan, Depth::reversed});
    const io::Document again = parsed(io::to_text({{}, Camera{own}}));
    const auto& read = std::get<CameraMatrices>(again.camera->description());
    EXPECT_EQ(read.view.to_array(), own.view.to_array());
    EXPECT_EQ(read.projection.to_array(), own.projection.to_array());
    EXPECT_EQ(read.convention, own.convention);
}

TEST(SceneFile, KeepsEveryBitOfEveryNumber) {
    std::mt19937_64 random{1};
    io::PointCloud cloud{{Vec3(-0.0, 5e-324, Ray::endless), Vec3(0x1p63, -0x1p63, 0x1p64)}};
    while (cloud.vertices.size() < 2000)
        if (const auto x = std::bit_cast<double>(random()); std::isfinite(x))
            cloud.vertices.emplace_back(x, static_cast<double>(random() >> random() % 64), 1 / 3.0);
    const io::Document again = parsed(io::to_text({{{"cloud", cloud}}}));
    const auto& read = std::get<io::PointCloud>(again.objects[0].geometry).vertices;
    ASSERT_EQ(read.size(), cloud.vertices.size());
    for (std::size_t i = 0; i < read.size(); ++i)
        for (int axis = 0; axis < 3; ++axis)
            ASSERT_EQ(std::bit_cast<std::uint64_t>(read[i][axis]),
                      std::bit_cast<std::uint64_t>(cloud.vertices[i][axis]));
}

TEST(SceneFile, ReadsTheSameHoweverItWasSaved) {
    for (const std::string& text : {utf8_mark + "// a title\r\n" + replaced(every_key, "\n  ", "\r\n\t"),
                                    replaced(every_key, ",\n", ", /* why */ // and so\r"),
                                    replaced(every_key, "\"plane\"", "\"Plane\""),
                                    replaced(every_key, "\"layer\": 31", "\"layer\": 31.0, \"color\": null"),
                                    replaced(every_key, "\"color\": [0, 0, 1]", "\"color\": \"#0000Ff\"")})
        EXPECT_EQ(io::to_text(parsed(text)), every_key);
}

TEST(SceneFile, FillsInWhatIsLeftOut) {
    const io::Document document =
        parsed(R"({"camera": {"eye": [0, 0, 5]}, "objects": [{"type": "sphere", "radius": 2, "scale": 3}]})");
    EXPECT_EQ(document.objects[0].name, "sphere 1");
    EXPECT_EQ(std::get<io::Trs>(document.objects[0].placement).scale, Vec3(3));
    const auto& camera = std::get<LookAt>(document.camera->description());
    EXPECT_EQ(std::get<Perspective>(camera.lens).fov_y_degrees, 45);
    EXPECT_EQ(camera.depth.far_plane, 1000);
    EXPECT_FALSE(document.viewport || document.ray);
}

TEST(SceneFile, WarnsOnceOfEachUnknownKey) {
    const std::string ball = R"({"name": "ball", "type": "sphere", "radius": 1, "centre": [1, 0, 0]})";
    EXPECT_TRUE(
        warns_once(io::parse_document("{\"objects\": [\n" + ball + ",\n" + ball + "]}", "s.json").warnings,
                   {"s.json", "line 2", "ball", "centre"}));
    EXPECT_TRUE(
        warns_once(io::parse_document(replaced(every_key, "\"near\"", "\"fov\": 9, \"near\"")).warnings,
                   {"line 3", "camera", "fov"}));
}

TEST(SceneFile, WarnsOfARotationThatLooksLikeAnAngle) {
    const std::string turned =
        R"({"objects": [{"type": "sphere", "radius": 1, "rotation": [0, 0.71, 0, 0.71]}]})";
    EXPECT_TRUE(io::parse_document(turned).warnings.empty());
    EXPECT_TRUE(warns_once(io::parse_document(replaced(turned, "0.71, 0, 0.71", "1, 0, 90")).warnings,
                           {"rotation", "quaternion"}));
}

TEST(SceneFile, RefusesANewerVersionBeforeAnythingElse) {
    EXPECT_TRUE(
        is_refused("s.json", R"({"objects": [{"type": "nurbs"}], "version": 2})", {"version", "newer"}));
}

TEST(SceneFile, NamesThePlaceAndCauseOfBadJson) {
    EXPECT_TRUE(is_refused("s.json", "{\"objects\": [\n{\"name\" 1}]}", {"line 2, column", "expected ':'"}));
    EXPECT_TRUE(is_refused("s.json", "{\r\n\r\n\"objects\": [],\r\n}", {"line 4", "comma"}));
    EXPECT_TRUE(is_refused("s.json", "{\"objects\": [1,]}", {"comma"}));
    EXPECT_TRUE(is_refused("s.json", every_key.substr(0, 200), {"ends before"}));
    EXPECT_TRUE(is_refused("s.json", std::string{"{\"objects\": []}\0{", 17}, {"NUL"}));
    EXPECT_TRUE(is_refused("s.json", std::string{"\xFF\xFE{\0}\0", 6}, {"UTF-16"}));
    EXPECT_TRUE(is_refused("s.json", " \n", {"empty"}));
    EXPECT_TRUE(is_refused("s.json", "[]", {"needs an object"}));
    EXPECT_TRUE(is_refused("s.json", "{}", {"\"objects\" is missing"}));
    EXPECT_TRUE(is_refused("notes.docx", "PK", {"not a scene file"}));
    EXPECT_TRUE(object_is_refused(R"("file": "C:\models\a.obj")", {"line 2", "backslash"}));
    EXPECT_TRUE(object_is_refused("\"file\": \"fa\xE7on\"", {"line 2", "UTF-8"}));
    EXPECT_TRUE(object_is_refused(R"("radius": 1e999)", {"line 2", "too large"}));
}

TEST(SceneFile, NamesTheObjectAndKeyOfABadValue) {
    const std::string ball = R"("type": "sphere", "radius": 1, )";
    EXPECT_TRUE(object_is_refused(R"("type": "sphere", "radius": -1)", {"line 2", "\"it\"", "radius", "-1"}));
    EXPECT_TRUE(object_is_refused(R"("type": "sphere", "radius": "1")", {"radius", "a number, not text"}));
    EXPECT_TRUE(object_is_refused(R"("type": "sphere")", {"\"radius\" is missing"}));
    EXPECT_TRUE(object_is_refused(R"("type": "cone")", {"cone", "plane, sphere, box"}));
    EXPECT_TRUE(object_is_refused(R"("type": "plane", "normal": [0, 0, 0])", {"\"it\"", "normal", "zero"}));
    EXPECT_TRUE(object_is_refused(R"("type": "box", "min": [0, 2, 0], "max": [1, 1, 1])", {"min", "max"}));
    EXPECT_TRUE(object_is_refused(R"("type": "mesh", "vertices": [[0, 0, 0]], "triangles": [[0, 0, 7]])",
                                  {"vertex 7"}));
    EXPECT_TRUE(
        object_is_refused(R"("type": "points", "vertices": [[0, 1e99, 0]])", {"\"it\"", "too large"}));
    EXPECT_TRUE(
        object_is_refused(R"("type": "model", "file": "gone.obj")", {"\"it\"", "gone.obj", "no such file"}));
    EXPECT_TRUE(object_is_refused(ball + R"("radius": 2)", {"radius", "twice"}));
    EXPECT_TRUE(object_is_refused(ball + R"("center": [1,5, 2, 3])", {"center", "3 numbers, not 4"}));
    EXPECT_TRUE(object_is_refused(ball + R"("layer": 32)", {"layer", "0 to 31"}));
    EXPECT_TRUE(object_is_refused(ball + R"("color": [255, 0, 0])", {"color", "0 to 1"}));
    EXPECT_TRUE(object_is_refused(ball + R"("rotation": [0, 0, 0, 0])", {"rotation", "zero"}));
    EXPECT_TRUE(
        object_is_refused(ball + R"("matrix": [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1])", {"transposed"}));
    EXPECT_TRUE(object_is_refused(ball + R"("matrix": [], "scale": 2)", {"matrix", "scale"}));
}

TEST(SceneFile, RefusesACameraOrViewportThatCannotSee) {
    EXPECT_TRUE(
        is_refused("s.json", R"({"objects": [], "camera": {"eye": [0, 0, 0]}})", {"line 1", "camera"}));
    EXPECT_TRUE(
        is_refused("s.json", R"({"objects": [], "viewport": {"size": [800, 0]}})", {"viewport", "size"}));
}

TEST(Saving, ReplacesTheFileAndLeavesNothingElse) {
    const ScratchFolder folder;
    const fs::path file = folder.write("장면.json", "old");
    io::Document document = parsed(every_key);
    document.folder = folder.path();
    io::write_document(document, file);
    EXPECT_EQ(bytes_of(file), every_key);
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 1);
}

TEST(Saving, KeepsModelsReachableFromAnotherFolder) {
    const ScratchFolder folder;
    const io::Document document = io::read_document(folder.write("models/a.obj", two_squares_obj)).document;
    fs::create_directory(folder / "scenes");
    io::write_document(document, folder / "scenes/s.json");
    EXPECT_TRUE(mentions(bytes_of(folder / "scenes/s.json"), {"\"../models/a.obj\""}));
    EXPECT_TRUE(is_two_squares(io::load_scene(folder / "scenes/s.json")));
}

TEST(Saving, LosesNothingWhenItFails) {
    const ScratchFolder folder;
    const fs::path file = folder.write("s.json", "old");
    const auto save = [](const io::Document& document, const fs::path& path) {
        return [=] { io::write_document(document, path); };
    };
    EXPECT_TRUE(fails_naming({"s.json", "nan"}, save({{{"ball", Sphere{{0, 0, 0}, std::nan("")}}}}, file)));
    EXPECT_TRUE(fails_naming({"would not open", "radius"}, save({{{"ball", Sphere{{0, 0, 0}, -1}}}}, file)));
    EXPECT_TRUE(fails_naming({"a.obj", ".json"}, save({}, folder.write("a.obj", "old"))));
    EXPECT_TRUE(fails_naming({"s.json", "cannot save"}, save({}, folder / "gone/s.json")));
    EXPECT_TRUE(fails_naming({"folder"}, save({}, folder.path())));
    fs::permissions(file, fs::perms::owner_read);
    EXPECT_TRUE(fails_naming({"read-only"}, save({}, file)));
    fs::permissions(file, fs::perms::owner_all);
    EXPECT_EQ(bytes_of(file), "old");
    EXPECT_EQ(bytes_of(folder / "a.obj"), "old");
}

TEST(SceneFile, KeepsUnknownKeysWhereTheyStood) {
    const std::string text = R"({
  "version": 1,
  "$schema": "a \"b\"",
  "camera": {"eye": [0, 0, 5], "target": [0, 0, 0], "up": [0, 1, 0], "height": 4, "near": 1, "far": 9, "rig": null},
  "viewport": {"size": [8, 6], "dpi": 1.50},
  "ray": {"origin": [0, 0, 0], "end": [1, 0, 0], "on": true},
  "sections": [
    {"point": [0, 0, 0], "normal": [1, 0, 0]},
    {"point": [0, 0, 0], "normal": [0, 1, 0], "label": "floor"}
  ],
  "objects": [
    {"name": "a", "type": "sphere", "center": [0, 0, 0], "radius": 1, "id": 18446744073709551615, "game": {"hp": [-1e-3, {}], "x": false}}
  ]
}
)";
    EXPECT_EQ(io::to_text(io::parse_document(text).document), text);
    EXPECT_EQ(io::to_text(io::parse_document(replaced(text, "1.50", "/* 1 */1.50/* 2 */")).document), text);

    io::Document moved = io::parse_document(R"({"objects": [], "camera": {"near": "unread", "rig": 1,
        "view": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], "projection": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]}})")
                             .document;
    moved.camera = LookAt{};
    EXPECT_TRUE(warns_once(io::parse_document(io::to_text(moved)).warnings, {"rig"}));
}

TEST(SceneFile, HasCommentsOnlyOutsideItsStrings) {
    const ScratchFolder folder;
    EXPECT_TRUE(io::has_comments(folder.write("a.json", R"({"objects": [], "a": "\\" /* b */})")));
    EXPECT_FALSE(io::has_comments(folder.write("a.json", R"({"objects": [], "a": "\" // b"})")));
    EXPECT_FALSE(io::has_comments(folder / "none.json"));
}

} // namespace
} // namespace raypick::test
