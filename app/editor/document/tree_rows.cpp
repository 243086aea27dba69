#include "editor/document/tree_rows.hpp"

#include <algorithm>
#include <cctype>

namespace raypick::editor {
namespace {

bool name_matches(std::string_view name, std::string_view filter) {
    const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return filter.empty() ||
           std::search(name.begin(), name.end(), filter.begin(), filter.end(), alike) != name.end();
}

/// The row of a node over a single part stands for all the nodes down to that part. It takes the name of the
/// lowest that matches.
const std::string& chain_name(const io::Model& model, std::uint32_t top, std::string_view filter) {
    const std::uint32_t part = model.nodes[top].first_part;
    const std::string* name = &model.parts[part].name;
    for (std::optional node = model.part_nodes[part]; node && *node >= top && !name_matches(*name, filter);
         node = model.nodes[*node].parent)
        name = &model.nodes[*node].name;
    return *name;
}

/// An only part needs a row just for its eye, in case the model or an animation hides it.
bool lists_parts(const io::Model& model) {
    return model.parts.size() > 1 || !model.hidden_shapes.empty() || !model.animations.empty();
}

void add_tree(const OpenDocument& document, ObjectId id, const PanelState& panels,
              std::vector<TreeRow>& rows) {
    const io::Model& model = *document.model(id);
    const auto add = [&](const TreeRow& row) {
        if (name_matches(row.name, panels.name_filter))
            rows.push_back(row);
    };
    // The depth of each node's row, or 0 where its children are not listed.
    std::vector<std::uint32_t> depths(model.nodes.size(), 0);
    for (std::uint32_t index = 0; index < model.nodes.size(); ++index) {
        const auto& [name, parent, first, end] = model.nodes[index];
        if (first == end || (parent && depths[*parent] == 0))
            continue;
        const std::uint32_t depth = parent ? depths[*parent] + 1 : 1;
        if (end - first == 1) {
            add({id, chain_name(model, index, panels.name_filter), depth, first, end});
            continue;
        }
        const bool folded =
            panels.name_filter.empty() && panels.folded.contains(fold_key(document, id, index));
        add({id, name, depth, first, end, index, folded});
        depths[index] = folded ? 0 : depth;
        for (std::uint32_t part = first; !folded && part < end && model.part_nodes[part] == index; ++part)
            add({id, model.parts[part].name, depth + 1, part, part + 1});
    }
}

} // namespace

std::vector<draw::ObjectRef> TreeRow::refs() const {
    std::vector<draw::ObjectRef> all;
    for (std::uint32_t part = first_part; part < end_part; ++part)
        all.push_back({object, part});
    return depth == 0 ? std::vector<draw::ObjectRef>{{object, std::nullopt}} : all;
}

std::pair<std::uint64_t, std::uint32_t> fold_key(const OpenDocument& document, ObjectId id,
                                                 std::uint32_t node) {
    return {document.unique(static_cast<std::uint64_t>(id)), node};
}

std::vector<TreeRow> tree_rows(const OpenDocument& document, const PanelState& panels) {
    const bool finding = !panels.name_filter.empty();
    std::vector<TreeRow> rows;
    for (const ObjectId id : document.ids()) {
        const std::string& name = document.item(id).name;
        const bool named = name_matches(name, panels.name_filter);
        const io::Model* model = document.model(id);
        if (!named && !model)
            continue;
        rows.push_back({id, name});
        const std::size_t count = rows.size();
        const bool open = (document.chosen && id == document.chosen->object) || document.scene().size() == 1;
        if (model && (finding || (open && lists_parts(*model))))
            add_tree(document, id, panels, rows);
        if (!named && rows.size() == count)
            rows.pop_back();
    }
    return rows;
}

} // namespace raypick::editor
