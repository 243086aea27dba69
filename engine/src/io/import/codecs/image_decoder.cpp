#include "io/import/codecs/image_decoder.hpp"

#include "io/import/codecs/ktx2.hpp"
#include "io/import/codecs/stb.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>
#if RAYPICK_WITH_WEBP
#include <webp/decode.h>
#endif

#include <climits>

namespace raypick::io {
namespace {

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

const std::uint8_t* data_of(const EncodedImage& image) {
    return reinterpret_cast<const std::uint8_t*>(image.bytes.data());
}

/// Names the formats that no build decodes.
std::optional<std::string_view> foreign_image_format(std::string_view bytes) {
    struct Signature {
        std::string_view format;
        std::string_view magic;
        std::size_t offset = 0;
    };
    for (const Signature& known : std::initializer_list<Signature>{{"ASTC", "\x13\xAB\xA1\x5C"},
                                                                   {"AVIF", "ftypavi", 4},
                                                                   {"Basis", "sB\x13"},
                                                                   {"DDS", "DDS "},
                                                                   {"GIF", "GIF8"},
                                                                   {"KTX 1", "\xABKTX 11"},
                                                                   {"OpenEXR", "v/1\x01"},
                                                                   {"PSD", "8BPS"},
                                                                   {"TIFF", "II*"},
                                                                   {"TIFF", {"MM\0*", 4}}})
        if (bytes.size() >= known.offset && bytes.substr(known.offset).starts_with(known.magic))
            return known.format;
    return std::nullopt;
}

std::optional<ImageFault> read_webp_size([[maybe_unused]] EncodedImage& image) {
#if RAYPICK_WITH_WEBP
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data_of(image), image.bytes.size(), &width, &height) == 0)
        return ImageFault{"it is a damaged WebP file"};
    image.width = static_cast<std::uint32_t>(width);
    image.height = static_cast<std::uint32_t>(height);
    return std::nullopt;
#else
    // A lossy file with alpha starts with another chunk.
    const bool is_plain_lossy = image.bytes.compare(12, 4, "VP8 ") == 0;
    return ImageFault{"it is WebP, and this raypick was built without libwebp",
                      is_plain_lossy ? ImageFault::Kind::no_alpha : ImageFault::Kind::undecodable};
#endif
}

std::optional<ImageFault> read_ktx2_size(EncodedImage& image) {
    const std::optional<Ktx2Header> header = read_ktx2_header(image.bytes);
    if (!header || header->width == 0 || header->height == 0)
        return ImageFault{"it is a damaged KTX2 file"};
    image.width = header->width;
    image.height = header->height;
#if RAYPICK_WITH_KTX2
    return std::nullopt;
#else
    return ImageFault{fmt::format("it is {}KTX2, and this raypick was built without Basis Universal",
                                  header->is_astc ? "ASTC in " : ""),
                      header->may_have_alpha ? ImageFault::Kind::undecodable : ImageFault::Kind::no_alpha};
#endif
}

std::optional<ImageFault> read_image_size(EncodedImage& image) {
    if (is_webp(image.bytes))
        return read_webp_size(image);
    if (is_ktx2(image.bytes))
        return read_ktx2_size(image);
    if (const std::optional<std::string_view> format = foreign_image_format(image.bytes))
        return ImageFault{fmt::format("it is {}, which raypick cannot decode", *format)};
    int width = 0;
    int height = 0;
    if (image.bytes.size() > INT_MAX ||
        stbi_info_from_memory(data_of(image), static_cast<int>(image.bytes.size()), &width, &height,
                              nullptr) == 0 ||
        width <= 0 || height == 0)
        return ImageFault{"it is damaged, or is not PNG, JPEG, WebP, KTX2, BMP or TGA"};
    image.width = static_cast<std::uint32_t>(width);
    // A BMP file that starts with its top row has a negative height.
    image.height = height < 0 ? 0U - static_cast<std::uint32_t>(height) : static_cast<std::uint32_t>(height);
    return std::nullopt;
}

bool decode_pixels(const EncodedImage& encoded, std::vector<std::uint8_t>& rgba) {
    const std::size_t size = std::size_t{4} * encoded.width * encoded.height;
#if RAYPICK_WITH_WEBP
    if (is_webp(encoded.bytes)) {
        rgba.resize(size);
        return WebPDecodeRGBAInto(data_of(encoded), encoded.bytes.size(), rgba.data(), size,
                                  static_cast<int>(4 * encoded.width)) != nullptr;
    }
#endif
#if RAYPICK_WITH_KTX2
    if (is_ktx2(encoded.bytes)) {
        rgba.resize(size);
        return decode_ktx2(encoded.bytes, rgba);
    }
#endif
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(data_of(encoded), static_cast<int>(encoded.bytes.size()), &width, &height,
                              &channels, 4),
        stbi_image_free};
    if (!pixels || std::size_t{4} * width * height != size)
        return false;
    rgba.assign(pixels.get(), pixels.get() + size);
    return true;
}

} // namespace

std::variant<EncodedImage, ImageFault> open_image(const ImportedImage& image) {
    EncodedImage encoded;
    try {
        encoded.bytes = image.read();
    } catch (const std::runtime_error& error) {
        return ImageFault{error.what(), ImageFault::Kind::missing};
    }
    if (std::optional<ImageFault> fault = read_image_size(encoded))
        return std::move(*fault);
    if (encoded.width > limits::image_side || encoded.height > limits::image_side)
        throw Error{fmt::format("texture {} is {} by {} pixels, over the limit of {} a side", image.name,
                                encoded.width, encoded.height, limits::image_side)};
    return encoded;
}

std::variant<Image, ImageFault> decode_image(const ImportedImage& image) {
    const std::variant<EncodedImage, ImageFault> opened = open_image(image);
    if (const auto* fault = std::get_if<ImageFault>(&opened))
        return *fault;
    const auto& encoded = std::get<EncodedImage>(opened);
    Image decoded{encoded.width, encoded.height};
    if (decode_pixels(encoded, decoded.rgba))
        return decoded;
    return ImageFault{is_ktx2(encoded.bytes)
                          ? "it is damaged, or is a kind of KTX2 that raypick cannot decode"
                          : "it is damaged or cut off"};
}

std::string left_out_warning(const ImportedImage& image, const ImageFault& fault) {
    return fmt::format("texture {} is left out: {}", image.name, fault.cause);
}

} // namespace raypick::io
