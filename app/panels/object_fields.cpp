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

/// A change of units keeps the size that the billboard has on the screen.
bool billboard_fields(Billboard& billboard, double speed, const View& view, const Transform& to_world) {
    auto& [width, height] = billboard.size;
    bool changed = field("Center", billboard.center, speed);
    changed |= field("Size", width, height, billboard.units == BillboardUnits::window ? 0.5 : speed);
    if (const BillboardUnits before = billboard.units;
        choice("Units", billboard.units, {"Window", "World"}) && billboard.units != before) {
        const double unit =
            std::abs(world_per_window_unit(view, editor::transformed(to_world, billboard.center)));
        const double factor = billboard.units == BillboardUnits::world ? unit : 1 / unit;
        billboard.size = {width * factor, height * factor};
        changed = true;
    }
    tooltip("In window units it keeps its size on the screen. In world units it shrinks with distance.");
    changed |= field("Anchor", billboard.anchor.u, billboard.anchor.v, 0.005);
    tooltip("The point of the rectangle that lies at its center, from 0 to 1 from its top left.");
    return changed;
}

/// The new geometry, if the user changed it.
std::optional<io::Geometry> geometry_fields(const EditContext& context, const Item& item) {
    const double speed = drag_speed(context);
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
        [&](Billboard billboard) {
            return billboard_fields(billboard, speed, context.view(), io::to_transform(item.placement))
                       ? Changed{billboard}
                       : std::nullopt;
        },
        [](const OneOf<io::InlineMesh, io::Polyline, io::PointCloud, io::GeneratedMesh,
                       io::ModelFile> auto&) { return Changed{}; }};
    return std::visit(fields, *item.geometry);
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
    // A rotation does not turn a billboard, nor does a scale stretch it.
    const bool only_moves =
        billboard_of(document.item(ref.object)) && document.selection().refs().size() <= 1;
    if (const auto member = only_moves ? position_field(placement, drag_speed(context), "Position")
                                       : placement_fields(placement, drag_speed(context),
                                                          ref.part ? "Moved by" : "Position")) {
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
    if (auto geometry = geometry_fields(context, item))
        attempt_move(context, [&] { document.replace(id, with_geometry(item, std::move(*geometry))); });
    item = document.item(id);
    if (visibility_fields(item.visibility))
        context.attempt([&] { document.replace(id, item); });
}

/// It sets the role of every selected object, and lights the one that they share.
void role_field(const EditContext& context, const std::vector<draw::ObjectRef>& refs) {
    editor::OpenDocument& document = context.document;
    const std::vector<std::string> names{"Solid", "Overlay", "Volume", "Backdrop"};
    const Role role = document.item(refs.front().object).role;
    const bool shared = std::ranges::all_of(
        refs, [&](const draw::ObjectRef& ref) { return document.item(ref.object).role == role; });
    if (const auto clicked = segments("Role", names, shared ? names.at(static_cast<std::size_t>(role)) : ""))
        context.attempt([&] {
            for (const draw::ObjectRef& ref : refs) {
                Item item = document.item(ref.object);
                if (std::exchange(item.role, static_cast<Role>(*clicked)) != static_cast<Role>(*clicked))
                    document.replace(ref.object, std::move(item));
            }
        });
    note(shared ? in_device_words(editor::role_hint(role), context.window.device) : "Their roles differ.");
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
    if (std::ranges::none_of(refs, [](const draw::ObjectRef& one) { return one.part.has_value(); }) &&
        !ref.part)
        role_field(context, several ? refs : std::vector{ref});
    ImGui::PopID();
}

} // namespace raypick::panels
