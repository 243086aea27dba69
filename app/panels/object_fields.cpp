#include "panels/sections.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"
#include "editor/document/placement.hpp"
#include "report/text.hpp"

#include <raypick/overloaded.hpp>

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace raypick::panels {
namespace {

using editor::Item;

bool placement_fields(io::Placement& placement, double speed, const char* position_label) {
    auto* trs = std::get_if<io::Trs>(&placement);
    if (!trs) {
        Vec4& column = std::get<Transform>(placement).matrix[3];
        Vec3 position{column};
        if (!field(position_label, position, speed))
            return false;
        column = Vec4{position, column.w};
        return true;
    }
    bool changed = field(position_label, trs->translation, speed);
    if (Vec3 angles = editor::to_angles(trs->rotation); field("Rotation", angles, 0.5)) {
        trs->rotation = editor::from_angles(angles);
        changed = true;
    }
    return field("Scale", trs->scale, 0.01) || changed;
}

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
        [](const OneOf<io::InlineMesh, io::Polyline, io::PointCloud, io::GeneratedMesh,
                       io::ModelFile> auto&) { return Changed{}; }};
    return std::visit(fields, geometry);
}

bool visibility_fields(Visibility& visibility) {
    bool changed = toggle("Visible", visibility.visible);
    changed |= toggle("Pickable", visibility.pickable);
    if (double layer = visibility.layer; field("Layer", layer, 1)) {
        visibility.layer = static_cast<unsigned>(std::clamp(std::round(layer), 0.0, 31.0));
        changed = true;
    }
    return changed;
}

void move_to(const EditContext& context, ObjectId id, const Item& item) {
    context.attempt([&] {
        context.document.replace(id, item);
        objects_moved(context);
    });
}

void part_fields(const EditContext& context, ObjectId id, std::uint32_t part) {
    const Item item = context.document.item(id);
    heading(report::name_of(context.document.scene(), id, part));
    const auto followers = parts_moved_with(context.document, id, part);
    io::Placement placement = part_placement(item, part);
    if (placement_fields(placement, drag_speed(context), "Moved by"))
        move_to(context, id, editor::with_part_placement(item, part, followers, placement));
    if (button("Put back", 0, 2, std::get<io::ModelFile>(*item.geometry).moved_parts.contains(part)))
        move_to(context, id, editor::with_part_placement(item, part, followers, std::nullopt));
    if (button("Select whole model", 1, 2))
        choose(context.document, {id, std::nullopt});
}

} // namespace

void object_fields(const EditContext& context, const draw::ObjectRef& ref) {
    editor::OpenDocument& document = context.document;
    const ObjectId id = ref.object;
    // So that a number half typed for one object does not go to the next.
    ImGui::PushID(static_cast<int>(document.revisions().selection));
    if (ref.part) {
        part_fields(context, id, *ref.part);
    } else {
        Item item = document.item(id);
        heading(report::printable(item.name));
        if (placement_fields(item.placement, drag_speed(context), "Position"))
            move_to(context, id, item);
        if (auto geometry = geometry_fields(*item.geometry, drag_speed(context)))
            move_to(context, id, with_geometry(item, std::move(*geometry)));
        if (visibility_fields(item.visibility))
            context.attempt([&] { document.replace(id, item); });
    }
    ImGui::PopID();
}

} // namespace raypick::panels
