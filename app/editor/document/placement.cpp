#include "editor/document/placement.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace raypick::editor {
namespace {

Transform to_transform(const Motion& motion) {
    return Transform::from_trs(motion.pivot + motion.shift, motion.turn) * Transform::from_trs(-motion.pivot);
}

io::Placement placement_in(const io::ModelFile& model, std::uint32_t part) {
    const auto found = model.moved_parts.find(part);
    return found == model.moved_parts.end() ? io::Placement{} : found->second;
}

/// Empty unless the transform is a scaling along the axes, and then this rotation.
std::optional<io::Trs> as_trs(const Transform& transform, const Rotation& rotation) {
    const glm::dmat3 scale = glm::transpose(rotation_matrix(rotation)) * glm::dmat3{transform.matrix};
    // A few products of doubles leave about 1e-15 off the diagonal; a shear that anyone drags is far more.
    for (int i = 0; i < 3; ++i)
        if (std::hypot(scale[i][(i + 1) % 3], scale[i][(i + 2) % 3]) > 1e-12 * std::abs(scale[i][i]))
            return std::nullopt;
    return io::Trs{Vec3{transform.matrix[3]}, rotation, {scale[0][0], scale[1][1], scale[2][2]}};
}

/// It stays a TRS unless that would shear it.
io::Placement changed(const io::Placement& placement, const Transform& change) {
    const Transform result = change * io::to_transform(placement);
    const auto* trs = std::get_if<io::Trs>(&placement);
    if (!trs)
        return result;
    if (const auto unturned = as_trs(result, trs->rotation))
        return *unturned;
    glm::dmat3 axes{result.matrix};
    for (int i = 0; i < 3; ++i)
        axes[i] /= std::copysign(glm::length(axes[i]), trs->scale[i]);
    if (!(glm::determinant(axes) > 0))
        return result;
    const glm::dquat turn = glm::quat_cast(axes);
    const auto turned = as_trs(result, {turn.x, turn.y, turn.z, turn.w});
    return turned ? io::Placement{*turned} : io::Placement{result};
}

/// A part's placement is in its object's space, and the motion in the world's.
io::Placement moved_within(const Transform& object, const io::Placement& part, const Motion& motion) {
    const Transform inverse = glm::inverse(object.matrix);
    if (motion.stretch)
        return changed(part, inverse * *motion.stretch * object);
    const bool axes_agree = glm::dmat3{object.matrix} == glm::dmat3{1.0};
    if (!axes_agree && motion.turn != Rotation{})
        return changed(part, inverse * to_transform(motion) * object);
    return moved(
        part, {glm::dmat3{inverse.matrix} * motion.shift, motion.turn, transformed(inverse, motion.pivot)});
}

} // namespace

glm::dmat3 rotation_matrix(const Rotation& rotation) {
    return glm::dmat3{Transform::from_trs(Vec3{0, 0, 0}, rotation).matrix};
}

Vec3 transformed(const Transform& transform, const Vec3& point) {
    return Vec3{transform.matrix * Vec4{point, 1}};
}

Plane transformed(const Transform& transform, const Plane& plane) {
    return {transformed(transform, plane.point),
            glm::transpose(glm::inverse(glm::dmat3{transform.matrix})) * plane.normal};
}

std::optional<Plane> plane_of(const Object& object) {
    const auto* plane = object.parts.empty() ? nullptr : std::get_if<Plane>(&object.parts[0].shape);
    if (!plane)
        return std::nullopt;
    return transformed(object.transform * object.parts[0].transform, *plane);
}

std::optional<Vec3> billboard_center(const Item& item) {
    const Billboard* billboard = billboard_of(item);
    if (!billboard)
        return std::nullopt;
    return transformed(io::to_transform(item.placement), billboard->center);
}

io::Placement moved(const io::Placement& placement, const Motion& motion) {
    if (motion.stretch)
        return changed(placement, *motion.stretch);
    // A plain shift leaves out the pivot, whose rounding would creep into the other two axes.
    const Transform change =
        motion.turn == Rotation{} ? Transform::from_trs(motion.shift) : to_transform(motion);
    if (const auto* trs = std::get_if<io::Trs>(&placement))
        return io::Trs{transformed(change, trs->translation), motion.turn * trs->rotation, trs->scale};
    return change * std::get<Transform>(placement);
}

Transform change_between(const Transform& from, const Transform& to) {
    return glm::determinant(from.matrix) == 0 ? Transform{} : to * Transform{glm::inverse(from.matrix)};
}

Item moved(Item item, const std::set<std::uint32_t>& parts, const Motion& motion) {
    if (parts.empty()) {
        item.placement = moved(item.placement, motion);
        return item;
    }
    io::ModelFile model = std::get<io::ModelFile>(*item.geometry);
    const Transform object = io::to_transform(item.placement);
    for (const std::uint32_t part : parts)
        model.moved_parts.insert_or_assign(part, moved_within(object, placement_in(model, part), motion));
    return with_geometry(std::move(item), std::move(model));
}

io::Placement part_placement(const Item& item, std::uint32_t part) {
    return placement_in(std::get<io::ModelFile>(*item.geometry), part);
}

Item with_part_placement(Item item, std::uint32_t part, const std::set<std::uint32_t>& followers,
                         const std::optional<io::Placement>& placement) {
    io::ModelFile model = std::get<io::ModelFile>(*item.geometry);
    const Mat4 before = io::to_transform(placement_in(model, part)).matrix;
    for (const std::uint32_t follower : followers) {
        const Transform own = io::to_transform(placement_in(model, follower));
        if (!placement)
            model.moved_parts.erase(follower);
        else if (own.matrix == before)
            model.moved_parts[follower] = *placement;
        else
            model.moved_parts[follower] =
                changed(placement_in(model, follower), change_between(before, io::to_transform(*placement)));
    }
    return with_geometry(std::move(item), std::move(model));
}

Item with_geometry(Item item, io::Geometry geometry) {
    item.geometry = std::make_shared<const io::Geometry>(std::move(geometry));
    return item;
}

Vec3 to_angles(const Rotation& rotation) {
    const glm::dquat turn = glm::normalize(glm::dquat{rotation.w, rotation.x, rotation.y, rotation.z});
    const Vec3 angles = glm::degrees(glm::eulerAngles(turn));
    if (std::abs(angles.x) + std::abs(angles.z) <= 180)
        return angles;
    // The same turn, written so that a plain turn about y reads as one, past a quarter turn too.
    return {angles.x - std::copysign(180.0, angles.x), std::copysign(180.0, angles.y) - angles.y,
            angles.z - std::copysign(180.0, angles.z)};
}

Rotation from_angles(const Vec3& degrees) {
    const glm::dquat turn{glm::radians(degrees)};
    return {turn.x, turn.y, turn.z, turn.w};
}

} // namespace raypick::editor
