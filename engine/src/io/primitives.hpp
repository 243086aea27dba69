/// What a reader found in one piece of a model, and the parts that it makes.
#pragma once

#include <raypick/scene/object.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace raypick::io {

/// All as vertex numbers.
struct Primitives {
    std::vector<std::uint32_t> corners{};
    /// How many of `corners` each polygon takes.
    std::vector<std::uint32_t> polygon_sizes{};
    /// Two to a segment.
    std::vector<std::uint32_t> segment_ends{};
    std::vector<std::uint32_t> points{};

    [[nodiscard]] bool empty() const { return corners.empty() && segment_ends.empty() && points.empty(); }
};

enum class Numbering {
    keep,     ///< hits give the numbers in the primitives
    renumber, ///< each part numbers the vertices that it uses, in their order: for pieces of a long list
};

/// A mesh, lines and points, in that order, as far as there are any. Every vertex number must be in range.
[[nodiscard]] std::vector<Part> make_parts(Primitives primitives, std::span<const Vec3> vertices,
                                           Numbering numbering, const BuildOptions& options);
[[nodiscard]] std::vector<Part> make_parts(Primitives primitives, std::span<const Vec3f> vertices,
                                           Numbering numbering, const BuildOptions& options);

/// Every vertex as a point.
[[nodiscard]] Primitives point_cloud(std::size_t vertex_count);

} // namespace raypick::io
