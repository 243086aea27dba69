#include "io/import/fbx/layer_reader.hpp"

#include "io/import/fbx/fbx_materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace raypick::io::fbx {
namespace {

/// A curve node calls its channels "d|X", "d|Y" and "d|Z", or its only one after the property.
int axis_of(std::string_view channel) {
    return channel == "d|Z" ? 2 : channel == "d|Y" ? 1 : 0;
}

/// A property's flags, such as "A+M5", end with a bit for each component whose curve is muted.
bool is_muted(const Record& property, int axis) {
    const std::string_view flags = property.text(property_flags);
    unsigned bits = 0;
    if (const std::size_t at = flags.find('M'); at < flags.size())
        std::from_chars(flags.data() + at + 1, flags.data() + std::min(at + 2, flags.size()), bits, 16);
    return (bits >> axis & 1) != 0;
}

Accumulation accumulation_of(const Object& layer, std::string_view key) {
    return layer.flag(key) ? Accumulation::by_channel : Accumulation::whole;
}

/// Returns the property that a curve node is connected to, and those that take their value from it.
std::vector<Link> with_followers(const Link& target, Allowance& allowance) {
    std::vector<Link> all{target};
    allowance.spend(target.object->destinations.size());
    for (const Link& link : target.object->destinations)
        if (link.source_property == target.destination_property)
            all.push_back(link);
    return all;
}

/// Whether a change to this property could move a hit, though no track can carry it.
bool is_unread(const Link& target) {
    const std::string_view of_class = target.object->record->name;
    const std::string_view property = target.destination_property;
    return (of_class == "Model" && (property.starts_with("Geometric") || property == "RotationOrder")) ||
           (of_class == "Material" && is_opacity_property(property)) ||
           (of_class == "Texture" && std::ranges::any_of(target.object->destinations, [](const Link& use) {
                return is_opacity_property(use.destination_property);
            }));
}

} // namespace

bool varies(const Components& components) {
    return std::ranges::any_of(components.curves, [](const auto& curve) { return curve && curve->varies; });
}

Components LayerReader::read_components(const Object& curve_node, const Record& property, const Vec3& rest) {
    Components components{.constant = rest};
    graph_->allowance().spend(curve_node.properties.size());
    for (const auto& [channel, stated] : curve_node.properties)
        if (const int axis = axis_of(channel); channel.starts_with("d|") && !is_muted(property, axis))
            components.constant[axis] = stated->number(property_value).value_or(rest[axis]);
    for (const Link& link : graph_->follow(curve_node.sources, "AnimationCurve")) {
        std::shared_ptr<const Curve>& curve = curves_[link.object];
        if (!curve)
            curve = std::make_shared<const Curve>(
                link.object->naming([&] { return read_curve(*link.object, *graph_); }));
        if (const int axis = axis_of(link.destination_property);
            !curve->keys.empty() && !is_muted(property, axis))
            components.curves[axis] = curve;
    }
    return components;
}

void LayerReader::add_tracks(const Object& curve_node, const Link& target, Take& take) {
    const Object& object = *target.object;
    const std::string_view name = target.destination_property;
    const auto components = [&](const Vec3& rest) {
        return read_components(curve_node, object.property(name), rest);
    };
    if (is_unread(target) && varies(components(Vec3(0))))
        take.unread = fmt::format("the animated {} of {}", in_quotes(name), in_quotes(object.name));
    const SceneState& rest = hierarchy_->rest;
    std::vector<Track>& tracks = take.layers.back().tracks;
    const auto add = [&](const Target& changed, const Vec3& at_rest) {
        graph_->allowance().spend(sizeof(Track) / sizeof(double));
        tracks.push_back({changed, components(at_rest)});
    };
    if (const auto slider = hierarchy_->sliders.find({&object, name}); slider != hierarchy_->sliders.end())
        for (const std::uint32_t channel : slider->second)
            add(PercentTarget{channel}, Vec3(rest.channels[channel].percent));
    const auto copies = hierarchy_->copies.find(&object);
    const StackMember member = stack_member(name);
    if (copies == hierarchy_->copies.end() || (member == nullptr && name != "Visibility"))
        return;
    for (const std::uint32_t node : copies->second) {
        if (member != nullptr)
            add(StackTarget{node, member}, rest.nodes[node].stack.*member);
        else
            add(VisibilityTarget{node}, Vec3(rest.nodes[node].visibility));
    }
    if (member == &TransformStack::rotation && object.flag("QuaternionInterpolate") &&
        varies(tracks.back().components))
        take.unread = fmt::format("the quaternion interpolation of {}", in_quotes(object.name));
}

void LayerReader::add_layer(const Object& layer, Take& take) {
    if (layer.flag("Mute"))
        return;
    // The lowest layer has nothing to blend with.
    const double mode = take.layers.empty() ? 1 : layer.number("BlendMode", 0);
    take.layers.push_back({.mode = mode == 0   ? BlendMode::add
                                   : mode == 2 ? BlendMode::mix
                                               : BlendMode::replace,
                           .rotations = accumulation_of(layer, "RotationAccumulationMode"),
                           .scales = accumulation_of(layer, "ScaleAccumulationMode"),
                           .weight = {.constant = Vec3(layer.number("Weight", 100))}});
    for (const Link& link : graph_->follow(layer.sources, "AnimationCurveNode")) {
        Components& weight = take.layers.back().weight;
        if (link.destination_property == "Weight")
            weight = read_components(*link.object, layer.property("Weight"), weight.constant);
        if (!link.destination_property.empty())
            continue;
        graph_->allowance().spend(link.object->destinations.size());
        for (const Link& destination : link.object->destinations)
            if (!destination.destination_property.empty())
                for (const Link& target : with_followers(destination, graph_->allowance()))
                    add_tracks(*link.object, target, take);
    }
}

Take LayerReader::read(const Object& stack) {
    Take take;
    const std::vector<const Object*> layers = graph_->sources(stack, "AnimationLayer");
    for (const Object* layer : layers) {
        if (layers.size() > 1 && layer->flag("Solo"))
            take.unread = fmt::format("the solo layer {}", in_quotes(layer->name));
        add_layer(*layer, take);
    }
    return take;
}

} // namespace raypick::io::fbx
