#include "picking/shapes/billboards.hpp"

#include "bvh/traverse.hpp"
#include "geometry/slabs.hpp"

namespace raypick::detail {
namespace {

/// How u and v change across a quad's plane.
struct UvGradients {
    Vec3 u;
    Vec3 v;
};

/// They are not finite for a quad with no area, as one in window units has at the depth of the eye.
UvGradients uv_gradients(const BillboardQuad& quad, const Vec3& normal) {
    const Vec3 u = glm::cross(quad.down, normal);
    const Vec3 v = glm::cross(quad.across, normal);
    return {u / glm::dot(u, quad.across), v / glm::dot(v, quad.down)};
}

double within_unit(double x) {
    return x > 0 ? std::min(x, 1.0) : 0;
}

} // namespace

BillboardsInView::BillboardsInView(const Instance& instance, const View& view)
    : data_{billboards_of(*instance.shape)}, layout_{data_->layout.get()},
      center_transform_{center_transform_of(instance)},
      picture_{PicturePlane{view}.about(instance.space.translation)} {}

PrimitiveLayout BillboardsInView::layout() const {
    return {.count = layout_->topology.faces.size(), .kind = PrimitiveKind::triangle, .tree = &layout_->tree};
}

Vec3 BillboardsInView::center(std::uint32_t billboard) const {
    return center_transform_ * (layout_->billboards[billboard].center - layout_->origin);
}

Primitive BillboardsInView::triangle(std::uint32_t number) const {
    const auto [top_left, across, down] =
        picture_.quad_at(center(number / 2), layout_->billboards[number / 2]);
    return {{Vec4{top_left, 1}, Vec4{top_left + (number % 2 == 0 ? across : down), 1},
             Vec4{top_left + across + down, 1}},
            PrimitiveKind::triangle,
            number};
}

Uv BillboardsInView::uv_at(std::uint32_t billboard, const Vec3& point) const {
    const BillboardQuad quad = picture_.quad_at(center(billboard), layout_->billboards[billboard]);
    const UvGradients gradients = uv_gradients(quad, normal());
    return {within_unit(glm::dot(gradients.u, point - quad.top_left)),
            within_unit(glm::dot(gradients.v, point - quad.top_left))};
}

const Node& BillboardsInView::node(Child child, Node& scratch) const {
    scratch = layout_->tree.nodes[child.number()];
    const Mat3& m = center_transform_;
    const Mat3 gains{magnitudes(m[0]), magnitudes(m[1]), magnitudes(m[2])};
    const Vec3 greatest{std::numeric_limits<float>::max()};
    for (unsigned slot = 0, slots = scratch.child_count(); slot < slots; ++slot) {
        const CenteredBox own{scratch.box(slot)};
        const Vec3 middle = m * own.center;
        const Vec3 half = gains * own.half;
        const Box box =
            picture_.around({middle - half, middle + half}, layout_->node_reaches[child.number()][slot]);
        const double margin = box_margin * largest(magnitudes(box));
        const Vec3f least{upper(lower(box.min - margin, greatest), -greatest)};
        const Vec3f most{upper(lower(box.max + margin, greatest), -greatest)};
        for (int axis = 0; axis < 3; ++axis) {
            scratch.sides[std::size_t{2} * axis][slot] = least[axis];
            scratch.sides[std::size_t{2} * axis + 1][slot] = most[axis];
        }
    }
    return scratch;
}

void BillboardsInView::intersect(const BoundedRay& ray, Range range, std::uint32_t billboard,
                                 HitSink& sink) const {
    const double rate = glm::dot(normal(), ray.direction);
    if (ray.is_parallel(rate, magnitudes(normal())))
        return;
    const Vec3 anchor = center(billboard);
    const double distance = glm::dot(normal(), anchor - ray.origin) / rate;
    const Vec3 point_error = ray.error_at(distance) + rounding * magnitudes(anchor);
    const double error = glm::dot(magnitudes(normal()), point_error) / std::abs(rate);

    const BillboardQuad quad = picture_.quad_at(anchor, layout_->billboards[billboard]);
    const UvGradients gradients = uv_gradients(quad, normal());
    const Vec3 offset = ray.at(distance) - quad.top_left;
    // The edges are closed. The point and the corner each carry this error, along either axis of the plane.
    const double margin =
        4 * (largest(point_error) + error +
             rounding * largest(magnitudes(quad.top_left) + magnitudes(quad.across) + magnitudes(quad.down)));
    const auto is_within = [&](const Vec3& gradient) {
        return std::abs(glm::dot(gradient, offset) - 0.5) - margin * largest(magnitudes(gradient)) <= 0.5;
    };
    if (!is_within(gradients.u) || !is_within(gradients.v))
        return;
    SurfaceHit surface{.distance = distance,
                       .error = error,
                       .normal = normal(),
                       .anchor = anchor,
                       .front = rate < 0,
                       .triangle = 2 * billboard,
                       .weights = {within_unit(glm::dot(gradients.u, offset)),
                                   within_unit(glm::dot(gradients.v, offset)), 0}};
    if (clamp_to_range(range, surface))
        sink.take(surface);
}

void BillboardsInView::intersect(const BoundedRay& ray, Range range, HitSink& sink) const {
    if (layout_->tree.empty()) {
        for (std::uint32_t billboard = 0; billboard < layout_->billboards.size(); ++billboard)
            intersect(ray, range, billboard, sink);
        return;
    }
    struct Search {
        const BillboardsInView& billboards;
        const BoundedRay& ray;
        Range range;
        HitSink& sink;
        SlabRay slabs;

        [[nodiscard]] double rank(const Box& box) const {
            const Range inside = slabs.clip(box, {range.from, std::min(range.to, sink.t_max)});
            return inside.from <= inside.to ? inside.from : infinity;
        }
        [[nodiscard]] double limit() const { return sink.t_max; }
        /// A leaf's box holds the whole rectangle of each of its triangles, so the first stands for both.
        void visit(std::uint32_t triangle) const {
            if (triangle % 2 == 0)
                billboards.intersect(ray, range, triangle / 2, sink);
        }
    } search{*this, ray, range, sink, {ray.origin, ray.direction, 64 * largest(ray.origin_error)}};
    traverse_below(layout_->tree, Child::node(0), search,
                   [&](Child child, Node& scratch) -> const Node& { return node(child, scratch); });
}

} // namespace raypick::detail
