#include "io/import/shapes.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace raypick::io {
namespace {

/// Counts before anything is built, since a short file can repeat a mesh very many times.
void check_model_limits(const ImportedModel& imported) {
    for (const Skin& skin : imported.skins)
        if (skin.joints.size() > limits::joints)
            throw Error{fmt::format("a skin has more joints than the limit of {}", limits::joints)};
    std::size_t parts = 0;
    std::size_t matrices = 0;
    for (const ImportedNode& node : imported.nodes)
        for (const MeshUse& use : node.meshes) {
            const Primitives& primitives = imported.meshes[use.mesh].primitives;
            for (const auto* list : {&primitives.corners, &primitives.segment_ends, &primitives.points})
                parts += list->empty() ? 0 : 1;
            parts += imported.meshes[use.mesh].splats ? 1 : 0;
            matrices += use.skin ? imported.skins[*use.skin].joints.size() : 0;
        }
    check_part_count(parts);
    if (matrices > limits::joint_matrices)
        throw Error{
            fmt::format("its parts need more joint matrices than the limit of {}", limits::joint_matrices)};
}

/// By skin.
using JointNames = std::vector<SharedSpan<std::string>>;

JointNames joint_names(const ImportedModel& imported) {
    JointNames all;
    for (const Skin& skin : imported.skins) {
        std::vector<std::string> names;
        names.reserve(skin.joints.size());
        for (const std::uint32_t joint : skin.joints)
            names.push_back(imported.nodes[joint].name.empty() ? fmt::format("joint {}", names.size())
                                                               : imported.nodes[joint].name);
        all.emplace_back(std::move(names));
    }
    return all;
}

void add_parts(const ImportedModel& imported, std::uint32_t index, ShapeBuilder& builder,
               const JointNames& names, Model& model, detail::Armature& armature) {
    const ImportedNode& node = imported.nodes[index];
    for (const MeshUse& use : node.meshes)
        for (const BuiltShape& built : builder.shapes(use.mesh)) {
            model.parts.push_back(
                {built.shape, {}, node.name.empty() ? imported.meshes[use.mesh].name : node.name});
            if (auto* mesh = std::get_if<Mesh>(&model.parts.back().shape); mesh != nullptr && use.skin)
                *mesh = mesh->with_joint_names(names[*use.skin]);
            model.colors.push_back(built.color);
            model.appearances.push_back(built.appearance);
            model.material_names.push_back(built.material_names);
            model.part_nodes.push_back(static_cast<std::uint32_t>(model.nodes.size() - 1));
            armature.bindings.push_back({index, node.role == NodeRole::instance ? *node.parent : index,
                                         use.skin, built.offset, built.carrier,
                                         imported.meshes[use.mesh].material});
        }
}

void add_nodes(ImportedModel& imported, const LoadStep& step, Model& model, detail::Armature& armature) {
    ShapeBuilder builder{imported, step};
    const JointNames names = joint_names(imported);
    // Each node's index in the published tree, or for a helper that of its nearest published ancestor.
    std::vector<std::optional<std::uint32_t>> published;
    for (std::uint32_t index = 0; index < imported.nodes.size(); ++index) {
        const ImportedNode& node = imported.nodes[index];
        armature.parents.push_back(node.parent);
        armature.nodes.push_back(node.state);
        published.push_back(node.parent ? published[*node.parent] : std::nullopt);
        if (node.role == NodeRole::helper && node.meshes.empty())
            continue;
        model.nodes.push_back({node.name, published.back(), static_cast<std::uint32_t>(model.parts.size())});
        published.back() = static_cast<std::uint32_t>(model.nodes.size() - 1);
        add_parts(imported, index, builder, names, model, armature);
        model.nodes.back().end_part = static_cast<std::uint32_t>(model.parts.size());
    }
    for (auto node = model.nodes.rbegin(); node != model.nodes.rend(); ++node)
        if (node->parent)
            model.nodes[*node->parent].end_part =
                std::max(model.nodes[*node->parent].end_part, node->end_part);
}

void add_animations(ImportedModel& imported, Model& model, detail::Armature& armature) {
    for (ImportedAnimation& animation : imported.animations) {
        double duration = animation.sampler ? animation.sampler->duration : 0;
        for (const Channel& channel : animation.channels) {
            at_place([&] { return fmt::format("animation {}", model.animations.size()); },
                     [&] { check_channel(channel); });
            duration = std::max(duration, channel.times->back());
        }
        model.animations.push_back({std::move(animation.name), duration});
        armature.animations.push_back(
            {std::move(animation.channels), std::move(animation.sampler), std::move(animation.refusal)});
    }
}

/// Places the parts as the file has them, and sets aside the shapes of those that it hides.
void apply_default_pose(const detail::Armature& armature, Model& model) {
    const Mesh empty{std::vector<Vec3f>{}};
    for (const PosedPart& posed : default_pose(armature, model)) {
        Part& part = model.parts[posed.index];
        part.transform = posed.transform;
        part.pickable = posed.selectable;
        part.shape = posed.shape_from(part.shape);
        if (!posed.visible)
            model.hidden_shapes.emplace(posed.index, std::exchange(part.shape, empty));
    }
}

} // namespace

Model assemble(ImportedModel imported, const LoadStep& step) {
    check_model_limits(imported);
    Model model;
    auto armature = std::make_shared<detail::Armature>();
    add_animations(imported, model, *armature);
    add_nodes(imported, step, model, *armature);
    armature->skins = std::move(imported.skins);
    for (const ImportedMaterial& stated : imported.materials)
        armature->materials.push_back(
            {stated.material.base_color, stated.material.alpha_cutoff, stated.texture_transform});
    apply_default_pose(*armature, model);
    if (!model.animations.empty())
        model.detail_armature = std::move(armature);
    if (step.appearances() == Appearances::skip) {
        model.appearances = {};
        model.material_names = {};
    }
    model.detail_former_tree = std::move(imported.former_tree);
    model.warnings = std::move(imported.warnings);
    return model;
}

} // namespace raypick::io
