#include "picking/nearby/polygon_contact.hpp"

namespace raypick::detail {
namespace {

/// The points `start + s * direction` for s from 0 to `length`, which may be infinite or zero.
struct PolygonEdge {
    Vec3 start;
    /// A unit vector, or zero for a vertex.
    Vec3 direction;
    double length;
};

/// Calls `visit` with each edge that has a finite end.
template <typename Visit>
void for_each_edge(std::span<const Vec4> polygon, const Visit& visit) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        Vec4 from = polygon[i];
        Vec4 to = polygon[i + 1 < polygon.size() ? i + 1 : 0];
        if (from.w < to.w)
            std::swap(from, to);
        if (!(from.w > 0))
            continue;
        const Vec3 start = Vec3{from} / from.w;
        const Vec3 along = Vec3{to} - to.w * start;
        const double size = norm(along);
        visit(size > 0 ? PolygonEdge{start, along / size, size / to.w} : PolygonEdge{start, along, 0});
    }
}

bool is_in_bounds(std::span<const Vec4> polygon, const Vec3& point, double error) {
    const double slack = error + rounding * norm(point);
    Vec3 least{infinity};
    Vec3 greatest{-infinity};
    for (const Vec4& corner : polygon) {
        least = lower(least, Vec3{corner} - corner.w * (point + slack));
        greatest = upper(greatest, Vec3{corner} - corner.w * (point - slack));
    }
    return largest(least) <= 0 && smallest(greatest) >= 0;
}

/// For a point in the polygon's plane. One that is within rounding of an edge may be refused; the edge itself
/// then finds it.
bool is_in_face(std::span<const Vec4> polygon, const Vec3& normal, const Vec3& point, double error) {
    double least = 0;
    double greatest = 0;
    double perimeter = 0;
    bool is_closed = true;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec4& from = polygon[i];
        const Vec4& to = polygon[i + 1 < polygon.size() ? i + 1 : 0];
        const Vec3 a = Vec3{from} - from.w * point;
        const Vec3 b = Vec3{to} - to.w * point;
        // Clipping may leave two corners a rounding apart, and the side between them has no direction.
        const double side = norm(from.w * b - to.w * a);
        const bool has_direction = side > error * from.w * to.w || from.w + to.w == 0;
        const double area =
            has_direction ? glm::dot(glm::cross(a, Vec3{to - from} - (to.w - from.w) * point), normal) : 0;
        is_closed = is_closed && has_direction;
        least = std::min(least, area);
        greatest = std::max(greatest, area);
        perimeter += side;
    }
    // A polygon that is no wider than the error has no inside, only edges. Without one of its sides, a needle
    // or a speck would be an endless wedge.
    return (least == 0 || greatest == 0) &&
           greatest - least > error * perimeter / static_cast<double>(polygon.size()) &&
           (is_closed || is_in_bounds(polygon, point, error));
}

/// How far the centre travels before it enters the cylinder round an edge, or the sphere round a vertex.
std::optional<Contact> edge_contact(const SweptSphere& sphere, const PolygonEdge& edge, double error) {
    const auto across = [&](const Vec3& v) { return v - glm::dot(v, edge.direction) * edge.direction; };
    const Vec3 offset = across(edge.start);
    const Vec3 velocity = across(sphere.direction);
    const double speed = norm(velocity);
    const double to_closest = glm::dot(offset, velocity) / (speed * speed);
    const double miss = norm(offset - to_closest * velocity);
    if (!(miss <= sphere.radius + error))
        return std::nullopt;
    const double travel =
        to_closest - std::sqrt(std::max(0.0, (sphere.radius - miss) * (sphere.radius + miss))) / speed;
    const double s = glm::dot(travel * sphere.direction - edge.start, edge.direction);
    if (!(travel >= 0 && s >= 0 && s <= edge.length))
        return std::nullopt;
    return Contact{travel, sphere.radius, edge.start + s * edge.direction};
}

} // namespace

std::optional<Contact> polygon_contact(const SweptSphere& sphere, std::span<const Vec4> polygon,
                                       const Vec3& normal, double error) {
    Contact closest{0, infinity};
    Vec3 in_plane{0, 0, 0};
    for_each_edge(polygon, [&](const PolygonEdge& edge) {
        const Vec3 point =
            edge.start + std::clamp(-glm::dot(edge.start, edge.direction), 0.0, edge.length) * edge.direction;
        if (const double distance = norm(point); distance < closest.separation) {
            closest = {0, distance, point};
            in_plane = edge.start;
        }
    });
    if (!(closest.separation < infinity))
        return std::nullopt;
    const bool has_face = !is_zero(normal);
    const double height = glm::dot(in_plane, normal);
    if (has_face && is_in_face(polygon, normal, height * normal, error))
        closest = {0, std::abs(height), height * normal};
    if (closest.separation <= sphere.radius + error)
        return closest;
    if (closest.separation > sphere.radius + sphere.length + error)
        return std::nullopt;

    Contact first{infinity};
    if (has_face) {
        const double reach = std::copysign(sphere.radius, height);
        const double travel = (height - reach) / glm::dot(sphere.direction, normal);
        const Vec3 point = travel * sphere.direction + reach * normal;
        if (travel >= 0 && travel < infinity && is_in_face(polygon, normal, point, error))
            first = {travel, sphere.radius, point};
    }
    const auto try_edge = [&](const PolygonEdge& edge) {
        if (const auto contact = edge_contact(sphere, edge, error); contact && contact->travel < first.travel)
            first = *contact;
    };
    for_each_edge(polygon, try_edge);
    for (const Vec4& corner : polygon)
        if (corner.w > 0)
            try_edge({Vec3{corner} / corner.w, {0, 0, 0}, 0});
    if (!(first.travel - error <= sphere.length))
        return std::nullopt;
    first.travel = std::min(first.travel, sphere.length);
    return first;
}

} // namespace raypick::detail
