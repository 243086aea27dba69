#include "io/animation/armature.hpp"

#include "geometry/math.hpp"

#include <raypick/io/parts.hpp>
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

void set_placement(Property property, const std::vector<double>& v, NodeState& node) {
    if (const auto* matrix = std::get_if<Transform>(&node.placement))
        node.placement = decompose(*matrix);
    Trs& trs = std::get<Trs>(node.placement);
    if (property == Property::translation)
        trs.translation = {v[0], v[1], v[2]};
    else if (property == Property::scale)
        trs.scale = {v[0], v[1], v[2]};
    else if (const Rotation rotation{v[0], v[1], v[2], v[3]}; rotation != Rotation{0, 0, 0, 0})
        trs.rotation = rotation; // a spline may pass through zero, which is no rotation
}

void apply_channel(const Channel& channel, double time, NodeState& node) {
    const std::vector<double> v = sample(channel, time);
    std::vector<float>& weights = node.morph_weights;
    if (channel.property == Property::morph_weights) {
        weights.resize(v.size());
        std::ranges::transform(v, weights.begin(), [](double weight) { return static_cast<float>(weight); });
    } else if (channel.property == Property::morph_weight) {
        weights.resize(std::max(weights.size(), std::size_t{channel.morph_target} + 1));
        weights[channel.morph_target] = static_cast<float>(v[0]);
    } else if (channel.property == Property::visible) {
        node.visible = v[0] != 0;
    } else if (channel.property == Property::selectable) {
        node.selectable = v[0] != 0;
    } else {
        set_placement(channel.property, v, node);
    }
}

/// A node's state, with what it inherits.
struct ResolvedNode {
    Transform to_model{};
    bool visible = true;
    bool selectable = true;
    bool animated = false;
};

/// A skin's joint matrices, relative to a frame that becomes the part's transform.
struct SkinPose {
    Transform frame;
    std::vector<Transform> joints{};
};

/// The nodes and materials of a model at one moment.
class PosedNodes {
public:
    PosedNodes(const detail::Armature& armature, const AnimationClip& clip, double time)
        : armature_{&armature}, animated_{clip.sampler ? clip.sampler->sample(time) : AnimatedNodes{}},
          materials_{animated_materials(armature, clip, time)} {
        for (const Channel& channel : clip.channels)
            if (!is_of_material(channel.property))
                apply_channel(
                    channel, time,
                    animated_.try_emplace(channel.target, armature.nodes[channel.target]).first->second);
        resolved_.reserve(armature.nodes.size());
        for (std::uint32_t node = 0; node < armature.nodes.size(); ++node) {
            const NodeState& own = state(node);
            ResolvedNode resolved{to_transform(own.placement), own.visible, own.selectable,
                                  animated_.contains(node)};
            if (armature.parents[node] && own.inheritance == Inheritance::all) {
                const ResolvedNode& parent = resolved_[*armature.parents[node]];
                resolved = {parent.to_model * resolved.to_model, parent.visible && resolved.visible,
                            parent.selectable && resolved.selectable, parent.animated || resolved.animated};
            }
            resolved_.push_back(resolved);
        }
    }

    [[nodiscard]] bool changes(const Binding& binding) const {
        const auto animated = [&](std::uint32_t node) { return resolved_[node].animated; };
        return animated(binding.node) || material_of(binding) != nullptr ||
               (binding.skin && std::ranges::any_of(armature_->skins[*binding.skin].joints, animated));
    }

    PosedPart pose(std::uint32_t index, const Shape& shape) {
        PosedPart posed = deform(index, shape);
        const MaterialState* material = material_of(armature_->bindings[index]);
        if (material == nullptr)
            return posed;
        const Shape deformed = posed.shape_from(shape);
        if (const auto* mesh = std::get_if<Mesh>(&deformed);
            mesh != nullptr && mesh->alpha_mask() != nullptr) {
            posed.shape = with_material_state(*mesh, *material);
            posed.pose = nullptr;
        }
        return posed;
    }

private:
    /// Returns null unless the animation changes the part's material.
    [[nodiscard]] const MaterialState* material_of(const Binding& binding) const {
        const auto found = binding.material ? materials_.find(*binding.material) : materials_.end();
        return found == materials_.end() ? nullptr : &found->second;
    }

