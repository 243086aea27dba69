#include <raypick/io/parts.hpp>

#include "io/path_index.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace raypick::io {
namespace {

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
    PathIndex index{model};
    for (const std::uint32_t saved : named) {
        const auto path = paths.find(saved);
        const std::optional<std::uint32_t> part =
            path == paths.end() ? saved : index.part_at(path->second, saved);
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
