#include "io/animation/armature.hpp"

#include "geometry/math.hpp"

#include <raypick/overloaded.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace raypick::io {
namespace {

/// Splits a matrix with no shear. The rotation is found from its largest component (Shepperd, 1978).
Trs decompose(const Transform& transform) {
    detail::Mat3 m{transform.matrix};
    Trs trs{.translation = Vec3{transform.matrix[3]}};
    const double sign = glm::determinant(m) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        trs.scale[axis] = sign * detail::norm(m[axis]);
        m[axis] /= trs.scale[axis] == 0 ? 1 : trs.scale[axis];
    }
    const Vec3 skew{m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]};
    const double trace = m[0][0] + m[1][1] + m[2][2];
    const int axis = detail::largest_axis({m[0][0], m[1][1], m[2][2]});
    Vec4 q{skew, 1 + trace};
    if (m[axis][axis] > trace) {
        q = {m[axis] + glm::transpose(m)[axis], skew[axis]};
        q[axis] += 1 - trace;
    }
    trs.rotation = {q.x, q.y, q.z, q.w};
    return trs;
}

void apply_channel(const Channel& channel, double time, NodeState& node) {
    const std::vector<double> v = sample(channel, time);
    if (channel.property == Property::morph_weights) {
        node.morph_weights.resize(v.size());
        std::ranges::transform(v, node.morph_weights.begin(),
                               [](double weight) { return static_cast<float>(weight); });
        return;
    }
    if (const auto* matrix = std::get_if<Transform>(&node.placement))
        node.placement = decompose(*matrix);
    Trs& trs = std::get<Trs>(node.placement);
    if (channel.property == Property::translation)
        trs.translation = {v[0], v[1], v[2]};
    else if (channel.property == Property::scale)
        trs.scale = {v[0], v[1], v[2]};
    else if (const Rotation rotation{v[0], v[1], v[2], v[3]}; rotation != Rotation{0, 0, 0, 0})
        trs.rotation = rotation; // a spline may pass through zero, which is no rotation
}

/// A skin's joint matrices, relative to a frame that becomes the part's transform.
struct SkinPose {
    Transform frame;
    std::vector<Transform> joints{};
};

/// The nodes of a model at one moment.
class PosedNodes {
public:
    PosedNodes(const detail::Armature& armature, const AnimationClip& clip, double time)
        : armature_{&armature}, animated_{clip.sampler ? clip.sampler->sample(time) : AnimatedNodes{}} {
        for (const Channel& channel : clip.channels)
            apply_channel(channel, time,
                          animated_.try_emplace(channel.node, armature.nodes[channel.node]).first->second);
        for (std::uint32_t node = 0; node < armature.nodes.size(); ++node) {
            const std::optional<std::uint32_t> parent =
                state(node).inheritance == Inheritance::all ? armature.parents[node] : std::nullopt;
            const Transform local = to_transform(state(node).placement);
            to_model_.push_back(parent ? to_model_[*parent] * local : local);
            moved_.push_back(animated_.contains(node) || (parent && moved_[*parent]));
        }
    }

    [[nodiscard]] bool moves(const Binding& binding) const {
        const auto moved = [&](std::uint32_t node) { return moved_[node]; };
        return moved(binding.node) ||
               (binding.skin && std::ranges::any_of(armature_->skins[*binding.skin].joints, moved));
    }

    PosedPart pose(std::uint32_t index, const Shape& shape) {
        const Binding& binding = armature_->bindings[index];
        PosedPart posed{index, to_model_[binding.node] * binding.offset};
        const Mesh* mesh = binding.carrier ? &*binding.carrier : std::get_if<Mesh>(&shape);
        if (mesh == nullptr || mesh->rig() == nullptr)
            return posed;
        Pose pose{.morph_weights = state(binding.morph_node).morph_weights};
        pose.morph_weights.resize(mesh->rig()->morph_targets.size());
        // A mesh at rest is quicker to pick than one in a pose that changes nothing.
        if (!binding.skin && !binding.carrier && mesh->pose() == nullptr &&
            std::ranges::all_of(pose.morph_weights, [](float weight) { return weight == 0; })) {
            posed.shape = shape;
            return posed;
        }
        if (binding.skin) {
            const SkinPose& skin = skin_pose(*binding.skin);
            posed.transform = skin.frame;
            pose.joints.values = skin.joints;
        }
        const Mesh deformed = mesh->with_pose(std::move(pose));
        posed.shape = std::visit(
            Overloaded{[&](const OneOf<Lines, Points> auto& carried) -> Shape {
                           return carried.with_positions(deformed.posed_positions());
                       },
                       [&](const OneOf<Plane, Sphere, Box, Mesh> auto&) -> Shape { return deformed; }},
            shape);
        return posed;
    }

private:
    [[nodiscard]] const NodeState& state(std::uint32_t node) const {
        const auto found = animated_.find(node);
        return found == animated_.end() ? armature_->nodes[node] : found->second;
    }

    /// The frame stands at the first joint, so that vertices keep their digits far from the origin. It is
    /// mirrored when that joint is, so that normals stay outward.
    const SkinPose& skin_pose(std::uint32_t index) {
        if (const auto found = skins_.find(index); found != skins_.end())
            return found->second;
        const Skin& skin = armature_->skins[index];
        const Transform& first = to_model_[skin.joints.front()];
        const Vec3 origin{first.matrix[3]};
        const Vec3 mirror{
            glm::determinant(detail::Mat3{(first * skin.inverse_binds.front()).matrix}) < 0 ? -1 : 1, 1, 1};
        const Transform to_frame = Transform::from_trs(-origin * mirror, {}, mirror);
        SkinPose pose{Transform::from_trs(origin, {}, mirror)};
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
            pose.joints.push_back(to_frame * to_model_[skin.joints[joint]] * skin.inverse_binds[joint]);
        return skins_.emplace(index, std::move(pose)).first->second;
    }

    const detail::Armature* armature_;
    AnimatedNodes animated_;
    std::vector<Transform> to_model_;
    std::vector<bool> moved_;
    std::map<std::uint32_t, SkinPose> skins_;
};

} // namespace

void apply_default_pose(const detail::Armature& armature, std::span<Part> parts) {
    PosedNodes nodes{armature, {}, 0};
    for (std::uint32_t index = 0; index < parts.size(); ++index) {
        PosedPart posed = nodes.pose(index, parts[index].shape);
        parts[index].transform = posed.transform;
        if (posed.shape)
            parts[index].shape = std::move(*posed.shape);
    }
}

std::vector<PosedPart> pose_parts(const detail::Armature& armature, std::span<const Part> parts,
                                  std::uint32_t animation, double time) {
    PosedNodes nodes{armature, armature.animations[animation], time};
    std::vector<PosedPart> posed;
    for (std::uint32_t index = 0; index < parts.size(); ++index)
        if (nodes.moves(armature.bindings[index]))
            posed.push_back(nodes.pose(index, parts[index].shape));
    return posed;
}

} // namespace raypick::io
