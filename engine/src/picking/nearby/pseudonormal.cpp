#include "picking/nearby/pseudonormal.hpp"

#include <numbers>

namespace raypick::detail {
namespace {

/// Finds the triangles whose nearest point to the start is `point`.
struct TriangleFan {
    const ProjectedShape& part;
    Vec3 point;
    double tolerance;
    ContactBound bound;
    std::vector<TouchedPrimitive> triangles{};
    std::vector<Vec4> polygon{};

    [[nodiscard]] double rank(const Box& box) const { return bound.least_cost(box); }
    [[nodiscard]] double limit() const { return tolerance; }
    void visit(std::uint32_t number) {
        const Primitive triangle = part.primitives()[number];
        if (bound.least_cost(triangle) > tolerance)
            return;
        const std::optional<PrimitiveContact> contact = contact_with({Ray::endless}, part, triangle, polygon);
        if (contact && norm(contact->point - point) <= tolerance)
            triangles.push_back({triangle, *contact});
    }

    /// It is a straight angle if the point is on an edge.
    [[nodiscard]] double angle_of(const Primitive& triangle) const {
        const auto spoke = [&](std::size_t n) {
            return Vec3{part.from_eye() * triangle.corners[n % 3]} - point;
        };
        for (std::size_t n = 0; n < 3; ++n)
            if (norm(spoke(n)) <= tolerance)
                return std::atan2(norm(glm::cross(spoke(n + 1), spoke(n + 2))),
                                  glm::dot(spoke(n + 1), spoke(n + 2)));
        return std::numbers::pi;
    }

    /// How far the start is in front of a triangle's plane.
    [[nodiscard]] double height_over(const Primitive& triangle) const {
        const Vec3 normal = part.primitives().normal(triangle, {});
        return is_zero(normal) ? 0 : -glm::dot(part.instance().space.normal_to_world(normal), point);
    }
};

} // namespace

TouchedPrimitive on_surfaces_side(const ProjectedShape& part, const Vec3& start,
                                  const TouchedPrimitive& nearest,
                                  const std::function<bool(const TouchedPrimitive&)>& accept) {
    const Vec3& point = nearest.contact.point;
    const double tolerance = 2 * nearest.contact.error;
    TriangleFan fan{part, point, tolerance, {{tolerance}, start + point, part.instance().space}};
    traverse(part.primitives(), fan);
    std::erase_if(fan.triangles, std::not_fn(accept));
    std::ranges::sort(fan.triangles, {}, [](const TouchedPrimitive& one) { return one.primitive.number; });

    double side = 0;
    for (const TouchedPrimitive& one : fan.triangles)
        side += fan.angle_of(one.primitive) * fan.height_over(one.primitive);
    // The two faces of a double-sided sheet cancel.
    if (std::abs(side) > 4 * tolerance)
        for (const TouchedPrimitive& one : fan.triangles)
            if (std::copysign(1.0, side) * fan.height_over(one.primitive) > tolerance)
                return one;
    return nearest;
}

} // namespace raypick::detail
