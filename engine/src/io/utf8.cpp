#include <raypick/io/utf8.hpp>

namespace raypick::io {

std::filesystem::path from_utf8(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace raypick::io
