// Triangle meshes, in their pose if they have one. Rays go through the SIMD kernel in `ray_mesh.cpp`.
#pragma once

#include "mesh/attributes.hpp"
#include "mesh/posed.hpp"
#include "picking/shapes/shape_traits.hpp"

#include <raypick/picking/hit.hpp>

namespace raypick::detail {

template <>
struct ShapeTraits<Mesh> {
    static void intersect(const Mesh& mesh, const BoundedRay& ray, const InstanceTransform& space,
                          Range range, HitSink& sink) {
        intersect_mesh(ray, space, range, mesh.detail_data(), sink);
    }
    static PrimitiveLayout layout(const Mesh& mesh) {
        const MeshData& data = mesh.detail_data();
        return {.count = mesh.triangle_count(),
                .kind = PrimitiveKind::triangle,
                .tree = &data.tree,
                .indices = mesh.indices().data(),
                .precision = data.precision()};
    }
    static Primitive primitive(const Mesh& mesh, std::uint32_t number) {
        const auto [a, b, c] = mesh.corners(number);
        const auto at = [&](std::uint32_t vertex) { return Vec4{vertex_at(mesh.detail_data(), vertex), 1}; };
        return {{at(a), at(b), at(c)}, PrimitiveKind::triangle, number};
    }
    static Vec3 normal(const Mesh&, const Primitive& triangle, const Vec3&) {
        const auto& [a, b, c] = triangle.corners;
        return glm::cross(Vec3{b - a}, Vec3{c - a});
    }
    static bool is_edge(const Mesh& mesh, const Primitive& triangle, unsigned side) {
        return mesh.is_outline(triangle.number, static_cast<int>(side));
    }
};

/// Fills in what a hit on a mesh tells. `corners` points to the triangle's three vertex numbers.
RAYPICK_INLINE void describe_triangle(const MeshData& mesh, std::uint32_t triangle,
                                      const std::uint32_t* corners, const std::array<double, 3>& barycentric,
                                      SceneHit& hit) {
    const std::vector<std::uint32_t>& faces = mesh.topology->faces;
    hit.triangle = {faces.empty() ? triangle : faces[triangle],
                    triangle,
                    {corners[0], corners[1], corners[2]},
                    barycentric};
    if (mesh.uvs)
        hit.uv = uv_at(mesh, triangle, barycentric);
    if (mesh.rig)
        hit.joint = joint_at(mesh, triangle, barycentric);
}

} // namespace raypick::detail
