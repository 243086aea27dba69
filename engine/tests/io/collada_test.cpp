#include "io/gltf_builder.hpp"
#include "io/zip_builder.hpp"

#include <sstream>

namespace raypick::test {
namespace {

#if RAYPICK_WITH_ASSIMP

/// A `<source>` whose items have one number for each letter of `members`, or are matrices if that is "M".
std::string dae_source(const std::string& id, const std::string& members, const std::string& numbers) {
    std::istringstream words{numbers};
    const auto count = std::distance(std::istream_iterator<std::string>{words}, {});
    const auto stride = members == "M" ? 16 : std::ssize(members);
    std::string text = "<source id='" + id + "'><float_array id='" + id + "-array' count='" +
                       std::to_string(count) + "'>" + numbers +
                       "</float_array><technique_common><accessor source='#" + id + "-array' count='" +
                       std::to_string(count / stride) + "' stride='" + std::to_string(stride) + "'>";
    for (const char member : members)
        text += std::string{"<param name='"} + member +
                (member == 'M' ? "' type='float4x4'/>" : "' type='float'/>");
    return text + "</accessor></technique_common></source>";
}

std::string dae_names(const std::string& id, const std::string& name) {
    return "<source id='" + id + "'><Name_array id='" + id + "-array' count='1'>" + name +
           "</Name_array><technique_common><accessor source='#" + id +
           "-array' count='1'><param type='name'/></accessor></technique_common></source>";
}

struct DaeCurve {
    std::string target;
    std::string times;
    std::string values;
    std::string interpolation = "LINEAR";
    std::string members = "X";
    /// They serve as both the in and the out tangents.
    std::string tangents{};

    [[nodiscard]] std::string animation(const std::string& id) const {
        const auto input = [&](const std::string& semantic, const std::string& source) {
            return "<input semantic='" + semantic + "' source='#" + id + source + "'/>";
        };
        return "<animation id='" + id + "' name='" + id + "'>" + dae_source(id + "t", "T", times) +
               dae_source(id + "v", members, values) + dae_source(id + "c", "XY", tangents) +
               dae_names(id + "i", interpolation) + "<sampler id='" + id + "s'>" + input("INPUT", "t") +
               input("OUTPUT", "v") + input("INTERPOLATION", "i") + input("IN_TANGENT", "c") +
               input("OUT_TANGENT", "c") + "</sampler><channel source='#" + id + "s' target='" + target +
               "'/></animation>";
    }
};

/// The unit square in z = 0, in a node whose transforms can be animated.
struct Dae {
    std::string positions = "0 0 0 1 0 0 1 1 0 0 1 0";
    std::string faces =
        "<polylist count='1' material='a'>" + inputs + "<vcount>4</vcount><p>0 1 2 3</p></polylist>";
    std::string nodes =
        "<node id='n'><translate sid='at'>0 0 0</translate><rotate sid='turn'>0 0 1 0</rotate>"
        "<instance_geometry url='#g'/></node>";
    std::string libraries{};
    std::string animations{};

    inline static const std::string inputs = "<input semantic='VERTEX' source='#v' offset='0'/>"
                                             "<input semantic='TEXCOORD' source='#uv' offset='0' set='1'/>"
                                             "<input semantic='TEXCOORD' source='#vu' offset='0' set='2'/>";

