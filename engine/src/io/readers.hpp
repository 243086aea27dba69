/// The model readers. They throw `Error` with the place and the cause; the caller adds the file's name.
#pragma once

#include "io/stage.hpp"

namespace raypick::io {

[[nodiscard]] Model read_obj(const std::filesystem::path& path, const Stage& stage);
[[nodiscard]] Model read_with_assimp(const std::filesystem::path& path, const Stage& stage);

/// `extension` is in lower case, without the dot.
[[nodiscard]] bool assimp_reads(const std::string& extension);

void check_part_count(std::size_t parts);

} // namespace raypick::io
