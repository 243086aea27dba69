#include "io/import/fbx/animations.hpp"

#include "io/import/fbx/layer_reader.hpp"

#include <raypick/overloaded.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io::fbx {
namespace {

/// Each has a flag for every node.
struct Reach {
    /// Whether curves of its own move it.
    std::vector<bool> keyed;
    /// Whether those or an ancestor's do.
    std::vector<bool> moved;
    /// Whether the take sets anything that its state depends on.
    std::vector<bool> changed;
};

Reach reach_of(const Take& take, const SceneState& scene) {
    const std::vector<bool> none(scene.nodes.size());
    Reach reach{none, none, none};
    std::vector<bool> channels(scene.channels.size());
    for (const Layer& layer : take.layers)
        for (const Track& track : layer.tracks)
            std::visit(Overloaded{[&](const StackTarget& target) {
                                      reach.changed[target.node] = true;
                                      reach.keyed[target.node] =
                                          reach.keyed[target.node] || varies(track.components);
                                  },
                                  [&](const VisibilityTarget& target) { reach.changed[target.node] = true; },
                                  [&](const PercentTarget& target) { channels[target.channel] = true; }},
                       track.target);
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        reach.moved[index] = reach.keyed[index] || (node.parent && reach.moved[*node.parent]);
        reach.changed[index] =
            reach.changed[index] || (node.parent && reach.changed[*node.parent]) ||
            std::ranges::any_of(node.channels, [&](std::uint32_t channel) { return channels[channel]; });
    }
    return reach;
}

/// Finds the nodes whose moves would move a part.
std::vector<bool> nodes_with_parts(const ImportedModel& model) {
    std::vector<bool> matters(model.nodes.size());
    for (const Skin& skin : model.skins)
        for (const std::uint32_t joint : skin.joints)
            matters[joint] = true;
    for (std::size_t index = model.nodes.size(); index-- > 0;) {
        const ImportedNode& node = model.nodes[index];
        matters[index] = matters[index] || !node.meshes.empty();
        if (matters[index] && node.parent)
            matters[*node.parent] = true;
    }
    return matters;
}

/// A constraint, an IK chain or a character rig. Exporters usually bake its work into curves as well.
struct Constraint {
    std::string_view name{};
    /// Of the nodes that it moves, those that would move a part.
    std::vector<std::uint32_t> driven{};
    /// The nodes that it follows. A character rig does not list them.
    std::vector<std::uint32_t> sources{};

    [[nodiscard]] bool is_unbaked(const Reach& reach) const {
        const auto is_keyed = [&](std::uint32_t node) { return reach.keyed[node]; };
        const auto is_moved = [&](std::uint32_t node) { return reach.moved[node]; };
        return !driven.empty() && std::ranges::none_of(driven, is_keyed) &&
               (sources.empty() ? std::find(reach.keyed.begin(), reach.keyed.end(), true) != reach.keyed.end()
                                : std::ranges::any_of(sources, is_moved));
    }
};

std::vector<Constraint> read_constraints(const Hierarchy& hierarchy, const ImportedModel& model,
                                         ObjectGraph& graph) {
    const std::vector<bool> matters = nodes_with_parts(model);
    std::vector<Constraint> constraints;
    for (const Object* object : graph.all("Constraint")) {
        if (!object->flag("Active", true))
            continue;
        Constraint& constraint = constraints.emplace_back(Constraint{object->name});
        for (const Link& link : graph.follow(object->sources, "Model")) {
            const std::string_view role = link.destination_property;
            const auto copies = hierarchy.copies.find(link.object);
            if (copies == hierarchy.copies.end() || role == "End Joint")
                continue;
            const std::uint32_t node = copies->second.front();
            if (!role.starts_with("Constrained") && role != "First Joint" && !role.ends_with("Link"))
                constraint.sources.push_back(node);
            else if (matters[node])
                constraint.driven.push_back(node);
        }
    }
    return constraints;
}

/// In seconds of the file's own clock.
struct TimeSpan {
    double start = detail::infinity;
    double stop = -detail::infinity;
};

