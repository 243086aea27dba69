#include "mesh/splat_data.hpp"
#include "scene/billboard_data.hpp"
#include "scene/scene_data.hpp"
#include "text/wording.hpp"

#include <raypick/overloaded.hpp>

namespace raypick {

using namespace detail;

ShapeExtent detail::extent_of(const Shape& shape) {
    return std::visit(
        Overloaded{[](const Plane&) { return ShapeExtent{.is_unbounded = true}; },
                   [](const Sphere& sphere) {
                       return ShapeExtent{grown({sphere.center, sphere.center}, sphere.radius)};
                   },
                   [](const Box& box) { return ShapeExtent{box}; },
                   [](const Mesh& mesh) {
                       return ShapeExtent{mesh.detail_data().bounds, mesh.detail_data().vertices->origin};
                   },
                   [](const OneOf<Lines, Points> auto& wire) {
                       const WireData& data = wire.detail_data();
                       return ShapeExtent{data.bounds, data.vertices->origin, data.pick_radius};
                   },
                   [](const Billboards& billboards) {
                       const BillboardLayout& layout = *billboards.detail_data().layout;
                       return ShapeExtent{layout.bounds, layout.origin};
                   },
                   [](const Splats& splats) {
                       const SplatData& data = splats.detail_data();
                       return ShapeExtent{.bounds = data.bounds,
                                          .origin = data.origin,
                                          .reach = data.bounds ? std::optional{data.reach} : std::nullopt};
                   }},
        shape);
}

Transform detail::from_local(const Shape& shape, const Transform& transform) {
    Transform moved = transform;
    if (const Vec3 origin = extent_of(shape).origin; !is_zero(origin))
        moved.matrix[3] = transform.matrix * Vec4{origin, 1};
    return moved;
}

std::string detail::fault_of(const Shape& shape) {
    return std::visit(
        Overloaded{[](const Plane& plane) -> std::string {
                       if (!is_finite(plane.point) || !is_finite(plane.normal))
                           return "a plane's point and normal must be finite";
                       return is_zero(plane.normal) ? "a plane's normal must not be zero" : "";
                   },
                   [](const Sphere& sphere) -> std::string {
                       if (!is_finite(sphere.center) || !is_finite(sphere.radius))
                           return "a sphere's center and radius must be finite";
                       return sphere.radius > 0
                                  ? ""
                                  : "a sphere's radius must be above 0, not " + number_text(sphere.radius);
                   },
                   [](const Box& box) -> std::string {
                       if (!is_finite(box.min) || !is_finite(box.max))
                           return "a box's min and max must be finite";
                       return smallest(box.max - box.min) < 0 ? "a box's min must not be above its max" : "";
                   },
                   // These are checked when they are made.
                   [](const OneOf<Mesh, Lines, Points, Billboards, Splats> auto&) { return std::string{}; }},
        shape);
}

} // namespace raypick
