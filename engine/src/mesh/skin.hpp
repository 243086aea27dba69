// Linear blend skinning and morph targets, one vertex at a time. Every query gets a vertex from the same
// float arithmetic, so it is the same in each leaf that uses it, and no ray leaks.
#pragma once

#include "geometry/math.hpp"
#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// What a sparse morph target adds to one vertex.
struct SparseOffset {
    std::uint32_t target;
    Vec3f offset;
};

struct RigData {
    /// A vertex's weights sum to one and name each joint once. Its unused places come last, and are zero.
    Rig rig;
    /// Places for each vertex; 0 with no skin.
    std::size_t influences = 0;
    /// One more than the highest joint that has weight. As a joint's number it stands for the identity, which
    /// moves the vertices that have no weight.
    std::uint32_t joint_count = 0;
    /// In rising order. A part of a character often uses a few of its many joints, and a pose prepares only
    /// those.
    std::vector<std::uint32_t> used_joints{};
    /// For each morph target, the largest magnitude of an offset.
    std::vector<double> morph_magnitudes{};
    /// The targets that are not sparse.
    std::vector<std::uint32_t> dense_targets{};
    /// The others' offsets, vertex after vertex, and where each vertex's start. Both are empty if there are
    /// none.
    std::vector<SparseOffset> sparse_offsets{};
    std::vector<std::size_t> sparse_starts{};
    /// The most that any one vertex has.
    std::size_t most_sparse_offsets = 0;

    [[nodiscard]] std::span<const SparseOffset> sparse_offsets_of(std::uint32_t vertex) const {
        if (sparse_starts.empty())
            return {};
        return {sparse_offsets.data() + sparse_starts[vertex],
                sparse_offsets.data() + sparse_starts[vertex + 1]};
    }
};

/// Columns of four, so that each is one SIMD vector.
using JointMatrix = std::array<std::array<float, 4>, 4>;

inline constexpr JointMatrix identity_joint{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 0}}};

/// A pose with its joint matrices in float, which the parts of a character share. A joint is checked and
/// converted when the first mesh that uses it is posed.
struct JointPalette {
    /// The infinity norms of a matrix's two parts, which bound how far it can carry a vertex.
    struct Gain {
        double linear;
        double translation;
    };

    JointPalette(Pose given, const Vec3& local_origin)
        : pose{std::move(given)}, origin{local_origin}, matrices(pose.joints.values.size()),
          gains(matrices.size()) {}

    Pose pose;
    /// What the meshes' vertices are relative to.
    Vec3 origin;
    std::vector<JointMatrix> matrices;
    /// None for a joint that is not converted.
    std::vector<std::optional<Gain>> gains;
};

/// A pose that is known to fit one mesh.
struct CheckedPose {
    std::shared_ptr<const JointPalette> palette;
    /// The palette's matrices, or null if the skin is at rest.
    const JointMatrix* joints = nullptr;
    /// The dense morph targets whose weight is not zero.
    std::vector<std::uint32_t> morphs{};
    /// How many targets of either kind have such a weight.
    std::size_t morph_count = 0;
    /// Bounds the posed coordinates.
    double magnitude = 0;
    /// What posed boxes are padded by.
    float margin = 0;

    [[nodiscard]] float morph_weight(std::uint32_t target) const {
        return palette->pose.morph_weights[target];
    }
};

/// The AABB at rest of all that a joint moves.
struct JointBox {
    std::array<float, 3> center;
    std::array<float, 3> half_size;
    std::uint32_t joint;
};

struct PoseData : CheckedPose {
    /// If there are any, they gave the mesh its bounds, and `root` is not posed.
    std::vector<JointBox> joint_boxes;
    /// The BVH's root in this pose.
    Node root;
    /// Only a mesh with no BVH is posed in advance, since a scan reads every vertex.
    Vertices vertices;
};

/// Calls `take(joint, weight)` for each joint that moves a vertex of a skin.
template <typename Take>
RAYPICK_INLINE void for_each_influence(const RigData& data, std::uint32_t vertex, const Take& take) {
    const float* weights = &data.rig.weights[data.influences * vertex];
    const std::uint32_t* joints = &data.rig.joints.values[data.influences * vertex];
    if (weights[0] == 0)
        take(data.joint_count, 1.0F);
    for (std::size_t i = 0; i < data.influences && weights[i] != 0; ++i)
        take(joints[i], weights[i]);
}

/// Throws `Error` for a rig that does not fit so many vertices.
std::shared_ptr<const RigData> checked_rig(Rig rig, std::size_t vertex_count);

/// Prepares a pose of a mesh whose rest coordinates are within `rest_magnitude` of the palette's origin.
/// Throws `Error` for one that does not fit the rig.
CheckedPose checked_pose(std::shared_ptr<JointPalette> palette, const RigData& rig, double rest_magnitude);

/// These three need a mesh with a pose. They are in `simd/pose_node.cpp`.
Vec3f pose_vertex(const MeshData& mesh, std::uint32_t vertex);
void pose_vertices(const MeshData& mesh, Vec3f* posed);
void pose_leaf(const MeshData& mesh, Child leaf, float* rows);

} // namespace raypick::detail
