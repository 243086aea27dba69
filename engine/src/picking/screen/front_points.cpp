#include "picking/screen/front_points.hpp"

#include "bvh/traverse.hpp"

namespace raypick::detail {
namespace {

struct FrontPointSearch {
    const ProjectedShape& cloud;
    const SearchLimits& limits;
    const OnCandidate& report;
    ScreenDistanceBound bound{cloud.screen()};

    [[nodiscard]] double rank(const Box& box) const {
        const CenteredBox centered{box};
        const double depth = centered.least(cloud.screen().near_side);
        const bool is_open = depth <= limits.depth &&
                             bound.least_gap(centered, limits.radius) <= limits.radius &&
                             !is_outside(centered, cloud.planes()) && !limits.is_in_shadow(centered);
        return is_open ? depth : infinity;
    }

    [[nodiscard]] double limit() const { return limits.depth; }

    void visit(std::uint32_t number) const {
        const Primitive primitive = cloud.primitives()[number];
        const Vec4& point = primitive.corners[0];
        if (glm::dot(cloud.screen().near_side, point) > limits.depth ||
            !contains_point(cloud.planes(), point))
            return;
        const double gap = glm::length(cloud.screen().position(point));
        if (gap <= limits.radius && !limits.is_in_shadow(Vec3{point}))
            report({gap, primitive, 0, Vec3{point}});
    }
};

} // namespace

void find_front_points(const ProjectedShape& cloud, const SearchLimits& limits, const OnCandidate& report) {
    const ShapePrimitives& points = cloud.primitives();
    FrontPointSearch search{cloud, limits, report};
    if (points.has_tree())
        return traverse_below(
            *points.layout().tree, Child::node(0), search,
            [&](Child child, Node& scratch) -> const Node& { return points.node(child, scratch); });
    for (std::uint32_t number = 0; number < points.size(); ++number)
        search.visit(number);
}

} // namespace raypick::detail
