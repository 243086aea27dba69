/// Text in this library is UTF-8 on every platform. These carry paths to and from it, and find the
/// characters of a name that are not safe to show.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace raypick::io {

[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

struct Character {
    std::string_view bytes;
    /// None for a byte that is not UTF-8.
    std::optional<char32_t> code;
};

/// Takes the first character off a text that is not empty.
Character take_character(std::string_view& text);

/// Whether it would steer a terminal, break the line or reorder the text around it.
[[nodiscard]] bool is_control(char32_t code);

} // namespace raypick::io