    PosedPart deform(std::uint32_t index, const Shape& shape) {
        const Binding& binding = armature_->bindings[index];
        const ResolvedNode& node = resolved_[binding.node];
        const Mesh* mesh = binding.carrier ? &*binding.carrier : std::get_if<Mesh>(&shape);
        const bool has_rig = mesh != nullptr && mesh->rig() != nullptr;
        const SkinPose* skin = has_rig && binding.skin ? &skin_pose(*binding.skin) : nullptr;
        PosedPart posed{index, skin != nullptr ? skin->frame : node.to_model * binding.offset, std::nullopt,
                        node.visible, node.selectable};
        if (!has_rig)
            return posed;
        std::vector<float> weights = state(binding.morph_node).morph_weights;
        weights.resize(mesh->rig()->morph_targets.size());
        // A mesh at rest is quicker to pick than one in a pose that changes nothing.
        if (!binding.skin && !binding.carrier && mesh->pose() == nullptr &&
            std::ranges::all_of(weights, [](float weight) { return weight == 0; })) {
            posed.shape = shape;
            return posed;
        }
        if (!last_pose_ || skin != last_skin_ || weights != last_pose_->morph_weights)
            last_pose_ = std::make_shared<const Pose>(
                Pose{skin != nullptr ? skin->joints : std::vector<Transform>{}, std::move(weights)});
        last_skin_ = skin;
        if (!binding.carrier) {
            posed.pose = last_pose_;
            return posed;
        }
        const Mesh deformed = mesh->with_pose(*last_pose_);
        posed.shape = std::visit(
            Overloaded{[&](const OneOf<Lines, Points> auto& carried) -> Shape {
                           return carried.with_positions(deformed.posed_positions());
                       },
                       [&](const OneOf<Plane, Sphere, Box, Mesh, Billboards, Splats> auto&) -> Shape {
                           return deformed;
                       }},
            shape);
        return posed;
    }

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
        const Transform& first = resolved_[skin.joints.front()].to_model;
        const Vec3 origin{first.matrix[3]};
        const Vec3 mirror{
            glm::determinant(detail::Mat3{(first * skin.inverse_binds.front()).matrix}) < 0 ? -1 : 1, 1, 1};
        const Transform to_frame = Transform::from_trs(-origin * mirror, {}, mirror);
        SkinPose pose{Transform::from_trs(origin, {}, mirror)};
        pose.joints.reserve(skin.joints.size());
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint)
            pose.joints.push_back(to_frame * resolved_[skin.joints[joint]].to_model *
                                  skin.inverse_binds[joint]);
        return skins_.emplace(index, std::move(pose)).first->second;
    }

    const detail::Armature* armature_;
    AnimatedNodes animated_;
    std::map<std::uint32_t, MaterialState> materials_;
    std::vector<ResolvedNode> resolved_;
    std::map<std::uint32_t, SkinPose> skins_;
    std::shared_ptr<const Pose> last_pose_;
    const SkinPose* last_skin_ = nullptr;
};

} // namespace

std::vector<PosedPart> default_pose(const detail::Armature& armature, const Model& model) {
    PosedNodes nodes{armature, {}, 0};
    std::vector<PosedPart> posed;
    posed.reserve(model.parts.size());
    for (std::uint32_t index = 0; index < model.parts.size(); ++index)
        posed.push_back(nodes.pose(index, shown_shape(model, index)));
    return posed;
}

std::vector<PosedPart> pose_parts(const Model& model, const AnimationClip& clip, double time) {
    const detail::Armature& armature = *model.detail_armature;
    PosedNodes nodes{armature, clip, time};
    std::vector<PosedPart> posed;
    posed.reserve(model.parts.size());
    for (std::uint32_t index = 0; index < model.parts.size(); ++index)
        if (nodes.changes(armature.bindings[index]))
            posed.push_back(nodes.pose(index, shown_shape(model, index)));
    return posed;
}

std::map<std::uint32_t, MaterialState> animated_materials(const detail::Armature& armature,
                                                          const AnimationClip& clip, double time) {
    std::map<std::uint32_t, MaterialState> materials;
    for (const Channel& channel : clip.channels)
        if (is_of_material(channel.property))
            apply_channel(
                channel, time,
                materials.try_emplace(channel.target, armature.materials[channel.target]).first->second);
    return materials;
}

} // namespace raypick::io
