/// What the renderer reads back from the ID buffer, in answer to a draw list.
#pragma once

#include <raypick/camera/viewport.hpp>
#include <raypick/scene/object.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

namespace raypick::draw {

/// What the ID buffer holds at one pixel.
struct GpuHit {
    ObjectId object{};
    std::uint32_t part = 0;
    /// On a mesh: the triangle, and the polygon that it came from. Otherwise 0.
    std::uint32_t triangle = 0;
    std::uint32_t face = 0;

    friend bool operator==(const GpuHit&, const GpuHit&) = default;
};

/// Answers `DrawList::gpu_pick`, a frame or more later, unless the scene's revision changed meanwhile.
struct GpuPicked {
    std::uint64_t request = 0;
    /// The center of the pixel that was read, which is where the rasterizer sampled the scene.
    WindowPoint at;
    std::optional<GpuHit> hit;
};

/// How ray picking and the ID buffer compare. Sent each time `IdDisplay::disagreements` has counted anew.
struct GpuCompared {
    std::size_t pixels = 0;
    std::size_t differ = 0;
    /// Those with no agreeing answer within one pixel.
    std::size_t differ_off_edges = 0;
};

using GpuAnswer = std::variant<GpuPicked, GpuCompared>;

} // namespace raypick::draw
