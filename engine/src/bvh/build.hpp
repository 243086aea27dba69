// Top-down construction of a BVH's hierarchy. `refit.hpp` then fits its AABBs.
#pragma once

#include "bvh/binary_builder.hpp"
#include "bvh/refit.hpp"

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

/// What a BVH is built from.
struct PrimitiveBoxes {
    std::size_t count;
    /// Writes the boxes of a run of primitives. Several threads may call it at once.
    std::function<void(std::size_t first, std::span<PackedAabb> boxes)> write;
};

PrimitiveBoxes boxes_of(const Primitives& primitives);

/// Makes a BVH with no boxes yet over one or more primitives within `bounds`.
class HierarchyBuilder {
public:
    HierarchyBuilder(const PrimitiveBoxes& primitives, const Box& bounds);
    /// Its stages point into it.
    HierarchyBuilder(const HierarchyBuilder&) = delete;
    HierarchyBuilder& operator=(const HierarchyBuilder&) = delete;

    /// Returns the BVH once it is finished and the working data is freed.
    std::optional<WideBvh> resume(Budget& budget);

private:
    bool make_boxes(Budget& budget);
    bool write_order(Budget& budget);

    PrimitiveBoxes primitives_;
    float scale_;
    Buffer<PackedAabb> boxes_;
    std::size_t boxed_ = 0;
    Subtree root_;
    BinaryBuilder binary_;
    Collapser collapser_;
    Buffer<std::uint32_t> order_;
    std::size_t ordered_ = 0;
};

/// The same all at once. Returns none if cancelled.
std::optional<WideBvh> build_hierarchy(const PrimitiveBoxes& primitives, const Box& bounds,
                                       const BuildOptions& options);

/// Bounds each leaf by its primitives. The tree must outlive the result.
LeafBounds leaf_bounds_of(const WideBvh& tree, const Primitives& primitives);

} // namespace raypick::detail
