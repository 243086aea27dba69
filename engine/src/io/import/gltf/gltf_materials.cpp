#include "io/import/gltf/gltf_materials.hpp"

#include "io/import/codecs/image_decoder.hpp"
#include "io/import/materials.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace raypick::io {
namespace {

/// A blended surface with less alpha than this is too faint to be what a click means.
constexpr double blend_cutoff = 0.05;

/// A sampler holds OpenGL's codes.
constexpr std::uint32_t gl_nearest = 9728;
constexpr std::uint32_t gl_clamp_to_edge = 33071;
constexpr std::uint32_t gl_mirrored_repeat = 33648;

TextureWrap wrap_of(GltfValue code) {
    if (code.whole() == gl_clamp_to_edge)
        return TextureWrap::clamp;
    return code.whole() == gl_mirrored_repeat ? TextureWrap::mirror : TextureWrap::repeat;
}

/// KHR_texture_transform scales, then rotates, then offsets.
UvTransform uv_transform_of(GltfValue extension) {
    const std::vector<double> scale = extension["scale"].numbers_or({1, 1});
    const std::vector<double> offset = extension["offset"].numbers_or({0, 0});
    const double angle = extension["rotation"].number();
    return {scale[0] * std::cos(angle),
            -scale[0] * std::sin(angle),
            scale[1] * std::sin(angle),
            scale[1] * std::cos(angle),
            offset[0],
            offset[1]};
}

/// Prefers the plain image. Without one, an extension's is tried, so that a warning can name its format.
GltfValue source_of(GltfValue texture) {
    GltfValue source = texture["source"];
    for (const char* name :
         {"EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu", "MSFT_texture_dds"})
        if (!source)
            source = texture.extension(name)["source"];
    return source;
}

void read_texture(const GltfFile& file, GltfValue use, ImportedMaterial& material) {
    const GltfValue texture = file["textures"].at(use.required("index").whole(), "texture");
    const GltfValue source = source_of(texture);
    if (!source)
        return;
    material.image = checked_index(source.whole(), file["images"].size(), "image");
    Texture& result = material.material.texture.emplace();
    if (texture["sampler"]) {
        const GltfValue sampler = file["samplers"].at(texture["sampler"].whole(), "sampler");
        result.filter =
            sampler["magFilter"].whole() == gl_nearest ? TextureFilter::nearest : TextureFilter::linear;
        result.wrap_u = wrap_of(sampler["wrapS"]);
        result.wrap_v = wrap_of(sampler["wrapT"]);
    }
    const GltfValue transform = use.extension("KHR_texture_transform");
    material.uv_transform = uv_transform_of(transform);
    material.uv_set = transform["texCoord"].whole(use["texCoord"].whole());
}

ImportedMaterial read_material(const GltfFile& file, GltfValue stated) {
    const GltfValue glossy = stated.extension("KHR_materials_pbrSpecularGlossiness");
    const GltfValue metallic = stated["pbrMetallicRoughness"];
    const std::vector<double> factor =
        (glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers_or({1, 1, 1, 1});
    ImportedMaterial result{.name = std::string{stated["name"].text()}};
    Material& material = result.material;
    material.base_color = to_srgb({factor[0], factor[1], factor[2], factor[3]}, ColorSpace::linear);
    result.flat_color = as_flat_color(material.base_color);
    material.double_sided = stated["doubleSided"].boolean();
    if (const std::string_view mode = stated["alphaMode"].text("OPAQUE"); mode == "MASK" || mode == "BLEND") {
        material.alpha_mode = mode == "MASK" ? AlphaMode::mask : AlphaMode::blend;
        material.alpha_cutoff = mode == "MASK" ? stated["alphaCutoff"].number(0.5) : blend_cutoff;
    } else if (mode != "OPAQUE") {
        throw Error{fmt::format("{} is not an alpha mode", in_quotes(mode))};
    }
    if (const GltfValue texture = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"])
        read_texture(file, texture, result);
    return result;
}

} // namespace

void read_gltf_materials(const std::shared_ptr<const GltfFile>& file, ImportedModel& model) {
    for (const GltfValue image : (*file)["images"].items()) {
        const std::string_view uri = image["uri"].text();
        const auto read = [file, image, uri] {
            return uri.empty() ? std::string{file->bytes_of(file->view(image.required("bufferView").whole()))}
                               : read_uri(file->folder, uri);
        };
        const bool has_name = !uri.empty() && !uri.starts_with("data:");
        model.images.push_back({has_name ? in_quotes(uri) : std::to_string(model.images.size()), read});
    }
    // Every texture's header is read, even if nothing is to be drawn, so that a bad one is always reported.
    std::map<std::uint32_t, bool> opens;
    for (const GltfValue stated : (*file)["materials"].items()) {
        ImportedMaterial material =
            at_place([&] { return fmt::format("material {}", model.materials.size()); },
                     [&] { return read_material(*file, stated); });
        if (material.material.texture && !opens.contains(material.image))
            opens[material.image] = open_image(model.images[material.image], model.warnings).has_value();
        if (material.material.texture && !opens[material.image])
            material.material.texture.reset();
        model.materials.push_back(material);
    }
}

} // namespace raypick::io
