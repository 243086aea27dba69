#include "io/import/codecs/ktx2.hpp"

#if RAYPICK_WITH_KTX2
#include <basisu_transcoder.h>
#endif

#include <bit>
#include <climits>
#include <cstring>
#include <mutex>

namespace raypick::io {
namespace {

/// What follows the 12 bytes of the identifier, in the KTX 2.0 specification.
struct Ktx2Fields {
    std::uint32_t vk_format, type_size, width, height, depth, layers, faces, levels, supercompression;
    std::uint32_t descriptor_offset, descriptor_size, metadata_offset, metadata_size;
};

/// A data format descriptor with one sample takes this many bytes.
constexpr std::size_t least_descriptor_size = 44;

bool descriptor_allows_alpha(std::string_view descriptor) {
    constexpr std::uint8_t etc1s = 163;
    constexpr std::uint8_t uastc = 166;
    constexpr int uastc_rgb = 0;
    const auto color_model = static_cast<std::uint8_t>(descriptor[12]);
    const int first_channel = descriptor[31] & 15;
    // ETC1S keeps alpha in a second sample.
    if (color_model == etc1s)
        return descriptor.size() > least_descriptor_size;
    return color_model != uastc || first_channel != uastc_rgb;
}

} // namespace

std::optional<Ktx2Header> read_ktx2_header(std::string_view bytes) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t identifier_size = 12;
    Ktx2Fields fields{};
    if (bytes.size() < identifier_size + sizeof fields || bytes.size() > INT_MAX)
        return std::nullopt;
    std::memcpy(&fields, bytes.data() + identifier_size, sizeof fields);
    if (fields.descriptor_size < least_descriptor_size ||
        std::uint64_t{fields.descriptor_offset} + fields.descriptor_size > bytes.size() ||
        std::uint64_t{fields.metadata_offset} + fields.metadata_size > bytes.size())
        return std::nullopt;
    constexpr std::uint32_t first_astc_format = 157;
    constexpr std::uint32_t last_astc_format = 184;
    return Ktx2Header{
        fields.width, fields.height,
        fields.vk_format >= first_astc_format && fields.vk_format <= last_astc_format,
        descriptor_allows_alpha(bytes.substr(fields.descriptor_offset, fields.descriptor_size))};
}

#if RAYPICK_WITH_KTX2
bool decode_ktx2(std::string_view bytes, std::span<std::uint8_t> rgba) {
    static std::once_flag tables_made;
    std::call_once(tables_made, basist::basisu_transcoder_init);
    basist::ktx2_transcoder transcoder;
    return transcoder.init(bytes.data(), static_cast<std::uint32_t>(bytes.size())) && transcoder.is_ldr() &&
           transcoder.start_transcoding() &&
           transcoder.transcode_image_level(0, 0, 0, rgba.data(), static_cast<std::uint32_t>(rgba.size() / 4),
                                            basist::transcoder_texture_format::cTFRGBA32);
}
#endif

} // namespace raypick::io
