/// What an FBX file shows at rest: its parts, transforms, visibility, skins, blend shapes and materials.
#include "io/fbx_builder.hpp"
#include "io/gltf_builder.hpp"

namespace raypick::test {
namespace {

Box rectangle_box(const std::string& properties) {
    Fbx file;
    file.rectangle("a", properties);
    return file.box();
}

std::string part_under(const io::LoadedScene& loaded, double x, double y) {
    const auto hit = drop_on(loaded, x, y);
    return hit ? first_parts(loaded)[hit->part].name : "nothing";
}

TEST(FbxTransforms, ApplyTheWholeStack) {
    const std::string turned = prop("Lcl Rotation", "0,0,90");
    EXPECT_TRUE(spans(rectangle_box(turned + prop("RotationPivot", "2,0,0")), {1, -2, 0}, {2, 0, 0}));
    EXPECT_TRUE(
        spans(rectangle_box(turned + prop("RotationOffset", "5,0,0") + prop("ScalingOffset", "1,0,0")),
              {4, 1, 0}, {5, 3, 0}));
    EXPECT_TRUE(spans(rectangle_box(prop("Lcl Scaling", "3,1,1") + prop("ScalingPivot", "2,0,0")), {-4, 0, 0},
                      {2, 1, 0}));
    EXPECT_TRUE(spans(rectangle_box(turned + prop("PreRotation", "90,0,0")), {-1, 0, 0}, {0, 0, 2}));
    EXPECT_TRUE(spans(rectangle_box(turned + prop("PostRotation", "90,0,0")), {0, 0, -1}, {0, 2, 0}));
    EXPECT_TRUE(spans(rectangle_box(prop("PreRotation", "90,0,0") + prop("RotationActive", "0")), {0, 0, 0},
                      {2, 1, 0}));
    EXPECT_TRUE(spans(rectangle_box(prop("Lcl Translation", "9,0,0") + prop("TranslationActive", "1") +
                                    prop("TranslationMaxX", "1") + prop("TranslationMax", "4,0,0")),
                      {4, 0, 0}, {6, 1, 0}));
}

TEST(FbxTransforms, TakeTheRotationOrderOnlyForTheNodesOwnRotation) {
    const std::string zyx = prop("RotationOrder", "5");
    EXPECT_TRUE(spans(rectangle_box(zyx + prop("Lcl Rotation", "90,0,90")), {-1, 0, 0}, {0, 0, 2}));
    EXPECT_TRUE(spans(rectangle_box(zyx + prop("GeometricRotation", "90,0,90")), {0, 0, 0}, {0, 2, 1}));
    EXPECT_TRUE(spans(rectangle_box(zyx + prop("PreRotation", "90,0,90")), {0, 0, 0}, {0, 2, 1}));
}

TEST(FbxTransforms, LeaveChildrenOutOfAGeometricTransform) {
    Fbx file;
    file.rectangle(
        "child", "",
        file.rectangle("parent", prop("GeometricTranslation", "0,0,4") + prop("GeometricScaling", "2,1,1")));
    EXPECT_TRUE(spans(file.box(), {0, 0, 0}, {4, 1, 4}));
}

TEST(FbxTransforms, InheritScaleInEachOfTheThreeWays) {
    const auto box = [](const std::string& type, const std::string& head = "") {
        Fbx file;
        file.head += head;
        file.rectangle("hand", type + prop("Lcl Translation", "2,0,0") + prop("Lcl Rotation", "0,0,90"),
                       file.model("arm", prop("Lcl Scaling", "3,1,1")));
        return file.box();
    };
    EXPECT_TRUE(spans(box(prop("InheritType", "0")), {5, 0, 0}, {6, 6, 0}));
    EXPECT_TRUE(spans(box(prop("InheritType", "1")), {3, 0, 0}, {6, 2, 0}));
    EXPECT_TRUE(spans(box(prop("InheritType", "2")), {5, 0, 0}, {6, 2, 0}));
    EXPECT_TRUE(spans(
        box("", "Definitions: { ObjectType: \"Model\" { PropertyTemplate: \"FbxNode\" { Properties70: {\n" +
                    prop("InheritType", "2") + "}}}}\n"),
        {5, 0, 0}, {6, 2, 0}));
}

TEST(FbxVisibility, PassesThroughWhatItsAuthorHid) {
    const std::string in_front = prop("Lcl Translation", "0,0,2");
    const auto first_hit = [&](const auto& add_cover) {
        Fbx file;
        file.rectangle("crate");
        add_cover(file);
        const io::LoadedScene loaded = file.load();
        EXPECT_EQ(first_parts(loaded).size(), 2U) << "a hidden part keeps its number";
        return part_under(loaded, 1, 0.5);
    };
    const std::string hidden = prop("Visibility", "0");
    EXPECT_EQ(first_hit([&](Fbx& file) { file.rectangle("cover", in_front + hidden); }), "crate");
    EXPECT_EQ(first_hit([&](Fbx& file) { file.rectangle("cover", in_front + prop("Show", "0")); }), "crate");
    EXPECT_EQ(first_hit([&](Fbx& file) { file.rectangle("cover", in_front, file.model("group", hidden)); }),
              "crate");
    EXPECT_EQ(first_hit([&](Fbx& file) {
                  const Fbx::Id layer =
                      file.add("CollectionExclusive", "", "DisplayLayer", prop("Show", "0"));
                  file.connect(file.rectangle("cover", in_front), layer);
              }),
              "crate");
    EXPECT_EQ(first_hit([&](Fbx& file) {
                  file.rectangle("cover", in_front + prop("Visibility Inheritance", "0"),
                                 file.model("group", hidden));
              }),
              "cover");
    EXPECT_EQ(first_hit([&](Fbx& file) {
                  file.head = replaced(file.head, "}", "Creator: \"Blender (stable FBX IO)\"\n}");
                  file.rectangle("cover", in_front, file.model("armature", hidden));
              }),
              "cover");
}

TEST(FbxVisibility, ShowsOnlyTheFinestLevelOfDetail) {
    Fbx file;
    const Fbx::Id group = file.model("rock", "", 0, "LodGroup");
    file.rectangle("fine", prop("Visibility", "0"), group);
    file.rectangle("coarse", prop("Lcl Translation", "0,0,1"), file.model("level", "", group));
    EXPECT_EQ(part_under(file.load(), 1, 0.5), "fine");
}

/// Three unit squares in a row, of which the middle one has a material slot of its own.
const std::string fbx_strip =
    array("Vertices", {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 0, 1, 0, 1, 1, 0, 2, 1, 0, 3, 1, 0}) +
    array("PolygonVertexIndex", {0, 1, 5, -5, 1, 2, 6, -6, 2, 3, 7, -7}) +
    "LayerElementMaterial: 0 { MappingInformationType: \"ByPolygon\"\n" + array("Materials", {1, 0, 1}) +
    "}\n";

TEST(FbxParts, AreSplitByMaterialInOrderOfFirstAppearance) {
    Fbx file;
    const Fbx::Id model = file.model("strip");
    file.geometry(model, fbx_strip);
    file.connect(
        file.add("Material", "red", "", prop("DiffuseColor", "1,0,0") + prop("DiffuseFactor", "0.5")), model);
    const io::LoadedScene loaded = file.load();
    EXPECT_EQ(drop_on(loaded, 1.5, 0.4)->part, 1U);
    EXPECT_EQ(loaded.colors[0][1], (io::Color{0.5, 0, 0}));
    const SceneHit last = drop_on(loaded, 2.5, 0.4).value();
    EXPECT_EQ(last.part, 0U);
    EXPECT_EQ(last.triangle->face, 1U);
    EXPECT_GE(std::ranges::min(last.triangle->corners), 4U);
}

TEST(FbxParts, LeaveOutInvisibleFacesAndKeepLines) {
    Fbx file;
    file.geometry(file.model("strip"),
                  fbx_strip + "LayerElementHole: 0 {\n" + array("Hole", {1, 0, 0}) + "}\n");
    const Fbx::Id line =
        file.add("Geometry", "", "Line", "",
                 array("Points", {0, 0, 5, 1, 0, 5, 1, 1, 5}) + array("PointsIndex", {0, 1, -3}));
    file.connect(line, file.model("wire"));
    const io::LoadedScene loaded = file.load();
    EXPECT_EQ(face_under(loaded, 0.5, 0.4), -1);
    EXPECT_EQ(face_under(loaded, 2.5, 0.4), 1);
    EXPECT_EQ(std::get<Lines>(first_parts(loaded).at(2).shape).segment_count(), 2U);
}

TEST(FbxParts, RefuseASurfaceThatIsNotOfPolygons) {
    Fbx file;
    file.rectangle("floor");
    const Fbx::Id curve = file.add("Geometry", "", "NurbsCurve");
    file.connect(curve, file.model("vase"));
    EXPECT_EQ(first_parts(file.load()).size(), 1U);
    EXPECT_TRUE(is_refused("a.fbx", replaced(file.text(), "NurbsCurve", "NurbsSurface"),
                           {"vase", "NurbsSurface", "polygons"}));
}

/// The rectangle's right edge follows a bone that was bound at (2, 0, 0), and its left edge has no weights.
Fbx skinned_rectangle(const std::string& bone_properties, const std::string& mesh_properties = "") {
    Fbx file;
    const Fbx::Id bone =
        file.rectangle("bone", bone_properties + prop("Show", "0") + prop("GeometricTranslation", "7,7,7"));
    const Fbx::Id skin = file.add("Deformer", "", "Skin");
    file.connect(skin, file.geometry(file.model("sheet", mesh_properties)));
    const Fbx::Id cluster =
        file.add("Deformer", "", "Cluster", "",
                 array("Indexes", {1, 2, 99}) + array("Weights", {0.5, 1, 1}) +
                     array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1}));
    file.connect(cluster, skin);
    file.connect(bone, cluster);
    return file;
}

