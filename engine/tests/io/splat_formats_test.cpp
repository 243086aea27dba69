// Gaussian splats in PLY, SPZ and .splat files.
#include "io/splat_samples.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/picking/nearby.hpp>

#include <fmt/format.h>

namespace raypick::test {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// Writes a training PLY. Its properties are in alphabetical order, which no trainer uses.
struct TrainingPly {
    std::map<std::string, std::vector<double>> columns;

    explicit TrainingPly(const std::vector<SampleSplat>& splats = four_splats()) {
        for (const SampleSplat& splat : splats) {
            for (int i = 0; i < 3; ++i) {
                columns[{"xyz"[i]}].push_back(splat.center[i]);
                columns[fmt::format("n{}", "xyz"[i])].push_back(0);
                columns[fmt::format("f_dc_{}", i)].push_back(splat.harmonic()[i]);
                columns[fmt::format("f_rest_{}", i)].push_back(7);
                columns[fmt::format("scale_{}", i)].push_back(splat.log_scale[i]);
            }
            // Trainers do not normalize the quaternion.
            for (int i = 0; i < 4; ++i)
                columns[fmt::format("rot_{}", i)].push_back(3 * splat.rotation[(i + 3) % 4]);
            columns["opacity"].push_back(std::log(splat.opacity / (1 - splat.opacity)));
        }
    }

    [[nodiscard]] TrainingPly without(Words names) const {
        TrainingPly fewer = *this;
        for (const std::string_view name : names)
            fewer.columns.erase(std::string{name});
        return fewer;
    }

