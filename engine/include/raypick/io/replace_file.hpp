/// Saving that cannot leave half a file.
#pragma once

#include <filesystem>
#include <string_view>

namespace raypick::io {

/// Writes beside the file, then renames, so that a reader or a crash sees the old bytes or the new. Throws
/// `Error` with the cause; the caller adds the file's name.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace raypick::io