TEST(FbxSkins, MoveWeightedVerticesWithTheirBonesAndTheRestWithTheMesh) {
    EXPECT_TRUE(spans(skinned_rectangle(prop("Lcl Translation", "2,0,0")).box(), {0, 0, 0}, {2, 1, 0}));
    EXPECT_TRUE(
        spans(skinned_rectangle(prop("Lcl Translation", "5,0,0"), prop("Lcl Translation", "-1,0,0")).box(),
              {-1, 0, 0}, {5, 1, 0}));
    EXPECT_TRUE(spans(
        skinned_rectangle(prop("Lcl Translation", "2,0,0"), prop("GeometricTranslation", "0,0,3")).box(),
        {0, 0, 3}, {2, 1, 3}));
}

TEST(FbxSkins, RefuseWhatIsNotLinearBlending) {
    const std::string text = skinned_rectangle("").text();
    EXPECT_TRUE(
        is_refused("a.fbx", replaced(text, "Indexes:", "Mode: \"Additive\"\nIndexes:"), {"additive"}));
    EXPECT_TRUE(is_refused("a.fbx", replaced(text, "0.5,1,1", "-0.5,1,1"), {"negative skin weight"}));
    EXPECT_TRUE(is_refused("a.fbx", replaced(text, "C: \"OO\",101,0\n", ""), {"bone", "not in the scene"}));
}

