#include <raypick/io/utf8.hpp>

#include <array>
#include <bit>

namespace raypick::io {

std::filesystem::path from_utf8(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Character take_character(std::string_view& text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const auto take = [&](std::size_t length, std::optional<char32_t> code) {
        const Character character{text.substr(0, length), code};
        text.remove_prefix(length);
        return character;
    };
    const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
    if (length == 0)
        return take(1, byte(0));
    if (length == 1 || length > 4 || length > text.size())
        return take(1, std::nullopt);
    char32_t code = byte(0) & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0) != 0x80)
            return take(1, std::nullopt);
        code = code << 6 | (byte(i) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    const bool valid = code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid ? take(length, code) : take(1, std::nullopt);
}

bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

} // namespace raypick::io
