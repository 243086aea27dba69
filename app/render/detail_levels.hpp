/// What a mesh needs before it can be drawn: normals, and coarser copies. None of it calls OpenGL.
#pragma once

#include <raypick/mesh/mesh.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace raypick::render {

/// A smooth normal for each vertex, or zero for one on a crease, where the shader takes the triangle's own.
/// No vertex is split, so a triangle's number on the GPU is its number in the mesh.
[[nodiscard]] std::vector<Vec3f> smooth_normals(std::span<const Vec3f> positions,
                                                std::span<const std::uint32_t> indices);

struct CoarseMesh {
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;
    std::vector<std::uint32_t> indices;
    /// How far its surface strays from the mesh's, roughly, in the mesh's units.
    double error = 0;
};

/// A point cloud has positions only.
struct MeshView {
    std::span<const Vec3f> positions;
    std::span<const Vec3f> normals;
    std::span<const std::uint32_t> indices;
};

/// Ever coarser copies, each with at most half the triangles or points of the one before.
[[nodiscard]] std::vector<CoarseMesh> coarse_copies(const MeshView& mesh, const Box& bounds);

/// A large mesh is culled in runs of this many triangles, which in most files lie close together.
inline constexpr std::size_t chunk_triangles = 4096;

/// A sphere around each run. A small mesh has none.
[[nodiscard]] std::vector<Sphere> chunk_bounds(std::span<const Vec3f> positions,
                                               std::span<const std::uint32_t> indices);

/// As `GL_INT_2_10_10_10_REV`.
[[nodiscard]] std::vector<std::uint32_t> pack_normals(std::span<const Vec3f> normals);

} // namespace raypick::render
