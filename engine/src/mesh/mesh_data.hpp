// What a `Mesh`, `Lines` or `Points` handle points to.
#pragma once

#include "bvh/wide_bvh.hpp"
#include "mesh/lazy.hpp"
#include "mesh/vertices.hpp"

#include <raypick/mesh/lines_and_points.hpp>
#include <raypick/mesh/mesh.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace raypick::detail {

struct DirectedEdge {
    std::uint32_t from;
    std::uint32_t to;

    friend bool operator==(const DirectedEdge&, const DirectedEdge&) = default;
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
    /// Whether the vertices are a larger buffer's, of which only those that triangles use count.
    bool is_submesh = false;
    /// The sides of triangles that no other runs back along, by vertex numbers alone.
    Lazy<std::vector<DirectedEdge>> open_edges{};
};

/// The alpha masks of a mesh that has one for each of its materials. None has UVs or alphas of its own.
struct MaterialMasks {
    std::vector<AlphaMask> masks;
    /// Each triangle's index in `masks`. It may be empty when there is only one.
    std::vector<std::uint32_t> triangle_masks;
    /// Three to a triangle, or none if the textures are read by the mesh's own UVs.
    Uvs corner_uvs;
};

class Caps;
struct RigData;
struct RigBounds;
struct PoseData;

/// Copies share every buffer. The vertices, the BVH's boxes and its leaves are those of the rest shape:
/// queries read them through `posed.hpp`. They and the bounds are relative to `Vertices::origin`.
struct MeshData {
    std::shared_ptr<const Vertices> vertices;
    std::shared_ptr<const Topology> topology;
    /// Holds the mesh in its pose. None when there are no triangles.
    std::optional<Box> bounds{};
    /// The largest magnitude of a coordinate.
    double magnitude = 0;
    /// The vertices, if queries must read doubles and not the leaves' copies. A pose is in float.
    const Vec3* doubles = nullptr;
    bool has_tree = false;
    WideBvh tree{};
    /// The leaves' triangles. A leaf's nine rows (a.x, a.y, a.z, b.x, ...) start at `9 * first`, and each is
    /// `count` long, so a leaf that is not full wastes nothing.
    Buffer<float> leaf_corners{};
    /// Their vertex numbers, three to a triangle in the tree's order. Unlike the mesh's own, these can be
    /// fetched along with the leaf, which in a large mesh saves a tenth of a pick.
    Buffer<std::uint32_t> leaf_indices{};

    std::shared_ptr<const PoseData> pose{};
    std::shared_ptr<const RigData> rig{};
    /// Only with both a rig and a BVH.
    std::shared_ptr<const RigBounds> rig_bounds{};
    std::optional<Box> rest_bounds{};

    std::shared_ptr<const Uvs> uvs{};
    std::shared_ptr<const AlphaMask> alpha_mask{};
    /// The mask whose `uvs` and `vertex_alpha` apply: that one, or another mesh's.
    std::shared_ptr<const AlphaMask> vertex_mask{};
    /// If there are any, they apply instead, and `alpha_mask` is the first of them that has a texture.
    std::shared_ptr<const MaterialMasks> material_masks{};
    SharedSpan<std::string> joint_names{};
    UvLayout uv_layout = UvLayout::per_vertex;
    Sides sides = Sides::front;

    /// What closes the mesh's holes, for `contains`. `set_pose`, which follows every edit, forgets it.
    Lazy<Caps> caps{};

    /// Bounds the relative rounding of a coordinate.
    [[nodiscard]] double precision() const { return doubles == nullptr ? float_precision : rounding; }
};

/// The data of `Lines` and `Points`.
struct WireData {
    std::shared_ptr<const Vertices> vertices;
    /// Two for a segment, and one for a point.
    unsigned corner_count;
    /// Null for points that are all the vertices.
    std::shared_ptr<const std::vector<std::uint32_t>> indices{};
    /// Whether the vertices are a larger buffer's, of which only those that `indices` name count.
    bool is_subset = false;
    /// Relative to `Vertices::origin`. None when there are no segments or points.
    std::optional<Box> bounds{};
    bool has_tree = false;
    /// Over segments or points.
    WideBvh tree{};
    double pick_radius = 0;

    [[nodiscard]] const std::uint32_t* index_data() const { return indices ? indices->data() : nullptr; }
    [[nodiscard]] std::size_t size() const {
        return indices ? indices->size() / corner_count : vertices->size();
    }
};

} // namespace raypick::detail
