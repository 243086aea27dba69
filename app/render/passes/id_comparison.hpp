/// Ray picking checked against the ID buffer, pixel by pixel. None of it calls OpenGL.
#pragma once

#include "draw/gpu_answers.hpp"
#include "render/scene/render_view.hpp"

#include <span>
#include <vector>

namespace raypick::render {

using Answer = std::optional<draw::GpuHit>;

enum class Agreement : std::uint8_t {
    same,
    /// Within one pixel, one method gives the answer that the other gives here.
    on_edge,
    off_edge,
};

/// Compares object, part and face. Both lists hold `size`'s pixels, row by row.
[[nodiscard]] std::vector<Agreement> compare(std::span<const Answer> first, std::span<const Answer> second,
                                             PixelSize size);

[[nodiscard]] draw::GpuCompared count(std::span<const Agreement> pixels);

/// Both lists hold the pixels of the eye's viewport. There is no result if neither shows any splats.
[[nodiscard]] std::optional<draw::SplatsCompared>
compare_splat_depths(std::span<const Answer> by_gpu, std::span<const Answer> by_ray, const RenderView& eye);

} // namespace raypick::render
