// What meshes, lines and points refuse. Each function throws `Error` with the cause.
#pragma once

#include "mesh/mesh_data.hpp"

#include <string_view>

namespace raypick::detail {

std::shared_ptr<const Vertices> checked_vertices(Positions positions);

void check_index_range(std::span<const std::uint32_t> indices, std::size_t vertex_count);

/// `primitives` names them in the plural.
void check_primitive_count(std::size_t index_count, std::size_t per_primitive, std::string_view primitives);

} // namespace raypick::detail
