#include "io/import/textures.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::io {
namespace {

/// Returns how often each image is gone through: once for each way to read it as opacity, or else to draw it.
std::map<std::uint32_t, std::size_t> image_passes(const ImportedModel& model, Appearances appearances) {
    std::set<std::uint32_t> used;
    for (const ImportedMesh& mesh : model.meshes) {
        if (mesh.material)
            used.insert(*mesh.material);
        used.insert(mesh.primitives.polygon_materials.begin(), mesh.primitives.polygon_materials.end());
    }
    std::map<std::uint32_t, std::size_t> passes;
    std::set<OpacitySource> sources;
    for (const std::uint32_t index : used)
        if (const auto source = opacity_source(model.materials[index]);
            source && sources.insert(*source).second)
            ++passes[source->image];
    for (const std::uint32_t index : used)
        if (model.materials[index].material.texture && appearances == Appearances::read)
            passes.try_emplace(model.materials[index].image, 1);
    return passes;
}

OpacityChannel channel_in_use(const Image& image, const OpacitySource& source) {
    if (source.channel != OpacityChannel::automatic)
        return source.channel;
    bool has_clear = false;
    bool has_cover = false;
    bool has_color = false;
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
        has_clear |= image.rgba[i + 3] < 255;
        has_cover |= image.rgba[i + 3] > 0;
        has_color |= image.rgba[i] != image.rgba[i + 1] || image.rgba[i] != image.rgba[i + 2];
    }
    // Exporters name the color texture to mean its alpha, even if it has none. Its dark parts are no holes.
    if (source.is_color_texture && has_color && !has_clear)
        return OpacityChannel::alpha;
    // BMP and TGA files often hold an unused alpha channel of zeros.
    return has_clear && has_cover ? OpacityChannel::alpha : OpacityChannel::grey;
}

/// The weights of red, green, blue and alpha, in 256ths. Grey is the luma of Rec. 709.
std::array<int, 4> weights_of(OpacityChannel channel) {
    switch (channel) {
    case OpacityChannel::red:
        return {256, 0, 0, 0};
    case OpacityChannel::green:
        return {0, 256, 0, 0};
    case OpacityChannel::blue:
        return {0, 0, 256, 0};
    case OpacityChannel::grey:
        return {54, 183, 19, 0};
    case OpacityChannel::alpha:
    case OpacityChannel::automatic:
        break;
    }
    return {0, 0, 0, 256};
}

OpacityTexels opacity_of(const Image& image, const OpacitySource& source) {
    std::array<std::uint8_t, 256> levels{};
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const double scaled = 255 * source.base + source.gain * static_cast<double>(level);
        levels[level] = static_cast<std::uint8_t>(scaled > 0 ? std::lround(std::min(scaled, 255.0)) : 0);
    }
    const auto [red, green, blue, alpha] = weights_of(channel_in_use(image, source));
    AlphaTexture texture{image.width, image.height, std::vector<std::uint8_t>(image.rgba.size() / 4)};
    for (std::size_t i = 0; i < texture.alpha.size(); ++i) {
        const std::uint8_t* pixel = &image.rgba[4 * i];
        texture.alpha[i] =
            levels[(red * pixel[0] + green * pixel[1] + blue * pixel[2] + alpha * pixel[3]) / 256];
    }
    const std::uint8_t least = std::ranges::min(texture.alpha);
    if (least == 255)
        return {};
    return {std::make_shared<const AlphaTexture>(std::move(texture)), least / 255.0};
}

} // namespace

std::optional<OpacitySource> opacity_source(const ImportedMaterial& material) {
    const bool is_textured = material.material.texture.has_value();
    if (const std::optional<OpacityMap>& map = material.opacity_map) {
        // A NaN has no order, and so could be no key.
        const bool is_sound = std::isfinite(map->base) && std::isfinite(map->gain);
        return OpacitySource{map->image, map->channel, is_sound ? map->base : 0, is_sound ? map->gain : 1,
                             is_textured && material.image == map->image};
    }
    if (is_textured && material.material.alpha_mode != AlphaMode::opaque)
        return OpacitySource{material.image};
    return std::nullopt;
}

Textures::Textures(ImportedModel& model, const LoadStep& step) : model_{&model}, step_{&step} {
    std::uint64_t pixels = 0;
    for (const auto& [index, passes] : image_passes(model, step.appearances())) {
        stop_if_cancelled(step.build());
        const std::variant<EncodedImage, ImageFault> opened = open_image(model.images[index]);
        if (const auto* encoded = std::get_if<EncodedImage>(&opened))
            pixels += std::uint64_t{encoded->width} * encoded->height * passes;
        if (pixels > limits::image_pixels)
            throw Error{
                fmt::format("its textures have more pixels than the limit of {}", limits::image_pixels)};
    }
}

std::shared_ptr<const Image> Textures::image(std::uint32_t index) {
    if (const auto kept = images_.find(index); kept != images_.end())
        return kept->second;
    if (faults_.contains(index))
        return nullptr;
    stop_if_cancelled(step_->build());
    std::variant<Image, ImageFault> decoded = decode_image(model_->images[index]);
    if (const auto* fault = std::get_if<ImageFault>(&decoded)) {
        model_->warnings.push_back(left_out_warning(model_->images[index], *fault));
        faults_.emplace(index, *fault);
        return nullptr;
    }
    auto result = std::make_shared<const Image>(std::get<Image>(std::move(decoded)));
    if (step_->appearances() == Appearances::read)
        images_.emplace(index, result);
    return result;
}

const OpacityTexels& Textures::opacity(const OpacitySource& source) {
    const auto [entry, is_new] = opacities_.try_emplace(source);
    if (!is_new)
        return entry->second;
    if (const std::shared_ptr<const Image> decoded = image(source.image))
        return entry->second = opacity_of(*decoded, source);
    const ImageFault& fault = faults_.at(source.image);
    if (fault.kind == ImageFault::Kind::undecodable ||
        (fault.kind == ImageFault::Kind::no_alpha && source.channel != OpacityChannel::alpha))
        step_->allow_undecoded_cut_out(fmt::format("texture {} says where the model has holes, but {}",
                                                   model_->images[source.image].name, fault.cause));
    return entry->second;
}

} // namespace raypick::io
