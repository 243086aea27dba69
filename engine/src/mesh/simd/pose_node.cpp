// The formula of `rig_bounds.hpp`, for all of a node's boxes at once. No multiply-add is fused, so a posed
// mesh has the same bounds on every CPU.
#include "mesh/leaves.hpp"
#include "mesh/rig_bounds.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/simd/pose_node.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "mesh/simd/pose_vertices.inl"

using Slots = hn::CappedTag<float, tree_width>;
using SlotBoxes = std::array<SlotRow, 6>;

HWY_INLINE void morph_boxes(SlotBoxes& sides, const RigBounds::Morph& morph, float weight) {
    const Slots d;
    for (std::size_t side = 0; side < 6; ++side)
        for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(d)) {
            const auto offsets = hn::LoadU(d, &morph.sides[weight > 0 ? side : side ^ 1][lane]);
            float* row = &sides[side][lane];
            hn::Store(hn::Add(hn::Load(d, row), hn::Mul(hn::Set(d, weight), offsets)), d, row);
        }
}

/// One vector of boxes. Taking the axes in turn keeps all of the inner loop in AVX2's registers.
HWY_INLINE void skin_boxes(SlotBoxes& sides, std::size_t lane, std::span<const RigBounds::Joint> joints,
                           const JointMatrix* matrices, std::uint32_t joint_count) {
    const Slots d;
    const auto half_of = [&](std::size_t side) {
        return hn::Mul(hn::Load(d, &sides[side][lane]), hn::Set(d, 0.5F));
    };
    const auto center_x = hn::Add(half_of(1), half_of(0));
    const auto center_y = hn::Add(half_of(3), half_of(2));
    const auto center_z = hn::Add(half_of(5), half_of(4));
    const auto half_x = hn::Sub(half_of(1), half_of(0));
    const auto half_y = hn::Sub(half_of(3), half_of(2));
    const auto half_z = hn::Sub(half_of(5), half_of(4));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        auto blend_low = hn::Zero(d);
        auto blend_high = hn::Zero(d);
        auto union_low = hn::Set(d, std::numeric_limits<float>::infinity());
        auto union_high = hn::Neg(union_low);
        auto left_over = hn::Set(d, 1.0F);
        for (const RigBounds::Joint& joint : joints) {
            const JointMatrix& m = joint.number < joint_count ? matrices[joint.number] : identity_joint;
            const auto x = hn::Set(d, m[0][axis]);
            const auto y = hn::Set(d, m[1][axis]);
            const auto z = hn::Set(d, m[2][axis]);
            const auto center = hn::Add(hn::Add(hn::Mul(x, center_x), hn::Mul(y, center_y)),
                                        hn::Add(hn::Mul(z, center_z), hn::Set(d, m[3][axis])));
            const auto half = hn::Add(hn::Add(hn::Mul(hn::Abs(x), half_x), hn::Mul(hn::Abs(y), half_y)),
                                      hn::Mul(hn::Abs(z), half_z));
            const auto least = hn::LoadU(d, &joint.least_weight[lane]);
            const auto weight = hn::Max(least, hn::Zero(d));
            // Where the joint is absent this is minus infinity, and the box inside out.
            const auto half_if_present = hn::Add(half, hn::Min(least, hn::Zero(d)));
            blend_low = hn::Add(blend_low, hn::Mul(weight, hn::Sub(center, half)));
            blend_high = hn::Add(blend_high, hn::Mul(weight, hn::Add(center, half)));
            union_low = hn::Min(union_low, hn::Sub(center, half_if_present));
            union_high = hn::Max(union_high, hn::Add(center, half_if_present));
            left_over = hn::Sub(left_over, weight);
        }
        hn::Store(hn::Add(blend_low, hn::Mul(left_over, union_low)), d, &sides[2 * axis][lane]);
        hn::Store(hn::Add(blend_high, hn::Mul(left_over, union_high)), d, &sides[2 * axis + 1][lane]);
    }
}

