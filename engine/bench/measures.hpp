// Each measure. `mesh` has no tree.
#pragma once

#include "timing.hpp"

#include <raypick/mesh/mesh.hpp>

#include <optional>

namespace raypick::bench {

struct Leaks {
    std::size_t rays = 0;
    std::size_t ours = 0;
    std::size_t embree = 0;
};

struct RayFigures {
    /// For one ray.
    Race time;
    std::size_t rays = 0;
    std::size_t hits = 0;
    /// Rays for which the two sides name neither the same triangle nor the same distance.
    std::size_t disagreements = 0;
    /// Only for a closed mesh.
    std::optional<Leaks> leaks;
    /// The time of a loop over `glm::intersectRayTriangle`, in our rays.
    double loop_speedup = 0;
    double bytes_per_triangle = 0;
};

RayFigures measure_rays(const Mesh& mesh, unsigned threads);

Race measure_build(const Mesh& mesh, unsigned threads);

/// From vectors to the first answer, on one thread.
Race measure_first_pick(const Mesh& mesh);

/// Seconds to move one of 100,000 objects and then pick it.
double measure_move_and_pick();

} // namespace raypick::bench
