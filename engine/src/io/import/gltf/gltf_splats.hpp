/// Reads a primitive of KHR_gaussian_splatting, from its accessors or from SPZ.
#pragma once

#include "io/import/gltf/accessors.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io {

[[nodiscard]] ImportedSplats read_gltf_splats(const GltfFile& file, GltfValue primitive, Accessors& accessors,
                                              Warnings& warnings, const LoadStep& step);

} // namespace raypick::io
