/// Ray picking checked against the ID buffer, pixel by pixel. None of it calls OpenGL.
#pragma once

#include "draw/gpu_answers.hpp"
#include "render/gl/pixels.hpp"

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

} // namespace raypick::render
