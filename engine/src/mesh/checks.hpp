// Validation of the buffers of meshes, lines and points. Each function throws `Error` with the cause.
#pragma once

#include "mesh/mesh_data.hpp"

#include <string_view>

namespace raypick::detail {

/// Both `owners` and `things` are in the plural: "there are 8 vertices, but 7 positions were given".
void check_one_each(std::size_t owner_count, std::string_view owners, std::size_t thing_count,
                    std::string_view things);

void check_index_range(std::span<const std::uint32_t> indices, std::size_t vertex_count);

/// `owner` is what the message says that they belong to.
void check_rising(std::span<const std::uint32_t> indices, std::string_view owner);

/// `primitives` names them in the plural.
void check_primitive_count(std::size_t index_count, std::size_t per_primitive, std::string_view primitives);

} // namespace raypick::detail
