#include "mesh/leaves.hpp"

#include "mesh/skin.hpp"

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

/// On three characters, 1 and 4 made about as quick a tree.
constexpr double joint_spread = 2;

/// Moves each vertex by a multiple of its joints' centroids. Limbs that touch at rest and part in a pose then
/// share no node, whose posed box would span them both. With arms at the sides, a ray visits a third as much.
std::vector<Vec3f> spread_by_joints(std::span<const Vec3f> positions, const RigData& rig) {
    std::vector<Vec4> sums(rig.joint_count + 1, Vec4{0});
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex)
        for_each_influence(rig, vertex, [&](std::uint32_t joint, double weight) {
            sums[joint] += weight * Vec4{Vec3{positions[vertex]}, 1};
        });
    std::vector<Vec3f> spread(positions.begin(), positions.end());
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex)
        for_each_influence(rig, vertex, [&](std::uint32_t joint, double weight) {
            spread[vertex] += Vec3f{joint_spread * weight / sums[joint].w * Vec3{sums[joint]}};
        });
    return spread;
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

BuildInput::BuildInput(const MeshData& mesh)
    : triangles{mesh.vertices->floats, mesh.topology->indices.data(), mesh.topology->indices.size() / 3, 3},
      bounds{mesh.rest_bounds.value_or(Box{})} {
    // Each of many submeshes would otherwise pass over all their vertices.
    if (!mesh.rig || mesh.rig->influences == 0 || mesh.topology->is_submesh)
        return;
    spread = spread_by_joints(mesh.vertices->floats, *mesh.rig);
    triangles.positions = spread;
    bounds = {(1 + joint_spread) * bounds.min, (1 + joint_spread) * bounds.max};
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
    const BuildInput input{mesh};
    if (std::optional<WideBvh> hierarchy = build_hierarchy(boxes_of(input.triangles), input.bounds, options))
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
