// A planar mesh under a transform of rank 2, as a sprite with zero scale along its normal. The transform is
// given a scale along that normal, which moves no vertex and makes it invertible, so no query needs a
// special case.
#include "geometry/aabb.hpp"
#include "mesh/mesh_data.hpp"
#include "scene/scene_data.hpp"

#include <span>

namespace raypick {

using namespace detail;

namespace {

/// The plane that holds every vertex that a triangle uses, with a unit normal.
std::optional<Plane> common_plane(const Mesh& mesh) {
    const std::span<const std::uint32_t> indices = mesh.indices();
    if (indices.empty())
        return std::nullopt;
    const Vec3 first = mesh.posed_position(indices.front()).vec();
    const auto offset = [&](std::uint32_t vertex) { return mesh.posed_position(vertex).vec() - first; };
    const auto furthest = [&](const auto& distance) {
        return offset(std::ranges::max(indices, {}, [&](std::uint32_t v) { return distance(offset(v)); }));
    };
    // Three vertices that are far apart give the normal that their rounding tilts least.
    const Vec3 along = furthest([](const Vec3& p) { return norm(p); });
    const Vec3 across = furthest([&](const Vec3& p) { return norm(glm::cross(along, p)); });
    const Vec3 normal = unit(glm::cross(along, across));
    const double thickness =
        std::abs(glm::dot(normal, furthest([&](const Vec3& p) { return std::abs(glm::dot(normal, p)); })));
    // Rounding to float moves a vertex off the plane by under one epsilon of the largest coordinate. Any
    // vertex is a sum of the chosen three with weights whose magnitudes add up to at most 7, and adds its
    // own.
    const double tolerance =
        8 * std::numeric_limits<float>::epsilon() * largest(magnitudes(*mesh.detail_data().bounds));
    return thickness <= tolerance ? std::optional{Plane{first, normal}} : std::nullopt;
}

} // namespace

InstanceTransform detail::instance_transform(const Shape& shape, const Transform& transform) {
    if (std::holds_alternative<Billboards>(shape) && fault_of(transform).empty())
        return instance_transform(Transform::from_trs(Vec3{from_local(shape, transform).matrix[3]}));
    const InstanceTransform space = instance_transform(from_local(shape, transform));
    const auto* mesh = std::get_if<Mesh>(&shape);
    if (!space.singular || mesh == nullptr || !fault_of(transform).empty())
        return space;
    const std::optional<Plane> plane = common_plane(*mesh);
    if (!plane)
        return space;

    // The cofactor matrix carries a normal as the triangles' winding does, and needs no inverse.
    const Mat3& m = space.linear;
    const Vec3 normal =
        Mat3{glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])} * plane->normal;
    // Its entries are products of two of the matrix's. If only their rounding is left, the plane is a line.
    if (!(norm(normal) > 4 * rounding * space.gain * space.gain))
        return space;
    const Vec3 lift = normal / std::sqrt(norm(normal)) - m * plane->normal;
    const Vec4 height{plane->normal, -glm::dot(plane->normal, plane->point)};
    Mat4 lifted = transform.matrix;
    for (int column = 0; column < 4; ++column)
        lifted[column] += Vec4{lift * height[column], 0};
    return instance_transform(from_local(shape, lifted));
}

bool is_degenerate(const Shape& shape, const Transform& transform) {
    const ShapeExtent extent = extent_of(shape);
    return !fault_of(shape).empty() || instance_transform(shape, transform).singular ||
           !(extent.is_unbounded || extent.bounds);
}

} // namespace raypick
