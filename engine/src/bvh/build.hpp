// Building a tree takes two steps: deciding its shape, and fitting boxes to it. A refit is the second alone.
#pragma once

#include "bvh/extent.hpp"
#include "bvh/tree.hpp"

#include <raypick/mesh/build_options.hpp>

#include <functional>
#include <optional>

namespace raypick::detail {

/// Points, segments or triangles.
struct Primitives {
    std::span<const Vec3f> positions;
    /// `corner_count` to a primitive; unused for points.
    std::span<const std::uint32_t> indices;
    std::size_t corner_count;

    [[nodiscard]] std::size_t size() const {
        return corner_count == 1 ? positions.size() : indices.size() / corner_count;
    }
    [[nodiscard]] Extent box_of(std::size_t primitive) const {
        if (corner_count == 1)
            return Extent::around(positions[primitive]);
        const std::uint32_t* corners = &indices[corner_count * primitive];
        Extent box = Extent::around(positions[corners[0]]);
        box.include(Extent::around(positions[corners[1]]));
        box.include(Extent::around(positions[corners[corner_count - 1]]));
        return box;
    }
};

/// A tree with no boxes yet over one or more primitives within `bounds`; none if cancelled.
std::optional<BoxTree> shape_tree(const Primitives& primitives, const Box& bounds,
                                  const BuildOptions& options);

/// A tree of the same shape, with no boxes yet.
BoxTree copy_shape(const BoxTree& tree);

void fit_boxes(BoxTree& tree, unsigned threads, const std::function<Extent(Child leaf)>& box_of_leaf);

} // namespace raypick::detail
