#include "io/import/fbx/hierarchy.hpp"

#include "io/import/imported_model.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io::fbx {
namespace {

bool is_in_hidden_layer(const Object& model, ObjectGraph& graph) {
    return std::ranges::any_of(graph.follow(model.destinations, "CollectionExclusive"),
                               [](const Link& layer) { return !layer.object->flag("Show", true); });
}

Node read_node(const Object& model, ObjectGraph& graph) {
    graph.allowance().spend(sizeof(Node) / sizeof(double));
    return {.stack = read_transform_stack(model),
            .visibility = model.number("Visibility", 1),
            // Blender writes that it is inherited, but itself shows the children of a hidden armature.
            .inherits_visibility = model.flag("Visibility Inheritance", true) && !graph.is_from_blender(),
            .is_switched_off = is_in_hidden_layer(model, graph),
            .shows_geometry = model.flag("Show", true)};
}

/// Adds a weight for each shape. Only the two around the percent have any, and the mesh itself is at zero.
void add_morph_weights(const BlendChannel& channel, std::vector<float>& weights) {
    const std::size_t rest = weights.size() + channel.full_percents.size();
    std::map<double, std::size_t> stops{{0, rest}};
    for (std::size_t shape = 0; shape < channel.full_percents.size(); ++shape)
        stops.emplace(channel.full_percents[shape], weights.size() + shape);
    weights.resize(rest + 1);
    if (stops.size() > 1) {
        auto high = stops.upper_bound(channel.percent);
        high = high == stops.end() ? std::prev(high) : high == stops.begin() ? std::next(high) : high;
        const auto low = std::prev(high);
        const double share = (channel.percent - low->first) / (high->first - low->first);
        weights[low->second] = static_cast<float>(1 - share);
        weights[high->second] = static_cast<float>(share);
    }
    weights.pop_back();
}

} // namespace

Hierarchy read_hierarchy(ObjectGraph& graph) {
    struct Visit {
        const Object* model;
        std::optional<std::uint32_t> parent;
        std::size_t depth;
        /// Its place among the levels of a LOD group, from the finest.
        std::optional<std::size_t> level;
    };
    std::vector<Visit> pending;
    const auto add_children = [&](const Object& model, std::optional<std::uint32_t> node, std::size_t depth) {
        const std::vector<const Object*> children = graph.sources(model, "Model");
        for (std::size_t i = children.size(); i-- > 0;)
            pending.push_back(
                {children[i], node, depth, model.subclass == "LodGroup" ? std::optional{i} : std::nullopt});
    };
    add_children(graph.root(), std::nullopt, 1);
    Hierarchy hierarchy;
    while (!pending.empty()) {
        const Visit visit = pending.back();
        pending.pop_back();
        const auto index = static_cast<std::uint32_t>(hierarchy.rest.nodes.size());
        hierarchy.copies[visit.model].push_back(index);
        if (visit.depth > hierarchy.copies.size())
            throw Error{fmt::format("model {} is its own ancestor", in_quotes(visit.model->name))};
        check_instance_count(index + 1 - hierarchy.copies.size());
        Node& node = hierarchy.rest.nodes.emplace_back(
            visit.model->naming([&] { return read_node(*visit.model, graph); }));
        node.parent = visit.parent;
        hierarchy.models.push_back(visit.model);
        node.is_level = visit.level.has_value();
        node.is_switched_off = node.is_switched_off || visit.level.value_or(0) > 0 ||
                               (node.parent && hierarchy.rest.nodes[*node.parent].is_switched_off);
        add_children(*visit.model, index, visit.depth + 1);
    }
    return hierarchy;
}

std::vector<NodeState> node_states(const SceneState& scene) {
    std::vector<NodeState> states;
    std::vector<Frame> frames;
    std::vector<bool> visible;
    for (const Node& node : scene.nodes) {
        frames.push_back(place(node.stack, node.parent ? frames[*node.parent] : Frame{}));
        visible.push_back((node.visibility > 0 || node.is_level) &&
                          (!node.parent || !node.inherits_visibility || visible[*node.parent]));
        NodeState& state = states.emplace_back();
        state.placement = frames.back().transform() * node.geometric;
        state.visible = visible.back() && node.shows_geometry && !node.is_switched_off;
        state.inheritance = Inheritance::none;
        for (const std::uint32_t channel : node.channels)
            add_morph_weights(scene.channels[channel], state.morph_weights);
    }
    return states;
}

} // namespace raypick::io::fbx
