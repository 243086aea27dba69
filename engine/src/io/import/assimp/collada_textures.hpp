/// Reads what Assimp leaves out of COLLADA's textures: their UVs, their wrapping and the modes of opacity.
#pragma once

#include "io/import/assimp/collada_document.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io::collada {

/// Completes the materials that Assimp read from the document.
void complete_textures(const Document& document, std::span<ImportedMaterial> materials);

} // namespace raypick::io::collada
