#include "panels/sections.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/grab.hpp"

#include <raypick/overloaded.hpp>

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace raypick::panels {
namespace {

using editor::Item;

/// The new geometry, if the user changed it.
std::optional<io::Geometry> geometry_fields(const io::Geometry& geometry, double speed) {
    using Changed = std::optional<io::Geometry>;
    const Overloaded fields{
        [&](Plane plane) {
            const bool moved = field("Point", plane.point, speed);
            return field("Normal", plane.normal, 0.005) || moved ? Changed{plane} : std::nullopt;
        },
        [&](Sphere sphere) {
            const bool moved = field("Center", sphere.center, speed);
            return field("Radius", sphere.radius, speed / 2) || moved ? Changed{sphere} : std::nullopt;
        },
        [&](Box box) {
            const bool moved = field("Min", box.min, speed);
            return field("Max", box.max, speed) || moved ? Changed{box} : std::nullopt;
        },
        [](const OneOf<io::InlineMesh, io::Polyline, io::PointCloud, io::GeneratedMesh, io::ModelFile,
                       Billboard> auto&) { return Changed{}; }};
    return std::visit(fields, geometry);
}

bool visibility_fields(Visibility& visibility) {
    const float half = 0.5F * ImGui::GetContentRegionAvail().x - px(12);
    bool changed = toggle("Visible", visibility.visible, half);
    ImGui::SameLine(0, px(24));
    changed |= toggle("Pickable", visibility.pickable, half);
    if (double layer = visibility.layer; field("Layer", layer, 1)) {
        visibility.layer = static_cast<unsigned>(std::clamp(std::round(layer), 0.0, 31.0));
        changed = true;
    }
    return changed;
}

void attempt_move(const EditContext& context, const std::function<void()>& move) {
    context.attempt([&] {
        move();
        objects_moved(context);
    });
}

/// The selection, or `ref` alone if that is not in it.
editor::Grab grab_with(const editor::OpenDocument& document, const draw::ObjectRef& ref) {
    editor::Selection alone;
    alone.toggle(ref);
    return {document, document.selection().contains(ref) ? document.selection() : alone};
}

void move_fields(const EditContext& context, const draw::ObjectRef& ref) {
    editor::OpenDocument& document = context.document;
    io::Placement placement = placement_of(document.item(ref.object), ref);
    if (const auto member =
            placement_fields(placement, drag_speed(context), ref.part ? "Moved by" : "Position")) {
        if (!document.field_grab)
            document.field_grab = grab_with(document, ref);
        attempt_move(context, [&] { document.field_grab->place(document, ref, placement, *member); });
    }
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        document.field_grab.reset();
}

void part_buttons(const EditContext& context, const draw::ObjectRef& ref) {
    editor::OpenDocument& document = context.document;
    const auto is_moved = [&](const draw::ObjectRef& other) {
        return other.part && std::get<io::ModelFile>(*document.item(other.object).geometry)
                                 .moved_parts.contains(*other.part);
    };
    if (button("Put back", 0, 2, is_moved(ref) || std::ranges::any_of(document.selection().refs(), is_moved)))
        attempt_move(context, [&] { grab_with(document, ref).put_back(document); });
    if (button("Select whole model", 1, 2))
        choose(document, {ref.object, std::nullopt});
}

void own_fields(const EditContext& context, ObjectId id) {
    editor::OpenDocument& document = context.document;
    Item item = document.item(id);
    if (auto geometry = geometry_fields(*item.geometry, drag_speed(context)))
        attempt_move(context, [&] { document.replace(id, with_geometry(item, std::move(*geometry))); });
    item = document.item(id);
    if (visibility_fields(item.visibility))
        context.attempt([&] { document.replace(id, item); });
}

} // namespace

void object_fields(const EditContext& context) {
    const editor::OpenDocument& document = context.document;
    const std::vector<draw::ObjectRef>& refs = document.selection().refs();
    if (!document.chosen && refs.empty())
        return;
    const bool leads = document.chosen && (refs.empty() || document.selection().contains(*document.chosen));
    const draw::ObjectRef ref = leads ? *document.chosen : refs.front();
    const std::string name = editor::name_of(document.scene(), ref);
    const bool several = refs.size() > 1;

    // So that a number half typed for one object does not go to the next.
    ImGui::PushID(static_cast<int>(document.revisions().selection));
    heading(several ? selection_words(document) : name);
    if (several)
        note("They move together. These numbers are for " + name + ".");
    move_fields(context, ref);
    if (ref.part)
        part_buttons(context, ref);
    else if (!several)
        own_fields(context, ref.object);
    ImGui::PopID();
}

} // namespace raypick::panels
