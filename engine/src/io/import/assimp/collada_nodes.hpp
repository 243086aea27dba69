/// Reads COLLADA's nodes in double precision, with the transforms that its animations drive.
#pragma once

#include "io/animation/armature.hpp"
#include "io/import/assimp/collada_document.hpp"

#include <span>

namespace raypick::io::collada {

/// Returns the scene and then its nodes in Assimp's order, once for each time that they are instanced.
[[nodiscard]] std::vector<Element> scene_nodes(const Document& document);

/// One element of a node that an animation can drive.
struct NodeProperty {
    enum class Kind { translate, rotate, scale, matrix, lookat, visibility };

    Kind kind = Kind::translate;
    /// Channels name it by this.
    std::string sid{};
    /// There are as many as its kind needs.
    std::vector<double> numbers{};
};

/// Throws `Error` for one that is malformed or is not read.
[[nodiscard]] std::vector<NodeProperty> properties_of(Element node);

[[nodiscard]] NodeState state_of(std::span<const NodeProperty> properties);

/// Takes 16 numbers by rows.
[[nodiscard]] Mat4 matrix_from_rows(std::span<const double> numbers);

} // namespace raypick::io::collada
