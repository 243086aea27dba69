#include <raypick/io/parts.hpp>

#include "geometry/math.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io {
namespace {

/// Gives a part's centre to between a tenth and a hundredth of its size, which hides an exporter's rounding.
std::string position_text(const Part& part) {
    const Box box = bounds(Object{{part}}).value_or(Box{});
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

/// Labels each node so that no sibling has the same label. Siblings of one name are told apart by where they
/// stand and not by their order, so that adding, removing or reordering them cannot swap two.
class PathIndex {
public:
    explicit PathIndex(const Model& model) : model_{&model}, labels_(model.nodes.size()) {
        std::map<Step, std::vector<std::uint32_t>> namesakes;
        for (std::uint32_t i = 0; i < model.nodes.size(); ++i)
            if (const Node& node = model.nodes[i]; node.first_part < node.end_part)
                namesakes[{node.parent,
                           as_valid_utf8(node.name.empty() ? model.parts[node.first_part].name : node.name)}]
                    .push_back(i);
        std::map<Step, std::size_t> uses;
        for (const auto& [step, nodes] : namesakes)
            for (const std::uint32_t node : nodes) {
                std::string& label = labels_[node] = step.second;
                if (nodes.size() > 1)
                    label += position_text(model.parts[model.nodes[node].first_part]);
                if (const std::size_t count = ++uses[{step.first, label}]; count > 1)
                    label += fmt::format(" ({})", count);
                nodes_.emplace(Step{step.first, label}, node);
            }
        // A parent comes before its children.
        std::vector<std::size_t> depths;
        for (const Node& node : model.nodes) {
            depths.push_back(node.parent ? depths[*node.parent] + 1 : 1);
            digests_.push_back(digest_of(node.parent ? digests_[*node.parent] : 0xCBF29CE484222325,
                                         labels_[digests_.size()]));
        }
        if (std::ranges::any_of(depths, [](std::size_t depth) { return depth > longest_path; }))
            for (std::uint32_t node = 0; node < model.nodes.size(); ++node)
                nodes_.emplace(Step{std::nullopt, digest_label(node)}, node);
    }

    [[nodiscard]] PartPath path_of(std::uint32_t part) const {
        PartPath path{{}, part - model_->nodes[model_->part_nodes[part]].first_part};
        std::optional node = model_->part_nodes[part];
        for (; node && path.nodes.size() < longest_path; node = model_->nodes[*node].parent)
            path.nodes.push_back(labels_[*node]);
        if (node)
            path.nodes.push_back(digest_label(*node));
        std::ranges::reverse(path.nodes);
        return path;
    }

    [[nodiscard]] std::optional<std::uint32_t> part_at(const PartPath& path) const {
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

private:
    /// A parent, and the label of one of its children.
    using Step = std::pair<std::optional<std::uint32_t>, std::string>;

    /// It stands for the whole path from the root to a node.
    [[nodiscard]] std::string digest_label(std::uint32_t node) const {
        return fmt::format("(path {:016x})", digests_[node]);
    }

    const Model* model_;
    std::vector<std::string> labels_;
    std::vector<std::uint64_t> digests_;
    std::map<Step, std::uint32_t> nodes_;
};

std::string unmatched_warning(std::string_view file, const PartPath& path, std::uint32_t part,
                              std::string_view key) {
    return fmt::format(
        "{} no longer has {}, which was part {}, so that entry of \"{}\" is kept but not applied",
        in_quotes(file), in_quotes(path.nodes.empty() ? "" : path.nodes.back()), part, key);
}

} // namespace

ModelFile match_parts(const Model& model, ModelFile file, Warnings& warnings) {
    const auto moved = std::exchange(file.moved_parts, {});
    const auto hidden = std::exchange(file.hidden_parts, {});
    const auto shown = std::exchange(file.shown_parts, {});
    const auto paths = std::exchange(file.part_paths, {});
    auto keys = std::exchange(file.unknown_keys, {});
    std::set<std::uint32_t> named = hidden;
    named.insert(shown.begin(), shown.end());
    for (const auto& [saved, placement] : moved)
        named.insert(saved);
    if (named.empty())
        return file;
    const PathIndex index{model};
    for (const std::uint32_t saved : named) {
        const auto path = paths.find(saved);
        const std::optional<std::uint32_t> part = path == paths.end() ? saved : index.part_at(path->second);
        const std::optional<Placement> move =
            moved.contains(saved) ? std::optional{moved.at(saved)} : std::nullopt;
        if (!part) {
            for (const auto& [key, is_listed] : {std::pair{"moved_parts", move.has_value()},
                                                 {"hidden_parts", hidden.contains(saved)},
                                                 {"shown_parts", shown.contains(saved)}})
                if (is_listed)
                    warnings.push_back(unmatched_warning(file.file, path->second, saved, key));
            file.unmatched_parts.push_back(
                {saved, path->second, move, hidden.contains(saved), keys[saved], shown.contains(saved)});
            continue;
        }
        if (*part < model.part_nodes.size())
            file.part_paths.try_emplace(*part, index.path_of(*part));
        if (move)
            file.moved_parts.emplace(*part, *move);
        if (hidden.contains(saved))
            file.hidden_parts.insert(*part);
        if (shown.contains(saved))
            file.shown_parts.insert(*part);
        if (keys.contains(saved))
            file.unknown_keys.emplace(*part, keys[saved]);
    }
    return file;
}

} // namespace raypick::io
