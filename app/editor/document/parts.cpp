#include "editor/document/parts.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/placement.hpp"

#include <algorithm>
#include <map>

namespace raypick::editor {
namespace {

/// What is to be seen of one object.
struct ObjectVisibility {
    bool visible = true;
    std::set<std::uint32_t> hidden_parts{};
    std::set<std::uint32_t> shown_parts{};

    friend bool operator==(const ObjectVisibility&, const ObjectVisibility&) = default;
};

ObjectVisibility visibility_of(const Item& item) {
    const auto* file = std::get_if<io::ModelFile>(item.geometry.get());
    return file ? ObjectVisibility{item.visibility.visible, file->hidden_parts, file->shown_parts}
                : ObjectVisibility{item.visibility.visible};
}

/// By object: the parts that `refs` names, which are none where it names the whole.
std::map<ObjectId, std::vector<std::uint32_t>> parts_by_object(const std::vector<draw::ObjectRef>& refs) {
    std::map<ObjectId, std::vector<std::uint32_t>> all;
    for (const auto& [id, part] : refs) {
        std::vector<std::uint32_t>& parts = all[id];
        if (part)
            parts.push_back(*part);
    }
    return all;
}

/// A group that is shown again gets back its own look, and not its colliders and coarser levels as well.
void show_parts(const OpenDocument& document, ObjectId id, const std::vector<std::uint32_t>& parts,
                ObjectVisibility& visibility) {
    for (const std::uint32_t part : parts)
        visibility.hidden_parts.erase(part);
    const std::vector<Part> arranged = io::arrange_parts(
        *document.model(id), {.playback = document.playback(id), .shown_parts = visibility.shown_parts});
    if (std::ranges::all_of(parts, [&](std::uint32_t part) { return io::is_hidden(arranged[part]); }))
        visibility.shown_parts.insert(parts.begin(), parts.end());
}

void hide_parts(const io::Model& model, const std::vector<std::uint32_t>& parts,
                ObjectVisibility& visibility) {
    for (const std::uint32_t part : parts) {
        visibility.shown_parts.erase(part);
        if (!model.hidden_shapes.contains(part) || !model.animations.empty())
            visibility.hidden_parts.insert(part);
    }
}

void apply_visibilities(const EditContext& context, const std::map<ObjectId, ObjectVisibility>& visibilities,
                        std::string_view action) {
    OpenDocument& document = context.document;
    const Revision edits = document.revisions().edits();
    for (const auto& [id, visibility] : visibilities) {
        Item item = document.item(id);
        const ObjectVisibility before = visibility_of(item);
        item.visibility.visible = visibility.visible;
        if (visibility.hidden_parts != before.hidden_parts || visibility.shown_parts != before.shown_parts) {
            io::ModelFile file = std::get<io::ModelFile>(*item.geometry);
            file.hidden_parts = visibility.hidden_parts;
            file.shown_parts = visibility.shown_parts;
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
    const Object& object = document.scene().object(ref.object);
    return ref.part ? document.model(ref.object) != nullptr && io::is_hidden(object.parts[*ref.part])
                    : !object.visibility.visible;
}

void set_shown(const EditContext& context, const std::vector<draw::ObjectRef>& refs, Shown shown) {
    std::map<ObjectId, ObjectVisibility> visibilities;
    for (const auto& [id, parts] : parts_by_object(refs)) {
        ObjectVisibility& visibility = visibilities[id] = visibility_of(context.document.item(id));
        if (parts.empty())
            visibility.visible = shown == Shown::yes;
        else if (shown == Shown::yes)
            show_parts(context.document, id, parts, visibility);
        else
            hide_parts(*context.document.model(id), parts, visibility);
    }
    apply_visibilities(context, visibilities, shown == Shown::yes ? "show" : "hide");
}

void isolate_selection(const EditContext& context) {
    const OpenDocument& document = context.document;
    std::map<ObjectId, ObjectVisibility> visibilities;
    for (const ObjectId id : document.ids()) {
        visibilities[id] = visibility_of(document.item(id));
        visibilities[id].visible = false;
    }
    for (const auto& [id, parts] : parts_by_object(document.selection().refs())) {
        ObjectVisibility& visibility = visibilities[id];
        visibility.visible = true;
        if (parts.empty())
            continue;
        for (std::uint32_t other = 0; other < document.scene().object(id).parts.size(); ++other)
            visibility.hidden_parts.insert(other);
        show_parts(document, id, parts, visibility);
    }
    apply_visibilities(context, visibilities, "hide");
}

void show_everything(const EditContext& context) {
    std::map<ObjectId, ObjectVisibility> visibilities;
    for (const ObjectId id : context.document.ids())
        visibilities[id] = {.shown_parts = visibility_of(context.document.item(id)).shown_parts};
    apply_visibilities(context, visibilities, "show");
}

} // namespace raypick::editor
