/// Triangle meshes.
#pragma once

#include <raypick/geometry/shapes.hpp>
#include <raypick/mesh/buffers.hpp>
#include <raypick/mesh/build_options.hpp>

#include <array>
#include <memory>
#include <optional>

namespace raypick {

namespace detail {
struct MeshData;
}

/// An immutable handle to triangles that it has checked and owns. Copies share the data, so one mesh can
/// stand in many objects and be read from many threads. Whatever makes a mesh throws `Error` for a vertex
/// that is not finite or an index out of range.
class Mesh {
public:
    /// Three indices to a triangle.
    Mesh(Positions positions, Indices indices, const BuildOptions& options = {});

    /// Three positions to a triangle.
    explicit Mesh(Positions positions, const BuildOptions& options = {});

    /// Polygons, concave ones too: `sizes` says how many of `corners` each takes. Hits report a polygon's
    /// number as their `face`. One with under three corners keeps its number and is never hit.
    [[nodiscard]] static Mesh from_polygons(Positions positions, Indices corners, const Indices& sizes,
                                            const BuildOptions& options = {});

    /// The same triangles, shared, with a newly built tree. Safe to call on a thread of your own while this
    /// mesh is being picked.
    [[nodiscard]] Mesh with_tree(const BuildOptions& options = {}) const;

    /// The same triangles over as many moved vertices. A tree is refitted, which is quick but loosens it as
    /// the shape strays; `Tree::skip` drops it, which is quickest for one pick a frame.
    [[nodiscard]] Mesh with_positions(Positions positions, Tree tree = Tree::build) const;

    [[nodiscard]] std::span<const Vec3f> positions() const { return {position_data(), vertex_count()}; }
    /// Three to a triangle, after triangulation.
    [[nodiscard]] std::span<const std::uint32_t> indices() const;

    [[nodiscard]] std::size_t vertex_count() const;
    [[nodiscard]] std::size_t triangle_count() const;
    [[nodiscard]] std::size_t face_count() const;

    /// The polygon that a triangle came from. A polygon's triangles are consecutive.
    [[nodiscard]] std::uint32_t face_of(std::uint32_t triangle) const;
    [[nodiscard]] std::array<std::uint32_t, 3> corners(std::uint32_t triangle) const;

    /// Whether the side from a triangle's corner `side` to the next belongs to its polygon's outline, and
    /// is not a diagonal that triangulation added.
    [[nodiscard]] bool is_outline(std::uint32_t triangle, int side) const;

    /// Around every vertex, in the mesh's own space. A mesh with no triangles has none.
    [[nodiscard]] std::optional<Box> bounds() const;

    [[nodiscard]] bool has_tree() const;
    /// The memory that the tree and its leaves take.
    [[nodiscard]] std::size_t tree_bytes() const;

    /// Not part of the interface.
    [[nodiscard]] const detail::MeshData& detail_data() const { return *data_; }

private:
    explicit Mesh(std::shared_ptr<const detail::MeshData> data);
    [[nodiscard]] const Vec3f* position_data() const;

    std::shared_ptr<const detail::MeshData> data_;
};

} // namespace raypick
