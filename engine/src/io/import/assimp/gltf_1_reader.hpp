/// Reads the still pose of glTF 1.0, whose skins and animations Assimp skips without a trace.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io {

/// Throws `Error` if the model would have another shape with what Assimp skips.
[[nodiscard]] ImportedModel read_gltf_1(const std::filesystem::path& path, std::string_view bytes);

} // namespace raypick::io
