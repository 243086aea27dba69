/// A shape in the GPU's memory: its LODs and its textures.
#pragma once

#include "draw/draw_list.hpp"
#include "render/gl/objects.hpp"
#include "render/scene/lod.hpp"
#include "render/scene/textures.hpp"
#include "render/splats/splat_table.hpp"

#include <optional>

namespace raypick::render {

/// Consecutive triangles, lines or points of a LOD.
struct DrawRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

struct MaterialRange {
    DrawRange range;
    std::uint32_t material = 0;
};

/// A shape at one level of detail.
struct Lod {
    Primitive primitive = Primitive::triangles;
    /// Of triangles, lines or points.
    std::size_t count = 0;
    /// How far it strays from the true shape, in the shape's units.
    double error = 0;
    /// As `chunk_bounds` gives them.
    std::vector<Sphere> chunks{};
    /// They cover it, in order.
    std::vector<MaterialRange> materials{};
    /// As in `MeshArrays`, and null where that is empty. Meshes of one topology share their indices.
    std::shared_ptr<const Buffer> positions{};
    std::shared_ptr<const Buffer> indices{};
    std::shared_ptr<const Buffer> normals{};
    std::shared_ptr<const Buffer> uvs{};
    std::shared_ptr<const Buffer> opacity_uvs{};
    std::shared_ptr<const Buffer> colors{};
    std::shared_ptr<const Buffer> rig_vertices{};
};

/// A LOD on its way to the GPU. Making it calls no OpenGL, so any thread may.
class LodUpload {
public:
    explicit LodUpload(MeshArrays arrays);

    /// Sends up to so many more bytes, and takes them from the budget. Gives the LOD once that is whole.
    [[nodiscard]] std::optional<Lod> send(std::size_t& byte_budget);

private:
    MeshArrays arrays_;
    std::vector<std::uint32_t> packed_normals_;
    Lod lod_;
    std::size_t bytes_sent_ = 0;
};

/// Blocks until all is uploaded.
[[nodiscard]] Lod upload_at_once(MeshArrays arrays);

struct Geometry {
    /// These keep alive the memory by whose address the geometry is found. The appearance may be null.
    Shape source;
    std::shared_ptr<const io::Appearance> appearance{};
    /// Of the appearance.
    draw::Color mean_color{};
    /// Coarsest first. They arrive in that order, so a large mesh shows before all of it is there.
    std::vector<Lod> lods{};
    /// One for each material.
    std::vector<MaterialImages> images{};
    std::shared_ptr<const Texture> rig{};
    /// How large it looks, on average over all sides, as a share of its bounding sphere's radius.
    double apparent_size = 0.55;
    bool complete = false;
    bool used = true;
    /// A mesh's finest LOD without indices. Only the ID pass and the wireframe need it, so it is made on
    /// first use.
    mutable std::optional<Lod> id_lod{};
    /// The lines that show a volume's form. They too are made on first use.
    mutable std::optional<Lod> edges{};
    /// Splats have this in place of LODs.
    std::shared_ptr<SplatTable> splats{};

    [[nodiscard]] MeshArrays arrays() const { return arrays_of(source, appearance.get()); }
    [[nodiscard]] bool has_triangles() const {
        return !lods.empty() && lods.back().primitive == Primitive::triangles;
    }
    [[nodiscard]] bool has_material(io::AlphaMode mode) const;
    [[nodiscard]] bool has_cut_outs() const {
        return has_material(io::AlphaMode::mask) || has_material(io::AlphaMode::blend);
    }
};

[[nodiscard]] const Lod& unindexed_lod(const Geometry& mesh);

/// The creases and borders of a box or a mesh at rest. Null if there are none, or too many triangles to
/// search.
[[nodiscard]] const Lod* edges_of(const Geometry& geometry);

/// Around the shape's geometry, in its pose. A sphere's and a box's reach from -1 to 1. Billboards count only
/// their centers. A plane or an empty shape has none.
[[nodiscard]] std::optional<Box> geometry_bounds(const Shape& shape);

} // namespace raypick::render
