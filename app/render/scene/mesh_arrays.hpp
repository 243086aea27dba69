/// A shape's vertex attributes and indices in the CPU's memory, rearranged for drawing. None of it calls
/// OpenGL.
#pragma once

#include <raypick/io/appearance.hpp>
#include <raypick/scene/object.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace raypick::render {

/// Each is its number of vertices.
enum class Primitive : std::size_t { points = 1, lines = 2, triangles = 3 };

/// All but `positions` may be empty.
struct MeshArrays {
    Primitive primitive = Primitive::triangles;
    SharedSpan<Vec3f> positions{};
    SharedSpan<std::uint32_t> indices{};
    SharedSpan<Vec3f> normals{};
    SharedSpan<Vec2f> uvs{};
    SharedSpan<Vec2f> opacity_uvs{};
    SharedSpan<io::Vec4f> colors{};
    const Rig* rig = nullptr;
    /// Each vertex's number in the rig. `drawable` and `unindexed` fill it in.
    SharedSpan<std::uint32_t> rig_vertices{};
    /// One for each index, as OBJ gives them. `drawable` and `unindexed` turn them into the UVs above.
    SharedSpan<Vec2f> corner_uvs{};
    SharedSpan<Vec2f> corner_opacity_uvs{};
    SharedSpan<std::uint32_t> triangle_materials{};
    /// How far its surface strays from the shape's, roughly, in the shape's units.
    double error = 0;

    [[nodiscard]] std::size_t primitive_count() const {
        return (indices.empty() ? positions.size() : indices.size()) / static_cast<std::size_t>(primitive);
    }
};

/// The values at these indices, in their order; or none, if there are no values.
template <typename Value>
[[nodiscard]] std::vector<Value> gather(std::span<const Value> values,
                                        std::span<const std::uint32_t> indices) {
    std::vector<Value> gathered(values.empty() ? 0 : indices.size());
    for (std::size_t i = 0; i < gathered.size(); ++i)
        gathered[i] = values[indices[i]];
    return gathered;
}

/// It borrows from both. `appearance` may be null, and an analytic shape has no arrays.
[[nodiscard]] MeshArrays arrays_of(const Shape& shape, const io::Appearance* appearance);

/// These primitives, unindexed.
[[nodiscard]] MeshArrays unindexed(const MeshArrays& mesh, std::span<const std::uint32_t> primitives);
[[nodiscard]] MeshArrays unindexed(const MeshArrays& mesh);

/// The finest LOD: triangles gain normals and keep their order, and lines and points lose their indices.
[[nodiscard]] MeshArrays drawable(MeshArrays mesh);

/// The lines along a mesh's creases and borders. Vertices at the same place count as one.
[[nodiscard]] MeshArrays feature_edges(const MeshArrays& mesh);

/// A smooth normal for each vertex, or zero for one on a crease, where the shader takes the triangle's own.
[[nodiscard]] std::vector<Vec3f> smooth_normals(std::span<const Vec3f> positions,
                                                std::span<const std::uint32_t> indices);

} // namespace raypick::render
