#include "io/import/materials.hpp"

#include "io/files.hpp"
#include "io/text.hpp"
#include "mesh/attributes.hpp"

#include <raypick/io/limits.hpp>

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

/// The materials that a part uses.
struct PartMaterials {
    std::vector<const ImportedMaterial*> used;
    /// Each triangle's index in `used`. It is empty when there is only one.
    std::vector<std::uint32_t> slots;

    PartMaterials(const ImportedModel& model, const PartSurface& surface) {
        static const ImportedMaterial plain;
        std::map<std::uint32_t, std::uint32_t> known;
        for (const std::uint32_t material : surface.triangle_materials) {
            const auto [slot, is_new] = known.try_emplace(material, static_cast<std::uint32_t>(used.size()));
            if (is_new)
                used.push_back(&model.materials[material]);
            slots.push_back(slot->second);
        }
        if (used.empty())
            used.push_back(surface.mesh.material ? &model.materials[*surface.mesh.material] : &plain);
        if (used.size() == 1)
            slots = {};
    }
};

/// Where a material reads one of its textures.
struct UvMapping {
    std::uint32_t set = 0;
    UvTransform transform{1, 0, 0, 1, 0, 0};
};

UvMapping color_mapping(const ImportedMaterial& material) {
    return {material.uv_set, material.uv_transform};
}

UvMapping opacity_mapping(const ImportedMaterial& material) {
    return material.opacity_map ? UvMapping{material.opacity_map->uv_set, material.opacity_map->uv_transform}
                                : UvMapping{};
}

UvMapping opacity_uv_set(const ImportedMaterial& material) {
    return {opacity_mapping(material).set};
}

Vec2f transformed(const Vec2f& uv, const UvTransform& m) {
    return {m[0] * uv.x + m[2] * uv.y + m[4], m[1] * uv.x + m[3] * uv.y + m[5]};
}

Vec2f corner_uv(const PartSurface& surface, std::size_t corner, std::uint32_t set) {
    const std::vector<std::vector<Vec2f>>& sets = surface.mesh.vertices->uv_sets;
    const bool has_set = set < sets.size() && !sets[set].empty();
    if (!surface.corner_uvs.empty() && (set == 0 || !has_set))
        return surface.corner_uvs[corner];
    if (!has_set)
        return {0, 0};
    return sets[set][surface.unwelded.empty() ? surface.sources[surface.indices[corner]]
                                              : surface.unwelded[corner]];
}

