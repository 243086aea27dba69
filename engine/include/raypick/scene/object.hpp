/// What a scene holds.
#pragma once

#include <raypick/geometry/transform.hpp>
#include <raypick/mesh/lines_and_points.hpp>
#include <raypick/mesh/mesh.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace raypick {

/// Names an object for as long as its scene lives. Ids grow in the order of adding and are never reused.
enum class ObjectId : std::uint64_t {};

using Shape = std::variant<Plane, Sphere, Box, Mesh, Lines, Points>;

struct Part {
    Shape shape;
    /// From the shape's space to the object's.
    Transform transform{};
    std::string name{};
};

/// An object's settings that decide whether queries see it.
struct Visibility {
    bool visible = true;
    bool pickable = true;
    /// 0 to 31.
    unsigned layer = 0;

    friend bool operator==(const Visibility&, const Visibility&) = default;
};

struct Object {
    std::vector<Part> parts;
    /// From the object's space to the world. One that flattens the object is accepted, and it is never hit.
    Transform transform{};
    std::string name{};
    /// The caller's own; hits hand it back.
    std::uint64_t tag = 0;
    Visibility visibility{};
};

/// In world space. Planes and empty shapes have no bounds, and add nothing to them.
[[nodiscard]] std::optional<Box> bounds(const Object& object);

} // namespace raypick
