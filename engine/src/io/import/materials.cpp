#include "io/import/materials.hpp"

#include "io/files.hpp"
#include "io/import/codecs/image_decoder.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::io {
namespace {

/// A missing set of UVs reads as (0, 0), as it does on a GPU.
std::vector<Vec2f> uvs_at(const ImportedVertices& vertices, std::uint32_t set,
                          std::span<const std::uint32_t> sources) {
    std::vector<Vec2f> uvs =
        set < vertices.uv_sets.size() ? gather(vertices.uv_sets[set], sources) : std::vector<Vec2f>{};
    uvs.resize(sources.size(), Vec2f{0, 0});
    return uvs;
}

float alpha_of(const Vec4f& color) {
    return color.w > 0 ? std::min(color.w, 1.0F) : 0;
}

std::set<std::uint32_t> images_to_decode(const ImportedModel& model, Appearances appearances) {
    std::set<std::uint32_t> images;
    const auto add = [&](std::uint32_t index) {
        const ImportedMaterial& used = model.materials[index];
        if (used.material.texture &&
            (appearances == Appearances::read || used.material.alpha_mode != AlphaMode::opaque))
            images.insert(used.image);
    };
    for (const ImportedMesh& mesh : model.meshes) {
        if (mesh.material)
            add(*mesh.material);
        std::ranges::for_each(mesh.primitives.polygon_materials, add);
    }
    return images;
}

Vec2f transformed(const Vec2f& uv, const UvTransform& m) {
    return {m[0] * uv.x + m[2] * uv.y + m[4], m[1] * uv.x + m[3] * uv.y + m[5]};
}

/// `used` are the sources of the appearance's materials.
void add_uvs(Appearance& result, const PartSurface& surface, std::span<const ImportedMaterial* const> used) {
    const ImportedVertices& vertices = *surface.mesh.vertices;
    const bool uses_few = surface.used().size() < surface.sources.size();
    result.uv_layout = surface.corner_uvs.empty() && !uses_few ? UvLayout::per_vertex : UvLayout::per_corner;
    result.uvs = surface.corner_uvs.empty()
                     ? uvs_at(vertices, used[0]->uv_set, uses_few ? surface.subset : surface.sources)
                     : std::vector<Vec2f>{surface.corner_uvs.begin(), surface.corner_uvs.end()};
    const bool varies = used.size() > 1 && result.uv_layout == UvLayout::per_corner;
    for (std::size_t i = 0; i < result.uvs.size(); ++i)
        result.uvs[i] =
            transformed(result.uvs[i], used[varies ? result.triangle_materials[i / 3] : 0]->uv_transform);
}

} // namespace

Color to_srgb(Color color, ColorSpace space) {
    for (double* channel : {&color.red, &color.green, &color.blue, &color.alpha}) {
        *channel = *channel > 0 ? std::min(*channel, 1.0) : 0;
        // This is the transfer function of IEC 61966-2-1.
        if (space == ColorSpace::linear && channel != &color.alpha && *channel < 1)
            *channel = *channel <= 0.0031308 ? 12.92 * *channel : 1.055 * std::pow(*channel, 1 / 2.4) - 0.055;
    }
    return color;
}

std::optional<Color> as_flat_color(const Color& color) {
    const Color opaque{color.red, color.green, color.blue};
    return opaque == Color{1, 1, 1} || opaque == Color{} ? std::nullopt : std::optional{opaque};
}

ImportedImage texture_file(const std::filesystem::path& folder, const std::string& written) {
    return {in_quotes(written), [folder, written] {
                const std::filesystem::path path = resolve(folder, written);
                std::error_code code;
                return read_named_file(std::filesystem::exists(path, code) ? path : folder / path.filename(),
                                       limits::model_file_bytes);
            }};
}

