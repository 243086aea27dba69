#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/assimp_materials.hpp"

#include "io/import/materials.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <map>

namespace raypick::io {
namespace {

ImportedImage import_image(const aiScene& scene, const std::string& name, const ImageFinder& find_image) {
    const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr)
        return find_image(name);
    // A height of 0 marks the bytes of an image file. The few formats with raw texels get a warning.
    return {in_quotes(name),
            [bytes = std::string{reinterpret_cast<const char*>(embedded->pcData),
                                 embedded->mHeight == 0 ? embedded->mWidth : 0}] { return bytes; }};
}

TextureWrap import_wrap(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    int mode = aiTextureMapMode_Wrap;
    aiGetMaterialInteger(&material, key, type, index, &mode);
    if (mode == aiTextureMapMode_Wrap)
        return TextureWrap::repeat;
    return mode == aiTextureMapMode_Mirror ? TextureWrap::mirror : TextureWrap::clamp;
}

aiUVTransform stated_uv_transform(const aiMaterial& material, aiTextureType type) {
    aiUVTransform transform;
    aiGetMaterialUVTransform(&material, AI_MATKEY_UVTRANSFORM(type, 0), &transform);
    return transform;
}

/// Describes how any texture lies on its surface, though only one of opacity is kept in this form.
OpacityMap import_mapping(const aiMaterial& material, aiTextureType type, std::uint32_t image) {
    const aiUVTransform uv = stated_uv_transform(material, type);
    return {.image = image,
            .uv_transform = {uv.mScaling.x, 0, 0, -uv.mScaling.y, uv.mTranslation.x, 1.0 - uv.mTranslation.y},
            .wrap_u = import_wrap(material, AI_MATKEY_MAPPINGMODE_U(type, 0)),
            .wrap_v = import_wrap(material, AI_MATKEY_MAPPINGMODE_V(type, 0))};
}

ImportedMaterial import_untextured(const aiMaterial& stated, ColorSpace color_space) {
    ImportedMaterial result;
    aiString name;
    aiGetMaterialString(&stated, AI_MATKEY_NAME, &name);
    if (name != aiString{AI_DEFAULT_MATERIAL_NAME}) {
        result.name = name.C_Str();
        if (aiColor4D color; aiGetMaterialColor(&stated, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS)
            result.flat_color = as_flat_color(to_srgb({color.r, color.g, color.b}, color_space));
    }
    if (int two_sided = 0; aiGetMaterialInteger(&stated, AI_MATKEY_TWOSIDED, &two_sided) == aiReturn_SUCCESS)
        result.material.double_sided = two_sided != 0;
    return result;
}

} // namespace

void import_materials(const aiScene& scene, FormatTraits format, const ImageFinder& find_image,
                      ImportedModel& model) {
    std::map<std::string, std::uint32_t> images;
    const auto texture = [&](const aiMaterial& stated, aiTextureType type) -> std::optional<OpacityMap> {
        aiString file;
        if (aiGetMaterialTexture(&stated, type, 0, &file) != aiReturn_SUCCESS || file.length == 0)
            return std::nullopt;
        const auto [image, is_new] =
            images.try_emplace(file.C_Str(), static_cast<std::uint32_t>(model.images.size()));
        if (is_new)
            model.images.push_back(import_image(scene, image->first, find_image));
        return import_mapping(stated, type, image->second);
    };
    for (const aiMaterial* stated : std::span{scene.mMaterials, scene.mNumMaterials}) {
        ImportedMaterial& result =
            model.materials.emplace_back(import_untextured(*stated, format.color_space));
        if (const std::optional<OpacityMap> color = texture(*stated, aiTextureType_DIFFUSE)) {
            result.image = color->image;
            result.uv_transform = color->uv_transform;
            result.material.texture = {.wrap_u = color->wrap_u, .wrap_v = color->wrap_v};
        }
        if (format.opacity_maps)
            result.opacity_map = texture(*stated, aiTextureType_OPACITY);
        // Programs disagree about the centre and the unit of the turn.
        if (result.opacity_map && stated_uv_transform(*stated, aiTextureType_OPACITY).mRotation != 0)
            throw Error{fmt::format("the opacity texture of material {} is rotated, which raypick does not "
                                    "read in this format; convert it to glTF 2.0",
                                    in_quotes(result.name))};
    }
}

} // namespace raypick::io

#endif
