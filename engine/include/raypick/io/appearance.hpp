/// Describes how a model's parts look, for a program that draws them. Picking needs none of it.
#pragma once

#include <raypick/io/document.hpp>
#include <raypick/mesh/mesh.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace raypick::io {

using Vec4f = glm::vec<4, float, glm::packed_highp>;

/// Four bytes to a pixel, in sRGB with straight alpha. The first row is at v = 0.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> rgba{};
};

struct Texture {
    std::shared_ptr<const Image> image{};
    /// The filter for magnification.
    TextureFilter filter = TextureFilter::linear;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
};

/// A texture that gives only opacity, as OBJ, FBX and COLLADA have. It is filtered linearly.
struct OpacityTexture {
    /// Null where the material's opacity is the same everywhere.
    std::shared_ptr<const AlphaTexture> texels{};
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
};

/// As in glTF.
enum class AlphaMode { opaque, mask, blend };

/// The color of a point is the product of `base_color`, the texture and the vertex colors.
struct Material {
    Color base_color{1, 1, 1};
    std::optional<Texture> texture{};
    AlphaMode alpha_mode = AlphaMode::opaque;
    /// A point with less alpha is not there. It is 0 when opaque, and 0.05 when blended.
    double alpha_cutoff = 0;
    bool double_sided = false;
    /// Where it is set, it takes the place of the alphas of `texture` and the vertex colors.
    std::optional<OpacityTexture> opacity{};
};

struct Appearance {
    /// There is at least one. A part of a glTF model has no more.
    std::vector<Material> materials{};
    /// Each triangle's index in `materials`. It is empty when there is only one.
    std::vector<std::uint32_t> triangle_materials{};
    UvLayout uv_layout = UvLayout::per_vertex;
    /// Where to sample the texture, with its transform applied. It is empty when there is no texture.
    std::vector<Vec2f> uvs{};
    /// Each vertex's or splat's color in sRGB, or none. Parts that share their vertices share these too.
    SharedSpan<Vec4f> colors{};
    /// As `uvs`, for the opacity textures.
    std::vector<Vec2f> opacity_uvs{};
};

} // namespace raypick::io
