// The .splat format is defined by its converter, convert.py in github.com/antimatter15/splat.
#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/import/splats/splat_source.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <bit>
#include <cstring>

namespace raypick::io {
namespace {

/// A file is a list of these, with no header.
struct SplatRecord {
    std::array<float, 3> center;
    std::array<float, 3> scale;
    std::array<std::uint8_t, 4> rgba;
    /// With w first. Each byte is 128 + 128 times its component.
    std::array<std::uint8_t, 4> rotation;
};
static_assert(sizeof(SplatRecord) == 32 && std::endian::native == std::endian::little);

} // namespace

ImportedModel read_splat(const std::filesystem::path& path, const LoadStep& step) {
    checked_splat_count(check_plain_file(path, limits::model_file_bytes) / sizeof(SplatRecord));
    const std::string bytes = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    if (bytes.starts_with("ply\nformat") || bytes.starts_with("ply\r\nformat"))
        throw Error{"it is a PLY file under another extension; rename it to end in .ply"};
    if (bytes.size() % sizeof(SplatRecord) != 0)
        throw Error{
            fmt::format("the file is cut off, or is another format: its {} bytes are not a multiple of 32",
                        bytes.size())};
    const auto record_at = [&](std::size_t number) {
        SplatRecord record{};
        std::memcpy(&record, bytes.data() + number * sizeof record, sizeof record);
        return record;
    };
    const auto splat_at = [&](std::size_t number) {
        const SplatRecord record = record_at(number);
        const auto& [w, x, y, z] = record.rotation;
        return Splat::from_scale_and_rotation(record.center, record.scale,
                                              {x - 128.0, y - 128.0, z - 128.0, w - 128.0},
                                              record.rgba[3] / 255.0);
    };
    const auto color_at = [&](std::size_t number) {
        const auto rgba = record_at(number).rgba;
        return Vec3(rgba[0], rgba[1], rgba[2]) / 255.0;
    };
    return model_of(
        import_splats({bytes.size() / sizeof(SplatRecord), splat_at, color_at}, step.slice(0.2, 1)));
}

} // namespace raypick::io
