/// Turns Assimp's bones into the neutral model's skins.
#pragma once

#include "io/import/imported_model.hpp"

#include <assimp/scene.h>

#include <map>

namespace raypick::io {

/// Holds the first node of each name.
using NodesByName = std::map<std::string, std::uint32_t>;

[[nodiscard]] NodesByName nodes_by_name(const std::vector<ImportedNode>& nodes);

/// Gives the vertices the weights of the mesh's bones. Those with none follow a last joint, the mesh's node.
void import_bone_weights(const aiMesh& mesh, ImportedVertices& vertices);

/// Gives a skin to each use of a mesh that has weights. Throws `Error` for a bone that has no node.
void import_skins(const aiScene& scene, ImportedModel& model);

} // namespace raypick::io
