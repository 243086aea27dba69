/// Reads the header of a KTX2 texture, and decodes its largest level with Basis Universal.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace raypick::io {

struct Ktx2Header {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    bool is_astc = false;
    bool may_have_alpha = true;
};

[[nodiscard]] inline bool is_ktx2(std::string_view bytes) {
    return bytes.starts_with("\xABKTX 20");
}

/// Returns nothing for a file that is damaged or cut off.
[[nodiscard]] std::optional<Ktx2Header> read_ktx2_header(std::string_view bytes);

/// Only in a build with Basis Universal. The header must be sound, and `rgba` have four bytes for each pixel.
[[nodiscard]] bool decode_ktx2(std::string_view bytes, std::span<std::uint8_t> rgba);

} // namespace raypick::io
