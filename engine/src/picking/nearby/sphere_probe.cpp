#include "picking/nearby/sphere_probe.hpp"

#include "geometry/stretch.hpp"
#include "picking/nearby/ellipsoid_contact.hpp"
#include "picking/nearby/polygon_contact.hpp"

namespace raypick::detail {

// The error is twice that of a contact, and grows with the transform's condition number.
ContactBound::ContactBound(const SweptSphere& sphere, const Vec3& origin, const InstanceTransform& space)
    : sphere_{sphere}, origin_{space.point_to_local(origin)}, axis_stretch_{row_lengths(space.inverse)},
      stretch_{greatest_stretch(space.inverse)},
      error_{32 * rounding * space.gain * space.error_gain * (norm(origin) + norm(space.translation))},
      slabs_{origin_, space.inverse * sphere.direction, 0} {}

double ContactBound::least_cost(const Box& box) const {
    const Vec3 outside = upper(upper(box.min - origin_, origin_ - box.max), Vec3{0, 0, 0});
    const double distance = std::max(largest(outside / axis_stretch_), norm(outside) / stretch_) - error_;
    if (distance <= sphere_.radius)
        return distance;
    if (sphere_.length == 0)
        return infinity;
    const Vec3 margin = (sphere_.radius + error_) * axis_stretch_;
    const Range inside = slabs_.clip({box.min - margin, box.max + margin}, {0, sphere_.length});
    return inside.from <= inside.to ? std::max(distance, sphere_.radius + inside.from) : infinity;
}

double ContactBound::least_cost(const Primitive& primitive) const {
    Box box{Vec3{infinity}, Vec3{-infinity}};
    for (const Vec4& corner : primitive.polygon()) {
        if (corner.w == 0)
            return -infinity;
        box = merged(box, {Vec3{corner}, Vec3{corner}});
    }
    // The margin is twice the part of a contact's error that grows with the corners.
    return primitive.is_sphere() ? -infinity
                                 : least_cost(grown(box, 32 * rounding * largest(magnitudes(box))));
}

std::optional<PrimitiveContact> contact_with(const SweptSphere& sphere, const ProjectedShape& part,
                                             const Primitive& primitive, std::vector<Vec4>& polygon) {
    if (part.culls(primitive))
        return std::nullopt;
    const InstanceTransform& space = part.instance().space;
    const Sphere& frame = part.primitives().layout().frame;
    const Mat4& to_query = part.from_eye();
    const Vec3 offset{to_query[3]};

    // A corner in query space is a four-term product, less the start, and a contact takes a dozen more steps.
    double magnitude = primitive.is_sphere() ? norm(frame.center) + frame.radius : 0;
    for (const Vec4& corner : primitive.polygon())
        magnitude = std::max(magnitude, corner.w * largest(magnitudes(Vec3{corner})));
    const double error =
        16 * rounding * (space.gain * magnitude + space.translation_magnitude + largest(magnitudes(offset)));

    std::optional<Contact> contact;
    if (primitive.is_sphere()) {
        contact = ellipsoid_contact(sphere, to_query, part.planes(), error);
    } else {
        std::array<Vec4, 3> whole = primitive.corners;
        std::span<Vec4> corners{whole.data(), primitive.corner_count()};
        if (!part.planes().empty()) {
            polygon.assign(corners.begin(), corners.end());
            clip_polygon(polygon, part.planes());
            corners = polygon;
        }
        for (Vec4& corner : corners)
            corner = to_query * corner;
        const Vec3 normal = part.primitives().normal(primitive, Vec3{primitive.corners[0]});
        contact =
            polygon_contact(sphere, corners, is_zero(normal) ? normal : space.normal_to_world(normal), error);
    }
    if (!contact)
        return std::nullopt;
    return PrimitiveContact{*contact, space.inverse * (contact->point - offset) / frame.radius, error};
}

} // namespace raypick::detail
