/// Reads a primitive of KHR_gaussian_splatting, from its accessors or from SPZ.
#pragma once

#include "io/import/gltf/accessors.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io {

/// Whether it has any extension or attribute of splats, even if it lacks the rest.
[[nodiscard]] bool is_splat_primitive(GltfValue primitive);

[[nodiscard]] ImportedSplats read_gltf_splats(const GltfFile& file, GltfValue primitive, Accessors& accessors,
                                              Warnings& warnings, const LoadStep& step);

} // namespace raypick::io