/// Control point 4 lies on point 2, and only it has offsets: 1 in z for the first shape, and 5 for the
/// second.
Fbx morphed_pair(double percent, const Numbers& full_weights) {
    Fbx file;
    const Fbx::Id blend = file.add("Deformer", "", "BlendShape");
    file.connect(blend, file.geometry(file.model("face"),
                                      array("Vertices", {0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0, 2, 1, 0}) +
                                          array("PolygonVertexIndex", {0, 1, -3, 0, 4, -4})));
    const Fbx::Id channel =
        file.add("Deformer", "smile", "BlendShapeChannel", prop("DeformPercent", std::to_string(percent)),
                 array("FullWeights", full_weights));
    file.connect(channel, blend);
    for (std::size_t shape = 0; shape < full_weights.size(); ++shape)
        file.connect(file.add("Geometry", "", "Shape", "",
                              array("Indexes", {4}) + array("Vertices", {0, 0, shape == 0 ? 1.0 : 5.0})),
                     channel);
    return file;
}

TEST(FbxBlendShapes, PassThroughTheirInBetweens) {
    for (const auto& [percent, z] : {std::pair{0.0, 0.0}, {25, 0.5}, {50, 1}, {75, 3}, {125, 7}})
        EXPECT_NEAR(morphed_pair(percent, {50, 100}).box().max.z, z, 1e-6) << percent;
    EXPECT_NEAR(morphed_pair(-50, {50, 100}).box().min.z, -1, 1e-6);
    EXPECT_NEAR(drop_on(morphed_pair(100, {100}).load(), 1.9, 0.9)->point.z, 0, 1e-6)
        << "the twin point stays";
}

