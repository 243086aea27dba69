#include "io/path_index.hpp"

#include "geometry/math.hpp"
#include "io/former_tree.hpp"
#include "io/text.hpp"

#include <raypick/io/parts.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace raypick::io {
namespace {

Box labelled_bounds(const Model& model, std::uint32_t part, Labelling labelling) {
    Object object;
    const auto add = [&](std::uint32_t number) {
        Part& added = object.parts.emplace_back(model.parts[number]);
        if (labelling == Labelling::current || model.detail_former_tree)
            added.shape = shown_shape(model, number);
    };
    add(part);
    if (labelling == Labelling::current || !model.detail_former_tree)
        return bounds(object).value_or(Box{});
    const detail::FormerTree& former = *model.detail_former_tree;
    for (auto [piece, end] = former.split_off.equal_range(model.part_nodes[part]); piece != end; ++piece)
        add(model.nodes[piece->second].first_part);
    const Box box = bounds(object).value_or(Box{});
    return {box.min * former.scale, box.max * former.scale};
}

/// Gives a box's centre to between a tenth and a hundredth of its size, which hides an exporter's rounding.
std::string position_text(const Box& box) {
    const double size = detail::largest(box.max - box.min);
    const double step = size > 0 ? std::pow(10.0, std::floor(std::log10(size * 1.001)) - 1) : 1e-6;
    const Vec3 centre = glm::round((box.min + box.max) / (2 * step) + 0.001) * step + 0.0;
    return fmt::format(" at {:.9g}, {:.9g}, {:.9g}", centre.x, centre.y, centre.z);
}

/// A path names this many nodes in full. Past that, a chain of nodes would need paths of quadratic size.
constexpr std::size_t longest_path = 32;

/// FNV-1a, which is the same on every platform, as a saved file needs.
std::uint64_t digest_of(std::uint64_t digest, std::string_view label) {
    for (const char c : fmt::format("{}:{}", label.size(), label))
        digest = (digest ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return digest;
}

} // namespace

NodeLabels::NodeLabels(const Model& model, Labelling labelling)
    : model_{&model}, labels_(model.nodes.size()) {
    std::span<const std::string> former_names;
    if (labelling == Labelling::former && model.detail_former_tree)
        former_names = model.detail_former_tree->names;
    std::map<Step, std::vector<std::uint32_t>> namesakes;
    for (std::uint32_t i = 0; i < (former_names.empty() ? model.nodes.size() : former_names.size()); ++i) {
        const Node& node = model.nodes[i];
        if (node.first_part == node.end_part)
            continue;
        const std::string& name = node.name.empty() ? model.parts[node.first_part].name : node.name;
        namesakes[{node.parent, as_valid_utf8(former_names.empty() ? name : former_names[i])}].push_back(i);
    }
    std::map<Step, std::size_t> uses;
    for (const auto& [step, nodes] : namesakes)
        for (const std::uint32_t node : nodes) {
            std::string& label = labels_[node] = step.second;
            if (nodes.size() > 1)
                label += position_text(labelled_bounds(model, model.nodes[node].first_part, labelling));
            if (const std::size_t count = ++uses[{step.first, label}]; count > 1)
                label += fmt::format(" ({})", count);
            nodes_.emplace(Step{step.first, label}, node);
        }
    // A parent comes before its children.
    std::vector<std::size_t> depths;
    for (const Node& node : model.nodes) {
        depths.push_back(node.parent ? depths[*node.parent] + 1 : 1);
        digests_.push_back(
            digest_of(node.parent ? digests_[*node.parent] : 0xCBF29CE484222325, labels_[digests_.size()]));
    }
    if (std::ranges::any_of(depths, [](std::size_t depth) { return depth > longest_path; }))
        for (std::uint32_t node = 0; node < model.nodes.size(); ++node)
            nodes_.emplace(Step{std::nullopt, digest_label(node)}, node);
}

PartPath NodeLabels::path_of(std::uint32_t part) const {
    PartPath path{{}, part - model_->nodes[model_->part_nodes[part]].first_part};
    std::optional node = model_->part_nodes[part];
    for (; node && path.nodes.size() < longest_path; node = model_->nodes[*node].parent)
        path.nodes.push_back(labels_[*node]);
    if (node)
        path.nodes.push_back(digest_label(*node));
    std::ranges::reverse(path.nodes);
    return path;
}

std::optional<std::uint32_t> NodeLabels::part_at(const PartPath& path) const {
    std::optional<std::uint32_t> node;
    for (const std::string& label : path.nodes) {
        const auto found = nodes_.find({node, label});
        if (found == nodes_.end())
            return std::nullopt;
        node = found->second;
    }
    if (!node || path.primitive >= model_->nodes[*node].end_part - model_->nodes[*node].first_part)
        return std::nullopt;
    const std::uint32_t part = model_->nodes[*node].first_part + path.primitive;
    return model_->part_nodes[part] == *node ? std::optional{part} : std::nullopt;
}

std::string NodeLabels::digest_label(std::uint32_t node) const {
    return fmt::format("(path {:016x})", digests_[node]);
}

std::optional<std::uint32_t> PathIndex::part_at(const PartPath& path, std::uint32_t saved_number) {
    const std::optional<std::uint32_t> current = current_.part_at(path);
    if (current == saved_number)
        return current;
    if (!former_)
        former_.emplace(*model_, Labelling::former);
    const std::optional<std::uint32_t> former = former_->part_at(path);
    return !current || former == saved_number ? former : current;
}

} // namespace raypick::io
