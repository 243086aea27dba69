/// What queries answer.
#pragma once

#include <raypick/scene/object.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace raypick {

/// Where on a mesh a hit lies, in the caller's own numbering.
struct TriangleHit {
    /// The polygon, before triangulation.
    std::uint32_t face = 0;
    /// The triangle, after it.
    std::uint32_t index = 0;
    std::array<std::uint32_t, 3> corners{};
    /// The corners' weights, for looking up UVs or colours. None is negative, and they add up to 1.
    std::array<double, 3> barycentric{};
};

struct Hit {
    /// From the ray's start, in world units.
    double distance = 0;
    Vec3 point{0, 0, 0};
    /// Unit, geometric and in world space: outward, or the plane's own, or by counter-clockwise winding. It
    /// is never turned toward the ray. Lines and points have none, and it is zero. A splat has no back, so
    /// its normal does face the ray: it is that of the plane where the splat is densest for such rays.
    Vec3 normal{0, 0, 0};
    /// False when the ray arrives from behind the normal.
    bool front = true;
    /// Only on meshes and triangles.
    std::optional<TriangleHit> triangle;
};

enum class Element { face, edge, vertex };

struct SceneHit : Hit {
    ObjectId object{};
    std::uint64_t tag = 0;
    /// Its place in `Object::parts`.
    std::uint32_t part = 0;

    /// What `point` lies on. Only a pick with a radius gives other than `face`.
    Element element = Element::face;
    /// On a vertex of a mesh, lines or points: its number. A corner that a section made has none.
    std::optional<std::uint32_t> vertex;
    /// On `Lines`: the segment's number.
    std::optional<std::uint32_t> segment;
    /// On an edge: its ends, in world space. On the curved cut of a sphere, both are `point`.
    std::optional<Segment> edge;

    /// On a mesh with UVs. On a billboard, from (0, 0) at its top left to (1, 1) at its bottom right.
    std::optional<Uv> uv;
    /// On a skinned mesh: the joint with the greatest weight here, by its place in `Pose::joints`.
    std::optional<std::uint32_t> joint;
    /// On `Billboards`: which of them.
    std::optional<std::uint32_t> billboard;
    /// On `Splats`: which of them. On its centre, `vertex` is the same number.
    std::optional<std::uint32_t> splat;
};

} // namespace raypick
