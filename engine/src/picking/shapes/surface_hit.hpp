// A ray's hit on one shape, in the shape's own space and with bounds on its rounding.
#pragma once

#include "geometry/instance_transform.hpp"

#include <raypick/scene/object.hpp>

#include <array>

namespace raypick::detail {

class TraversalObserver;

/// The members have no default values, since every ray would pay for them.
struct SurfaceHit {
    /// Within the range that was asked for.
    double distance;
    /// Bounds the rounding of `distance`. Two hits that are closer than their errors are a tie.
    double error;
    /// How far the hit could move if a mesh's vertices had not been rounded.
    double slack;
    /// Of any length.
    Vec3 normal;
    /// A point of the tangent plane that is known without rounding.
    Vec3 anchor;
    bool front;
    /// On meshes, triangles and billboards. On splats it is the splat's number.
    std::uint32_t triangle;
    std::array<double, 3> weights;
    /// On meshes: the triangle's three vertex numbers, in the mesh's memory.
    const std::uint32_t* corners;
};

class HitSink {
public:
    virtual void take(const SurfaceHit& surface) = 0;
    /// Whether `take` would let it through. Splats ask first, since one that is refused must not count.
    [[nodiscard]] virtual bool passes_filters(const SurfaceHit& surface) const = 0;
    [[nodiscard]] virtual bool may_refuse_splats() const = 0;

    /// Hits beyond this are no longer wanted, though they may still be reported.
    double t_max = Ray::endless;
    TraversalObserver* observer = nullptr;
    /// The view that billboards face. With none, they are not hit.
    const View* view = nullptr;

protected:
    ~HitSink() = default;
};

/// Ranges are closed, so this moves a hit that is outside by no more than its error onto the nearer end.
/// Returns false if it is further out.
inline bool clamp_to_range(Range range, SurfaceHit& surface) {
    const double settled = std::clamp(surface.distance, range.from, range.to) + 0.0;
    const bool within = std::abs(surface.distance - settled) <= surface.error + surface.slack;
    const bool finite = is_finite(surface.distance);
    surface.distance = settled;
    return within && finite;
}

/// A hit on a shared edge or vertex is reported once for each triangle there.
void intersect_mesh(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                    const MeshData& mesh, HitSink& sink);
/// The same for one of its triangles.
void intersect_triangle(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                        const MeshData& mesh, std::uint32_t triangle, HitSink& sink);

} // namespace raypick::detail
