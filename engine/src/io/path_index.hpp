/// Gives each part of a model a path that outlasts another export, and finds the part that a path means.
#pragma once

#include <raypick/io/model.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace raypick::io {

/// Which tree a path was written for.
enum class Labelling {
    current,
    /// As in release 0.2. That is the model's `FormerTree`, if it has one. Otherwise only the parts that the
    /// file hides differ, since those that 0.2 hid too had no position.
    former,
};

/// Labels each node so that no sibling has the same label. Siblings of one name are told apart by where they
/// stand and not by their order, so that adding, removing or reordering them cannot swap two.
class NodeLabels {
public:
    /// The model must outlive it.
    NodeLabels(const Model& model, Labelling labelling);

    [[nodiscard]] PartPath path_of(std::uint32_t part) const;
    [[nodiscard]] std::optional<std::uint32_t> part_at(const PartPath& path) const;

private:
    /// A parent, and the label of one of its children.
    using Step = std::pair<std::optional<std::uint32_t>, std::string>;

    /// It stands for the whole path from the root to a node.
    [[nodiscard]] std::string digest_label(std::uint32_t node) const;

    const Model* model_;
    std::vector<std::string> labels_;
    std::vector<std::uint64_t> digests_;
    std::map<Step, std::uint32_t> nodes_;
};

/// Writes current paths, and also reads those that release 0.2 saved.
class PathIndex {
public:
    /// The model must outlive it.
    explicit PathIndex(const Model& model) : model_{&model}, current_{model, Labelling::current} {}

    [[nodiscard]] PartPath path_of(std::uint32_t part) const { return current_.path_of(part); }

    /// A scene file does not say which release wrote it. If a path means one part now and meant another then,
    /// the number that was saved with it decides.
    [[nodiscard]] std::optional<std::uint32_t> part_at(const PartPath& path, std::uint32_t saved_number);

private:
    const Model* model_;
    NodeLabels current_;
    /// It is built when a path first needs it.
    std::optional<NodeLabels> former_;
};

} // namespace raypick::io
