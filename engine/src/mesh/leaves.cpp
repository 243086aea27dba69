#include "mesh/leaves.hpp"

#include <algorithm>

namespace raypick::detail {
namespace {

void allocate_leaf_corners(MeshData& mesh) {
    // The kernel reads whole vectors, and prefetches a node's worth, from the last leaf too.
    constexpr std::size_t overrun = node_bytes / sizeof(float);
    const std::size_t used = 9 * mesh.tree.order.size();
    mesh.leaf_corners = Buffer<float>{used + overrun};
    std::fill_n(mesh.leaf_corners.data() + used, overrun, 0.0F);
}

} // namespace

PackedAabb fill_leaf(MeshData& mesh, Child leaf) {
    const Vec3f* positions = mesh.vertices->floats.data();
    const std::uint32_t* vertices = vertices_in(mesh, leaf).data();
    return write_leaf_rows(leaf.count(), &mesh.leaf_corners[std::size_t{9} * leaf.first()],
                           [=](std::size_t n) { return positions[vertices[n]]; });
}

std::optional<Box> bounds_of(const Vertices& vertices, const Topology& topology) {
    if (topology.indices.empty())
        return std::nullopt;
    return topology.is_submesh ? bounds_of(vertices, topology.indices) : vertices.bounds;
}

Primitives primitives_of(const MeshData& mesh) {
    const std::vector<std::uint32_t>& indices = mesh.topology->indices;
    return {mesh.vertices->floats, indices.data(), indices.size() / 3, 3};
}

LeafBounds take_hierarchy(MeshData& mesh, WideBvh hierarchy) {
    mesh.tree = std::move(hierarchy);
    mesh.has_tree = true;
    allocate_leaf_corners(mesh);
    mesh.leaf_indices = Buffer<std::uint32_t>{mesh.topology->indices.size()};
    return [&mesh, indices = mesh.topology->indices.data()](Child leaf) {
        std::uint32_t* copy = &mesh.leaf_indices[std::size_t{3} * leaf.first()];
        for (const std::uint32_t triangle : mesh.tree.primitives_under(leaf))
            for (std::size_t corner = 0; corner < 3; ++corner)
                *copy++ = indices[std::size_t{3} * triangle + corner];
        return fill_leaf(mesh, leaf);
    };
}

void build_tree(MeshData& mesh, const BuildOptions& options) {
    mesh.has_tree = options.tree == Tree::build && !mesh.rest_bounds;
    mesh.tree = {};
    mesh.leaf_corners = {};
    mesh.leaf_indices = {};
    mesh.rig_bounds = nullptr;
    if (options.tree == Tree::skip || !mesh.rest_bounds)
        return;
    if (std::optional<WideBvh> hierarchy = build_hierarchy(primitives_of(mesh), *mesh.rest_bounds, options))
        fit_boxes(mesh.tree, options.threads, take_hierarchy(mesh, std::move(*hierarchy)));
}

void refit_tree(MeshData& mesh) {
    if (mesh.tree.empty())
        return;
    mesh.tree = copy_hierarchy(mesh.tree);
    allocate_leaf_corners(mesh);
    fit_boxes(mesh.tree, 1, [&](Child leaf) { return fill_leaf(mesh, leaf); });
}

} // namespace raypick::detail
