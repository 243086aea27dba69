#include "io/gltf_builder.hpp"

#include <map>

namespace raypick::test {
namespace {

using Archive = std::map<std::string, std::string>;

std::uint32_t crc_of(const std::string& bytes) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char byte : bytes)
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1 ^ (((crc ^ static_cast<unsigned char>(byte) >> bit) & 1) != 0 ? 0xEDB88320 : 0);
    return ~crc;
}

enum class Zip { stored, deflated_64 };

std::string zipped(const Archive& files, Zip kind = Zip::stored) {
    const bool wide = kind == Zip::deflated_64;
    const auto u16 = [](std::size_t value) { return little_endian({static_cast<std::uint16_t>(value)}); };
    const auto u32 = [&](std::size_t value) {
        return little_endian({wide ? ~0U : static_cast<std::uint32_t>(value)});
    };
    const auto u64 = [](std::uint64_t value) { return little_endian({value}); };
    std::string body;
    std::string directory;
    for (const auto& [name, bytes] : files) {
        const std::string data = wide ? deflated(bytes) : bytes;
        const std::string extra =
            wide ? u16(1) + u16(24) + u64(bytes.size()) + u64(data.size()) + u64(body.size()) : "";
        const std::string header = u16(45) + u16(0) + u16(wide ? 8 : 0) + u16(0) + u16(0) +
                                   little_endian({crc_of(bytes)}) + u32(data.size()) + u32(bytes.size()) +
                                   u16(name.size()) + u16(extra.size());
        directory.append("PK\1\2")
            .append(u16(45))
            .append(header)
            .append(10, '\0')
            .append(u32(body.size()))
            .append(name)
            .append(extra);
        body.append("PK\3\4").append(header).append(name).append(extra).append(data);
    }
    const std::string zip64_end = "PK\6\6" + u64(44) + std::string(12, '\0') + u64(files.size()) +
                                  u64(files.size()) + u64(directory.size()) + u64(body.size()) + "PK\6\7" +
                                  little_endian({0}) + u64(body.size() + directory.size()) +
                                  little_endian({1});
    return body + directory + (wide ? zip64_end : "") + "PK\5\6" + little_endian({0}) + u16(files.size()) +
           u16(files.size()) + u32(directory.size()) + u32(body.size()) + u16(0);
}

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

TEST(ThreeMf, NamesTheCauseOfDamageAndWhatItLeavesOut) {
    const auto edited = [](std::string_view from, std::string_view to) {
        Archive files = project;
        for (auto& [name, text] : files)
            text = replaced(text, from, to);
        return zipped(files);
    };
    EXPECT_TRUE(is_refused("a.3mf", edited("v3=\"2\"", "v3=\"3\""), {"vertex 3"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("x=\"1\"", "x=\"1,5\""), {"<vertex>", "comma"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("my%20part", "gone"), {"gone.model"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("p:path", "other"), {"contain themselves"}));
    EXPECT_TRUE(is_refused("a.3mf", edited("</mesh>", ""), {"not XML"}));
    EXPECT_TRUE(is_refused("a.3mf", replaced(zipped(project), "x=\"1\"", "x=\"2\""), {"damaged"}));
    EXPECT_TRUE(is_refused("a.3mf", zipped(project).substr(0, 900), {"cut off"}));
    EXPECT_TRUE(
        warns_once(load_as("a.3mf", edited("</mesh>", "<b:beamlattice/></mesh>")).warnings, {"beam"}));
    EXPECT_TRUE(warns_once(load_as("a.3mf", edited("/production/", "/booleanoperations/")).warnings,
                           {"booleanoperations"}));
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
