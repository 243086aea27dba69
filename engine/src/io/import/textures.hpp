/// Decodes a model's images as they are needed: whole for drawing, and one channel for the alpha test.
#pragma once

#include "io/import/codecs/image_decoder.hpp"

#include <map>

namespace raypick::io {

/// How an image is read as opacity.
struct OpacitySource {
    std::uint32_t image = 0;
    OpacityChannel channel = OpacityChannel::alpha;
    double base = 0;
    double gain = 1;
    bool is_color_texture = true;

    auto operator<=>(const OpacitySource&) const = default;
};

/// Returns the texture that can cut holes in the material, if it has one.
[[nodiscard]] std::optional<OpacitySource> opacity_source(const ImportedMaterial& material);

struct OpacityTexels {
    /// It is null where every texel is opaque.
    std::shared_ptr<const AlphaTexture> texture{};
    double least = 1;
};

/// An image that is missing or cannot be decoded is a warning, and counts as opaque white.
class Textures {
public:
    /// Throws `Error`, before any image is decoded, if those that are needed have too many pixels.
    Textures(ImportedModel& model, const LoadStep& step);

    /// Returns null for an image that is left out.
    [[nodiscard]] std::shared_ptr<const Image> image(std::uint32_t index);
    /// An image that is there but cannot be decoded would leave holes solid, so it throws `Error` unless the
    /// load allows that.
    [[nodiscard]] const OpacityTexels& opacity(const OpacitySource& source);

private:
    ImportedModel* model_;
    const LoadStep* step_;
    /// They are kept only for drawing.
    std::map<std::uint32_t, std::shared_ptr<const Image>> images_;
    std::map<std::uint32_t, ImageFault> faults_;
    std::map<OpacitySource, OpacityTexels> opacities_;
};

} // namespace raypick::io
