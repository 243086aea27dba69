/// Text in this library is UTF-8 on every platform. These carry paths to and from it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace raypick::io {

[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

} // namespace raypick::io
