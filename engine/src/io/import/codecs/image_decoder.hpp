/// Decodes textures: PNG, JPEG, BMP and TGA with stb_image, WebP with libwebp, and KTX2 with Basis Universal.
#pragma once

#include "io/import/imported_model.hpp"

#include <variant>

namespace raypick::io {

struct EncodedImage {
    std::string bytes;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// Why an image gives no pixels.
struct ImageFault {
    enum class Kind {
        missing,     ///< there are no bytes to decode
        undecodable, ///< its bytes are damaged, or in a format that this build lacks
        no_alpha,    ///< the same, but its header says that it has no alpha channel
    };

    /// Such as "it is damaged".
    std::string cause;
    Kind kind = Kind::undecodable;
};

/// Reads the image and its header. A size past the limit throws `Error`.
[[nodiscard]] std::variant<EncodedImage, ImageFault> open_image(const ImportedImage& image);

/// Throws as `open_image` does.
[[nodiscard]] std::variant<Image, ImageFault> decode_image(const ImportedImage& image);

[[nodiscard]] std::string left_out_warning(const ImportedImage& image, const ImageFault& fault);

} // namespace raypick::io
