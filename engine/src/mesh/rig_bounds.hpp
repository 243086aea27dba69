// Conservative AABBs of a BVH node in any pose, from its rest boxes and without skinning a vertex, in the
// spirit of James and Pai's BD-Tree (2004) and of Kavan and Žára (2005).
//
// Morphs widen a rest box by weight times its vertices' range of offsets. A skinned vertex is then a convex
// combination of its images under its joints. Each joint has at least some weight l at every vertex of the
// box, so the vertex lies in
//
//     sum of l * (the box moved by that joint)  +  (1 - sum of l) * (the union of those moved boxes).
//
// Near the root every l is 0 and this is the union. In a leaf the weights hardly vary, and it is nearly
// tight.
#pragma once

#include "bvh/budget.hpp"
#include "mesh/skin.hpp"

namespace raypick::detail {

/// A number for each of a node's boxes.
using SlotRow = std::array<float, tree_width>;

/// It depends on the rig and the BVH's hierarchy, but not on the rest positions.
struct RigBounds {
    struct Joint {
        /// Minus infinity for a box that the joint does not move.
        SlotRow least_weight;
        std::uint32_t number;
    };
    struct Morph {
        /// The AABBs of the offsets, laid out as `Node::sides`.
        std::array<SlotRow, 6> sides;
        std::uint32_t target;
    };
    struct OfNode {
        std::vector<Joint> joints;
        /// Only the targets that move something in the node.
        std::vector<Morph> morphs;
    };

    std::vector<OfNode> nodes;
    /// The vertices that no triangle uses, and so no node holds. Those of a submesh do not count.
    std::vector<std::uint32_t> loose_vertices;

    [[nodiscard]] std::size_t bytes() const;
};

class JointGatherer;

/// Needs a mesh with a rig and a BVH that is not empty, which must outlive it.
class RigBoundsBuilder {
public:
    explicit RigBoundsBuilder(const MeshData& mesh);
    ~RigBoundsBuilder();

    /// Returns the bounds once they are finished, and until then null.
    std::shared_ptr<const RigBounds> resume(Budget& budget);

private:
    bool find_loose_vertices(Budget& budget);
    bool bound_nodes(Budget& budget);

    const MeshData& mesh_;
    std::shared_ptr<RigBounds> bounds_;
    std::unique_ptr<JointGatherer> gatherer_;
    std::vector<bool> is_used_;
    std::size_t used_count_ = 0;
    /// How far each pass has come.
    std::size_t cleared_ = 0;
    std::size_t marked_ = 0;
    std::size_t listed_ = 0;
    std::size_t added_ = 0;
    std::size_t bounded_ = 0;
};

/// One for each joint of a mesh that has a skin and its `rig_bounds`.
std::vector<JointBox> joint_boxes_of(const MeshData& mesh);

/// Writes a node with its boxes in the mesh's pose. It is in `simd/pose_node.cpp`, as is the next.
void pose_node(const MeshData& mesh, std::uint32_t number, Node& posed);

/// The union of the pose's `joint_boxes`, each moved by its joint. It holds a mesh that is not morphed.
Box box_around_joints(const PoseData& pose, std::uint32_t joint_count);

} // namespace raypick::detail
