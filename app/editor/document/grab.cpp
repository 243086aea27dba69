#include "editor/document/grab.hpp"

#include "editor/document/parts.hpp"

#include <glm/matrix.hpp>

namespace raypick::editor {
namespace {

/// Takes the rotation and scale of `to`, and the translation that leaves the pivot where `from` has it.
io::Trs about_pivot(const io::Trs& from, io::Trs to, const Vec3& pivot) {
    const Vec3 arm = pivot - from.translation;
    Vec3 own = glm::transpose(rotation_matrix(from.rotation)) * arm;
    for (int axis = 0; axis < 3; ++axis)
        if (from.scale[axis] != 0)
            own[axis] *= to.scale[axis] / from.scale[axis];
    to.translation = from.translation + (arm - rotation_matrix(to.rotation) * own);
    return to;
}

} // namespace

Grab::Grab(const OpenDocument& document, const Selection& selection)
    : bounds_{bounds_of(document.scene(), selection)} {
    for (const auto& [id, part] : selection.refs()) {
        Held& held = held_.try_emplace(id, Held{document.item(id)}).first->second;
        if (part)
            held.parts.merge(parts_moved_with(document, id, *part));
    }
}

void Grab::move(OpenDocument& document, const Motion& motion) const {
    for (const auto& [id, held] : held_)
        document.replace(id, moved(held.item, held.parts, motion));
}

void Grab::place(OpenDocument& document, const draw::ObjectRef& leader, const io::Placement& placement,
                 TrsMember member) const {
    auto [item, parts] = held_.at(leader.object);
    const Transform parent = leader.part ? io::to_transform(item.placement) : Transform{};
    const io::Placement from = placement_of(item, leader);
    io::Placement to = placement;
    if (member != TrsMember::translation && bounds_)
        to = about_pivot(std::get<io::Trs>(from), std::get<io::Trs>(placement),
                         transformed(change_between(parent, {}), center_of(*bounds_)));

    // The leader takes the numbers as they were typed, with no rounding from a matrix.
    if (leader.part)
        item = with_part_placement(std::move(item), *leader.part, parts, to);
    else
        item.placement = to;
    document.replace(leader.object, std::move(item));
    const Motion motion{.stretch =
                            change_between(parent * io::to_transform(from), parent * io::to_transform(to))};
    for (const auto& [id, held] : held_)
        if (id != leader.object)
            document.replace(id, moved(held.item, held.parts, motion));
}

void Grab::put_back(OpenDocument& document) const {
    for (const auto& [id, held] : held_)
        if (!held.parts.empty())
            document.replace(id,
                             with_part_placement(held.item, *held.parts.begin(), held.parts, std::nullopt));
}

io::Placement placement_of(const Item& item, const draw::ObjectRef& ref) {
    return ref.part ? part_placement(item, *ref.part) : item.placement;
}

} // namespace raypick::editor