void pose_node_simd(const MeshData& mesh, std::uint32_t number, Node& posed) {
    const Slots d;
    const PoseData& data = *mesh.pose;
    const RigBounds::OfNode& bounds = mesh.rig_bounds->nodes[number];
    const Node& rest = mesh.tree.nodes[number];
    posed = rest;
    if (data.morph_count != 0)
        for (const RigBounds::Morph& morph : bounds.morphs)
            if (const float weight = data.morph_weight(morph.target); weight != 0)
                morph_boxes(posed.sides, morph, weight);
    for (std::size_t lane = 0; lane < tree_width && rest.children[lane].bits != 0; lane += hn::Lanes(d)) {
        if (data.joints != nullptr)
            skin_boxes(posed.sides, lane, bounds.joints, data.joints, mesh.rig->joint_count);
        // The arithmetic makes NaN of an empty slot's inside-out box, so that is put back.
        const auto is_empty = hn::Gt(hn::Load(d, &rest.sides[0][lane]), hn::Load(d, &rest.sides[1][lane]));
        for (std::size_t side = 0; side < 6; ++side) {
            float* row = &posed.sides[side][lane];
            const auto padded =
                hn::Add(hn::Load(d, row), hn::Set(d, side % 2 == 0 ? -data.margin : data.margin));
            hn::Store(hn::IfThenElse(is_empty, hn::Load(d, &rest.sides[side][lane]), padded), d, row);
        }
    }
}

Box box_around_joints_simd(const PoseData& pose, std::uint32_t joint_count) {
    const hn::CappedTag<float, 4> d;
    std::array<float, 4> least{};
    std::array<float, 4> greatest{};
    for (std::size_t axis = 0; axis < 3; axis += hn::Lanes(d)) {
        auto low = hn::Set(d, std::numeric_limits<float>::infinity());
        auto high = hn::Neg(low);
        for (const JointBox& box : pose.joint_boxes) {
            const JointMatrix& m = box.joint < joint_count ? pose.joints[box.joint] : identity_joint;
            auto center = hn::LoadU(d, &m[3][axis]);
            auto half = hn::Set(d, pose.margin);
            for (std::size_t n = 0; n < 3; ++n) {
                const auto column = hn::LoadU(d, &m[n][axis]);
                center = hn::Add(center, hn::Mul(column, hn::Set(d, box.center[n])));
                half = hn::Add(half, hn::Mul(hn::Abs(column), hn::Set(d, box.half_size[n])));
            }
            low = hn::Min(low, hn::Sub(center, half));
            high = hn::Max(high, hn::Add(center, half));
        }
        hn::StoreU(low, d, &least[axis]);
        hn::StoreU(high, d, &greatest[axis]);
    }
    return {{least[0], least[1], least[2]}, {greatest[0], greatest[1], greatest[2]}};
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(pose_vertices_simd);
HWY_EXPORT(pose_leaf_simd);
HWY_EXPORT(pose_node_simd);
HWY_EXPORT(box_around_joints_simd);

Vec3f pose_vertex(const MeshData& mesh, std::uint32_t vertex) {
    Vec3f posed;
    HWY_DYNAMIC_DISPATCH(pose_vertices_simd)(mesh, vertex, {&posed, 1});
    return posed;
}

void pose_vertices(const MeshData& mesh, Vec3f* posed) {
    HWY_DYNAMIC_DISPATCH(pose_vertices_simd)(mesh, 0, {posed, mesh.vertices->size()});
}

void pose_leaf(const MeshData& mesh, Child leaf, float* rows) {
    HWY_DYNAMIC_DISPATCH(pose_leaf_simd)(mesh, leaf, rows);
}

void pose_node(const MeshData& mesh, std::uint32_t number, Node& posed) {
    HWY_DYNAMIC_DISPATCH(pose_node_simd)(mesh, number, posed);
}

Box box_around_joints(const PoseData& pose, std::uint32_t joint_count) {
    return HWY_DYNAMIC_DISPATCH(box_around_joints_simd)(pose, joint_count);
}

} // namespace raypick::detail
#endif
