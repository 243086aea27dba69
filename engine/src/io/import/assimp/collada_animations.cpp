#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/collada_animations.hpp"

#include "io/import/assimp/collada_curve.hpp"
#include "io/import/assimp/collada_nodes.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace raypick::io::collada {
namespace {

/// A curve, and the numbers of a node that it sets.
struct Driver {
    Curve curve;
    std::size_t property = 0;
    std::size_t first_number = 0;
};

struct DrivenNode {
    /// The model's nodes that are instances of it.
    std::vector<std::uint32_t> instances{};
    std::vector<NodeProperty> properties{};
    std::vector<Driver> drivers{};
};

/// By their ids.
using DrivenNodes = std::map<std::string, DrivenNode, std::less<>>;

AnimatedNodes pose_at(const DrivenNodes& nodes, double time) {
    AnimatedNodes posed;
    for (const auto& [id, node] : nodes) {
        std::vector<NodeProperty> properties = node.properties;
        for (const Driver& driver : node.drivers)
            std::ranges::copy(driver.curve.at(time),
                              &properties[driver.property].numbers[driver.first_number]);
        const NodeState state = state_of(properties);
        for (const std::uint32_t instance : node.instances)
            posed.emplace(instance, state);
    }
    return posed;
}

/// Returns the index of a member such as `.Y`, `(2)` or `(3)(1)`, which is a matrix's column and row.
std::optional<std::size_t> member_index(std::string_view member) {
    constexpr std::array<std::string_view, 4> named{".X", ".Y", ".Z", ".ANGLE"};
    if (member.empty())
        return 0;
    if (const auto found = std::ranges::find(named, member); found != named.end())
        return found - named.begin();
    for (std::size_t index = 0; index < 16; ++index)
        if (member == fmt::format("({})", index) || member == fmt::format("({})({})", index % 4, index / 4))
            return index;
    return std::nullopt;
}

bool drives_anything_twice(const std::vector<Element>& channels) {
    std::set<std::string_view> targets;
    return !std::ranges::all_of(channels, [&](Element channel) {
        return targets.emplace(channel.attribute("target").value()).second;
    });
}

class AnimationReader {
public:
    AnimationReader(const Document& document, std::span<const Element> nodes) : document_{&document} {
        // The first is the scene itself.
        for (std::uint32_t node = 1; node < nodes.size(); ++node)
            instances_[nodes[node]].push_back(node);
    }

    /// Adds nothing if the channels move nothing. `clip` is empty unless the animation is one.
    void add(std::vector<ImportedAnimation>& list, std::string name, const std::vector<Element>& channels,
             Element clip = {}) const {
        try {
            if (drives_anything_twice(channels))
                refuse("several curves for one property in one animation");
            auto nodes = std::make_shared<DrivenNodes>();
            double end = 0;
            for (const Element channel : channels)
                end = std::max(end, add_driver(channel, *nodes));
            if (nodes->empty())
                return;
            const double start = to_number(clip.attribute("start").value()).value_or(0);
            const double duration =
                std::max(0.0, to_number(clip.attribute("end").value()).value_or(end) - start);
            const auto sample = [nodes, start, duration](double time) {
                return pose_at(*nodes, start + std::clamp(time, 0.0, duration));
            };
            list.push_back({.name = std::move(name), .sampler = NodeSampler{duration, sample}});
        } catch (const Error& error) {
            list.push_back({.name = std::move(name), .refusal = error.what()});
        }
    }

private:
    /// Returns the time of its last key. A channel of a light, a camera or a color adds nothing.
    double add_driver(Element channel, DrivenNodes& nodes) const {
        const std::string_view target = channel.attribute("target").value();
        const std::string_view id = target.substr(0, target.find('/'));
        const auto instances = instances_.find(document_->find("node", id));
        if (instances == instances_.end()) {
            const std::string_view array = id.substr(0, id.find('('));
            if (!document_->find("source", array).empty() || !document_->find("float_array", array).empty() ||
                target.find("morph") != std::string_view::npos)
                refuse("animated morph targets");
            return 0;
        }
        const std::string_view path = target.substr(std::min(id.size() + 1, target.size()));
        const std::string_view sid = path.substr(0, path.find_first_of(".("));
        std::vector<NodeProperty> properties = properties_of(instances->first);
        const auto property = std::ranges::find(properties, sid, &NodeProperty::sid);
        if (property == properties.end() && path.find('/') == std::string_view::npos &&
            sid.find("morph") == std::string_view::npos)
            return 0;
        Driver driver{{*document_, document_->find("sampler", channel.attribute("source").value())}};
        if (driver.curve.width() == 0)
            return 0;
        const std::optional<std::size_t> first = member_index(path.substr(sid.size()));
        if (property == properties.end() || !first ||
            *first + driver.curve.width() > property->numbers.size())
            refuse(fmt::format("a curve for {}", in_quotes(target)));
        driver.property = static_cast<std::size_t>(property - properties.begin());
        driver.first_number = *first;
        DrivenNode& node =
            nodes.try_emplace(std::string{id}, DrivenNode{instances->second, std::move(properties)})
                .first->second;
        return node.drivers.emplace_back(std::move(driver)).curve.end();
    }

    const Document* document_;
    std::map<Element, std::vector<std::uint32_t>> instances_;
};

std::string name_or_id(Element element) {
    return element.attribute("name").as_string(element.attribute("id").value());
}

} // namespace

Animations read_animations(const Document& document, std::span<const Element> nodes) {
    const AnimationReader reader{document, nodes};
    Animations animations;
    if (const std::vector<Element> channels = document.all("channel"); !drives_anything_twice(channels))
        reader.add(animations.takes, "", channels);
    else
        for (const Element library : document.root().children("library_animations"))
            for (const Element take : library.children("animation"))
                reader.add(animations.takes, name_or_id(take), descendants(take, "channel"));
    for (const Element clip : document.all("animation_clip")) {
        std::vector<Element> channels;
        for (const Element instance : clip.children("instance_animation"))
            for (const Element channel :
                 descendants(document.find("animation", instance.attribute("url").value()), "channel"))
                channels.push_back(channel);
        reader.add(animations.clips, name_or_id(clip), channels, clip);
    }
    return animations;
}

std::vector<ImportedAnimation> list_animations(Animations animations, const std::vector<std::string>& names) {
    const std::vector<ImportedAnimation>& takes = animations.takes;
    // Assimp may cut one take into many, each of which would move only a few nodes.
    const bool are_takes_known = takes.size() == 1 || takes.size() == names.size();
    std::vector<ImportedAnimation> list = names.empty() ? takes : std::vector<ImportedAnimation>{};
    for (const std::string& name : names) {
        if (are_takes_known)
            list.push_back(takes[list.size() % takes.size()]);
        else
            list.push_back({.refusal = "its curves cannot be told from those of the file's other animations; "
                                       "export each as an <animation_clip>, or convert it to glTF 2.0"});
        list.back().name = name;
    }
    // The first animation is the default, so it should be one that plays.
    list.insert(are_takes_known && !names.empty() ? list.end() : list.begin(), animations.clips.begin(),
                animations.clips.end());
    return list;
}

} // namespace raypick::io::collada

#endif
