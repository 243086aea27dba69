#include "io/import/gltf/gltf_materials.hpp"

#include "io/import/codecs/image_decoder.hpp"
#include "io/import/materials.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io {
namespace {

/// A sampler holds OpenGL's codes.
constexpr std::uint32_t gl_nearest = 9728;
constexpr std::uint32_t gl_clamp_to_edge = 33071;
constexpr std::uint32_t gl_mirrored_repeat = 33648;

TextureWrap wrap_of(GltfValue code) {
    if (code.whole() == gl_clamp_to_edge)
        return TextureWrap::clamp;
    return code.whole() == gl_mirrored_repeat ? TextureWrap::mirror : TextureWrap::repeat;
}

/// Prefers the plain image, and then the formats that a build may decode. The others are tried so that a
/// message can name their format.
GltfValue source_of(GltfValue texture) {
    GltfValue source = texture["source"];
    for (const char* name : {"KHR_texture_basisu", "EXT_texture_webp"})
        if (!source)
            source = texture.extension(name)["source"];
    for (const std::string_view name : texture["extensions"].keys())
        if (!source && texture.extension(name).is(JsonKind::object))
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
    const std::vector<double> offset = transform["offset"].numbers_or({0, 0});
    const std::vector<double> scale = transform["scale"].numbers_or({1, 1});
    material.texture_transform = {
        {offset[0], offset[1]}, transform["rotation"].number(), {scale[0], scale[1]}};
    material.uv_transform = to_uv_transform(material.texture_transform);
    material.uv_set = transform["texCoord"].whole(use["texCoord"].whole());
}

ImportedMaterial read_material(const GltfFile& file, GltfValue stated) {
    const GltfValue glossy = stated.extension("KHR_materials_pbrSpecularGlossiness");
    const GltfValue metallic = stated["pbrMetallicRoughness"];
    std::vector<double> factor =
        (glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers_or({1, 1, 1, 1});
    GltfValue texture = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
    const std::string_view mode = stated["alphaMode"].text("OPAQUE");
    // Nothing is drawn glowing, so a black surface shows what it emits.
    if (mode == "OPAQUE" && stated["emissiveFactor"] && factor[0] == 0 && factor[1] == 0 && factor[2] == 0) {
        std::ranges::copy(stated["emissiveFactor"].numbers_or({0, 0, 0}), factor.begin());
        texture = stated["emissiveTexture"];
    }
    ImportedMaterial result{.name = std::string{stated["name"].text()}};
    Material& material = result.material;
    material.base_color = to_srgb({factor[0], factor[1], factor[2], factor[3]}, ColorSpace::linear);
    result.flat_color = as_flat_color(material.base_color);
    material.double_sided = stated["doubleSided"].boolean();
    if (mode == "MASK" || mode == "BLEND") {
        material.alpha_mode = mode == "MASK" ? AlphaMode::mask : AlphaMode::blend;
        material.alpha_cutoff = mode == "MASK" ? stated["alphaCutoff"].number(0.5) : blend_cutoff;
    } else if (mode != "OPAQUE") {
        throw Error{fmt::format("{} is not an alpha mode", in_quotes(mode))};
    } else {
        material.base_color.alpha = 1;
    }
    if (texture)
        read_texture(file, texture, result);
    return result;
}

/// Reads the header of each texture that gives only color, even if nothing is to be drawn, so that a bad one
/// is always reported. Those that cut holes are decoded later in any case.
void drop_bad_color_textures(ImportedModel& model) {
    std::map<std::uint32_t, bool> is_kept;
    for (const ImportedMaterial& material : model.materials)
        if (opacity_source(material))
            is_kept[material.image] = true;
    for (ImportedMaterial& material : model.materials) {
        if (!material.material.texture)
            continue;
        if (!is_kept.contains(material.image)) {
            const auto opened = open_image(model.images[material.image]);
            const auto* fault = std::get_if<ImageFault>(&opened);
            if (fault != nullptr)
                model.warnings.push_back(left_out_warning(model.images[material.image], *fault));
            is_kept[material.image] = fault == nullptr;
        }
        if (!is_kept[material.image])
            material.material.texture.reset();
    }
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
    for (const GltfValue stated : (*file)["materials"].items())
        model.materials.push_back(at_place([&] { return fmt::format("material {}", model.materials.size()); },
                                           [&] { return read_material(*file, stated); }));
    drop_bad_color_textures(model);
}

} // namespace raypick::io
