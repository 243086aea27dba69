// A mesh's vertices, BVH nodes and leaves as queries see them: computed on demand if it has a pose, and read
// from its buffers if not. Nothing is cached, so queries stay const.
#pragma once

#include "bvh/wide_bvh.hpp"
#include "mesh/leaves.hpp"
#include "mesh/rig_bounds.hpp"

namespace raypick::detail {

inline Vec3 vertex_at(const MeshData& mesh, std::uint32_t vertex) {
    return mesh.pose ? Vec3{pose_vertex(mesh, vertex)} : (*mesh.vertices)[vertex];
}

/// A posed box need not lie within its parent's, though both hold the triangles below.
inline const Node& node_at(const MeshData& mesh, Child node, Node& scratch) {
    if (!mesh.pose)
        return mesh.tree.nodes[node.number()];
    if (node.number() == 0 && mesh.pose->joint_boxes.empty())
        return mesh.pose->root;
    pose_node(mesh, node.number(), scratch);
    return scratch;
}

/// The leaf's nine rows, laid out as in `MeshData::leaf_corners`.
inline const float* leaf_rows_at(const MeshData& mesh, Child leaf, LeafRows& scratch) {
    if (!mesh.pose)
        return &mesh.leaf_corners[std::size_t{9} * leaf.first()];
    pose_leaf(mesh, leaf, scratch.data());
    return scratch.data();
}

/// Every vertex of a mesh that has no BVH.
inline std::span<const Vec3f> scanned_positions(const MeshData& mesh) {
    assert(mesh.tree.empty());
    return mesh.pose ? mesh.pose->vertices.floats : mesh.vertices->floats;
}

/// Puts the mesh in a pose, or at rest for none, and sets its bounds to match. Throws `Error` for a pose that
/// does not fit its rig, and then changes nothing.
void set_pose(MeshData& mesh, std::optional<Pose> pose);

/// Every query of a mesh needs its root, but a query of a character enters few of its many parts.
enum class RootPosing : std::uint8_t { in_advance, on_demand };

/// `set_pose` in two steps, for meshes that share a palette. Only the first throws, and it changes no mesh.
/// The second reuses the memory of a pose that is the mesh's alone.
CheckedPose checked_pose(std::shared_ptr<JointPalette> palette, const MeshData& mesh);
void apply_pose(MeshData& mesh, CheckedPose&& pose, RootPosing root = RootPosing::in_advance);

/// The mesh's pose, to set again after its vertices or BVH have changed.
inline std::optional<Pose> pose_of(const MeshData& mesh) {
    return mesh.pose ? std::optional{mesh.pose->palette->pose} : std::nullopt;
}

} // namespace raypick::detail
