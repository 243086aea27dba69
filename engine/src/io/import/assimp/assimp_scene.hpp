/// Has Assimp read a file from memory, and turns its scene into the neutral model.
#pragma once

#include "io/import/imported_model.hpp"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

namespace raypick::io {

/// The scene lives as long as `importer`. The extension of `path` chooses Assimp's reader, and other files
/// are looked for beside it.
[[nodiscard]] const aiScene& import_scene(Assimp::Importer& importer, const std::filesystem::path& path,
                                          std::string_view bytes);

/// What differs between Assimp's readers.
struct FormatTraits {
    /// The glTF reader keeps the file's vertex numbers. The others give each corner a vertex of its own.
    Numbering numbering = Numbering::weld;
    ColorSpace color_space = ColorSpace::srgb;
    /// Whether its vertices get the weights of their bones.
    bool skins = false;
    /// Whether what Assimp calls its opacity textures are that. Some readers put transparency there.
    bool opacity_maps = false;
};

/// Finds the image that a material names.
using ImageFinder = std::function<ImportedImage(const std::string& name)>;

[[nodiscard]] ImageFinder images_beside(const std::filesystem::path& model);

/// Returns the meshes, nodes and materials, in Assimp's order.
[[nodiscard]] ImportedModel import_model(const aiScene& scene, FormatTraits format,
                                         const ImageFinder& find_image);

/// The last row is ignored, since readers that invert a matrix leave rounding in it.
[[nodiscard]] Transform transform_of(const aiMatrix4x4& matrix, const aiString& node);

/// Returns the transform from each node to the model.
[[nodiscard]] std::vector<Transform> model_transforms(const std::vector<ImportedNode>& nodes);

} // namespace raypick::io
