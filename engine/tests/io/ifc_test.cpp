#include "io/io_checks.hpp"
#include "io/zip_builder.hpp"

namespace raypick::test {
namespace {

#if RAYPICK_WITH_ASSIMP

/// A slab of 20 by 10 about the origin of its site, and 5 high. Record 10 is the unit of length.
const std::string ifc_slab = R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1'); /* It's a comment; with a semicolon. */
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCPERSON($,'x',$,$,$,$,$,$);
#2=IFCORGANIZATION($,'x',$,$,$);
#3=IFCPERSONANDORGANIZATION(#1,#2,$);
#4=IFCAPPLICATION(#2,'1','x','x');
#5=IFCOWNERHISTORY(#3,#4,$,.ADDED.,$,$,$,0);
#10=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#11=IFCUNITASSIGNMENT((#10));
#12=IFCCARTESIANPOINT((0.,0.,0.));
#13=IFCAXIS2PLACEMENT3D(#12,$,$);
#14=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#13,$);
#15=IFCPROJECT('0raypick00000000000001',#5,'p',$,$,$,$,(#14),#11);
#16=IFCLOCALPLACEMENT($,#13);
#17=IFCSITE('0raypick00000000000002',#5,'site',$,$,#16,$,$,.ELEMENT.,$,$,$,$,$);
#18=IFCRELAGGREGATES('0raypick00000000000003',#5,$,$,#15,(#17));
#19=IFCDIRECTION((0.,0.,1.));
#20=IFCCARTESIANPOINT((0.,0.));
#21=IFCAXIS2PLACEMENT2D(#20,$);
#22=IFCLOCALPLACEMENT(#16,#13);
#29=IFCRECTANGLEPROFILEDEF(.AREA.,$,#21,20.,10.);
#30=IFCEXTRUDEDAREASOLID(#29,#13,#19,5.);
#31=IFCSHAPEREPRESENTATION(#14,'Body','SweptSolid',(#30));
#32=IFCPRODUCTDEFINITIONSHAPE($,$,(#31));
#33= IFCSLAB('0raypick00000000000004',#5,'Slab;(#1',$,$,
  #22,#32,$,.FLOOR.);
#34=IFCRELCONTAINEDINSPATIALSTRUCTURE('0raypick00000000000005',#5,$,$,(#33),#17);
ENDSEC;
END-ISO-10303-21;
)";

/// Puts `records` in place of the one that has the id of their first.
std::string with_records(const std::string& records, std::string text = ifc_slab) {
    const std::size_t start = text.find("\n" + records.substr(0, records.find('=') + 1)) + 1;
    return text.replace(start, text.find('\n', start) - start, records);
}

std::string ifc_in_unit(const std::string& factor, const std::string& prefix = "$") {
    return with_records(
        "#10=IFCCONVERSIONBASEDUNIT(#9,.LENGTHUNIT.,'unit',#8);\n#9=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);\n"
        "#8=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(" +
        factor + "),#7);\n#7=IFCSIUNIT(*,.LENGTHUNIT.," + prefix + ",.METRE.);");
}

std::optional<SceneHit> from_above(const io::LoadedScene& loaded, double x, double z) {
    return cast(loaded.scene, Ray{{x, 10, z}, {0, -1, 0}});
}

TEST(Ifc, IsReadInMetres) {
    const auto height = [](const std::string& text) { return load_as("a.ifc", text).scene.bounds()->max.y; };
    EXPECT_NEAR(height(ifc_slab), 5, 1e-5);
    EXPECT_NEAR(height(with_records("#10=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);")), 0.005, 1e-8);
    EXPECT_NEAR(height(ifc_in_unit("0.3048")), 1.524, 1e-6);
    EXPECT_NEAR(height(ifc_in_unit("25.4", ".MILLI.")), 0.127, 1e-6);
    EXPECT_NEAR(load_as("a.ifczip", zipped({{"B.IFC", ifc_in_unit("0.3048")}})).scene.bounds()->max.y, 1.524,
                1e-6);
    EXPECT_TRUE(is_refused("a.ifc", ifc_in_unit("0."), {"unit of length"}));
}

TEST(Ifc, MatchesPathsThatWereSavedInFeet) {
    const std::string copies =
        "#31=IFCSHAPEREPRESENTATION(#14,'Body','MappedRepresentation',(#42,#43));\n"
        "#40=IFCSHAPEREPRESENTATION(#14,'Body','SweptSolid',(#30));\n"
        "#41=IFCREPRESENTATIONMAP(#13,#40);\n#42=IFCMAPPEDITEM(#41,#44);\n#43=IFCMAPPEDITEM(#41,#45);\n"
        "#44=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#12,$,$);\n"
        "#45=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#46,$,$);\n#46=IFCCARTESIANPOINT((40.,0.,0.));";
    const ScratchFolder folder;
    const io::Model model =
        io::read_model(folder.write("a.ifc", with_records(copies, ifc_in_unit("0.3048"))));
    const io::PartPath second{{"IfcSlab_Slab;(#1_0raypick00000000000004", "IfcMappedItem at 40, 3, 0"}};
    io::Warnings warnings;
    EXPECT_EQ(
        io::match_parts(model, {.file = "a.ifc", .hidden_parts = {0}, .part_paths = {{0, second}}}, warnings)
            .hidden_parts,
        std::set<std::uint32_t>{1});
    EXPECT_EQ(warnings, io::Warnings{});
}

TEST(Ifc, OfLaterSchemasIsRefusedWithAWayToConvertIt) {
    for (const std::string schema : {"IFC4", "IFC4X3_ADD2"}) {
        const std::string text =
            replaced(ifc_slab, "FILE_SCHEMA(('IFC2X3'))", "FILE_SCHEMA (\n('" + schema + "'))");
        EXPECT_TRUE(is_refused("a.ifc", text, {schema, "glTF", "IfcConvert"}));
        EXPECT_TRUE(is_refused("a.stp", text, {schema, "glTF"}));
        EXPECT_TRUE(is_refused("a.ifczip", zipped({{"a.ifc", text}}), {schema, "glTF"}));
    }
    EXPECT_TRUE(is_refused("a.stp", replaced(ifc_slab, "IFC2X3", "AUTOMOTIVE_DESIGN"),
                           {"STEP", "AUTOMOTIVE_DESIGN"}));
    EXPECT_TRUE(is_refused("a.ifc", ifc_slab.substr(0, 900), {"cut off"}));
}

TEST(Ifc, KeepsItsDigitsOnAFarSiteOrIsRefused) {
    const std::string distant =
        "\n#40=IFCAXIS2PLACEMENT3D(#41,$,$);\n#41=IFCCARTESIANPOINT((634567.2,4812345.1,3.));";
    const Box box =
        load_as("a.ifc", with_records("#16=IFCLOCALPLACEMENT($,#40);" + distant)).scene.bounds().value();
    EXPECT_LT(glm::distance(box.max, Vec3{634'577.2, 8, -4'812'340.1}), 1e-5);
    EXPECT_TRUE(
        is_refused("a.ifc", with_records("#22=IFCLOCALPLACEMENT(#16,#40);" + distant), {"digits were lost"}));
}

TEST(Ifc, CutsTheHolesOfAProfile) {
    std::string records = "#29=IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,#40,(#41));\n"
                          "#40=IFCPOLYLINE((#50,#51,#52,#53,#50));\n#41=IFCPOLYLINE((#54,#55,#56,#57,#54));";
    int id = 50;
    for (const char* corner :
         {"-4.,-4.", "4.,-4.", "4.,4.", "-4.,4.", "-1.,-1.", "1.,-1.", "1.,1.", "-1.,1."})
        records += "\n#" + std::to_string(id++) + "=IFCCARTESIANPOINT((" + corner + "));";
    const auto loaded = load_as("a.ifc", with_records(records));
    EXPECT_FALSE(from_above(loaded, 0.2, 0.3));
    EXPECT_NEAR(from_above(loaded, 2.2, 0.3).value().point.y, 5, 1e-5);
    EXPECT_TRUE(from_above(loaded, 2.2, 0.3).value().front);
    const SceneHit reveal = cast(loaded.scene, Ray{{0, 2, 0.3}, {1, 0, 0}}).value();
    EXPECT_NEAR(reveal.point.x, 1, 1e-5);
    EXPECT_TRUE(reveal.front);
}

TEST(Ifc, RefusesByNameWhatWouldBeLeftOutOrMisplaced) {
    EXPECT_TRUE(is_refused("a.ifc", with_records("#29=IFCISHAPEPROFILEDEF(.AREA.,$,#21,2.,3.,0.1,0.1,$);"),
                           {"Slab;(#1", "IFCISHAPEPROFILEDEF", "IfcConvert"}));
    EXPECT_TRUE(is_refused(
        "a.ifc", with_records("#29=IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#40);\n#40=IFCCIRCLE(#21,2.);"),
        {"whole conic"}));
    EXPECT_TRUE(
        is_refused("a.ifc",
                   with_records("#22=IFCLOCALPLACEMENT(#16,#13);\n"
                                "#40=IFCSLAB('0raypick00000000000006',#5,'stray',$,$,#22,#32,$,.FLOOR.);"),
                   {"\"stray\"", "left out"}));
}

TEST(Ifc, RefusesAMappedItemInsideAnother) {
    const std::string nested = "#31=IFCSHAPEREPRESENTATION(#14,$,'MappedRepresentation',(#42));\n"
                               "#40=IFCSHAPEREPRESENTATION(#14,'Body','MappedRepresentation',(#42,#30));\n"
                               "#41=IFCREPRESENTATIONMAP(#13,#40);\n#42=IFCMAPPEDITEM(#41,#43);\n"
                               "#43=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#12,$,$);";
    EXPECT_TRUE(is_refused("a.ifc", with_records(nested), {"mapped item inside another"}));
}

TEST(Ifc, OpensARealHouse) {
    const Box box = io::load_scene(std::filesystem::path{RAYPICK_ASSIMP_MODELS} / "IFC/AC14-FZK-Haus.ifc")
                        .scene.bounds()
                        .value();
    // These are IfcOpenShell's.
    EXPECT_NEAR(box.max.x - box.min.x, 18, 0.01);
    EXPECT_NEAR(box.max.y, 6.318, 0.01);
}

#endif

} // namespace
} // namespace raypick::test