/// It is the take's own, or else that of its keys, which is empty if it has none.
TimeSpan span_of(const Object& stack, const Take& take, double ticks_per_second) {
    TimeSpan keys;
    for (const Layer& layer : take.layers)
        for (const Track& track : layer.tracks)
            for (const auto& curve : track.components.curves)
                if (curve)
                    keys = {std::min(keys.start, curve->keys.front().time),
                            std::max(keys.stop, curve->keys.back().time)};
    const TimeSpan own{stack.number("LocalStart", 0) / ticks_per_second,
                       stack.number("LocalStop", 0) / ticks_per_second};
    return keys.start <= keys.stop && own.start < own.stop ? own : keys;
}

/// Whether it has curves that shape the scene, and do more than key its rest pose once.
bool poses(const Track& track, const SceneState& rest) {
    const auto& curves = track.components.curves;
    if (std::holds_alternative<VisibilityTarget>(track.target) || !(curves[0] || curves[1] || curves[2]))
        return false;
    const auto* target = std::get_if<StackTarget>(&track.target);
    if (target == nullptr ||
        !std::ranges::all_of(curves, [](const auto& curve) { return curve && curve->keys.size() == 1; }))
        return true;
    const Vec3 keyed{curves[0]->keys[0].value, curves[1]->keys[0].value, curves[2]->keys[0].value};
    // Keys are floats, and a rest pose is in doubles.
    return glm::distance(keyed, rest.nodes[target->node].stack.*target->member) > 1e-3;
}

NodeSampler sampler_of(std::vector<Layer> layers, const TimeSpan& span, std::vector<bool> changed,
                       std::shared_ptr<const SceneState> rest) {
    const auto sample = [played = SharedSpan<Layer>{std::move(layers)}, span, nodes = std::move(changed),
                         scene = std::move(rest)](double time) {
        std::vector<NodeState> states =
            node_states(apply_layers(played, std::clamp(span.start + time, span.start, span.stop), *scene));
        AnimatedNodes animated;
        for (std::uint32_t node = 0; node < states.size(); ++node)
            if (nodes[node])
                animated.emplace_hint(animated.end(), node, std::move(states[node]));
        return animated;
    };
    return {span.stop - span.start, sample};
}

} // namespace

std::vector<ImportedAnimation> read_animations(const Hierarchy& hierarchy, const ImportedModel& model,
                                               ObjectGraph& graph) {
    const auto rest = std::make_shared<const SceneState>(hierarchy.rest);
    const std::vector<Constraint> constraints = read_constraints(hierarchy, model, graph);
    const std::vector<const Object*> caches = graph.all("Cache");
    std::size_t work_per_take = rest->channels.size();
    for (const Node& node : rest->nodes)
        work_per_take += 1 + node.channels.size();
    for (const Constraint& constraint : constraints)
        work_per_take += 1 + constraint.driven.size() + constraint.sources.size();
    LayerReader reader{graph, hierarchy};
    // Those that pose nothing come last, so that the first animation is one worth playing.
    std::vector<ImportedAnimation> animations;
    std::vector<ImportedAnimation> others;
    for (const Object* stack : graph.all("AnimationStack")) {
        graph.allowance().spend(work_per_take);
        Take take = stack->naming([&] { return reader.read(*stack); });
        Reach reach = reach_of(take, *rest);
        for (const Constraint& constraint : constraints)
            if (constraint.is_unbaked(reach))
                take.unread = "the constraint " + in_quotes(constraint.name);
        if (!caches.empty())
            take.unread = "the vertex cache " + in_quotes(caches.front()->name);
        const TimeSpan span = span_of(*stack, take, graph.ticks_per_second());
        if (span.start > span.stop && !take.unread)
            continue;
        const bool is_posing = std::ranges::any_of(take.layers, [&](const Layer& layer) {
            return std::ranges::any_of(layer.tracks, [&](const Track& track) { return poses(track, *rest); });
        });
        ImportedAnimation& animation = (is_posing ? animations : others).emplace_back();
        animation.name = stack->name;
        if (span.start <= span.stop)
            animation.sampler = sampler_of(std::move(take.layers), span, std::move(reach.changed), rest);
        if (take.unread)
            animation.refusal =
                fmt::format("raypick does not read {}; bake it, and export the file again", *take.unread);
    }
    animations.insert(animations.end(), others.begin(), others.end());
    return animations;
}

} // namespace raypick::io::fbx
