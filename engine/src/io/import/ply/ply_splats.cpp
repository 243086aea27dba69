#include "io/import/ply/ply_splats.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace raypick::io {
namespace {

using PlyNames = std::initializer_list<std::string_view>;

/// Throws `Error` unless there is exactly one.
PlyElement& only_element(PlyFile& file, std::string_view name) {
    if (const auto count = std::ranges::count(file.elements, name, &PlyElement::name); count != 1)
        throw Error{fmt::format(
            "it holds a kind of Gaussian splats that raypick does not read: it has {} elements named {}",
            count, in_quotes(name))};
    return *std::ranges::find(file.elements, name, &PlyElement::name);
}

/// Gives the properties the slots from `first` on. Throws `Error` for one that is missing.
void require_properties(PlyElement& element, PlyNames names, std::size_t first = 0) {
    for (const std::string_view name : names)
        if (!element.assign(name, PlyUse::unbounded, first++))
            throw Error{fmt::format("it holds Gaussian splats, but its {} entries have no property {}",
                                    in_quotes(element.name), in_quotes(name))};
}

Vec3 vector_at(const PlyEntry& entry, std::size_t slot) {
    return {entry.values[slot], entry.values[slot + 1], entry.values[slot + 2]};
}

// The training PLY is what the code of Kerbl et al. (2023) saves.

/// Each of these properties moves or reshapes the splats in a method that builds on that code.
void refuse_other_kinds_of_splats(const PlyElement& vertices) {
    struct Kind {
        std::string_view prefix;
        std::string_view cause;
    };
    constexpr std::string_view moving = "its splats change over time; export one moment of them";
    constexpr std::array<Kind, 7> kinds{
        {{"filter_3D", "Mip-Splatting's filter is not yet applied; fuse it with create_fused_ply.py"},
         {"f_offset_", "it holds Scaffold-GS anchors, which only their neural network turns into splats"},
         {"motion_", moving},
         {"trbf_", moving},
         {"scale_t", moving},
         {"scale_3", "its splats have more than three dimensions"},
         {"beta", "its splats are not Gaussian"}}};
    for (const Kind& kind : kinds)
        for (const PlyProperty& property : vertices.properties)
            if (property.name.starts_with(kind.prefix))
                throw Error{fmt::format("it has the property {}, which raypick does not read: {}",
                                        in_quotes(property.name), kind.cause)};
    for (const char* name : {"opacity", "scale_0"})
        if (const PlyProperty* property = vertices.find(name);
            property != nullptr && property->type.kind == ScalarKind::unsigned_integer)
            throw Error{fmt::format(
                "its splats are quantized in a way that raypick does not read: {} is an unsigned integer",
                in_quotes(name))};
}

/// As the file has it. The center keeps its digits, for a scan in survey coordinates.
struct TrainedSplat {
    Vec3 center;
    Vec3f log_scale;
    float logit;
    Vec4f wxyz;
};

ImportedSplats read_training_ply(PlyFile& file, PlyElement& vertices, const LoadStep& step) {
    enum Slot : std::uint8_t { center = 0, logit = 3, wxyz = 4, scale = 8, color = 11 };
    refuse_other_kinds_of_splats(vertices);
    require_properties(vertices,
                       {"x", "y", "z", "opacity", "rot_0", "rot_1", "rot_2", "rot_3", "scale_0", "scale_1"});
    // 2D Gaussian splatting (Huang et al. 2024) has discs.
    const bool is_flat = !vertices.assign("scale_2", PlyUse::unbounded, scale + 2);
    // A splat with no color at all is grey, as its harmonic is then 0.
    const bool has_rgb = vertices.find("f_dc_0") == nullptr && vertices.find("red") != nullptr;
    const std::array names = has_rgb ? std::array<std::string_view, 3>{"red", "green", "blue"}
                                     : std::array<std::string_view, 3>{"f_dc_0", "f_dc_1", "f_dc_2"};
    for (std::size_t channel = 0; channel < 3; ++channel)
        vertices.assign(names[channel], has_rgb ? PlyUse::color : PlyUse::attribute, color + channel);

    const bool keeps_colors = step.appearances() == Appearances::read;
    std::vector<TrainedSplat> splats;
    std::vector<Vec4f> colors;
    splats.reserve(file.most_entries(vertices));
    colors.reserve(keeps_colors ? splats.capacity() : 0);
    const auto add = [&](const PlyEntry& entry) {
        Vec3 log_scale = vector_at(entry, scale);
        log_scale.z = is_flat ? -std::numeric_limits<double>::infinity() : log_scale.z;
        splats.push_back({vector_at(entry, center), Vec3f{log_scale}, static_cast<float>(entry.values[logit]),
                          Vec4f{vector_at(entry, wxyz), entry.values[wxyz + 3]}});
        if (keeps_colors)
            colors.emplace_back(
                has_rgb ? vector_at(entry, color) : color_of_harmonic(vector_at(entry, color)), 1);
    };
    for (const PlyElement& element : file.elements)
        file.read(element, &element == &vertices ? add : PlyFile::Visitor{[](const PlyEntry&) {}});
    file.finish();
    if (has_rgb)
        rescale_byte_colors(colors);

    const auto splat_at = [&](std::size_t number) {
        const TrainedSplat& splat = splats[number];
        return Splat::from_scale_and_rotation(
            splat.center, scale_of_logarithms(Vec3{splat.log_scale}),
            w_last({splat.wxyz[0], splat.wxyz[1], splat.wxyz[2], splat.wxyz[3]}),
            1 / (1 + std::exp(-double{splat.logit})));
    };
    return import_splats({splats.size(), splat_at, [&](std::size_t number) { return Vec3{colors[number]}; }},
                         step);
}

// The compressed PLY is defined by its writer, in github.com/playcanvas/splat-transform.

constexpr std::size_t splats_in_a_chunk = 256;

/// A packed number is a fraction of the way from `least` to `most`.
struct PackedRange {
    Vec3 least{0, 0, 0};
    Vec3 most{1, 1, 1};

