/// Leaves out the vertices that a scan gives as NaN, for lack of a return. All the others keep their numbers.
#pragma once

#include "io/import/vertex_numbering.hpp"

namespace raypick::io {

[[nodiscard]] std::size_t count_missing(const ImportedVertices& vertices);

/// Takes all the corners from each polygon that uses a missing vertex.
void drop_incomplete_polygons(Primitives& primitives, const ImportedVertices& vertices);

/// Returns the places of the points that are there. The others become copies of the first of those.
[[nodiscard]] std::vector<std::uint32_t> keep_present_points(VertexSources& points,
                                                             const ImportedVertices& vertices);

} // namespace raypick::io
