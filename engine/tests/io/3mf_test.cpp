#include "io/gltf_builder.hpp"
#include "io/saved_paths.hpp"
#include "io/zip_builder.hpp"

#include <map>
#include <sstream>

namespace raypick::test {
namespace {

/// As slicers save it: with a thumbnail, and the mesh in another part, whose object has the same id.
const Archive project{
    {"_rels/.rels",
     R"(<Relationships><Relationship Target="/Metadata/plate.png" Type="http://x/metadata/thumbnail"/>
        <Relationship Target="/3D/3dmodel.model" Type="http://x/2013/01/3dmodel"/></Relationships>)"},
    {"Metadata/plate.png", "not even an image"},
    {"3D/3dmodel.model", R"(<model xmlns:p="http://x/production/2015/06" requiredextensions="p"><resources>
        <object id="1"><components><component p:path="/3D/Objects/my%20part.model" objectid="1"
            transform="0 2 0 -2 0 0 0 0 2 0 0 1"/></components></object></resources>
        <build><item objectid="1"/><item objectid="1" transform="1 0 0 0 1 0 0 0 1 10 0 2"/></build></model>)"},
    {"3D/Objects/My part.model", R"(<model><resources>
        <basematerials id="7"><base displaycolor="#000000"/><base displaycolor="#FF3300FF"/></basematerials>
        <object id="1" pid="7" pindex="1"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
        <vertex x="0" y="1" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object>
        </resources></model>)"}};

TEST(ThreeMf, ReadsAsSlicersSaveIt) {
    for (const Zip kind : {Zip::stored, Zip::deflated_64}) {
        const auto loaded = load_as("a.3mf", zipped(project, kind));
        EXPECT_EQ(drop_on(loaded, -1.5, 0.25).value().point.z, 1);
        EXPECT_EQ(drop_on(loaded, 8.5, 0.25).value().point.z, 3);
        EXPECT_EQ(first_parts(loaded).at(1).name, "Object_1");
        EXPECT_EQ(loaded.colors[0][0], (io::Color{1, 0.2, 0}));
        EXPECT_TRUE(loaded.warnings.empty());
    }
    EXPECT_EQ(
        io::load_scene(std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "3MF/box.3mf").scene.bounds()->max,
        Vec3(10, 20, 30));
}

std::string with_edit(Archive files, std::string_view from, std::string_view to) {
    for (auto& [name, text] : files)
        text = replaced(text, from, to);
    return zipped(files);
}

TEST(ThreeMf, NamesTheCauseOfDamage) {
    const auto edited = [](std::string_view from, std::string_view to) {
        return with_edit(project, from, to);
    };
    EXPECT_TRUE(is_refused("a.3mf", edited("v3=\"2\"", "v3=\"3\""), {"vertex 3"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("x=\"1\"", "x=\"1,5\""), {"<vertex>", "comma"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("my%20part", "gone"), {"gone.model"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("p:path", "other"), {"contain themselves"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("</mesh>", ""), {"not XML"}));
    EXPECT_TRUE(is_refused("a.3mf", replaced(zipped(project), "x=\"1\"", "x=\"2\""), {"damaged"}));
    EXPECT_TRUE(is_refused("a.3mf", zipped(project).substr(0, 900), {"cut off"}));
}

TEST(ThreeMf, RefusesAShapeThatAnExtensionHolds) {
    const auto refuses = [](std::string_view from, std::string_view to, Words words) {
        return is_refused("a.3mf", with_edit(project, from, to), words);
    };
    EXPECT_TRUE(refuses("</mesh>", "<b:beamlattice/></mesh>", {"beam lattice", "triangle mesh"}));
    EXPECT_TRUE(refuses("components>", "b:booleanshape>", {"boolean"}));
    EXPECT_TRUE(refuses("mesh>", "d:displacementmesh>", {"displacement"}));
    EXPECT_TRUE(refuses("mesh>", "v:levelset>", {"volumetric"}));
    EXPECT_TRUE(refuses("</mesh>", "<v:volumedata><v:boundary/></v:volumedata></mesh>", {"volumetric"}));
    EXPECT_TRUE(refuses("triangles>", "m:mirrormesh>", {"mirrormesh"}));
    EXPECT_TRUE(refuses("pindex=", R"(s:meshresolution="lowres" pindex=)", {"slices"}));
    EXPECT_TRUE(refuses("pindex=", R"(a:modelresolution="obfuscated" pindex=)", {"alternative"}));
    EXPECT_TRUE(refuses("/production/", "/securecontent/", {"secure content"}));
    EXPECT_TRUE(refuses("/production/", "/folding/", {"requires", "http://x/folding/2015/06"}));
}

TEST(ThreeMf, ReadsPastExtensionsThatChangeNoShape) {
    for (const std::string& bytes :
         {with_edit(project, "/production/", "/slice/"),
          with_edit(project, "pindex=", R"(s:slicestackid="3" pindex=)"),
          with_edit(project, "</mesh>", "<t:trianglesets/><v:volumedata><v:color/></v:volumedata></mesh>"),
          with_edit(project, "<vertices>", R"(<vertices><q:vertex xmlns:q="http://x/notes"/>)")}) {
        const auto loaded = load_as("a.3mf", bytes);
        EXPECT_EQ(drop_on(loaded, -1.5, 0.25).value().point.z, 1);
        EXPECT_TRUE(loaded.warnings.empty());
    }
}

TEST(ThreeMf, ReadsAPrefixedCoreNamespace) {
    const std::string declaration = R"( xmlns:c="http://schemas.microsoft.com/3dmanufacturing/core/2015/02")";
    // The first archive has the prefix on every element, and the second on all but the root.
    for (const std::string root : {"c:model", "model"}) {
        Archive files = project;
        for (const char* name : {"3D/3dmodel.model", "3D/Objects/My part.model"}) {
            const std::string text = replaced(replaced(files[name], "<", "<c:"), "<c:/", "</c:");
            files[name] = replaced(replaced(text, "</c:model", "</" + root), "<c:model",
                                   std::string{"<"}.append(root).append(declaration));
        }
        const auto loaded = load_as("a.3mf", zipped(files));
        EXPECT_EQ(drop_on(loaded, 8.5, 0.25).value().point.z, 3);
        EXPECT_EQ(loaded.colors[0][0], (io::Color{1, 0.2, 0}));
    }
}

/// A unit right triangle in z = 0 at each x.
std::string triangles_at(std::initializer_list<int> places) {
    std::ostringstream vertices;
    std::ostringstream triangles;
    int first = 0;
    for (const int x : places) {
        for (const auto& [right, up] : {std::pair{0, 0}, {1, 0}, {0, 1}})
            vertices << "<vertex x='" << x + right << "' y='" << up << "' z='0'/>";
        triangles << "<triangle v1='" << first << "' v2='" << first + 1 << "' v3='" << first + 2 << "'/>";
        first += 3;
    }
    return "<mesh><vertices>" + vertices.str() + "</vertices><triangles>" + triangles.str() +
           "</triangles></mesh>";
}

std::string shifted(const std::string& element, int id, int x) {
    return "<" + element + " objectid='" + std::to_string(id) + "' transform='1 0 0 0 1 0 0 0 1 " +
           std::to_string(x) + " 0 0'/>";
}

Archive plate_of(const std::string& objects, const std::string& items, Archive settings = {}) {
    settings["_rels/.rels"] = project.at("_rels/.rels");
    settings["3D/3dmodel.model"] =
        "<model><resources>" + objects + "</resources><build>" + items + "</build></model>";
    return settings;
}

/// Lists the parts, with those that start hidden in brackets.
std::string part_list(const std::string& archive) {
    const auto loaded = load_as("a.3mf", archive);
    std::string list;
    for (const Part& part : first_parts(loaded))
        list += (list.empty() ? "" : " ") + (io::is_hidden(part) ? "(" + part.name + ")" : part.name);
    return list;
}

TEST(ThreeMf, NamesPartsAfterTheirObjects) {
    const std::string mesh = triangles_at({0});
    const Archive files = plate_of(
        "<object id='1' name='Nut &amp; bolt'>" + mesh + "</object><object id='2'>" + mesh +
            "</object><object id='3' name='Lid'><components><component objectid='2'/></components></object>",
        shifted("item", 1, 0) + shifted("item", 2, 2) + shifted("item", 3, 4));
    EXPECT_EQ(part_list(zipped(files)), "Nut & bolt Object_2 Lid");
}

/// As PrusaSlicer 2 saves it: a bracket that is placed twice and has a hole between its solids, and then a
/// lid.
const Archive prusa_project =
    plate_of("<object id='1'>" + triangles_at({0, 8, 2}) + "</object><object id='2'>" + triangles_at({0}) +
                 "</object>",
             shifted("item", 1, 0) + shifted("item", 1, 20) + shifted("item", 2, 40),
             {{"Metadata/Slic3r_PE_model.config", R"(<config>
        <object id="1"><metadata type="object" key="name" value="Bracket"/>
          <volume firstid="0" lastid="0"><metadata key="volume_type" value="ModelPart"/></volume>
          <volume firstid="1" lastid="1"><metadata key="name" value="Hole"/><metadata key="volume_type" value="NegativeVolume"/></volume>
          <volume firstid="2" lastid="2"/></object>
        <object id="2"><metadata type="object" key="name" value="Lid"/></object></config>)"}});

TEST(ThreeMf, HidesPrusaSlicersVolumesAndKeepsEveryOtherNumber) {
    const auto loaded = load_as("a.3mf", zipped(prusa_project));
    EXPECT_FALSE(drop_on(loaded, 8.25, 0.25));
    const SceneHit hit = drop_on(loaded, 22.25, 0.25).value();
    EXPECT_EQ(hit.part, 1U);
    EXPECT_EQ(hit.triangle->face, 2U);
    EXPECT_EQ(hit.triangle->corners, (std::array<std::uint32_t, 3>{6, 7, 8}));
    EXPECT_EQ(bounds(Object{{first_parts(loaded)[0]}}).value().max.x, 3);

    const auto shown = load_with("a.3mf", zipped(prusa_project), R"("shown_parts": [{"part": 4}])");
    EXPECT_EQ(drop_on(shown, 28.25, 0.25).value().part, 4U);

    for (const char* type : {"NegativeVolume", "ParameterModifier", "SupportBlocker", "SupportEnforcer"})
        EXPECT_EQ(part_list(with_edit(prusa_project, "NegativeVolume", type)),
                  "Bracket Bracket Lid (Hole) (Hole)");
    EXPECT_EQ(
        part_list(with_edit(prusa_project, R"(volume_type" value="NegativeVolume)", R"(modifier" value="1)")),
        "Bracket Bracket Lid (Hole) (Hole)");
    EXPECT_EQ(part_list(with_edit(prusa_project, R"(firstid="1" lastid="1")", R"(firstid="0" lastid="2")")),
              "(Bracket) (Bracket) Lid");
}

TEST(ThreeMf, RefusesSlicerSettingsThatDoNotFit) {
    const auto refuses = [](std::string_view from, std::string_view to, Words words) {
        return is_refused("a.3mf", with_edit(prusa_project, from, to), words);
    };
    EXPECT_TRUE(refuses(R"(lastid="1")", R"(lastid="3")", {"Hole", "1 to 3"}));
    EXPECT_TRUE(refuses(R"(lastid="1")", R"(lastid="-1")", {"Slic3r_PE_model.config", "-1"}));
    EXPECT_TRUE(refuses(R"(<volume firstid="2")", R"(<volume subtype="modifier_part" firstid="1")",
                        {"two of", "triangle 1"}));
    EXPECT_TRUE(refuses("</config>", "", {"Slic3r_PE_model.config", "not XML"}));
}

/// The last two components share their object, as volumes of one shape do.
Archive assembly_with(const Archive& settings) {
    return plate_of("<object id='1'>" + triangles_at({0}) + "</object><object id='2'>" + triangles_at({0}) +
                        "</object><object id='3'><components>" + shifted("component", 1, 0) +
                        shifted("component", 2, 2) + shifted("component", 2, 4) + "</components></object>",
                    shifted("item", 3, 0), settings);
}

const Archive bambu_project = assembly_with({{"Metadata/model_settings.config", R"(<config>
    <object id="3"><metadata key="name" value="Box"/>
      <part id="1" subtype="normal_part"><metadata key="name" value="Body"/></part>
      <part id="2" subtype="negative_part"><metadata key="name" value="Hole"/></part>
      <part id="2" subtype="normal_part"><metadata key="name" value="Peg"/></part></object></config>)"}});

TEST(ThreeMf, HidesTheVolumesOfOtherSlicers) {
    for (const char* type : {"negative_part", "modifier_part", "support_blocker", "support_enforcer"})
        EXPECT_EQ(part_list(with_edit(bambu_project, "negative_part", type)), "Body (Hole) Peg");
    EXPECT_EQ(part_list(with_edit(bambu_project, R"(<part id="1")", R"(<part id="9"/><part id="1")")),
              "Body (Hole) (Hole)")
        << "out of step, the first part with the id counts";
    EXPECT_EQ(
        part_list(zipped(assembly_with(
            {{"Metadata/PrusaSlicer3_project.json",
              R"({"objects": [{"id": 3, "volumes": [{"id": 1, "type": "SupportBlocker"}, {"id": 2, "type": "ModelPart"}]}]})"}}))),
        "(Object_1) Object_2 Object_2");
    EXPECT_EQ(part_list(with_edit(assembly_with({}), "<object id='1'>",
                                  "<object id='1'><metadatagroup><metadata "
                                  "name='cura:cutting_mesh'>True</metadata></metadatagroup>")),
              "(Object_1) Object_2 Object_2");
}

TEST(ThreeMf, MatchesThePathsThatAnEarlierReleaseSaved) {
    // Those positions counted the volumes that now start hidden.
    EXPECT_EQ(renewed("a.3mf", zipped(prusa_project), {7, {"Object_1 at 24.5, 0.5, 0"}}),
              (SavedPath{1, {"Bracket at 21.5, 0.5, 0"}}));
    EXPECT_EQ(renewed("a.3mf", zipped(prusa_project), {2, {"Object_2"}}), (SavedPath{2, {"Lid"}}));
    EXPECT_EQ(renewed("a.3mf", zipped(bambu_project), {1, {"Object_3", "Object_2 at 2.5, 0.5, 0"}}),
              (SavedPath{1, {"Box", "Hole"}}));
    const auto moved = load_with(
        "a.3mf", zipped(bambu_project),
        R"("moved_parts": [{"part": 2, "path": ["Object_3", "Object_2 at 4.5, 0.5, 0", 0], "translation": [0, 0, 5]}])");
    EXPECT_EQ(drop_on(moved, 4.25, 0.25).value().point.z, 5);
}

TEST(ThreeMf, TellsAnOldPathFromANewOneThatIsSpeltAlike) {
    const std::string archive =
        zipped(plate_of("<object id='2' name='Object_1'>" + triangles_at({0}) +
                            "</object><object id='3' name='Object_2'>" + triangles_at({2}) + "</object>",
                        shifted("item", 2, 0) + shifted("item", 3, 0)));
    EXPECT_EQ(renewed("a.3mf", archive, {0, {"Object_2"}}), (SavedPath{0, {"Object_1"}}));
    EXPECT_EQ(renewed("a.3mf", archive, {1, {"Object_2"}}), (SavedPath{1, {"Object_2"}}));
}

TEST(ThreeMf, RefusesAnEntryThatCannotBeUnpacked) {
    // The offset is in the directory's record of the mesh's part.
    const auto with_field = [](std::size_t offset, const std::string& bytes) {
        std::string archive = zipped(project);
        const std::size_t record = archive.rfind("3D/Objects/My part.model") - 46;
        return archive.replace(record + offset, bytes.size(), bytes);
    };
    EXPECT_TRUE(is_refused("a.3mf", with_field(8, "\1"), {"part.model", "encrypted"}));
    EXPECT_TRUE(is_refused("a.3mf", with_field(10, "\14"), {"part.model", "method"}));
    EXPECT_TRUE(is_refused("a.3mf", with_field(16, "CRC?"), {"part.model", "damaged"}));
    EXPECT_TRUE(is_refused("a.3mf", with_field(24, little_endian({100})), {"part.model", "damaged"}));
    EXPECT_TRUE(
        is_refused("a.3mf", with_field(24, little_endian({2'000'000'000})), {"part.model", "damaged"}));
    EXPECT_TRUE(is_refused("a.3mf", with_field(24, little_endian({3'000'000'000U})), {"limit of 2 GiB"}));
}

} // namespace
} // namespace raypick::test
