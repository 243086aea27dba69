#include "mesh/leaves.hpp"

#include "bvh/build.hpp"

#include <algorithm>

namespace raypick::detail {
namespace {

void fill_leaves(MeshData& mesh, BoxTree shape, unsigned threads) {
    mesh.tree = std::move(shape);
    mesh.has_tree = true;
    if (mesh.tree.empty())
        return;
    // The kernel reads whole vectors, and prefetches a node's worth, from the last leaf too.
    constexpr std::size_t overrun = node_bytes / sizeof(float);
    const std::size_t used = 9 * mesh.tree.order.size();
    mesh.leaf_corners = Buffer<float>{used + overrun};
    std::fill_n(mesh.leaf_corners.data() + used, overrun, 0.0F);
    mesh.leaf_indices = Buffer<std::uint32_t>{3 * mesh.tree.order.size()};
    fit_boxes(mesh.tree, threads, [&mesh](Child leaf) {
        const std::span<const std::uint32_t> triangles = mesh.tree.primitives_under(leaf);
        std::uint32_t* indices = &mesh.leaf_indices[std::size_t{3} * leaf.first()];
        for (const std::uint32_t triangle : triangles)
            for (std::size_t corner = 0; corner < 3; ++corner)
                *indices++ = mesh.topology->indices[std::size_t{3} * triangle + corner];
        return write_leaf_corners(mesh, triangles, &mesh.leaf_corners[std::size_t{9} * leaf.first()]);
    });
}

} // namespace

Extent write_leaf_corners(const MeshData& mesh, std::span<const std::uint32_t> triangles, float* rows) {
    const Vec3f* positions = mesh.vertices->positions.data();
    const std::uint32_t* indices = mesh.topology->indices.data();
    const std::size_t count = triangles.size();
    Extent box = Extent::nothing();
    for (std::size_t lane = 0; lane < count; ++lane)
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3f position = positions[indices[std::size_t{3} * triangles[lane] + corner]];
            float* x = rows + 3 * corner * count + lane;
            x[0] = position.x;
            x[count] = position.y;
            x[2 * count] = position.z;
            box.include(Extent::around(position));
        }
    return box;
}

void build_tree(MeshData& mesh, const BuildOptions& options) {
    if (options.tree == Tree::skip)
        return;
    if (!mesh.bounds)
        fill_leaves(mesh, {}, options.threads);
    else if (auto shape =
                 shape_tree({mesh.vertices->positions, mesh.topology->indices, 3}, *mesh.bounds, options))
        fill_leaves(mesh, std::move(*shape), options.threads);
}

void refit_tree(MeshData& mesh, const BoxTree& earlier) {
    fill_leaves(mesh, copy_shape(earlier), 1);
}

} // namespace raypick::detail
