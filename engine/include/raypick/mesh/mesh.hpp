/// Triangle meshes.
#pragma once

#include <raypick/geometry/shapes.hpp>
#include <raypick/mesh/alpha_mask.hpp>
#include <raypick/mesh/buffers.hpp>
#include <raypick/mesh/build_options.hpp>
#include <raypick/mesh/rig.hpp>
#include <raypick/shared_span.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace raypick {

namespace detail {
struct MeshData;
}

/// Which sides of a mesh its material draws. Only `Cull::material` asks.
enum class Sides { front, both };

struct TriangleRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// An immutable handle to triangles that it has checked and owns. Copies share the data, so one mesh can
/// stand in many objects and be read from many threads. Each `with_` function gives a new handle that
/// shares all that it does not change. Whatever makes a mesh throws `Error` for a vertex that is not finite,
/// an index out of range or a list of the wrong length.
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
    /// the shape strays; `Tree::skip` drops it, which is quickest for one pick a frame. A mesh with no tree
    /// gets none. The result has no pose.
    [[nodiscard]] Mesh with_positions(Positions positions, Tree tree = Tree::build) const;

    /// Other triangles over the same vertices, which are shared along with their rig, pose and per-vertex
    /// UVs. Its bounds hold only the vertices that it uses.
    [[nodiscard]] Mesh submesh(Indices indices, const BuildOptions& options = {}) const;

    /// The result is at rest until it is posed.
    [[nodiscard]] Mesh with_rig(Rig rig) const;
    /// By joint number. They are only kept, for whoever reports a hit.
    [[nodiscard]] Mesh with_joint_names(SharedSpan<std::string> names) const;

    /// Poses the rest shape, whatever pose this handle has. With a tree it moves no vertex, and takes time
    /// only for the joints: a query skins the few triangles that it comes near.
    [[nodiscard]] Mesh with_pose(Pose pose) const;

    /// A still mesh in this one's pose, which is now its rest shape. It skins every vertex and refits the
    /// tree, which pays from some hundreds of rays on one pose.
    [[nodiscard]] Mesh baked() const;

    /// Hits then have a `uv`. A coordinate that is not finite becomes 0.
    [[nodiscard]] Mesh with_uvs(Uvs uvs, UvLayout layout = UvLayout::per_vertex) const;
    /// A mask with a texture needs UVs: its own, or the mesh's.
    [[nodiscard]] Mesh with_alpha_mask(AlphaMask mask) const;
    /// The same, but the `uvs` and `vertex_alpha` of `sibling`'s mask apply, and are not copied. It is for
    /// the submeshes of one large buffer. `mask` must have neither of its own.
    [[nodiscard]] Mesh with_alpha_mask(AlphaMask mask, const Mesh& sibling) const;
    [[nodiscard]] Mesh with_sides(Sides sides) const;

    /// The rest shape, on a posed mesh. Doubles are rounded here, for drawing; `posed_position` has them
    /// whole.
    [[nodiscard]] std::span<const Vec3f> positions() const { return {position_data(), vertex_count()}; }
    /// Three to a triangle, after triangulation.
    [[nodiscard]] std::span<const std::uint32_t> indices() const;

    /// The vertices as queries see them: posed, if the mesh has a pose.
    [[nodiscard]] std::vector<Vec3f> posed_positions() const {
        std::vector<Vec3f> posed(vertex_count());
        write_posed_positions(posed.data());
        return posed;
    }
    [[nodiscard]] Xyz posed_position(std::uint32_t vertex) const;

    /// Null if there is none. Each vertex's weights sum to one, with the unused places last and zero.
    [[nodiscard]] const Rig* rig() const;
    [[nodiscard]] std::span<const std::string> joint_names() const;
    /// Null if there is none.
    [[nodiscard]] const Pose* pose() const;
    /// Empty if there are none.
    [[nodiscard]] std::span<const Vec2f> uvs() const { return uv_buffer().values; }
    [[nodiscard]] UvLayout uv_layout() const;
    /// Null if there is none.
    [[nodiscard]] const AlphaMask* alpha_mask() const;
    [[nodiscard]] Sides sides() const;

    [[nodiscard]] std::size_t vertex_count() const;
    [[nodiscard]] std::size_t triangle_count() const;
    [[nodiscard]] std::size_t face_count() const;

    /// The polygon that a triangle came from. A polygon's triangles are consecutive.
    [[nodiscard]] std::uint32_t face_of(std::uint32_t triangle) const;
    /// The triangles that a polygon was cut into.
    [[nodiscard]] TriangleRange triangles_of(std::uint32_t face) const;
    [[nodiscard]] std::array<std::uint32_t, 3> corners(std::uint32_t triangle) const;

    /// Whether the side from a triangle's corner `side` to the next belongs to its polygon's outline, and
    /// is not a diagonal that triangulation added.
    [[nodiscard]] bool is_outline(std::uint32_t triangle, int side) const;

    /// Around every vertex, in the mesh's own space, and loosely so in a pose. A mesh with no triangles has
    /// none.
    [[nodiscard]] std::optional<Box> bounds() const;

    [[nodiscard]] bool has_tree() const;
    /// The memory that the tree takes, with its leaves and its bounds on a rig.
    [[nodiscard]] std::size_t tree_bytes() const;

    /// Not part of the interface.
    [[nodiscard]] const detail::MeshData& detail_data() const { return *data_; }
    /// Not part of the interface. It first copies the data, but not its buffers, if another handle shares it.
    [[nodiscard]] detail::MeshData& detail_unshared_data();

private:
    template <typename Shape>
    friend class TreeBuilder;

    explicit Mesh(std::shared_ptr<const detail::MeshData> data);
    [[nodiscard]] const Vec3f* position_data() const;
    [[nodiscard]] const Uvs& uv_buffer() const;
    void write_posed_positions(Vec3f* posed) const;

    std::shared_ptr<const detail::MeshData> data_;
};

} // namespace raypick