    [[nodiscard]] Vec3 at(const Vec3& fractions) const {
        return least * (1.0 - fractions) + most * fractions;
    }
};

struct SplatChunk {
    PackedRange position;
    PackedRange log_scale;
    PackedRange color;
};

struct PackedSplat {
    std::uint32_t position;
    std::uint32_t rotation;
    std::uint32_t scale;
    std::uint32_t color;
};

/// Reads `width` bits, above the lowest `shift`, as a number from 0 to 1.
double packed_fraction(std::uint32_t packed, int shift, int width) {
    const std::uint32_t mask = (1U << width) - 1;
    return static_cast<double>(packed >> shift & mask) / mask;
}

Vec3 fractions_11_10_11(std::uint32_t packed) {
    return {packed_fraction(packed, 21, 11), packed_fraction(packed, 11, 10), packed_fraction(packed, 0, 11)};
}

Splat unpack_splat(const PackedSplat& splat, const SplatChunk& chunk) {
    const Vec3 smallest{packed_fraction(splat.rotation, 20, 10), packed_fraction(splat.rotation, 10, 10),
                        packed_fraction(splat.rotation, 0, 10)};
    return Splat::from_scale_and_rotation(
        chunk.position.at(fractions_11_10_11(splat.position)),
        scale_of_logarithms(chunk.log_scale.at(fractions_11_10_11(splat.scale))),
        w_last(with_largest_component((smallest - 0.5) * std::numbers::sqrt2, splat.rotation >> 30)),
        packed_fraction(splat.color, 0, 8));
}

ImportedSplats read_compressed_ply(PlyFile& file, PlyElement& vertices, const LoadStep& step) {
    require_properties(vertices, {"packed_position", "packed_rotation", "packed_scale", "packed_color"});
    for (const PlyProperty& property : vertices.properties)
        if (property.use != PlyUse::none &&
            (property.type.kind != ScalarKind::unsigned_integer || property.type.bytes != 4))
            throw Error{fmt::format("its property {} is not of the type uint", in_quotes(property.name))};
    PlyElement& ranges = only_element(file, "chunk");
    require_properties(ranges, {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z", "min_scale_x",
                                "min_scale_y", "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"});
    // Older files have no range for colors.
    const bool has_color_range = ranges.find("min_r") != nullptr;
    if (has_color_range)
        require_properties(ranges, {"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"}, 12);
    if (const std::uint64_t needed = (vertices.count + splats_in_a_chunk - 1) / splats_in_a_chunk;
        ranges.count != needed)
        throw Error{
            fmt::format("it has {} chunks, but its {} splats need {}", ranges.count, vertices.count, needed)};

    std::vector<SplatChunk> chunks;
    std::vector<PackedSplat> splats;
    splats.reserve(file.most_entries(vertices));
    for (const PlyElement& element : file.elements)
        file.read(element, [&](const PlyEntry& entry) {
            const auto range = [&](std::size_t slot) {
                return PackedRange{vector_at(entry, slot), vector_at(entry, slot + 3)};
            };
            const auto word = [&](std::size_t slot) { return to_index(entry.values[slot]); };
            if (&element == &ranges)
                chunks.push_back({range(0), range(6), has_color_range ? range(12) : PackedRange{}});
            else if (&element == &vertices)
                splats.push_back({word(0), word(1), word(2), word(3)});
        });
    file.finish();

    const auto splat_at = [&](std::size_t number) {
        return unpack_splat(splats[number], chunks[number / splats_in_a_chunk]);
    };
    const auto color_at = [&](std::size_t number) {
        const std::uint32_t packed = splats[number].color;
        return chunks[number / splats_in_a_chunk].color.at(
            {packed_fraction(packed, 24, 8), packed_fraction(packed, 16, 8), packed_fraction(packed, 8, 8)});
    };
    return import_splats({splats.size(), splat_at, color_at}, step);
}

} // namespace

bool holds_splats(const PlyFile& file) {
    bool found = false;
    for (const PlyElement& element : file.elements) {
        if (element.count > 0 && (element.name == "face" || element.name == "edge"))
            return false;
        for (const char* name : {"f_dc_0", "scale_0", "rot_0", "packed_position"})
            found = found || element.find(name) != nullptr;
    }
    return found;
}

ImportedSplats read_ply_splats(PlyFile& file, const LoadStep& step) {
    PlyElement& vertices = only_element(file, "vertex");
    checked_splat_count(vertices.count);
    return vertices.find("packed_position") != nullptr ? read_compressed_ply(file, vertices, step)
                                                       : read_training_ply(file, vertices, step);
}

} // namespace raypick::io