std::vector<Vec2f> mapped_uvs(const PartSurface& surface, const PartMaterials& materials, UvLayout layout,
                              UvMapping (*mapping_of)(const ImportedMaterial&)) {
    if (layout == UvLayout::per_vertex) {
        const UvMapping mapping = mapping_of(*materials.used[0]);
        std::vector<Vec2f> uvs = uvs_at(*surface.mesh.vertices, mapping.set, surface.sources);
        for (Vec2f& uv : uvs)
            uv = transformed(uv, mapping.transform);
        return uvs;
    }
    std::vector<Vec2f> uvs(surface.indices.size());
    for (std::size_t corner = 0; corner < uvs.size(); ++corner) {
        const UvMapping mapping =
            mapping_of(*materials.used[materials.slots.empty() ? 0 : materials.slots[corner / 3]]);
        uvs[corner] = transformed(corner_uv(surface, corner, mapping.set), mapping.transform);
    }
    return uvs;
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

/// This is the rule for every format but glTF.
AlphaMask Materials::opacity_mask(const ImportedMaterial& material) {
    // Exporters write an opacity of 0 for solid things, so a constant alone never removes a surface.
    const double stated = material.material.base_color.alpha;
    AlphaMask mask{.factor = stated >= blend_cutoff ? std::min(stated, 1.0) : 1, .cutoff = blend_cutoff};
    if (const std::optional<OpacityMap>& map = material.opacity_map) {
        mask.texture = textures_.opacity(*opacity_source(material)).texture;
        mask.wrap_u = map->wrap_u;
        mask.wrap_v = map->wrap_v;
        mask.uv_transform = map->uv_transform;
    }
    return mask;
}

Mesh Materials::with_opacity_maps(const Mesh& mesh, const PartSurface& surface) {
    const PartMaterials materials{*model_, surface};
    detail::MaterialMasks result;
    bool has_holes = false;
    bool needs_uvs = mesh.uvs().empty();
    for (const ImportedMaterial* material : materials.used) {
        const AlphaMask& mask = result.masks.emplace_back(opacity_mask(*material));
        if (!mask.texture)
            continue;
        has_holes |= mask.factor * textures_.opacity(*opacity_source(*material)).least < mask.cutoff;
        needs_uvs |= material->opacity_map->uv_set != 0;
    }
    if (!has_holes)
        return mesh;
    result.triangle_masks = materials.slots;
    if (needs_uvs)
        result.corner_uvs = mapped_uvs(surface, materials, UvLayout::per_corner, opacity_uv_set);
    return detail::with_material_masks(mesh, std::move(result));
}

Mesh Materials::with_material(Mesh mesh, const PartSurface& surface) {
    if (!surface.mesh.material)
        return with_opacity_maps(mesh, surface);
    const ImportedMaterial& imported = model_->materials[*surface.mesh.material];
    const Material& material = imported.material;
    if (material.double_sided)
        mesh = mesh.with_sides(Sides::both);
    if (material.alpha_mode == AlphaMode::opaque)
        return with_opacity_maps(mesh, surface);

    AlphaMask mask{.factor = material.base_color.alpha, .cutoff = material.alpha_cutoff};
    double least_alpha = mask.factor;
    if (const std::vector<Vec4f> colors = gather(surface.mesh.vertices->colors, surface.used());
        !colors.empty())
        least_alpha *= alpha_of(std::ranges::min(colors, {}, alpha_of));
    std::optional<std::uint32_t> uv_set;
    if (const auto& texture = material.texture; texture && textures_.opacity({imported.image}).texture) {
        least_alpha *= textures_.opacity({imported.image}).least;
        mask.texture = textures_.opacity({imported.image}).texture;
        mask.wrap_u = texture->wrap_u;
        mask.wrap_v = texture->wrap_v;
        mask.filter = texture->filter;
        mask.uv_transform = imported.uv_transform;
        if (imported.uv_set != 0 || mesh.uvs().empty())
            uv_set = imported.uv_set;
    }
    return imported.animated || least_alpha < mask.cutoff ? masked(mesh, std::move(mask), surface, uv_set)
                                                          : mesh;
}

/// Completes the mask with the vertices' alphas, and a set of UVs if the mesh's own will not do.
Mesh Materials::masked(const Mesh& mesh, AlphaMask mask, const PartSurface& surface,
                       std::optional<std::uint32_t> uv_set) {
    const ImportedVertices& vertices = *surface.mesh.vertices;
    if (uv_set) // All the missing sets are the same.
        uv_set = std::min(*uv_set, static_cast<std::uint32_t>(vertices.uv_sets.size()));
    const std::pair key{&vertices, uv_set};
    if (const auto sibling = masked_.find(key); sibling != masked_.end() && surface.is_subset)
        return mesh.with_alpha_mask(std::move(mask), sibling->second);
    for (const Vec4f& color : gather(vertices.colors, surface.sources))
        mask.vertex_alpha.push_back(alpha_of(color));
    if (uv_set)
        mask.uvs = uvs_at(vertices, *uv_set, surface.sources);
    Mesh result = mesh.with_alpha_mask(std::move(mask));
    if (surface.is_subset)
        masked_.emplace(key, result);
    return result;
}

SharedSpan<Vec4f> Materials::drawn_colors(const PartSurface& surface) {
    const ImportedVertices& vertices = *surface.mesh.vertices;
    if (const auto shared = colors_.find(&vertices); shared != colors_.end() && surface.is_subset)
        return shared->second;
    std::vector<Vec4f> colors = gather(vertices.colors, surface.sources);
    for (Vec4f& color : colors) {
        const Color srgb = to_srgb({color.x, color.y, color.z, color.w}, vertices.color_space);
        color = {srgb.red, srgb.green, srgb.blue, srgb.alpha};
    }
    SharedSpan<Vec4f> result = std::move(colors);
    if (surface.is_subset)
        colors_.emplace(&vertices, result);
    return result;
}

Material Materials::drawn(const ImportedMaterial& material) {
    Material result = material.material;
    if (result.texture)
        result.texture->image = textures_.image(material.image);
    if (result.texture && !result.texture->image)
        result.texture.reset();
    if (result.alpha_mode != AlphaMode::opaque)
        return result;
    const AlphaMask mask = opacity_mask(material);
    result.base_color.alpha = mask.factor;
    if (mask.texture || mask.factor < 1) {
        result.alpha_mode = AlphaMode::blend;
        result.alpha_cutoff = mask.cutoff;
        result.opacity = {mask.texture, mask.wrap_u, mask.wrap_v};
    }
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
    const PartMaterials materials{*model_, surface};
    Appearance result{.triangle_materials = materials.slots};
    for (const ImportedMaterial* material : materials.used)
        result.materials.push_back(drawn(*material));

    const ImportedVertices& vertices = *surface.mesh.vertices;
    result.colors = drawn_colors(surface);
    // Only in glTF, whose colors are linear, does the base color tint the others. Elsewhere they replace it.
    for (Material& material : result.materials)
        if (vertices.color_space == ColorSpace::srgb && (material.texture || !result.colors.empty()))
            material.base_color = {1, 1, 1, material.base_color.alpha};

    const bool has_colors = std::ranges::any_of(
        result.materials, [](const Material& material) { return material.texture.has_value(); });
    const bool has_opacities = std::ranges::any_of(result.materials, [](const Material& material) {
        return material.opacity && material.opacity->texels;
    });
    if ((has_colors || has_opacities) && (!surface.corner_uvs.empty() || !materials.slots.empty() ||
                                          surface.used().size() < surface.sources.size()))
        result.uv_layout = UvLayout::per_corner;
    if (has_colors)
        result.uvs = mapped_uvs(surface, materials, result.uv_layout, color_mapping);
    if (has_opacities)
        result.opacity_uvs = mapped_uvs(surface, materials, result.uv_layout, opacity_mapping);
    const bool is_flat = materials.used.size() == 1 && !materials.used[0]->animated && result.uvs.empty() &&
                         result.colors.empty() && result.materials[0].alpha_mode == AlphaMode::opaque;
    return is_flat ? nullptr : std::make_shared<const Appearance>(std::move(result));
}

} // namespace raypick::io
