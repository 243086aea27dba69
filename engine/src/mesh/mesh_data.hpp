// What a `Mesh`, `Lines` or `Points` handle points to.
#pragma once

#include "bvh/tree.hpp"

#include <raypick/mesh/lines_and_points.hpp>
#include <raypick/mesh/mesh.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace raypick::detail {

struct Vertices {
    std::vector<Vec3f> positions;
    std::optional<Box> bounds;
};

struct Topology {
    /// Three to a triangle.
    std::vector<std::uint32_t> indices;
    std::size_t face_count = 0;
    /// For each triangle its polygon; empty when every polygon is a triangle.
    std::vector<std::uint32_t> faces;
    /// For each triangle, bit n is set when the side from corner n is on the outline; empty with `faces`.
    std::vector<std::uint8_t> outline_sides;
    /// Whether some polygon has under three corners, and so no triangle.
    bool has_empty_faces = false;
};

struct MeshData {
    std::shared_ptr<const Vertices> vertices;
    std::shared_ptr<const Topology> topology;
    /// None when there are no triangles.
    std::optional<Box> bounds;
    /// The largest magnitude of a coordinate.
    double reach = 0;
    bool has_tree = false;
    BoxTree tree{};
    /// The leaves' triangles. A leaf's nine rows (a.x, a.y, a.z, b.x, ...) start at `9 * first`, and each is
    /// `count` long, so a leaf that is not full wastes nothing.
    Buffer<float> leaf_corners{};
    /// Their vertex numbers, three to a triangle in the tree's order. Unlike the mesh's own, these can be
    /// fetched along with the leaf, which in a large mesh saves a tenth of a pick.
    Buffer<std::uint32_t> leaf_indices{};
};

struct WireData {
    std::shared_ptr<const Vertices> vertices;
    /// Two to a segment; none for points.
    std::shared_ptr<const std::vector<std::uint32_t>> indices;
    bool has_tree = false;
    /// Over segments or points.
    BoxTree tree{};
};

} // namespace raypick::detail