    [[nodiscard]] std::string text() const {
        return "<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh>" +
               dae_source("p", "XYZ", positions) + dae_source("uv", "ST", "0 0 1 0 1 1 0 1") +
               dae_source("vu", "ST", "1 0 0 0 0 1 1 1") +
               "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>" + faces +
               "</mesh></geometry></library_geometries>" + libraries + "<library_animations>" + animations +
               "</library_animations><library_visual_scenes><visual_scene id='scene'>" + nodes +
               "</visual_scene></library_visual_scenes><scene><instance_visual_scene "
               "url='#scene'/></scene></COLLADA>";
    }
    [[nodiscard]] io::LoadedScene load() const { return load_as("a.dae", text()); }
    [[nodiscard]] io::LoadedScene played(const io::Playback& playback) const {
        io::LoadedScene loaded = load();
        io::play(loaded, playback);
        return loaded;
    }
    [[nodiscard]] double height_at(double time) const {
        return drop_on(played({0U, time}), 0.5, 0.5).value().point.z;
    }
};

/// Two triangles that share a corner's position. The first follows "arm", which rises from 1 to 3 in 2 s.
const std::string skinned_collada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="pa" count="18">0 0 0 1 0 0 0 1 0 0 0 0 -1 0 0 0 -1 0</float_array><technique_common>
    <accessor source="#pa" count="6" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
    <param name="Z" type="float"/></accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 3 4 5</p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="c"><skin source="#g">
  <source id="j"><Name_array id="ja" count="2">arm hip</Name_array><technique_common>
    <accessor source="#ja" count="2"><param name="JOINT" type="name"/></accessor></technique_common></source>
  <source id="b"><float_array id="ba" count="32">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1
    </float_array><technique_common><accessor source="#ba" count="2" stride="16">
    <param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
  <source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
    <accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
  <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
  <vertex_weights count="6"><input semantic="JOINT" source="#j" offset="0"/>
    <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1 1 1 1</vcount><v>0 0 0 0 0 0 1 0 1 0 1 0</v>
  </vertex_weights></skin></controller></library_controllers>
<library_animations><animation id="rise" name="rise">
  <source id="t"><float_array id="ta" count="2">0 2</float_array><technique_common>
    <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
  <source id="z"><float_array id="za" count="2">1 3</float_array><technique_common>
    <accessor source="#za" count="2"><param name="Z" type="float"/></accessor></technique_common></source>
  <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#z"/></sampler>
  <channel source="#s" target="arm/place.Z"/></animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
  <node id="hip" sid="hip" name="hip" type="JOINT">
    <node id="arm" sid="arm" name="arm" type="JOINT"><translate sid="place">0 0 1</translate></node></node>
  <node id="body"><instance_controller url="#c"><skeleton>#hip</skeleton></instance_controller></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";

TEST(Collada, PosesItsBones) {
    auto loaded = load_as("a.dae", skinned_collada);
    EXPECT_EQ(drop_on(loaded, 0.25, 0.25).value().point.z, 1);
    io::play(loaded, {.time = 0.5});
    EXPECT_NEAR(drop_on(loaded, 0.25, 0.25).value().point.z, 1.5, 1e-6);
    EXPECT_NEAR(drop_on(loaded, -0.1, -0.1).value().point.z, 0, 1e-6)
        << "the shared corner must not be welded";
}

TEST(Collada, BindsASkinToItsOwnSkeleton) {
    const std::string twin =
        R"(<node id="hip2" sid="hip"><translate>5 0 0</translate><node id="arm2" sid="arm"/></node>
        <node id="body2"><instance_controller url="#c"><skeleton>#hip2</skeleton></instance_controller></node>)";
    const auto loaded =
        load_as("a.dae", replaced(skinned_collada, "</visual_scene>", twin + "</visual_scene>"));
    EXPECT_EQ(drop_on(loaded, 0.25, 0.25).value().point.z, 1);
    EXPECT_EQ(drop_on(loaded, 5.25, 0.25).value().point.z, 0);
}

TEST(Collada, RefusesSkinsThatItCannotPlace) {
    EXPECT_TRUE(
        is_refused("a.dae", replaced(skinned_collada, ">arm hip<", ">leg hip<"), {"\"leg\"", "skeleton"}));
    EXPECT_TRUE(is_refused("a.dae", replaced(skinned_collada, "<v>0 0", "<v>-1 0"), {"joint -1"}));
    EXPECT_TRUE(is_refused("a.dae",
                           replaced(skinned_collada, "</visual_scene>",
                                    "<node><instance_node url='#body'/></node></visual_scene>"),
                           {"instances of a skinned node"}));
}

TEST(Collada, PlaysStepAndBezierKeys) {
    const auto rising = [](const std::string& interpolation, const std::string& tangents = {}) {
        return Dae{.animations =
                       DaeCurve{"n/at.Z", "0 2", "1 3", interpolation, "Z", tangents}.animation("a")};
    };
    EXPECT_EQ(rising("LINEAR").height_at(0.5), 1.5);
    EXPECT_EQ(rising("STEP").height_at(1.9), 1);
    EXPECT_EQ(rising("STEP").height_at(2), 3);
    // A quarter of the way along the curve through (0, 1), (1, 1), (1, 3) and (2, 3).
    EXPECT_NEAR(rising("BEZIER", "1 1 1 3").height_at(0.59375), 1.3125, 1e-9);
    EXPECT_EQ(rising("BEZIER").height_at(0.5), 1.5);
    for (const Dae& unread : {rising("HERMITE"), rising("BEZIER", "1 3")}) {
        EXPECT_EQ(face_under(unread.load(), 0.5, 0.5), 0);
        EXPECT_TRUE(fails_naming({"keys", "glTF 2.0"}, [&] { return unread.height_at(1); }));
    }
    EXPECT_TRUE(
        is_refused("a.dae", replaced(Dae{}.text(), "<translate sid='at'>0 0", "<translate>x 0"), {"finite"}));
}

TEST(Collada, TurnsByTheWholeAngleBetweenKeys) {
    const Dae dae{.animations = DaeCurve{"n/turn.ANGLE", "0 4", "0 720"}.animation("a")};
    EXPECT_EQ(face_under(dae.played({0U, 0.5}), -0.95, 0.95), 0);
    EXPECT_EQ(face_under(dae.played({0U, 3.5}), 0.95, -0.95), 0);
}

TEST(Collada, KeepsAnAnimatedMatrixRigidAndItsShear) {
    const std::string keys = "1 1 0 0 0 1 0 0 0 0 1 0 0 0 0 1  0 -1 0 0 1 1 0 0 0 0 1 0 0 0 0 1";
    const Dae dae{.nodes = "<node id='n'><matrix sid='m'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>"
                           "<instance_geometry url='#g'/></node>",
                  .animations = DaeCurve{"n/m", "0 2", keys, "LINEAR", "M"}.animation("a")};
    const Vec3 corner{first_parts(dae.played({0U, 1})).at(0).transform.matrix * Vec4{0, 1, 0, 1}};
    EXPECT_NEAR(corner.x, 0, 1e-9);
    EXPECT_NEAR(corner.y, std::sqrt(2.0), 1e-9);
}

TEST(Collada, PlaysAllItsCurvesTogetherUnlessTheyClash) {
    const std::string up = DaeCurve{"n/at.Z", "0 2", "0 2"}.animation("up");
    const std::string aside = DaeCurve{"n/at.X", "0 1", "0 5"}.animation("aside");
    const Dae nested{.animations = "<animation>" + up + DaeCurve{"n/at.Y", "0", "0"}.animation("y") +
                                   "</animation>" + aside};
    EXPECT_EQ(drop_on(nested.played({0U, 1}), 5.5, 0.5).value().point.z, 1);

    const Dae takes{.libraries =
                        "<library_animation_clips><animation_clip name='late' start='1' end='2'>"
                        "<instance_animation url='#down'/></animation_clip></library_animation_clips>",
                    .animations = up + DaeCurve{"n/at.Z", "0 2", "0 -4"}.animation("down")};
    EXPECT_EQ(takes.height_at(1), 1);
    EXPECT_EQ(drop_on(takes.played({1U, 1}), 0.5, 0.5).value().point.z, -2);
    EXPECT_EQ(drop_on(takes.played({"late", 0.5}), 0.5, 0.5).value().point.z, -3);
}

TEST(Collada, HidesWhatItsExporterMarks) {
    Dae dae{.animations = DaeCurve{"n/visibility", "0 1", "0 1", "STEP"}.animation("a")};
    dae.nodes = replaced(
        dae.nodes, "</node>",
        "<extra><technique profile='FCOLLADA'><visibility>0</visibility></technique></extra></node>");
    EXPECT_FALSE(drop_on(dae.load(), 0.5, 0.5));
    EXPECT_FALSE(drop_on(dae.played({0U, 0.5}), 0.5, 0.5));
    EXPECT_TRUE(drop_on(dae.played({0U, 1}), 0.5, 0.5));
}

TEST(Collada, RefusesMorphTargetsOnlyWhereTheyApply) {
    const auto morphed = [](const std::string& weight) {
        return Dae{.nodes = "<node id='n'><instance_controller url='#m'/></node>",
                   .libraries = "<library_controllers><controller id='m'><morph source='#g'>" +
                                dae_names("shapes", "g") + dae_source("n-weights", "W", weight) +
                                "<targets><input semantic='MORPH_TARGET' source='#shapes'/>"
                                "<input semantic='MORPH_WEIGHT' source='#n-weights'/></targets></morph>"
                                "</controller></library_controllers>",
                   .animations = DaeCurve{"n-weights(0)", "0 1", "0 1"}.animation("a")};
    };
    EXPECT_EQ(face_under(morphed("0").load(), 0.5, 0.5), 0);
    EXPECT_TRUE(fails_naming({"animated morph targets"}, [&] { return morphed("0").height_at(1); }));
    EXPECT_TRUE(is_refused("a.dae", morphed("0.5").text(), {"morph targets", "still pose"}));
}

TEST(Collada, RefusesByNameWhatWouldBeLeftOut) {
    const auto with = [](std::string_view from, std::string_view to) {
        return replaced(Dae{}.text(), from, to);
    };
    EXPECT_TRUE(is_refused("a.dae", with("</node>", "<skew>45 0 1 0 1 0 0</skew></node>"), {"<skew>"}));
    EXPECT_TRUE(is_refused("a.dae", with("</node>", "<instance_node url='b.dae#n'/></node>"), {"b.dae"}));
    EXPECT_TRUE(is_refused("a.dae", with("</mesh>", "<polygons><ph/></polygons></mesh>"), {"holes"}));
    EXPECT_TRUE(is_refused("a.dae", with("</COLLADA>", ""), {"malformed"}));
}

TEST(Collada, KeepsEveryDigitFarFromTheOrigin) {
    const auto distant =
        Dae{.positions =
                "634567.2 4812345.1 0 634567.3 4812345.1 0 634567.3 4812345.2 0 634567.2 4812345.2 0"}
            .load();
    EXPECT_NEAR(distant.scene.bounds()->min.y, 4'812'345.1, 1e-6);
    EXPECT_EQ(face_under(distant, 634'567.22, 4'812'345.12), 0);
    EXPECT_TRUE(distant.warnings.empty());
    const auto moved = load_as("a.dae", replaced(Dae{}.text(), "'at'>0 0 0", "'at'>0 4812345.1 0"));
    EXPECT_NEAR(moved.scene.bounds()->min.y, 4'812'345.1, 1e-6);
}

TEST(Collada, FoldsAFanAboutItsFirstVertex) {
    const Dae pyramid{.positions = "0 0 1 -1 -1 0 1 -1 0 1 1 0 -1 1 0",
                      .faces = "<trifans count='1'><input semantic='VERTEX' source='#v' offset='0'/>"
                               "<p>0 1 2 3 4 1</p></trifans>"};
    const auto loaded = pyramid.load();
    for (const auto& [x, y] : {std::pair{0.5, 0.1}, {-0.5, 0.1}, {0.1, 0.5}, {0.1, -0.5}})
        EXPECT_NEAR(drop_on(loaded, x, y).value().point.z, 0.5, 1e-9) << x << ", " << y;
}

std::string dae_materials(const std::string& shader) {
    std::string images;
    std::string samplers;
    for (const char* name : {"color", "mask"}) {
        images += replaced("<image id='@-file'><init_from>@.png</init_from></image>", "@", name);
        samplers += replaced(
            "<newparam sid='@-surface'><surface type='2D'><init_from>@-file</init_from></surface>"
            "</newparam><newparam sid='@'><sampler2D><source>@-surface</source></sampler2D></newparam>",
            "@", name);
    }
    return "<library_images>" + images + "</library_images><library_effects><effect id='e'><profile_COMMON>" +
           samplers + "<technique><phong>" + shader +
           "</phong></technique></profile_COMMON></effect><effect id='plain'/>"
           "</library_effects><library_materials><material id='leaf'><instance_effect url='#e'/></material>"
           "<material id='bark'><instance_effect url='#plain'/></material></library_materials>";
}

TEST(Collada, GivesTheSameFacesToInstancesWithOtherMaterials) {
    const auto triangle = [](const std::string& symbol, const std::string& corners) {
        return "<triangles count='1' material='" + symbol + "'>" + Dae::inputs + "<p>" + corners +
               "</p></triangles>";
    };
    const auto instance = [](const std::string& x, const std::string& second) {
        return "<node><translate>" + x +
               " 0 0</translate><instance_geometry url='#g'><bind_material><technique_common>"
               "<instance_material symbol='a' target='#bark'/><instance_material symbol='b' target='#" +
               second + "'/></technique_common></bind_material></instance_geometry></node>";
    };
    const Dae dae{.faces = triangle("a", "0 1 2") + triangle("b", "0 2 3"),
                  .nodes = instance("0", "bark") + instance("2", "leaf"),
                  .libraries = dae_materials("")};
    EXPECT_EQ(drop_on(dae.load(), 2.2, 0.8).value().part, 3U);
}

/// Both images are white, and clear on the left.
class ColladaOpacity : public testing::Test {
protected:
    static Dae leaf(const std::string& mode, const std::string& image,
                    const std::string& transparency = "1") {
        return {.nodes = "<node><instance_geometry "
                         "url='#g'><bind_material><technique_common><instance_material symbol='a' "
                         "target='#leaf'><bind_vertex_input semantic='CHANNEL1' input_semantic='TEXCOORD' "
                         "input_set='1'/>"
                         "</instance_material></technique_common></bind_material></instance_geometry></node>",
                .libraries = dae_materials("<diffuse><texture texture='color' texcoord='CHANNEL1'/></diffuse>"
                                           "<transparent opaque='" +
                                           mode + "'><texture texture='" + image +
                                           "' texcoord='CHANNEL1'/></transparent><transparency><float>" +
                                           transparency + "</float></transparency>")};
    }

    /// Each half of the square is "#" if it is hit, and "." if not.
    static std::string halves(const io::LoadedScene& loaded) {
        return {drop_on(loaded, 0.25, 0.5) ? '#' : '.', drop_on(loaded, 0.75, 0.5) ? '#' : '.'};
    }

    [[nodiscard]] std::string hits(const std::string& text) const {
        const ScratchFolder folder;
        folder.write("color.png", image);
        folder.write("mask.png", image);
        return halves(io::load_scene(folder.write("a.dae", text)));
    }

    std::string image = png_of(4, {0, 0, 255, 255});
};

TEST_F(ColladaOpacity, FollowsTheOpaqueMode) {
    EXPECT_EQ(hits(leaf("A_ONE", "mask").text()), ".#");
    EXPECT_EQ(hits(leaf("A_ZERO", "mask").text()), "#.");
    EXPECT_EQ(hits(leaf("RGB_ONE", "mask").text()), "##");
    EXPECT_EQ(hits(leaf("RGB_ZERO", "mask").text()), "..");
    EXPECT_EQ(hits(leaf("RGB_ZERO", "mask", "0.5").text()), "##");
    EXPECT_EQ(hits(leaf("RGB_ZERO", "color").text()), ".#") << "the white of a color texture is no hole";
}

TEST_F(ColladaOpacity, TakesATransparencyOfZeroForSolid) {
    EXPECT_EQ(hits(leaf("A_ONE", "color", "0").text()), ".#");
    EXPECT_EQ(hits(leaf("RGB_ZERO", "mask", "0").text()), "##");
    EXPECT_EQ(hits(replaced(leaf("A_ONE", "mask", "0").text(),
                            "<texture texture='mask' texcoord='CHANNEL1'/>", "<color>0 0 0 0</color>")),
              "##");
}

TEST_F(ColladaOpacity, LiesWhereTheFileMapsIt) {
    const std::string text = leaf("A_ONE", "mask").text();
    EXPECT_EQ(hits(replaced(text, "input_set='1'", "input_set='2'")), "#.");
    const auto with_maya = [&](const std::string& setting) {
        return replaced(text, "/></transparent>",
                        "><extra><technique profile='MAYA'>" + setting +
                            "</technique></extra></texture></transparent>");
    };
    const std::string shifted = with_maya("<offsetU>0.5</offsetU>");
    EXPECT_EQ(hits(shifted), "#.");
    EXPECT_EQ(hits(replaced(shifted, "</sampler2D>", "<wrap_s>CLAMP</wrap_s></sampler2D>")), "##");
    EXPECT_TRUE(is_refused("a.dae", with_maya("<rotateUV>1</rotateUV>"), {"\"leaf\"", "rotated"}));
}

TEST_F(ColladaOpacity, NeedsNoFileForTheColorTexture) {
    EXPECT_EQ(hits(replaced(leaf("A_ONE", "mask").text(), "<init_from>color.png</init_from>", "")), ".#");
}

TEST_F(ColladaOpacity, IsFoundInAnArchive) {
    const Archive files{
        {"manifest.xml", "<dae_root>./models/my%20leaf.dae#scene</dae_root>"},
        {"a decoy.dae", Dae{}.text()},
        {"models/my leaf.dae", replaced(leaf("A_ONE", "mask").text(), "mask.png", "../images/mask.png")},
        {"images/mask.png", image}};
    EXPECT_EQ(halves(load_as("a.zae", zipped(files))), ".#");
}

TEST(Collada, OpensRealFilesThatAssimpAloneCannot) {
    const auto folder = std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "Collada";
    EXPECT_EQ(io::read_model(folder / "cube_UTF16LE.dae").parts.size(), 1U);
    EXPECT_EQ(io::read_model(folder / "library_animation_clips.dae").animations.at(0).name, "bend");
}

#endif

} // namespace
} // namespace raypick::test
