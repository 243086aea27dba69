/// Turns a model's materials into alpha masks for picking and appearances for drawing.
#pragma once

#include "io/import/vertex_numbering.hpp"

#include <map>

namespace raypick::io {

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
    /// These are empty unless the part is of polygons that have them, and run over its triangles.
    std::span<const Vec2f> corner_uvs{};
    std::span<const std::uint32_t> triangle_materials{};
    /// For a part that shares all the mesh's vertices with others: its indices. What is made for it must then
    /// grow with these, and not with the vertices.
    std::span<const std::uint32_t> subset{};

    /// The mesh's vertices that the part uses, perhaps with repeats.
    [[nodiscard]] std::span<const std::uint32_t> used() const { return subset.empty() ? sources : subset; }
};

/// Decodes each image at most once. One that cannot be decoded is a warning, and counts as white.
class Materials {
public:
    /// Throws `Error`, before any image is decoded, if those that are needed have too many pixels.
    Materials(ImportedModel& model, const LoadStep& step);

    /// Returns the mean of the vertex colors, or else the material's flat color.
    [[nodiscard]] std::optional<Color> flat_color(const PartSurface& surface) const;
    /// Gives the mesh its material's sides, and an alpha mask if that could cut anything out.
    [[nodiscard]] Mesh with_material(Mesh mesh, const PartSurface& surface);
    /// Returns null where none was asked for, or the flat color says all.
    [[nodiscard]] std::shared_ptr<const Appearance> appearance(const PartSurface& surface);
    /// Returns those of its materials that have one, or none where no appearance was asked for.
    [[nodiscard]] std::vector<std::string> names(const PartSurface& surface) const;

private:
    struct Decoded {
        std::shared_ptr<const Image> image{};
        /// It is null where every pixel is opaque.
        std::shared_ptr<const AlphaTexture> alpha{};
        double least_alpha = 1;
    };

    const Decoded& decoded(std::uint32_t index);
    Material drawn(const ImportedMaterial& material);
    Mesh masked(const Mesh& mesh, AlphaMask mask, const PartSurface& surface,
                std::optional<std::uint32_t> uv_set);
    SharedSpan<Vec4f> drawn_colors(const PartSurface& surface);

    ImportedModel* model_;
    const LoadStep* step_;
    std::map<std::uint32_t, Decoded> images_;
    /// For shared vertices: the first mesh that has their alphas and a set of their UVs, and their colors.
    std::map<std::pair<const ImportedVertices*, std::optional<std::uint32_t>>, Mesh> masked_;
    std::map<const ImportedVertices*, SharedSpan<Vec4f>> colors_;
};

} // namespace raypick::io