Materials::Materials(ImportedModel& model, const LoadStep& step) : model_{&model}, step_{&step} {
    std::uint64_t pixels = 0;
    for (const std::uint32_t index : images_to_decode(model, step.appearances())) {
        stop_if_cancelled(step.build());
        Warnings given_when_decoded;
        if (const std::optional<EncodedImage> image = open_image(model.images[index], given_when_decoded))
            pixels += std::uint64_t{image->width} * image->height;
        if (pixels > limits::image_pixels)
            throw Error{
                fmt::format("its textures have more pixels than the limit of {}", limits::image_pixels)};
    }
}

std::optional<Color> Materials::flat_color(const PartSurface& surface) const {
    const ImportedVertices& vertices = *surface.mesh.vertices;
    if (vertices.colors.empty())
        return surface.mesh.material ? model_->materials[*surface.mesh.material].flat_color : std::nullopt;
    Vec3 sum(0);
    for (const std::uint32_t source : surface.used())
        sum += Vec3{vertices.colors[source]};
    const Vec3 mean = sum / static_cast<double>(surface.used().size());
    return as_flat_color(to_srgb({mean.x, mean.y, mean.z}, vertices.color_space));
}

const Materials::Decoded& Materials::decoded(std::uint32_t index) {
    const auto [entry, is_new] = images_.try_emplace(index);
    Decoded& result = entry->second;
    if (!is_new)
        return result;
    stop_if_cancelled(step_->build());
    const std::optional<EncodedImage> encoded = open_image(model_->images[index], model_->warnings);
    if (!encoded)
        return result;
    std::optional<Image> image = decode_image(*encoded, model_->warnings);
    if (!image)
        return result;
    AlphaTexture alpha{image->width, image->height, std::vector<std::uint8_t>(image->rgba.size() / 4)};
    for (std::size_t pixel = 0; pixel < alpha.alpha.size(); ++pixel)
        alpha.alpha[pixel] = image->rgba[4 * pixel + 3];
    result.least_alpha = *std::ranges::min_element(alpha.alpha) / 255.0;
    if (result.least_alpha < 1)
        result.alpha = std::make_shared<const AlphaTexture>(std::move(alpha));
    if (step_->appearances() == Appearances::read)
        result.image = std::make_shared<const Image>(std::move(*image));
    return result;
}

Mesh Materials::with_material(Mesh mesh, const PartSurface& surface) {
    if (!surface.mesh.material)
        return mesh;
    const ImportedMaterial& imported = model_->materials[*surface.mesh.material];
    const Material& material = imported.material;
    if (material.double_sided)
        mesh = mesh.with_sides(Sides::both);
    if (material.alpha_mode == AlphaMode::opaque)
        return mesh;

    AlphaMask mask{.factor = material.base_color.alpha, .cutoff = material.alpha_cutoff};
    double least_alpha = mask.factor;
    if (const std::vector<Vec4f> colors = gather(surface.mesh.vertices->colors, surface.used());
        !colors.empty())
        least_alpha *= alpha_of(std::ranges::min(colors, {}, alpha_of));
    std::optional<std::uint32_t> uv_set;
    if (const auto& texture = material.texture; texture && decoded(imported.image).alpha) {
        least_alpha *= decoded(imported.image).least_alpha;
        mask.texture = decoded(imported.image).alpha;
        mask.wrap_u = texture->wrap_u;
        mask.wrap_v = texture->wrap_v;
        mask.filter = texture->filter;
        mask.uv_transform = imported.uv_transform;
        if (imported.uv_set != 0 || mesh.uvs().empty())
            uv_set = imported.uv_set;
    }
    return least_alpha < mask.cutoff ? masked(mesh, std::move(mask), surface, uv_set) : mesh;
}

