#include "editor/document/parts.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/placement.hpp"

#include <map>

namespace raypick::editor {
namespace {

/// What is to be seen of one object.
struct ObjectVisibility {
    bool visible = true;
    std::set<std::uint32_t> hidden_parts{};

    friend bool operator==(const ObjectVisibility&, const ObjectVisibility&) = default;
};

ObjectVisibility visibility_of(const Item& item) {
    const auto* file = std::get_if<io::ModelFile>(item.geometry.get());
    return {item.visibility.visible, file ? file->hidden_parts : std::set<std::uint32_t>{}};
}

void apply_visibilities(const EditContext& context, const std::map<ObjectId, ObjectVisibility>& visibilities,
                        std::string_view action) {
    OpenDocument& document = context.document;
    const Revision edits = document.revisions().edits();
    for (const auto& [id, visibility] : visibilities) {
        Item item = document.item(id);
        const ObjectVisibility before = visibility_of(item);
        item.visibility.visible = visibility.visible;
        if (visibility.hidden_parts != before.hidden_parts) {
            io::ModelFile file = std::get<io::ModelFile>(*item.geometry);
            file.hidden_parts = visibility.hidden_parts;
            item = with_geometry(std::move(item), std::move(file));
        }
        if (visibility != before)
            document.replace(id, std::move(item));
    }
    if (document.revisions().edits() == edits)
        return;
    objects_moved(context);
    finish_edit(context, action);
}

} // namespace

std::set<std::uint32_t> parts_moved_with(const OpenDocument& document, ObjectId id, std::uint32_t part) {
    const io::Model& model = *document.model(id);
    const io::Node& node = model.nodes[model.part_nodes[part]];
    std::set<std::uint32_t> parts;
    for (std::uint32_t follower = node.first_part; follower < node.end_part; ++follower)
        parts.insert(parts.end(), follower);
    return parts;
}

bool is_hidden(const OpenDocument& document, const draw::ObjectRef& ref) {
    const Item& item = document.item(ref.object);
    const auto* file = std::get_if<io::ModelFile>(item.geometry.get());
    return ref.part ? file && file->hidden_parts.contains(*ref.part) : !item.visibility.visible;
}

void set_shown(const EditContext& context, const std::vector<draw::ObjectRef>& refs, Shown shown) {
    std::map<ObjectId, ObjectVisibility> visibilities;
    for (const auto& [id, part] : refs) {
        if (!visibilities.contains(id))
            visibilities[id] = visibility_of(context.document.item(id));
        if (!part)
            visibilities[id].visible = shown == Shown::yes;
        else if (shown == Shown::yes)
            visibilities[id].hidden_parts.erase(*part);
        else
            visibilities[id].hidden_parts.insert(*part);
    }
    apply_visibilities(context, visibilities, shown == Shown::yes ? "show" : "hide");
}

void isolate_selection(const EditContext& context) {
    const OpenDocument& document = context.document;
    std::map<ObjectId, ObjectVisibility> visibilities;
    for (const ObjectId id : document.ids())
        visibilities[id] = {false, visibility_of(document.item(id)).hidden_parts};
    for (const auto& [id, part] : document.selection().refs()) {
        ObjectVisibility& visibility = visibilities[id];
        if (part && !visibility.visible)
            for (std::uint32_t other = 0; other < document.scene().object(id).parts.size(); ++other)
                visibility.hidden_parts.insert(other);
        visibility.visible = true;
        if (part)
            visibility.hidden_parts.erase(*part);
    }
    apply_visibilities(context, visibilities, "hide");
}

void show_everything(const EditContext& context) {
    std::map<ObjectId, ObjectVisibility> visibilities;
    for (const ObjectId id : context.document.ids())
        visibilities[id] = {};
    apply_visibilities(context, visibilities, "show");
}

} // namespace raypick::editor
