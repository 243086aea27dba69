#include "c/materials.hpp"

#include "c/values.hpp"

namespace raypick::c {
namespace {

AlphaTexture texture_from(const std::uint8_t* alpha, std::uint32_t width, std::uint32_t height,
                          std::uint32_t texel_stride, std::uint32_t row_stride) {
    constexpr std::uint64_t max_texels = std::uint64_t{1} << 30;
    const std::uint64_t texels = std::uint64_t{width} * height;
    if (texels == 0 || texels > max_texels)
        throw Error{"a texture must have from 1 to " + std::to_string(max_texels) + " texels, not " +
                    std::to_string(width) + " by " + std::to_string(height)};
    const std::size_t across = std::max<std::uint32_t>(texel_stride, 1);
    if (row_stride != 0 && row_stride < std::uint64_t{width} * across)
        throw BadCall{"row_stride is " + std::to_string(row_stride) + ", which is shorter than a row"};
    const std::size_t down = row_stride == 0 ? width * across : row_stride;
    AlphaTexture texture{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(texels))};
    for (std::size_t row = 0; row < height; ++row)
        for (std::size_t column = 0; column < width; ++column)
            texture.alpha[row * width + column] = alpha[row * down + column * across];
    return texture;
}

} // namespace

AlphaMask mask_from(const raypick_alpha_mask& given, std::size_t vertex_count) {
    constexpr std::array wraps{TextureWrap::repeat, TextureWrap::clamp, TextureWrap::mirror};
    constexpr std::array filters{TextureFilter::linear, TextureFilter::nearest};
    if (!(given.cutoff > 0))
        throw Error{"a mask cuts nothing out unless its cutoff is above 0; the usual value is 0.5"};
    AlphaMask mask{.texture = given.texture != nullptr ? given.texture->texture : nullptr,
                   .wrap_u = constant(wraps, given.wrap_u, "mask->wrap_u", "RAYPICK_WRAP"),
                   .wrap_v = constant(wraps, given.wrap_v, "mask->wrap_v", "RAYPICK_WRAP"),
                   .filter = constant(filters, given.filter, "mask->filter", "RAYPICK_FILTER"),
                   .factor = 1 - given.transparency,
                   .cutoff = given.cutoff};
    if (!is_unset(given.uv_transform))
        std::ranges::copy(given.uv_transform, mask.uv_transform.begin());
    if (given.uvs.data != nullptr)
        mask.uvs = Uvs::from(buffer_from(given.uvs, vertex_count, 2, "mask->uvs"));
    if (given.vertex_alpha.data != nullptr)
        mask.vertex_alpha =
            floats_from(buffer_from(given.vertex_alpha, vertex_count, 1, "mask->vertex_alpha"));
    return mask;
}

} // namespace raypick::c

using namespace raypick;
using namespace raypick::c;

raypick_status raypick_texture_create(const uint8_t* alpha, uint32_t width, uint32_t height,
                                      uint32_t texel_stride, uint32_t row_stride, raypick_texture** texture) {
    return guarded([&] {
        raypick_texture*& made = required(texture, "texture");
        made = new raypick_texture{std::make_shared<const AlphaTexture>(
            texture_from(&required(alpha, "alpha"), width, height, texel_stride, row_stride))};
    });
}

void raypick_texture_destroy(raypick_texture* texture) {
    delete texture;
}

raypick_status raypick_mesh_with_material(const raypick_mesh* mesh, int32_t double_sided,
                                          const raypick_alpha_mask* mask, raypick_mesh** result) {
    return give_shape(result, [&] {
        const Mesh sided =
            mesh_of(required(mesh, "mesh").shape).with_sides(double_sided != 0 ? Sides::both : Sides::front);
        return mask == nullptr ? sided
                               : sided.with_alpha_mask(mask_from(input(mask, "mask"), sided.vertex_count()));
    });
}
