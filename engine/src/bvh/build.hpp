// Top-down construction of a BVH's hierarchy. `refit.hpp` then fits its AABBs.
#pragma once

#include "bvh/packed_aabb.hpp"
#include "bvh/wide_bvh.hpp"

#include <raypick/mesh/build_options.hpp>

#include <optional>

namespace raypick::detail {

/// Points, segments or triangles.
struct Primitives {
    std::span<const Vec3f> positions;
    /// `corner_count` to a primitive. With none, a point's number is that of its vertex.
    const std::uint32_t* indices;
    std::size_t count;
    std::size_t corner_count;

    [[nodiscard]] PackedAabb box_of(std::size_t primitive) const {
        if (corner_count == 1)
            return PackedAabb::around(positions[indices == nullptr ? primitive : indices[primitive]]);
        const std::uint32_t* corners = &indices[corner_count * primitive];
        PackedAabb box = PackedAabb::around(positions[corners[0]]);
        box.include(PackedAabb::around(positions[corners[1]]));
        box.include(PackedAabb::around(positions[corners[corner_count - 1]]));
        return box;
    }
};

/// Returns a BVH with no boxes yet over one or more primitives within `bounds`, or none if cancelled.
std::optional<WideBvh> build_hierarchy(const Primitives& primitives, const Box& bounds,
                                       const BuildOptions& options);

} // namespace raypick::detail
