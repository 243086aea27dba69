/// Welds equal vertices with a hash table, for the formats that give each corner a vertex of its own.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace raypick::io {

struct Welded {
    /// Every old vertex's new number.
    std::vector<std::uint32_t> numbers;
    /// Every new vertex's old number.
    std::vector<std::uint32_t> sources;
};

/// Keeps the first of each set of exactly equal vertices. Assimp's own step also joins vertices that are
/// merely close, which collapses small triangles.
[[nodiscard]] Welded weld(std::span<const Vec3> vertices);

} // namespace raypick::io
