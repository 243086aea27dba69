#include "explain/line_distance.hpp"

#include "picking/screen/nearest_primitive.hpp"

namespace raypick::detail {
namespace {

/// The part's nearest point to the line, if it is no further than `limit`.
std::optional<Gap> gap_to_part(const Instance& part, const BoundedRay& line, const QueryOptions& options,
                               double limit) {
    const auto gap_to = [&](const Vec3& point, double length) {
        return Gap{length, line.at(glm::dot(point - line.origin, line.direction)), point};
    };
    if (const auto* plane = std::get_if<Plane>(part.shape)) { // it has no outline to search
        const Vec3 normal = part.space.normal_to_world(plane->normal);
        const double height = glm::dot(line.origin - part.space.point_to_world(plane->point), normal);
        return gap_to(line.origin - height * normal, std::abs(height));
    }
    if (const BillboardData* billboards = billboards_of(*part.shape);
        billboards != nullptr && options.view == nullptr) {
        Gap least{infinity};
        for (const Billboard& billboard : billboards->layout->billboards) {
            const Vec3 center = center_transform_of(part) * (billboard.center - billboards->layout->origin) +
                                part.space.translation;
            if (const double length = norm(glm::cross(center - line.origin, line.direction));
                length < least.length)
                least = gap_to(center, length);
        }
        return least;
    }
    // The search's tolerances suit a window of about 2^10 units. A power of two scales with no rounding.
    const Box box = part.space.box_to_world(*extent_of(*part.shape).bounds);
    const double extent =
        norm(box.max - box.min) + norm(glm::cross(center_of(box) - line.origin, line.direction));
    const double scale = extent > 0 ? std::ldexp(1.0, 10 - std::ilogb(extent)) : 1;
    const ClipVolume volume{.screen = screen_along(line.origin, line.direction, scale),
                            .alpha = options.alpha,
                            .view = options.view};
    const auto nearest = nearest_on_screen({volume, part}, limit * scale);
    return nearest ? std::optional{gap_to(nearest->point, glm::length(nearest->offset) / scale)}
                   : std::nullopt;
}

} // namespace

std::optional<Gap> gap_from_line(Instances parts, const BoundedRay& line, const QueryOptions& options) {
    std::optional<Gap> least;
    for (const Instance& part : parts) {
        const double limit = least ? least->length : infinity;
        if (const auto gap = has_geometry(part) ? gap_to_part(part, line, options, limit) : std::nullopt;
            gap && gap->length < limit)
            least = gap;
    }
    return least;
}

bool has_geometry(const Instance& part) {
    const auto* billboards = std::get_if<Billboards>(part.shape);
    return !part.space.singular &&
           (billboards != nullptr ? billboards->size() : ShapePrimitives{*part.shape}.size()) > 0;
}

} // namespace raypick::detail
