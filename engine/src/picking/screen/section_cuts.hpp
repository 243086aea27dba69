// The corners and edges that section planes make where they cut a primitive.
#pragma once

#include "picking/screen/projected_shape.hpp"

namespace raypick::detail {

/// In the primitives' space. No section removes any of them, but the bounds may.
struct SectionCuts {
    /// Where a section crosses an edge, or meets another section on the surface.
    std::vector<Vec4> corners;
    /// Those of a triangle. Their ends may be at infinity.
    std::vector<std::array<Vec4, 2>> edges;
};

[[nodiscard]] SectionCuts section_cuts(const ProjectedShape& part, const Primitive& primitive);

} // namespace raypick::detail
