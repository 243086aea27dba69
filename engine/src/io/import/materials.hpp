/// Turns a model's materials into alpha masks for picking and appearances for drawing.
#pragma once

#include "io/import/textures.hpp"
#include "io/import/vertex_numbering.hpp"

#include <map>

namespace raypick::io {

/// A blended surface with less alpha than this is too faint to be what a click means.
inline constexpr double blend_cutoff = 0.05;

/// Clamps each channel to between 0 and 1, and encodes a linear color as sRGB.
[[nodiscard]] Color to_srgb(Color color, ColorSpace space);

/// Returns the color without its alpha. Pure white and black stand for "see the texture", or for nothing
/// said.
[[nodiscard]] std::optional<Color> as_flat_color(const Color& color);

/// Names a texture file in a format that may give its path on the author's disk. If nothing is there, a
/// file of the same name beside the model is taken.
[[nodiscard]] ImportedImage texture_file(const std::filesystem::path& folder, const std::string& written);

/// What a part takes of a mesh.
struct PartSurface {
    const ImportedMesh& mesh;
    const VertexSources& sources;
    /// The part's own, into `sources`. Lines and points that do not share their vertices give none.
    std::span<const std::uint32_t> indices{};
    /// These are empty unless the part is of polygons that have them, and run over its triangles.
    std::span<const Vec2f> corner_uvs{};
    std::span<const std::uint32_t> triangle_materials{};
    /// The mesh's vertex at each corner, where welding may have merged vertices whose UVs differ.
    std::span<const std::uint32_t> unwelded{};
    /// Whether the part shares all the mesh's vertices with others. What is made for it must then grow with
    /// its indices, and not with the vertices.
    bool is_subset = false;

    /// The mesh's vertices that the part uses, perhaps with repeats.
    [[nodiscard]] std::span<const std::uint32_t> used() const { return is_subset ? indices : sources; }
};

/// A glTF material states its alpha mode. Any other is left opaque by its reader, and is blended here if it
/// has an opacity map or a constant opacity. The alphas of its color texture and its vertices do not count.
class Materials {
public:
    Materials(ImportedModel& model, const LoadStep& step)
        : model_{&model}, step_{&step}, textures_{model, step} {}

    /// Returns the mean of the vertex colors, or else the material's flat color.
    [[nodiscard]] std::optional<Color> flat_color(const PartSurface& surface) const;
    /// Gives the mesh its material's sides, and an alpha mask if that could cut anything out.
    [[nodiscard]] Mesh with_material(Mesh mesh, const PartSurface& surface);
    /// Returns null where none was asked for, or the flat color says all.
    [[nodiscard]] std::shared_ptr<const Appearance> appearance(const PartSurface& surface);
    /// Returns those of its materials that have one, or none where no appearance was asked for.
    [[nodiscard]] std::vector<std::string> names(const PartSurface& surface) const;

private:
    AlphaMask opacity_mask(const ImportedMaterial& material);
    Mesh with_opacity_maps(const Mesh& mesh, const PartSurface& surface);
    Material drawn(const ImportedMaterial& material);
    Mesh masked(const Mesh& mesh, AlphaMask mask, const PartSurface& surface,
                std::optional<std::uint32_t> uv_set);
    SharedSpan<Vec4f> drawn_colors(const PartSurface& surface);

    ImportedModel* model_;
    const LoadStep* step_;
    Textures textures_;
    /// For shared vertices: the first mesh that has their alphas and a set of their UVs, and their colors.
    std::map<std::pair<const ImportedVertices*, std::optional<std::uint32_t>>, Mesh> masked_;
    std::map<const ImportedVertices*, SharedSpan<Vec4f>> colors_;
};

} // namespace raypick::io