/// Completes the mask with the vertices' alphas, and a set of UVs if the mesh's own will not do.
Mesh Materials::masked(const Mesh& mesh, AlphaMask mask, const PartSurface& surface,
                       std::optional<std::uint32_t> uv_set) {
    const ImportedVertices& vertices = *surface.mesh.vertices;
    if (uv_set) // All the missing sets are the same.
        uv_set = std::min(*uv_set, static_cast<std::uint32_t>(vertices.uv_sets.size()));
    const std::pair key{&vertices, uv_set};
    if (const auto sibling = masked_.find(key); sibling != masked_.end() && !surface.subset.empty())
        return mesh.with_alpha_mask(std::move(mask), sibling->second);
    for (const Vec4f& color : gather(vertices.colors, surface.sources))
        mask.vertex_alpha.push_back(alpha_of(color));
    if (uv_set)
        mask.uvs = uvs_at(vertices, *uv_set, surface.sources);
    Mesh result = mesh.with_alpha_mask(std::move(mask));
    if (!surface.subset.empty())
        masked_.emplace(key, result);
    return result;
}

SharedSpan<Vec4f> Materials::drawn_colors(const PartSurface& surface) {
    const ImportedVertices& vertices = *surface.mesh.vertices;
    if (const auto shared = colors_.find(&vertices); shared != colors_.end() && !surface.subset.empty())
        return shared->second;
    std::vector<Vec4f> colors = gather(vertices.colors, surface.sources);
    for (Vec4f& color : colors) {
        const Color srgb = to_srgb({color.x, color.y, color.z, color.w}, vertices.color_space);
        color = {srgb.red, srgb.green, srgb.blue, srgb.alpha};
    }
    SharedSpan<Vec4f> result = std::move(colors);
    if (!surface.subset.empty())
        colors_.emplace(&vertices, result);
    return result;
}

Material Materials::drawn(const ImportedMaterial& material) {
    Material result = material.material;
    if (result.texture)
        result.texture->image = decoded(material.image).image;
    if (result.texture && !result.texture->image)
        result.texture.reset();
    return result;
}

std::vector<std::string> Materials::names(const PartSurface& surface) const {
    if (step_->appearances() == Appearances::skip)
        return {};
    std::set<std::uint32_t> used{surface.triangle_materials.begin(), surface.triangle_materials.end()};
    if (used.empty() && surface.mesh.material)
        used.insert(*surface.mesh.material);
    std::vector<std::string> found;
    for (const std::uint32_t index : used)
        if (const std::string& name = model_->materials[index].name; !name.empty())
            found.push_back(name);
    return found;
}

std::shared_ptr<const Appearance> Materials::appearance(const PartSurface& surface) {
    if (step_->appearances() == Appearances::skip)
        return nullptr;
    Appearance result;
    std::vector<const ImportedMaterial*> used;
    std::map<std::uint32_t, std::uint32_t> slots;
    for (const std::uint32_t material : surface.triangle_materials) {
        const auto [slot, is_new] = slots.try_emplace(material, static_cast<std::uint32_t>(used.size()));
        if (is_new)
            used.push_back(&model_->materials[material]);
        result.triangle_materials.push_back(slot->second);
    }
    const ImportedMaterial plain;
    if (used.empty())
        used.push_back(surface.mesh.material ? &model_->materials[*surface.mesh.material] : &plain);
    if (used.size() == 1)
        result.triangle_materials = {};
    for (const ImportedMaterial* material : used)
        result.materials.push_back(drawn(*material));

    const ImportedVertices& vertices = *surface.mesh.vertices;
    result.colors = drawn_colors(surface);
    // Only in glTF, whose colors are linear, does the base color tint the others. Elsewhere they replace it.
    for (Material& material : result.materials)
        if (vertices.color_space == ColorSpace::srgb && (material.texture || !result.colors.empty()))
            material.base_color = {1, 1, 1};

    if (std::ranges::any_of(result.materials,
                            [](const Material& material) { return material.texture.has_value(); }))
        add_uvs(result, surface, used);
    const bool is_flat = used.size() == 1 && result.uvs.empty() && result.colors.empty() &&
                         result.materials[0].alpha_mode == AlphaMode::opaque;
    return is_flat ? nullptr : std::make_shared<const Appearance>(std::move(result));
}

} // namespace raypick::io
