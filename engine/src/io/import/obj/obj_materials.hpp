/// Reads the diffuse colors, opacities and textures of MTL files.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io {

/// Gives the model a material for each of `names`, in their order. `statements` are what follows each
/// `mtllib`. A file that cannot be read is a warning, and a material that is not found stays plain.
void read_obj_materials(const std::vector<std::string>& statements, const std::vector<std::string>& names,
                        const std::filesystem::path& folder, ImportedModel& model);

} // namespace raypick::io
