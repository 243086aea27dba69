/// Reads the two kinds of PLY file that hold Gaussian splats.
#pragma once

#include "io/import/ply/ply_file.hpp"
#include "io/import/splats/splat_source.hpp"

namespace raypick::io {

/// Whether the file has a property that only splats have, and no faces or edges.
[[nodiscard]] bool holds_splats(const PlyFile& file);

/// `step` covers the work after the file is read.
[[nodiscard]] ImportedSplats read_ply_splats(PlyFile& file, const LoadStep& step);

} // namespace raypick::io