    template <typename Number = float>
    [[nodiscard]] std::string file(std::string_view format = "binary_little_endian") const {
        const std::size_t count = columns.begin()->second.size();
        std::string bytes = fmt::format("ply\nformat {} 1.0\nelement vertex {}\n", format, count);
        for (const auto& [name, values] : columns)
            bytes += fmt::format("property {} {}\n", sizeof(Number) == 4 ? "float" : "double", name);
        bytes += "end_header\n";
        for (std::size_t row = 0; row < count; ++row) {
            for (const auto& [name, values] : columns) {
                std::string number = little_endian({static_cast<Number>(values[row])});
                if (format == "binary_big_endian")
                    std::ranges::reverse(number);
                bytes += format == "ascii" ? fmt::format("{} ", values[row]) : number;
            }
            bytes += format == "ascii" ? "\n" : "";
        }
        return bytes;
    }
};

TEST(TrainingPly, ReadsTheSameHoweverItWasSaved) {
    const TrainingPly ply;
    const std::string text = ply.file("ascii");
    const std::string with_camera = replaced(ply.file(), "end_header",
                                             "element camera 1\nproperty list uchar uchar matrix\nelement "
                                             "face 0\nproperty list uchar int vertex_indices\nend_header") +
                                    "\2ab";
    const std::string long_header =
        replaced(ply.file(), "element", "comment " + std::string(70'000, 'a') + "\nelement");
    for (const std::string& bytes :
         {ply.file(), ply.file("binary_big_endian"), ply.file<double>(), text,
          utf8_mark + replaced(text, "\n", "\r\n"),
          ply.without({"nx", "ny", "nz", "f_rest_0", "f_rest_1", "f_rest_2"}).file(), with_camera,
          long_header}) {
        const io::Model model = read_splat_file("scan.ply", bytes);
        EXPECT_TRUE(has_splats(model, four_splats())) << bytes.substr(0, 60);
        EXPECT_TRUE(model.warnings.empty());
    }
}

TEST(TrainingPly, IsHitWhereItBecomesOpaque) {
    const auto loaded = load_as("scan.ply", TrainingPly{{{.center = {0, 0, 3}, .opacity = 0.3},
                                                         {.center = {0, 0, -1}},
                                                         {.center = {0, 0, 1}, .opacity = 0.3}}}
                                                .file());
    const SceneHit hit = drop_on(loaded, 0, 0).value();
    EXPECT_EQ(hit.splat, 2U);
    EXPECT_NEAR(hit.point.z, 1, 1e-6);
}

TEST(TrainingPly, WithTwoScalesHoldsDiscs) {
    SampleSplat disc;
    disc.log_scale.z = -endless;
    EXPECT_TRUE(
        has_splats(read_splat_file("a.ply", TrainingPly{{disc}}.without({"scale_2"}).file()), {disc}));
}

TEST(TrainingPly, KeepsSurveyCoordinates) {
    const SampleSplat surveyed{.center = {634'567.231, 4'812'345.157, 7}};
    EXPECT_TRUE(has_splats(read_splat_file("a.ply", TrainingPly{{surveyed}}.file<double>()), {surveyed}));
}

TEST(TrainingPly, TakesItsColorFromWhatItHas) {
    const auto color_of = [](const TrainingPly& ply) {
        return read_splat_file("a.ply", ply.file()).appearances.at(0)->colors[0];
    };
    EXPECT_EQ(color_of(TrainingPly{{{.color = {-1, 0.5, 3}}}}), io::Vec4f(0, 0.5, 1, 1));
    TrainingPly plain = TrainingPly{{{}}}.without({"f_dc_0", "f_dc_1", "f_dc_2"});
    EXPECT_EQ(color_of(plain), io::Vec4f(0.5, 0.5, 0.5, 1));
    plain.columns.insert({{"red", {255}}, {"green", {0}}, {"blue", {255}}});
    EXPECT_EQ(color_of(plain), io::Vec4f(1, 0, 1, 1));
}

TEST(TrainingPly, LeavesOutNanButNotAnInfiniteLogit) {
    TrainingPly ply;
    ply.columns["opacity"] = {endless, 0, 0, -endless};
    ply.columns["x"][1] = ply.columns["rot_2"][2] = std::nan("");
    for (const char* format : {"binary_little_endian", "ascii"}) {
        const io::Model model = read_splat_file("a.ply", ply.file(format));
        EXPECT_TRUE(warns_once(model.warnings, {"NaN", "2 of them"}));
        EXPECT_EQ(splats_of(model).splat(0)->opacity, 1);
        EXPECT_FALSE(splats_of(model).splat(1) || splats_of(model).splat(2));
        EXPECT_EQ(splats_of(model).splat(3)->opacity, 0);
    }
    ply.columns["y"].assign(4, std::nan(""));
    EXPECT_TRUE(is_refused("a.ply", ply.file(), {"no splats"}));
}

TEST(TrainingPly, IsRefusedRatherThanReadAsPoints) {
    for (const char* name : {"opacity", "scale_1", "rot_0", "rot_3", "z"})
        EXPECT_TRUE(is_refused("a.ply", TrainingPly{}.without({name}).file(),
                               {"Gaussian splats", fmt::format("\"{}\"", name)}));
    for (const char* name : {"filter_3D", "f_offset_0", "motion_0", "scale_t", "scale_3"}) {
        TrainingPly other;
        other.columns[name].resize(4);
        EXPECT_TRUE(is_refused("a.ply", other.file(), {name, "does not read"}));
    }
    const std::string bytes = TrainingPly{}.file();
    EXPECT_TRUE(is_refused("a.ply", replaced(bytes, "float opacity", "uint opacity"), {"quantized"}));
    EXPECT_TRUE(is_refused("a.ply", replaced(bytes, "vertex", "vertex_0"), {"does not read", "\"vertex\""}));
}

TEST(TrainingPly, DoesNotLoseAColumnToANoBreakSpace) {
    const std::string pasted = replaced(TrainingPly{}.file("ascii"), "property float scale_2",
                                        "property\xC2\xA0"
                                        "float scale_2");
    EXPECT_TRUE(is_refused("a.ply", pasted, {"line 20", "character"}));
}

TEST(TrainingPly, ACloudWithAnOpacityStaysACloud) {
    TrainingPly ply;
    std::erase_if(ply.columns,
                  [](const auto& column) { return column.first.find('_') != std::string::npos; });
    EXPECT_TRUE(std::holds_alternative<Points>(read_splat_file("a.ply", ply.file()).parts.at(0).shape));
}

TEST(TrainingPly, MustHoldWhatItsHeaderCounts) {
    for (const char* format : {"binary_little_endian", "ascii"}) {
        const auto claiming = [&](std::size_t count) {
            return replaced(TrainingPly{}.file(format), "vertex 4", fmt::format("vertex {}", count));
        };
        EXPECT_TRUE(is_refused("a.ply", claiming(3), {"more than its header counts"}));
        EXPECT_TRUE(is_refused("a.ply", claiming(io::limits::splats), {"cut off", "4 of its 50000000"}));
        EXPECT_TRUE(is_refused("a.ply", claiming(io::limits::splats + 1), {"limit of 50000000"}));
    }
}

/// It is larger than the pieces in which a file is read, and than those in which SPZ is unpacked.
std::vector<SampleSplat> a_long_row_of_splats() {
    std::vector<SampleSplat> row(8000);
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i].center.x = static_cast<double>(i) / 8;
    return row;
}

TEST(SplatFiles, FollowTheOptionsOfALoad) {
    const std::vector<SampleSplat> row = a_long_row_of_splats();
    for (const auto& [name, bytes] : std::map<std::string, std::string>{
             {"a.ply", TrainingPly{row}.file()}, {"a.spz", SpzSample{3, row}.file()}}) {
        std::vector<double> fractions;
        const auto note = [&](const io::Progress& progress) { fractions.push_back(progress.fraction); };
        const io::Model drawn =
            read_splat_file(name, bytes, {.progress = note, .appearances = io::Appearances::read});
        EXPECT_TRUE(has_splats(drawn, row, 0.01));
        EXPECT_NEAR(drawn.colors.at(0)->blue, 0.8, 0.01);
        EXPECT_TRUE(splats_of(drawn).has_tree());
        EXPECT_TRUE(std::ranges::is_sorted(fractions));

        const io::Model quick = read_splat_file(name, bytes, {{Tree::skip}});
        EXPECT_FALSE(splats_of(quick).has_tree());
        EXPECT_TRUE(quick.appearances.empty());

        std::atomic<bool> cancel = false;
        const auto stop = [&](const io::Progress& progress) {
            EXPECT_LT(progress.fraction, 0.6);
            cancel = progress.fraction > 0.1;
        };
        EXPECT_THROW(read_splat_file(name, bytes, {{.cancel = &cancel}, stop}), io::Cancelled);
    }
}

enum class ChunkColors { absent, ranged };

/// Writes a compressed PLY, with harmonics. Each chunk's ranges start at its first splat.
std::string compressed_ply(const std::vector<SampleSplat>& splats, ChunkColors colors) {
    const auto bits = [](double fraction, int width) {
        return static_cast<std::uint32_t>(std::lround(fraction * ((1 << width) - 1)));
    };
    const auto bits_11_10_11 = [&](const Vec3& v) {
        return bits(v.x, 11) << 21 | bits(v.y, 10) << 11 | bits(v.z, 11);
    };
    const bool ranged = colors == ChunkColors::ranged;
    std::string chunks;
    std::string vertices;
    for (std::size_t i = 0; i < splats.size(); ++i) {
        const SampleSplat& splat = splats[i];
        const Vec3f least{splats[i - i % 256].center - Vec3{0, 1, 2}};
        if (i % 256 == 0)
            chunks += little_endian<float>({least.x, least.y, least.z, least.x + 3, least.y + 3, least.z + 3,
                                            -3, -4, -1, 1, 0, 3}) +
                      (ranged ? little_endian<float>({-1, -1, -1, 1, 1, 1}) : "");
        std::uint32_t rotation = 0;
        for (std::uint32_t place = 0, smaller = 0; place < 4; ++place) {
            const double component = splat.rotation[static_cast<int>(place + 3) % 4];
            rotation |= component > 0.75 ? place << 30
                                         : bits(component / std::sqrt(2) + 0.5, 10) << (20 - 10 * smaller++);
        }
        const Vec3 color = ranged ? (splat.color + 1.0) / 2.0 : splat.color;
        vertices += little_endian({bits_11_10_11((splat.center - Vec3{least}) / 3.0), rotation,
                                   bits_11_10_11((splat.log_scale - Vec3{-3, -4, -1}) / 4.0),
                                   bits(color.x, 8) << 24 | bits(color.y, 8) << 16 | bits(color.z, 8) << 8 |
                                       bits(splat.opacity, 8)});
    }
    std::string header =
        fmt::format("ply\nformat binary_little_endian 1.0\nelement chunk {}\n", (splats.size() + 255) / 256);
    for (const char* name : {"min_", "max_", "min_scale_", "max_scale_"})
        header += fmt::format("property float {0}x\nproperty float {0}y\nproperty float {0}z\n", name);
    for (const char* name : {"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"})
        header += ranged ? fmt::format("property float {}\n", name) : "";
    header += fmt::format(
        "element vertex {0}\nproperty uint packed_position\nproperty uint packed_rotation\nproperty uint "
        "packed_scale\nproperty uint packed_color\nelement sh {0}\nproperty uchar f_rest_0\nend_header\n",
        splats.size());
    return header + chunks + vertices + std::string(splats.size(), 'h');
}

TEST(CompressedPly, UnpacksEachSplatByItsOwnChunk) {
    std::vector<SampleSplat> splats = four_splats();
    splats.resize(256);
    splats.push_back({.center = {40, 50, 60}});
    for (const ChunkColors colors : {ChunkColors::absent, ChunkColors::ranged})
        EXPECT_TRUE(
            has_splats(read_splat_file("a.compressed.ply", compressed_ply(splats, colors)), splats, 0.007));
}

TEST(CompressedPly, GivesItsCentersToAQueryInWorldSpace) {
    const auto loaded = load_as("a.compressed.ply", compressed_ply(four_splats(), ChunkColors::ranged));
    const auto found = nearest(loaded.scene, Vec3{3.5, -4, 3}).value();
    EXPECT_NEAR(found.distance, 2, 0.002);
    EXPECT_NEAR(found.point.x, 3.5, 0.002);
}

TEST(CompressedPly, NamesTheCauseOfDamage) {
    const std::string bytes = compressed_ply(four_splats(), ChunkColors::ranged);
    EXPECT_TRUE(is_refused("a.ply", replaced(bytes, "chunk 1", "chunk 0"), {"0 chunks", "need 1"}));
    EXPECT_TRUE(is_refused("a.ply", replaced(bytes, "max_g", "other"), {"\"max_g\""}));
    EXPECT_TRUE(is_refused("a.ply", replaced(bytes, "uint packed_scale", "float packed_scale"),
                           {"packed_scale", "uint"}));
    EXPECT_TRUE(is_refused("a.ply", bytes.substr(0, bytes.size() - 1), {"cut off", "\"sh\""}));
}

TEST(Spz, ReadsEveryVersion) {
    for (std::uint32_t version = 1; version <= 4; ++version) {
        SCOPED_TRACE(version);
        SpzSample spz{version, four_splats()};
        const double tolerance = version < 3 ? 0.03 : 0.007;
        EXPECT_TRUE(has_splats(read_splat_file("a.spz", spz.file()), four_splats(), tolerance));
        spz.flags = 3; // antialiased, with extensions
        EXPECT_TRUE(has_splats(read_splat_file("a.spz", spz.file(little_endian({0x12340001, 4, 9}))),
                               four_splats(), tolerance));
    }
    EXPECT_TRUE(
        has_splats(read_splat_file("a.spz", SpzSample{3, four_splats()}.unpacked()), four_splats(), 0.007));
}

TEST(Spz, IsRefusedWhereverItIsCutOff) {
    const SpzSample old{3, {{}}};
    for (const std::string& bytes : {old.file(), old.unpacked(), SpzSample{4, {{}}}.file()})
        for (std::size_t size = 1; size < bytes.size(); size += 3)
            EXPECT_TRUE(is_refused("a.spz", bytes.substr(0, size), {"cut off"})) << size;
    EXPECT_TRUE(is_refused("a.spz", gzipped(old.unpacked().substr(0, 40)), {"cut off"}));
}

TEST(Spz, NamesTheCauseOfDamage) {
    EXPECT_TRUE(is_refused("a.spz", SpzSample{5, {{}}}.file(), {"version 5"}));
    SpzSample spz{3, {{}}};
    std::string bad_checksum = spz.file();
    bad_checksum[bad_checksum.size() - 5] ^= 1;
    EXPECT_TRUE(is_refused("a.spz", bad_checksum, {"damaged"}));
    spz.flags = 0x80;
    EXPECT_TRUE(is_refused("a.spz", spz.file(), {"flags 0x80"}));

    SpzSample newest{4, {{}}};
    EXPECT_TRUE(is_refused("a.spz", replaced(newest.file(), "\xB5\x2F", "??"), {"stream 0", "damaged"}));
    newest.streams[3] += 'x';
    EXPECT_TRUE(is_refused("a.spz", newest.file(), {"stream 3", "size"}));
}

TEST(Spz, MayNotClaimMoreThanItsSizeCanHold) {
    for (const std::uint32_t version : {2U, 4U}) {
        SpzSample spz{version, {{}}};
        spz.count = io::limits::splats;
        EXPECT_TRUE(is_refused("a.spz", spz.file(), {"1032 times its size"}));
        ++spz.count;
        EXPECT_TRUE(is_refused("a.spz", spz.file(), {"limit of 50000000"}));
    }
}

TEST(SplatFile, IsAListOfRecords) {
    std::string bytes;
    for (const SampleSplat& splat : four_splats()) {
        const Vec3f center{splat.center};
        const Vec3f scale{splat.scale()};
        bytes +=
            little_endian({center.x, center.y, center.z, scale.x, scale.y, scale.z}) + "\x33\x66\xCC\xCC";
        for (const int i : {3, 0, 1, 2})
            bytes += rounded_byte(128 + 128 * splat.rotation[i]);
    }
    EXPECT_TRUE(has_splats(read_splat_file("a.splat", bytes), four_splats(), 0.005));
    EXPECT_TRUE(is_refused("a.splat", bytes.substr(1), {"cut off", "multiple of 32"}));
    EXPECT_TRUE(is_refused("a.splat", TrainingPly{}.file(), {"PLY", "rename"}));
    bytes[32 + 15] ^= '\x80';
    EXPECT_TRUE(is_refused("a.splat", bytes, {"splat 1", "negative scale"}));
}

TEST(SplatFiles, OfOtherFormatsAreRefusedWithTheWayToConvertThem) {
    for (const char* name : {"a.sog", "a.KSPLAT", "a.lcc"}) {
        EXPECT_FALSE(io::is_model_path(name));
        EXPECT_TRUE(is_refused(name, "{}", {"Gaussian splats", "splat-transform"}));
        EXPECT_TRUE(fails_naming({"splat-transform"}, [&] { return read_splat_file(name, "{}"); }));
    }
}

} // namespace
} // namespace raypick::test
