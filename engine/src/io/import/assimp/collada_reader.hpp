/// Reads COLLADA. Assimp gives the meshes, skins and materials, and the nodes and animations are read here.
#pragma once

#include "io/import/assimp/assimp_scene.hpp"

namespace raypick::io::collada {

[[nodiscard]] ImportedModel read(const std::filesystem::path& path, std::string_view xml,
                                 const ImageFinder& find_image);

/// Reads a ZAE file, which holds a document and its images.
[[nodiscard]] ImportedModel read_archive(const std::filesystem::path& path, std::string bytes);

} // namespace raypick::io::collada
