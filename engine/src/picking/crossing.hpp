// Where a line meets one shape, all in the shape's own space.
#pragma once

#include "geometry/space.hpp"

#include <raypick/scene/object.hpp>

#include <array>

namespace raypick::detail {

class TreeWatcher;

/// It has no default values, which every ray would pay for.
struct Crossing {
    /// Within the range that was asked for.
    double distance;
    /// Bounds the rounding of `distance`. Two crossings that are closer than their errors are a tie.
    double error;
    /// How far the crossing could move if a mesh's vertices had not been rounded to float.
    double slack;
    /// Of any length.
    Vec3 normal;
    /// A point of the plane that touches the surface here.
    Vec3 anchor;
    bool front;
    /// On meshes and triangles.
    std::uint32_t triangle;
    std::array<double, 3> weights;
    /// On meshes: the triangle's three vertex numbers, in the mesh's memory.
    const std::uint32_t* corners;
};

class CrossingSink {
public:
    virtual void take(const Crossing& crossing) = 0;

    /// Crossings beyond this are no longer wanted, though they may still come.
    double horizon = Ray::endless;
    TreeWatcher* watcher = nullptr;

protected:
    ~CrossingSink() = default;
};

/// Ranges are closed, so this moves a crossing that is outside by no more than its doubt onto the nearer
/// end. False if it is farther out.
inline bool settle_in(Range range, Crossing& crossing) {
    const double settled = std::clamp(crossing.distance, range.from, range.to) + 0.0;
    const bool within = std::abs(crossing.distance - settled) <= crossing.error + crossing.slack;
    const bool finite = is_finite(crossing.distance);
    crossing.distance = settled;
    return within && finite;
}

void cross_plane(const Line& line, Range range, const Plane& plane, CrossingSink& sink);
void cross_sphere(const Line& line, Range range, const Sphere& sphere, CrossingSink& sink);
void cross_box(const Line& line, Range range, const Box& box, CrossingSink& sink);

/// A crossing on a shared edge or vertex comes once for each triangle there. This one carries the line into
/// the mesh's space itself, which is quicker.
void cross_mesh(const Line& in_world, const Space& space, Range range, const MeshData& mesh,
                CrossingSink& sink);

} // namespace raypick::detail
