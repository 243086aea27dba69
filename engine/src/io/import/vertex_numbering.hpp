/// Numbers the vertices of a part. Each function returns the source of every new vertex: its old index.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io {

using VertexSources = std::vector<std::uint32_t>;

/// Rewrites `indices`, of which there must be some, to count only the vertices that they use.
[[nodiscard]] VertexSources renumber(std::vector<std::uint32_t>& indices);

/// Rewrites the primitives so that equal positions are one vertex. Those that a skin or a morph target would
/// pull apart stay apart, and take numbers after all the others.
[[nodiscard]] VertexSources weld_vertices(Primitives& primitives, const ImportedVertices& vertices);

/// Keeps every number. A vertex that `indices` do not use takes another's place, so as not to widen the
/// bounds.
[[nodiscard]] VertexSources keep_numbers(std::span<const std::uint32_t> indices, std::size_t vertex_count);

/// Picks the joints, weights and morph targets for the new vertices.
[[nodiscard]] Rig gather_rig(const ImportedVertices& vertices, const VertexSources& sources);

/// Picks an attribute's values for the new vertices, `width` for each. An absent attribute stays empty.
template <typename Value>
[[nodiscard]] std::vector<Value> gather(const std::vector<Value>& values,
                                        std::span<const std::uint32_t> sources, std::size_t width = 1) {
    std::vector<Value> gathered;
    if (values.empty())
        return gathered;
    gathered.reserve(sources.size() * width);
    for (const std::uint32_t source : sources)
        for (std::size_t i = 0; i < width; ++i)
            gathered.push_back(values[source * width + i]);
    return gathered;
}

} // namespace raypick::io
