/// What a scene holds.
#pragma once

#include <raypick/geometry/transform.hpp>
#include <raypick/mesh/lines_and_points.hpp>
#include <raypick/mesh/mesh.hpp>
#include <raypick/mesh/splats.hpp>
#include <raypick/scene/billboards.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace raypick {

/// Names an object for as long as its scene lives. Ids grow in the order of adding and are never reused.
enum class ObjectId : std::uint64_t {};

/// A later release may add alternatives.
using Shape = std::variant<Plane, Sphere, Box, Mesh, Lines, Points, Billboards, Splats>;

/// An instance of a shape.
struct Part {
    Shape shape;
    /// From the shape's space to the object's.
    Transform transform{};
    std::string name{};
    /// If false, queries pass through this part, as they do through an object that is not `pickable`.
    bool pickable = true;
};

/// An object's settings that decide whether queries see it.
struct Visibility {
    bool visible = true;
    bool pickable = true;
    /// 0 to 31.
    unsigned layer = 0;

    friend bool operator==(const Visibility&, const Visibility&) = default;
};

/// What an object is to the user, which decides what a click takes where several are in reach. Picks, cones
/// and visible selection follow it. Plain casts and the queries in world space ignore it.
enum class Role : std::uint8_t {
    solid,    ///< Hides what is behind it, and wins over volumes and backdrops.
    overlay,  ///< An icon or a handle that is drawn on top. It wins over all else, and only overlays hide it.
    volume,   ///< A trigger or a room. It hides nothing, and wins only over backdrops.
    backdrop, ///< Ground, terrain or sky. It hides what is behind it, and yields to anything else in reach.
};

/// The enumerator's name, which is also its word in a scene file.
[[nodiscard]] std::string_view role_name(Role role);

struct Object {
    std::vector<Part> parts;
    /// From the object's space to the world. One with a zero scale is accepted: see `is_degenerate`.
    Transform transform{};
    std::string name{};
    /// The caller's own; hits hand it back.
    std::uint64_t tag = 0;
    Visibility visibility{};
    Role role = Role::solid;
};

/// In world space, from each part's own box, so it is quick but loose round a turned or posed mesh. Planes
/// and empty shapes have no bounds, and add nothing to them.
[[nodiscard]] std::optional<Box> bounds(const Object& object);

/// The least such box. It reads the vertices.
[[nodiscard]] std::optional<Box> tight_bounds(const Object& object);

/// Whether no query can find a shape: it is empty or invalid, or the transform flattens it. A flat mesh with
/// zero scale along its normal, such as a sprite, is not degenerate. It is hit, and its front is the side
/// from which its triangles run counter-clockwise in the world.
[[nodiscard]] bool is_degenerate(const Shape& shape, const Transform& transform);

} // namespace raypick
