#include "io/import/fbx/fbx_materials.hpp"

#include "geometry/math.hpp"
#include "io/import/materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io::fbx {
namespace {

/// The properties that take a texture: FBX's own, then those of 3ds Max's and Maya's physical materials.
constexpr std::array<std::string_view, 6> color_slots{"DiffuseColor",
                                                      "3dsMax|Parameters|base_color_map",
                                                      "3dsMax|main|base_color_map",
                                                      "3dsMax|main|baseColorMap",
                                                      "Maya|baseColor",
                                                      "Maya|TEX_color_map"};
constexpr std::array<std::string_view, 6> opacity_slots{
    "TransparentColor",        "TransparencyFactor",   "3dsMax|Parameters|cutout_map",
    "3dsMax|main|opacity_map", "3dsMax|main|AlphaMap", "Maya|opacity"};

/// Returns the texture in the first of the slots that has one, or the layers of a layered texture.
std::vector<const Object*> textures_in(std::span<const std::string_view> slots, const Object& material,
                                       ObjectGraph& graph) {
    for (const std::string_view slot : slots) {
        for (const Link& link : graph.follow(material.sources, "Texture"))
            if (link.destination_property == slot)
                return {link.object};
        for (const Link& link : graph.follow(material.sources, "LayeredTexture"))
            if (link.destination_property == slot)
                return graph.sources(*link.object, "Texture");
    }
    return {};
}

std::string_view file_name_of(const Object& object) {
    for (const std::string_view key : {"RelativeFilename", "FileName", "Filename"})
        if (!object[key].text().empty())
            return object[key].text();
    return {};
}

bool is_image(const Object& texture, ObjectGraph& graph) {
    return !file_name_of(texture).empty() || !graph.sources(texture, "Video").empty();
}

TextureWrap wrap_of(const Object& texture, std::string_view key) {
    return texture.flag(key) ? TextureWrap::clamp : TextureWrap::repeat;
}

/// Scales, rotates and translates the UVs, and then flips v.
UvTransform uv_transform_of(const Object& texture) {
    const Vec3 scaling = texture.vector("Scaling", Vec3(1));
    const Vec3 translation = texture.vector("Translation", Vec3(0));
    const double angle = detail::to_radians(texture.vector("Rotation", Vec3(0)).z);
    const auto turned = [&](const Vec3& v) {
        return Vec3{v.x * std::cos(angle) - v.y * std::sin(angle),
                    v.x * std::sin(angle) + v.y * std::cos(angle), 0};
    };
    const Vec3 rotation_pivot = texture.vector("TextureRotationPivot", Vec3(0));
    const Vec3 origin =
        translation + rotation_pivot +
        turned((1.0 - scaling) * texture.vector("TextureScalingPivot", Vec3(0)) - rotation_pivot);
    Vec3 u = turned({scaling.x, 0, 0});
    Vec3 v = turned({0, scaling.y, 0});
    if (texture.flag("UVSwap"))
        std::swap(u, v);
    return {u.x, -u.y, v.x, -v.y, origin.x, 1 - origin.y};
}

/// Exporters disagree on what the transparent color and its factor mean, so the opacity that most of them
/// also write comes first.
double opacity_of(const Object& material) {
    if (material.properties.contains("Opacity"))
        return material.number("Opacity", 1);
    const Vec3 color = material.vector("TransparentColor", Vec3(0));
    return 1 - material.number("TransparencyFactor", 0) * (color.x + color.y + color.z) / 3;
}

} // namespace

bool is_opacity_property(std::string_view name) {
    return name == "Opacity" || std::ranges::find(opacity_slots, name) != opacity_slots.end();
}

MaterialTable::MaterialTable(ObjectGraph& graph, std::filesystem::path folder, const LoadStep& step,
                             ImportedModel& model)
    : graph_{&graph}, folder_{std::move(folder)}, step_{&step}, model_{&model} {
    for (const Object* video : graph.all("Video"))
        if (const Record& content = (*video)["Content"]; !content.text().empty())
            embedded_.emplace(file_name_of(*video), &content);
}

const MaterialUse& MaterialTable::add(const Object& material) {
    if (const auto found = materials_.find(&material); found != materials_.end())
        return found->second;
    return materials_[&material] = read(material);
}

std::uint32_t MaterialTable::image_of(const Object& texture) {
    std::string_view name = file_name_of(texture);
    for (const Object* video : graph_->sources(texture, "Video"))
        if (name.empty() || embedded_.contains(file_name_of(*video)))
            name = file_name_of(*video);
    const auto [entry, is_new] = images_.try_emplace(name, static_cast<std::uint32_t>(model_->images.size()));
    if (!is_new)
        return entry->second;
    const auto content = embedded_.find(name);
    if (content == embedded_.end()) {
        model_->images.push_back(texture_file(folder_, std::string{name}));
        return entry->second;
    }
    // A text file holds it in pieces of base64.
    std::string bytes;
    for (std::size_t piece = 0; piece < content->second->fields.size(); ++piece) {
        const std::string_view text = content->second->text(piece);
        bytes += graph_->file().encoding == Encoding::text ? from_base64(text) : std::string{text};
    }
    model_->images.push_back({in_quotes(name), [kept = std::move(bytes)] { return kept; }});
    return entry->second;
}

MaterialUse MaterialTable::read(const Object& material) {
    MaterialUse use{static_cast<std::uint32_t>(model_->materials.size())};
    ImportedMaterial result{.name = std::string{material.name}};
    const Vec3 color = material.vector("DiffuseColor", Vec3(1)) * material.number("DiffuseFactor", 1);
    result.material.base_color = to_srgb({color.x, color.y, color.z, opacity_of(material)}, ColorSpace::srgb);
    result.flat_color = as_flat_color(result.material.base_color);

    const std::vector<const Object*> opacity = textures_in(opacity_slots, material, *graph_);
    if (!opacity.empty())
        result.material.base_color.alpha = 1;
    if (opacity.size() > 1 || (opacity.size() == 1 && !is_image(*opacity.front(), *graph_))) {
        step_->allow_undecoded_cut_out(fmt::format(
            "a layered or procedural texture says where material {} has holes, and raypick reads only images",
            in_quotes(material.name)));
    } else if (!opacity.empty()) {
        const Object& texture = *opacity.front();
        use.uv_set = texture.property("UVSet").text(property_value);
        result.opacity_map = {.image = image_of(texture),
                              .uv_transform = uv_transform_of(texture),
                              .wrap_u = wrap_of(texture, "WrapModeU"),
                              .wrap_v = wrap_of(texture, "WrapModeV")};
    }
    if (const auto layers = textures_in(color_slots, material, *graph_);
        !layers.empty() && is_image(*layers.front(), *graph_)) {
        const Object& texture = *layers.front();
        if (!result.opacity_map)
            use.uv_set = texture.property("UVSet").text(property_value);
        result.image = image_of(texture);
        result.uv_transform = uv_transform_of(texture);
        result.material.texture =
            Texture{.wrap_u = wrap_of(texture, "WrapModeU"), .wrap_v = wrap_of(texture, "WrapModeV")};
    }
    model_->materials.push_back(std::move(result));
    return use;
}

} // namespace raypick::io::fbx
