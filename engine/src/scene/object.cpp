#include "mesh/mesh_data.hpp"
#include "scene/scene_data.hpp"
#include "text/wording.hpp"

namespace raypick {

using namespace detail;

const WireData* detail::wire_of(const Shape& shape) {
    if (const auto* lines = std::get_if<Lines>(&shape))
        return &lines->detail_data();
    const auto* points = std::get_if<Points>(&shape);
    return points != nullptr ? &points->detail_data() : nullptr;
}

Transform detail::from_local(const Shape& shape, const Transform& transform) {
    Vec3 origin{0, 0, 0};
    if (const auto* mesh = std::get_if<Mesh>(&shape))
        origin = mesh->detail_data().vertices->origin;
    else if (const WireData* wire = wire_of(shape))
        origin = wire->vertices->origin;
    Transform moved = transform;
    if (!is_zero(origin))
        moved.matrix[3] = transform.matrix * Vec4{origin, 1};
    return moved;
}

std::optional<Box> detail::local_bounds(const Shape& shape) {
    struct {
        std::optional<Box> operator()(const Plane&) const { return std::nullopt; }
        std::optional<Box> operator()(const Sphere& s) const { return grown({s.center, s.center}, s.radius); }
        std::optional<Box> operator()(const Box& box) const { return box; }
        std::optional<Box> operator()(const Mesh& mesh) const { return mesh.detail_data().bounds; }
        std::optional<Box> operator()(const Lines& lines) const { return lines.detail_data().bounds; }
        std::optional<Box> operator()(const Points& points) const { return points.detail_data().bounds; }
    } const of;
    return std::visit(of, shape);
}

std::string detail::fault_of(const Shape& shape) {
    if (const auto* plane = std::get_if<Plane>(&shape)) {
        if (!is_finite(plane->point) || !is_finite(plane->normal))
            return "a plane's point and normal must be finite";
        if (is_zero(plane->normal))
            return "a plane's normal must not be zero";
    } else if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        if (!is_finite(sphere->center) || !is_finite(sphere->radius))
            return "a sphere's center and radius must be finite";
        if (!(sphere->radius > 0))
            return "a sphere's radius must be above 0, not " + number_text(sphere->radius);
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        if (!is_finite(box->min) || !is_finite(box->max))
            return "a box's min and max must be finite";
        if (smallest(box->max - box->min) < 0)
            return "a box's min must not be above its max";
    }
    return {};
}

} // namespace raypick
