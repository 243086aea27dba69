/// Alpha testing: the parts of a mesh that its material cuts out, as of leaves and fences.
#pragma once

#include <raypick/mesh/buffers.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace raypick {

struct Uv {
    double u = 0;
    double v = 0;
};

/// The alpha channel of a texture, at full size.
struct AlphaTexture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Row after row from v = 0, as `glTexImage2D` takes them. 255 is opaque.
    std::vector<std::uint8_t> alpha;
};

enum class TextureWrap { repeat, clamp, mirror };
enum class TextureFilter { linear, nearest };

/// A point of the mesh is not there when factor * texture * vertex alpha is below the cutoff.
struct AlphaMask {
    /// May be null. Many masks can share one, which must not change afterwards.
    std::shared_ptr<const AlphaTexture> texture{};
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    TextureFilter filter = TextureFilter::linear;
    /// The texture is read at (m[0] u + m[2] v + m[4], m[1] u + m[3] v + m[5]).
    std::array<double, 6> uv_transform{1, 0, 0, 1, 0, 0};
    /// One for each vertex, if the texture is not read by the mesh's own.
    Uvs uvs{};
    /// One for each vertex, or none.
    std::vector<float> vertex_alpha{};
    double factor = 1;
    double cutoff = 0.5;
    /// For what a texture cannot describe: a point is also cut out if this returns false. It may be empty, is
    /// called on the query's thread, and is not asked about billboards.
    std::function<bool(std::uint32_t triangle, const std::array<double, 3>& barycentric)> keeps{};
};

} // namespace raypick
