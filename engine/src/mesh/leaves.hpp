// Builds and refits a mesh's BVH, with the copies of its triangles that the leaves hold.
#pragma once

#include "bvh/build.hpp"
#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// Room for one leaf's rows, and for the SIMD load that starts in the last of them.
using LeafRows = std::array<float, 9 * leaf_capacity + leaf_capacity>;

/// Writes `count` triangles as `MeshData::leaf_corners` lays a leaf out, and returns their box. `position(n)`
/// gives the nth of their corners.
template <typename Position>
PackedAabb write_leaf_rows(std::size_t count, float* rows, const Position& position) {
    PackedAabb box = PackedAabb::empty();
    for (std::size_t lane = 0; lane < count; ++lane)
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3f p = position(3 * lane + corner);
            float* x = rows + 3 * corner * count + lane;
            x[0] = p.x;
            x[count] = p.y;
            x[2 * count] = p.z;
            box.include(PackedAabb::around(p));
        }
    return box;
}

/// The vertex numbers of a leaf's corners.
inline std::span<const std::uint32_t> vertices_in(const MeshData& mesh, Child leaf) {
    return {&mesh.leaf_indices[std::size_t{3} * leaf.first()], std::size_t{3} * leaf.count()};
}

/// Copies a leaf's rest positions into its rows, and returns their box.
PackedAabb fill_leaf(MeshData& mesh, Child leaf);

/// The AABB of a mesh with these positions; none if it has no triangles.
std::optional<Box> bounds_of(const Vertices& vertices, const Topology& topology);

/// What the hierarchy of a mesh that has triangles is built over.
struct BuildInput {
    explicit BuildInput(const MeshData& mesh);
    BuildInput(const BuildInput&) = delete;
    BuildInput& operator=(const BuildInput&) = delete;

    /// A skin's vertices, with those of different joints drawn apart. Empty for other meshes.
    std::vector<Vec3f> spread;
    Primitives triangles;
    Box bounds;
};

/// Gives the mesh a BVH with no boxes yet. Fitting them with the result also fills its leaves.
LeafBounds take_hierarchy(MeshData& mesh, WideBvh hierarchy);

/// Replaces the mesh's BVH, or leaves it with none if the options skip or cancel the build.
void build_tree(MeshData& mesh, const BuildOptions& options);

/// Replaces the BVH's boxes and leaves with new ones, for the mesh's present vertices.
void refit_tree(MeshData& mesh);

} // namespace raypick::detail
