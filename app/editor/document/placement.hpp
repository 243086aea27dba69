/// Moving objects and parts while keeping the way that their file writes them.
#pragma once

#include "editor/document/editable_scene.hpp"

#include <glm/mat3x3.hpp>

#include <set>

namespace raypick::editor {

/// Turns about `pivot`, then shifts.
struct Motion {
    Vec3 shift{0, 0, 0};
    Rotation turn{};
    Vec3 pivot{0, 0, 0};
    /// In place of those, an affine map of the world, such as a scaling.
    std::optional<Transform> stretch{};
};

[[nodiscard]] glm::dmat3 rotation_matrix(const Rotation& rotation);
[[nodiscard]] Vec3 transformed(const Transform& transform, const Vec3& point);
[[nodiscard]] Plane transformed(const Transform& transform, const Plane& plane);
/// The plane, in the world, of an object that is one.
[[nodiscard]] std::optional<Plane> plane_of(const Object& object);
/// The center, in the world, of an item that is a billboard.
[[nodiscard]] std::optional<Vec3> billboard_center(const Item& item);

[[nodiscard]] io::Placement moved(const io::Placement& placement, const Motion& motion);

/// What takes the one to the other. There is none from a flat transform, and then it changes nothing.
[[nodiscard]] Transform change_between(const Transform& from, const Transform& to);

/// Moves some parts of a model in the world, or with none named, the whole item.
[[nodiscard]] Item moved(Item item, const std::set<std::uint32_t>& parts, const Motion& motion);

/// How a part was moved from where its model has it.
[[nodiscard]] io::Placement part_placement(const Item& item, std::uint32_t part);
/// Gives one part a placement, and its `followers` the same change. With none, all go back.
[[nodiscard]] Item with_part_placement(Item item, std::uint32_t part,
                                       const std::set<std::uint32_t>& followers,
                                       const std::optional<io::Placement>& placement);
[[nodiscard]] Item with_geometry(Item item, io::Geometry geometry);

/// Degrees about x, then y, then z.
[[nodiscard]] Vec3 to_angles(const Rotation& rotation);
[[nodiscard]] Rotation from_angles(const Vec3& degrees);

} // namespace raypick::editor
