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
    /// On splats: the picture's median depth, along the line of sight.
    std::optional<double> splat_depth{};

    friend bool operator==(const GpuHit&, const GpuHit&) = default;
};

/// Answers `DrawList::gpu_pick`, a frame or more later, unless the scene's revision changed meanwhile.
struct GpuPicked {
    std::uint64_t request = 0;
    /// The center of the pixel that was read, which is where the rasterizer sampled the scene.
    WindowPoint at;
    std::optional<GpuHit> hit;
};

/// How far the depths of rays' hits are from the picture's median depths, in world units.
struct DepthDifferences {
    std::size_t pixels = 0;
    double median = 0;
    double percentile_95 = 0;
    double percentile_99 = 0;
    double worst = 0;
};

/// The picture sorts splats by their centers, and a ray by their densest points. The two often end on
/// different splats, so it is their depths that are compared.
struct SplatsCompared {
    /// Those where either finds splats.
    std::size_t pixels = 0;
    /// Where both find the same part.
    DepthDifferences everywhere;
    DepthDifferences off_edges;
};

/// How ray picking and the ID buffer compare. Sent each time `IdDisplay::disagreements` has counted anew.
struct GpuCompared {
    std::size_t pixels = 0;
    std::size_t differ = 0;
    /// Those with no agreeing answer within one pixel.
    std::size_t differ_off_edges = 0;
    std::optional<SplatsCompared> splats{};
};

using GpuAnswer = std::variant<GpuPicked, GpuCompared>;

} // namespace raypick::draw
