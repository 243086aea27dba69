#include "io/import/splats/spz.hpp"

#include "io/files.hpp"
#include "io/import/binary.hpp"
#include "io/import/codecs/gzip_stream.hpp"
#include "io/import/formats.hpp"
#include "io/import/text_lines.hpp"

#include <raypick/io/limits.hpp>

#include <glm/packing.hpp>
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raypick::io {
namespace {

constexpr std::string_view spz_magic = "NGSP";
/// What all versions start with. Version 4 has 16 bytes more.
constexpr std::size_t spz_header_size = 16;
constexpr std::uint32_t first_zstd_version = 4;

} // namespace

Spz::Spz(std::string_view bytes, const LoadStep& step) {
    if (bytes.starts_with("\x1F\x8B")) {
        read_gzip(bytes, step);
        return;
    }
    read_header(bytes, bytes.size());
    if (header_.version >= first_zstd_version) {
        read_zstd(bytes, step);
        return;
    }
    // A browser unpacks a file that its server marks as gzip.
    std::uint64_t end = spz_header_size;
    for (const std::string& attribute : attributes_)
        end += attribute.size();
    if (end + harmonics_size() > bytes.size())
        fail_cut_off(bytes.size(), end + harmonics_size(), "bytes");
    bytes.remove_prefix(spz_header_size);
    for (std::string& attribute : attributes_)
        bytes.remove_prefix(bytes.copy(attribute.data(), attribute.size()));
}

void Spz::read_header(std::string_view bytes, std::size_t file_size) {
    if (bytes.size() < spz_header_size || !bytes.starts_with(spz_magic))
        throw Error{"the file is cut off in its header, or is not SPZ"};
    const auto field = [&](std::size_t offset, std::size_t size) {
        return static_cast<std::uint32_t>(unsigned_from(bytes.substr(offset, size)));
    };
    if (field(4, 4) < 1 || field(4, 4) > 4)
        throw Error{fmt::format("it is version {} of SPZ, and raypick reads only 1 to 4", field(4, 4))};
    header_ = {field(4, 4), checked_splat_count(field(8, 4)), field(12, 1), static_cast<int>(field(13, 1))};
    if (header_.harmonic_degree > 4)
        throw Error{fmt::format("its spherical harmonics have degree {}, and SPZ allows at most 4",
                                header_.harmonic_degree)};
    // These two say that it was trained with antialiasing, and that it has extensions, which a reader may
    // skip.
    constexpr std::uint32_t known_flags = 3;
    if (const std::uint32_t unknown = field(14, 1) & ~known_flags; unknown != 0)
        throw Error{fmt::format("it has the flags {:#x}, which SPZ does not define; if it holds levels of "
                                "detail, export it without them",
                                unknown)};

    // Deflate cannot pack more than this many bytes into one. Zstandard can, but a scan packs about two.
    constexpr std::uint64_t best_ratio = 1032;
    std::uint64_t size = 0;
    for (std::size_t i = 0; i < attributes_.size(); ++i)
        size += std::uint64_t{header_.count} * width(static_cast<Attribute>(i));
    if (size > best_ratio * file_size)
        throw Error{fmt::format(
            "the file is cut off, or its {} splats unpack to more than the limit of {} times its size",
            header_.count, best_ratio)};
    for (std::size_t i = 0; i < attributes_.size(); ++i)
        attributes_[i].resize(header_.count * width(static_cast<Attribute>(i)));
}

void Spz::read_gzip(std::string_view bytes, const LoadStep& step) {
    GzipStream stream{bytes};
    std::string piece(std::size_t{1} << 16, '\0');
    read_header({piece.data(), stream.read({piece.data(), spz_header_size})}, bytes.size());
    std::uint64_t promised = harmonics_size();
    for (const std::string& attribute : attributes_)
        promised += attribute.size();
    std::uint64_t found = 0;
    const auto read = [&](std::span<char> into) {
        step.report(static_cast<double>(found) / static_cast<double>(promised + 1));
        const std::size_t size = stream.read(into);
        found += size;
        return size;
    };
    for (std::string& attribute : attributes_)
        for (std::size_t start = 0; start < attribute.size(); start += piece.size())
            read({attribute.data() + start, std::min(piece.size(), attribute.size() - start)});
    // The rest is not needed, but the checksum comes after it.
    while (read(piece) == piece.size())
        continue;
    if (found < promised)
        fail_cut_off(found, promised, "unpacked bytes");
}

void Spz::read_zstd(std::string_view bytes, const LoadStep& step) {
    // The table has the packed and the unpacked size of each stream. An attribute with no bytes has no
    // stream.
    constexpr std::size_t row_size = 16;
    const std::size_t streams = static_cast<unsigned char>(bytes[15]);
    const std::uint64_t table = unsigned_from(bytes.substr(spz_header_size, 4));
    const std::size_t needed =
        header_.count == 0 ? 0 : attributes_.size() + (header_.harmonic_degree > 0 ? 1 : 0);
    if (streams != needed)
        throw Error{fmt::format("it has {} streams, but its splats need {}", streams, needed)};
    std::uint64_t start = table + row_size * streams;
    if (table < 2 * spz_header_size || start > bytes.size())
        throw Error{"its table of streams is damaged or cut off"};
    for (std::size_t i = 0; i < streams; ++i) {
        step.report(i, streams);
        const std::string_view row = bytes.substr(static_cast<std::size_t>(table) + row_size * i, row_size);
        const std::uint64_t packed = unsigned_from(row.substr(0, 8));
        if (packed > bytes.size() - start)
            fail_cut_off(i, streams, "streams");
        if (unsigned_from(row.substr(8)) != std::uint64_t{header_.count} * width(static_cast<Attribute>(i)))
            throw Error{fmt::format("stream {} is not the size that its {} splats need", i, header_.count)};
        if (i < attributes_.size() &&
            ZSTD_decompress(attributes_[i].data(), attributes_[i].size(), bytes.data() + start,
                            static_cast<std::size_t>(packed)) != attributes_[i].size())
            throw Error{fmt::format("the compressed data of stream {} is damaged", i)};
        start += packed;
    }
}

std::size_t Spz::width(Attribute attribute) const {
    switch (attribute) {
    case Attribute::position:
        return header_.version == 1 ? 6 : 9;
    case Attribute::alpha:
        return 1;
    case Attribute::rotation:
        return header_.version < 3 ? 3 : 4;
    case Attribute::harmonics:
        return 3 * header_.harmonic_degree * (header_.harmonic_degree + 2);
    case Attribute::color:
    case Attribute::scale:
        break;
    }
    return 3;
}

std::uint64_t Spz::harmonics_size() const {
    return std::uint64_t{header_.count} * width(Attribute::harmonics);
}

std::string_view Spz::bytes_at(Attribute attribute, std::size_t number) const {
    return {attributes_[static_cast<std::size_t>(attribute)].data() + number * width(attribute),
            width(attribute)};
}

Vec3 Spz::three_bytes(Attribute attribute, std::size_t number) const {
    const std::string_view bytes = bytes_at(attribute, number);
    const auto at = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    return {at(0), at(1), at(2)};
}

Vec3 Spz::center(std::size_t number) const {
    const std::string_view bytes = bytes_at(Attribute::position, number);
    const auto coordinate = [&](std::size_t axis) -> double {
        if (header_.version == 1)
            return glm::unpackHalf2x16(static_cast<std::uint32_t>(unsigned_from(bytes.substr(2 * axis, 2))))
                .x;
        return std::ldexp(ScalarType{ScalarKind::signed_integer, 3}.read(&bytes[3 * axis]),
                          -header_.fractional_bits);
    };
    return {coordinate(0), coordinate(1), coordinate(2)};
}

std::array<double, 4> Spz::rotation(std::size_t number) const {
    if (header_.version < 3)
        return with_largest_component(three_bytes(Attribute::rotation, number) / 127.5 - 1.0, 3);
    // Each of the smallest three has a sign bit and nine bits of magnitude.
    const std::uint64_t packed = unsigned_from(bytes_at(Attribute::rotation, number));
    const auto component = [&](int shift) {
        const double magnitude = static_cast<double>(packed >> shift & 511) / (511 * std::numbers::sqrt2);
        return (packed >> shift & 512) != 0 ? -magnitude : magnitude;
    };
    return with_largest_component({component(20), component(10), component(0)},
                                  static_cast<std::size_t>(packed >> 30));
}

Splat Spz::splat(std::size_t number) const {
    return Splat::from_scale_and_rotation(
        center(number), scale_of_logarithms(three_bytes(Attribute::scale, number) / 16.0 - 10.0),
        rotation(number), static_cast<double>(unsigned_from(bytes_at(Attribute::alpha, number))) / 255);
}

SplatSource Spz::source() const {
    // The harmonic is stored times this, so that colors beyond 0 and 1 fit in a byte.
    constexpr double color_scale = 0.15;
    return {size(), [this](std::size_t number) { return splat(number); },
            [this](std::size_t number) {
                return color_of_harmonic((three_bytes(Attribute::color, number) / 255.0 - 0.5) / color_scale);
            }};
}

ImportedModel read_spz(const std::filesystem::path& path, const LoadStep& step) {
    const Spz spz{read_file(path, limits::model_file_bytes, step.slice(0, 0.1)), step.slice(0.1, 0.4)};
    return model_of(import_splats(spz.source(), step.slice(0.4, 1)));
}

} // namespace raypick::io
