/// The rows of the object list: each object, and under a model its nodes and parts as its file nests them.
#pragma once

#include "editor/document/open_document.hpp"
#include "editor/ui_state.hpp"

namespace raypick::editor {

struct TreeRow {
    ObjectId object{};
    std::string name;
    /// It is 0 for the object itself, and then the range is unused.
    std::uint32_t depth = 0;
    std::uint32_t first_part = 0;
    std::uint32_t end_part = 0;
    /// Set if the row has rows below it, which can be folded away.
    std::optional<std::uint32_t> node{};
    bool folded = false;

    [[nodiscard]] std::vector<draw::ObjectRef> refs() const;
};

/// Only the chosen object, or the only one, is opened. Nodes with no part below them, such as joints, are
/// left out. With a name filter the rows that match are listed under their objects, open or not.
[[nodiscard]] std::vector<TreeRow> tree_rows(const OpenDocument& document, const PanelState& panels);

/// The key of a node in `PanelState::folded`.
[[nodiscard]] std::pair<std::uint64_t, std::uint32_t> fold_key(const OpenDocument& document, ObjectId id,
                                                               std::uint32_t node);

} // namespace raypick::editor
