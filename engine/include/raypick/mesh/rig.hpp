/// Linear blend skinning and morph targets, as in glTF: a vertex is morphed first, then skinned.
#pragma once

#include <raypick/geometry/transform.hpp>
#include <raypick/mesh/buffers.hpp>

#include <optional>
#include <vector>

namespace raypick {

/// What can move a mesh's vertices. It is given once.
struct Rig {
    /// The same number for every vertex, commonly four. Empty if there is no skin.
    Indices joints{};
    /// One for each of `joints`; none may be negative. A vertex's are scaled to sum to one. A joint with no
    /// weight is ignored, whatever its number, and a vertex with no weight at all is not skinned.
    std::vector<float> weights{};
    /// Each has an offset for every vertex, unless it is sparse.
    std::vector<Positions> morph_targets{};
    /// Empty, or one for each target. For a sparse target, it names the vertices that the offsets move, in
    /// rising order.
    std::vector<std::optional<Indices>> morph_vertices{};

    [[nodiscard]] bool is_sparse(std::size_t target) const {
        return !morph_vertices.empty() && morph_vertices[target].has_value();
    }
};

/// A list of matrices, from any range of what converts to `Transform`, such as `glm::mat4`.
struct Transforms {
    std::vector<Transform> values;

    Transforms() = default;
    Transforms(std::vector<Transform>&& moved) : values(std::move(moved)) {}
    Transforms(std::initializer_list<Transform> list) : values(list) {}

    template <typename Range>
        requires std::is_convertible_v<detail::ElementOf<Range>, Transform>
    Transforms(const Range& matrices) : values(std::begin(matrices), std::end(matrices)) {}
};

/// Where a rig stands in one frame.
struct Pose {
    /// The matrices that your vertex shader gets: each joint's transform times its inverse bind matrix. There
    /// is one for every joint that has weight, or none, which leaves the skin at rest.
    Transforms joints{};
    /// One for each morph target, or none.
    std::vector<float> morph_weights{};
};

} // namespace raypick
