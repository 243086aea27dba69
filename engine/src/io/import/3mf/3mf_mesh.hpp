/// Reads the mesh of a 3MF object, and takes the volumes that a slicer does not print out of it.
#pragma once

#include "io/import/3mf/slicer_settings.hpp"
#include "io/import/imported_model.hpp"

#include <pugixml.hpp>

#include <span>
#include <vector>

namespace raypick::io {

[[nodiscard]] ImportedMesh read_3mf_mesh(const pugi::xml_node& mesh);

/// Moves each range that is not solid into a mesh of its own, which has the volume's name. The faces and the
/// vertices that remain keep their numbers. Throws `Error` for a range that is not there or overlaps another.
[[nodiscard]] std::vector<ImportedMesh> split_off_volumes(ImportedMesh& mesh,
                                                          std::span<const VolumeRange> ranges);

} // namespace raypick::io
