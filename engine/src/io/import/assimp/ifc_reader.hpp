/// Reads IFC2x3 in metres, with y up. Assimp builds the meshes, and what it would get wrong is refused.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io::ifc {

[[nodiscard]] ImportedModel read(const std::filesystem::path& path, std::string_view text);

/// Reads the first IFC file in a ZIP archive.
[[nodiscard]] ImportedModel read_archive(const std::filesystem::path& path, std::string_view bytes);

} // namespace raypick::io::ifc
