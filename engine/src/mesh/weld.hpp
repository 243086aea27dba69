// Gives one number to all the vertices at one position.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

struct WeldedVertices {
    /// Each position once, in the present pose.
    std::vector<Vec3> positions;
    /// For each vertex that was given, its place in `positions`.
    std::vector<std::uint32_t> numbers;
};

WeldedVertices weld_vertices(const MeshData& mesh, std::span<const std::uint32_t> vertices);

} // namespace raypick::detail