TEST(FbxBlendShapes, TakeBlendersWeightsForEachVertex) {
    Fbx file = morphed_pair(100, {25});
    file.head = replaced(file.head, "}", "Creator: \"Blender (stable FBX IO)\"\n}");
    EXPECT_NEAR(file.box().max.z, 0.25, 1e-6);
}

TEST(FbxBlendShapes, MayLieInTheGeometryItself) {
    Fbx file;
    const Fbx::Id geometry = file.geometry(file.model("face"),
                                           fbx_rectangle + "Shape: \"lift\" {\n" + array("Indexes", {2}) +
                                               array("Vertices", {0, 0, 4}) + "}\n",
                                           prop("lift", "25"));
    file.animate(file.take(), geometry, "lift", "lift", {{0, 1}, {0, 100}});
    EXPECT_NEAR(file.box().max.z, 1, 1e-6);
    EXPECT_NEAR(file.box(0.5).max.z, 2, 1e-6);
}

/// The rectangle, with a texture that is clear on its left and solid on its right. Its second set of UVs is
/// mirrored.
io::LoadedScene load_card(std::string_view slot, const std::string& texture_properties = "") {
    Fbx file;
    const Fbx::Id model = file.model("card");
    file.geometry(model,
                  fbx_rectangle +
                      "LayerElementUV: 0 { Name: \"one\"\nMappingInformationType: \"ByPolygonVertex\"\n" +
                      array("UV", {0, 0, 1, 0, 1, 1, 0, 1}) +
                      "}\nLayerElementUV: 1 { Name: \"two\"\nMappingInformationType: "
                      "\"ByVertice\"\nReferenceInformationType: \"IndexToDirect\"\n" +
                      array("UV", {0, 0, 1, 0}) + array("UVIndex", {1, 0, 0, 1}) + "}\n");
    const Fbx::Id material =
        file.add("Material", "hair", "", prop("TransparencyFactor", "1") + prop("TransparentColor", "1,1,1"));
    file.connect(material, model);
    file.connect(file.add("Texture", "", "", texture_properties, "RelativeFilename: \"C:\\art\\hair.png\"\n"),
                 material, slot);
    const ScratchFolder folder;
    static_cast<void>(folder.write("hair.png", png_of(8, {0, 0, 0, 0, 255, 255, 255, 255})));
    return io::load_scene(folder.write("a.fbx", file.text()));
}

TEST(FbxMaterials, CutHolesByAnOpacityTexture) {
    const auto solid_sides = [](const io::LoadedScene& loaded) {
        return std::string{drop_on(loaded, 0.5, 0.4) ? "left" : ""} +
               (drop_on(loaded, 1.5, 0.4) ? "right" : "");
    };
    for (const char* slot : {"TransparentColor", "TransparencyFactor", "3dsMax|Parameters|cutout_map"})
        EXPECT_EQ(solid_sides(load_card(slot)), "right") << slot;
    EXPECT_EQ(solid_sides(load_card("DiffuseColor")), "leftright");
    EXPECT_EQ(solid_sides(load_card("TransparentColor", prop("UVSet", "\"two\""))), "left");
    EXPECT_EQ(solid_sides(load_card("TransparentColor", prop("Translation", "0.5,0,0"))), "left");
    EXPECT_EQ(
        solid_sides(load_card("TransparentColor", prop("Translation", "0.5,0,0") + prop("WrapModeU", "1"))),
        "leftright");
    EXPECT_EQ(solid_sides(load_card("TransparentColor", prop("Scaling", "0.5,1,1"))), "");
}

TEST(FbxMaterials, RefuseAProceduralOpacityUnlessItMayBeIgnored) {
    Fbx file;
    const Fbx::Id material = file.add("Material", "lace", "");
    file.connect(material, file.rectangle("veil"));
    file.connect(file.add("Texture", "noise", ""), material, "TransparentColor");
    EXPECT_TRUE(is_refused("a.fbx", file.text(), {"procedural", "lace"}));
    const ScratchFolder folder;
    const io::LoadOptions allowing{.allow_undecoded_cut_out = [](const std::string&) {}};
    EXPECT_TRUE(drop_on(io::load_scene(folder.write("a.fbx", file.text()), allowing), 1, 0.4));
}

} // namespace
} // namespace raypick::test
