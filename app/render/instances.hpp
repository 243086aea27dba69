/// A scene as a flat list of things to draw, and the choice of those that a view can see.
#pragma once

#include "editor/draw_list.hpp"
#include "render/eye.hpp"
#include "render/geometry.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace raypick::render {

/// One part of a visible object.
struct Instance {
    ObjectId object{};
    std::uint32_t part = 0;
    /// Null for a plane.
    const Geometry* geometry = nullptr;
    /// From the geometry's space to the world. A plane passes through its origin, facing along its z.
    glm::dmat4x3 to_world{1.0};
    /// No less than the most that `to_world` lengthens any direction.
    double stretch = 1;
    /// Around it, in the world.
    Sphere bounds;
    std::array<std::uint8_t, 4> color{};
    /// Its layer as a bit, or none if no ray can hit it.
    std::uint32_t pickable_on = 0;
};

/// In the order of objects, then parts.
[[nodiscard]] std::vector<Instance> gather_instances(const editor::SceneDrawing& drawing,
                                                     GeometryStore& store);

/// The instances of a target, which are neighbors in the list.
[[nodiscard]] std::span<const Instance> instances_of(std::span<const Instance> all,
                                                     const editor::Target& target);

/// An instance in view.
struct Seen {
    const Instance* instance = nullptr;
    /// Pixels per world unit, where it is nearest.
    double magnification = 0;
};

/// Adds those that have geometry and may show in the viewport.
void cull(std::span<const Instance> instances, const Eye& eye, std::vector<Seen>& seen);

/// Consecutive triangles, lines or points of a level.
struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Those of a level with chunks that may show in the viewport.
[[nodiscard]] std::vector<Run> runs_in_view(const Instance& instance, const Level& level, const Eye& eye);

[[nodiscard]] DepthSpan depth_span(std::span<const Seen> seen, const Eye& eye);

/// The part of the viewport that they may cover, with a margin in pixels.
[[nodiscard]] PixelRect rect_around(const Eye& eye, std::span<const Seen> seen, double margin);

} // namespace raypick::render
