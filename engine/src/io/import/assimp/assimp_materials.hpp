/// Turns Assimp's materials into the neutral model's.
#pragma once

#include "io/import/assimp/assimp_scene.hpp"

namespace raypick::io {

/// Adds the materials and their images. Every texture takes the first set of UVs.
void import_materials(const aiScene& scene, FormatTraits format, const ImageFinder& find_image,
                      ImportedModel& model);

} // namespace raypick::io
