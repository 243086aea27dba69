#include "picking/shapes/shape.hpp"

#include "bvh/prefetch.hpp"
#include "picking/shapes/box.hpp"
#include "picking/shapes/lines_and_points.hpp"
#include "picking/shapes/mesh.hpp"
#include "picking/shapes/plane.hpp"
#include "picking/shapes/sphere.hpp"
#include "picking/shapes/splats.hpp"

namespace raypick::detail {
namespace {

/// Calls `action(traits, alternative)`. An alternative that is not `Pickable` stops the build here.
template <typename Action>
auto visit_shape(const Shape& shape, const Action& action) {
    return std::visit([&]<Pickable T>(const T& alternative) { return action(ShapeTraits<T>{}, alternative); },
                      shape);
}

std::array<double, 3> barycentric_of(const Primitive& triangle, const Vec3& normal, const Vec3& point) {
    Vec3 weights{0, 0, 0};
    for (unsigned i = 0; i < 3; ++i) {
        const Vec3 next = Vec3{triangle.corners[(i + 1) % 3]} - point;
        const Vec3 last = Vec3{triangle.corners[(i + 2) % 3]} - point;
        // With no area, the point is between two corners, and the lever rule gives their weights.
        if (is_zero(normal) && glm::dot(next, last) <= 0 && is_zero(weights)) {
            weights[static_cast<int>((i + 1) % 3)] = norm(last);
            weights[static_cast<int>((i + 2) % 3)] = norm(next);
        } else if (!is_zero(normal)) {
            weights[static_cast<int>(i)] = std::max(0.0, glm::dot(glm::cross(next, last), normal));
        }
    }
    weights = is_zero(weights) ? Vec3{1, 0, 0} : weights / (weights.x + weights.y + weights.z);
    return {weights.x, weights.y, weights.z};
}

} // namespace

void intersect_instance(const Instance& instance, const BoundedRay& world_ray, Range range, HitSink& sink) {
    assert(!instance.space.singular);
    visit_shape(*instance.shape, [&](auto traits, const auto& shape) {
        if constexpr (std::same_as<decltype(traits), ShapeTraits<Billboards>>)
            if (sink.view != nullptr)
                return BillboardsInView{instance, *sink.view}.intersect(instance.space.to_local(world_ray),
                                                                        range, sink);
        traits.intersect(shape, world_ray, instance.space, range, sink);
    });
}

ShapePrimitives::ShapePrimitives(const Shape& shape)
    : shape_{&shape}, mesh_{mesh_of(shape)},
      layout_{visit_shape(shape, [](auto traits, const auto& own) { return traits.layout(own); })} {}

ShapePrimitives::ShapePrimitives(const Instance& instance, const View* view)
    : ShapePrimitives{*instance.shape} {
    if (view != nullptr && billboards_of(*shape_) != nullptr)
        layout_ = billboards_.emplace(instance, *view).layout();
}

Primitive ShapePrimitives::operator[](std::uint32_t number) const {
    assert(number < size());
    if (billboards_)
        return billboards_->triangle(number);
    return visit_shape(*shape_, [&](auto traits, const auto& own) { return traits.primitive(own, number); });
}

Vec3 ShapePrimitives::normal(const Primitive& primitive, const Vec3& point) const {
    if (billboards_)
        return billboards_->normal();
    return visit_shape(*shape_,
                       [&](auto traits, const auto& own) { return traits.normal(own, primitive, point); });
}

bool ShapePrimitives::is_edge(const Primitive& primitive, unsigned side) const {
    return visit_shape(*shape_,
                       [&](auto traits, const auto& own) { return traits.is_edge(own, primitive, side); });
}

void ShapePrimitives::prefetch(Child child) const {
    if (!child.is_leaf()) {
        prefetch_all(&layout_.tree->nodes[child.number()]);
        return;
    }
    prefetch_all(&layout_.tree->order[child.first()], child.count());
    if (mesh_ != nullptr)
        prefetch_all(&mesh_->leaf_corners[std::size_t{9} * child.first()], std::size_t{9} * child.count());
}

void ShapePrimitives::prefetch_vertices(std::span<const std::uint32_t> numbers) const {
    if (layout_.vertices == nullptr)
        return;
    for (const std::uint32_t number : numbers) {
        const std::uint32_t vertex = vertex_number(number, 0);
        if (layout_.vertices->doubles.empty())
            prefetch_all(&layout_.vertices->floats[vertex]);
        else
            prefetch_all(&layout_.vertices->doubles[vertex]);
    }
}

bool ShapePrimitives::is_cut_out(const Primitive& triangle, const Vec3& point) const {
    if (const std::uint32_t billboard = triangle.number / 2; billboards_)
        return detail::is_cut_out(billboards_->data(), billboard, billboards_->uv_at(billboard, point));
    assert(mesh_ != nullptr && mesh_->alpha_mask);
    return detail::is_cut_out(*mesh_, triangle.number,
                              barycentric_of(triangle, normal(triangle, point), point));
}

SceneHit ShapePrimitives::hit_at(const Instance& instance, const Primitive& primitive,
                                 const Vec3& point) const {
    assert(instance.shape == shape_);
    SceneHit hit{
        {.point = to_world(instance.space, point)}, instance.object, instance.tag, instance.part, element()};
    const Vec3 local_normal = normal(primitive, point);
    if (!is_zero(local_normal))
        hit.normal = instance.space.normal_to_world(local_normal) + 0.0; // no negative zeros

    if (mesh_ != nullptr) {
        describe_triangle(*mesh_, primitive.number, &layout_.indices[std::size_t{3} * primitive.number],
                          barycentric_of(primitive, local_normal, point), hit);
    } else if (billboards_) {
        hit.billboard = primitive.number / 2;
        hit.uv = billboards_->uv_at(primitive.number / 2, point);
    } else if (hit.element == Element::edge) {
        hit.segment = primitive.number;
        hit.edge = Segment{to_world(instance.space, Vec3{primitive.corners[0]}),
                           to_world(instance.space, Vec3{primitive.corners[1]})};
    } else if (hit.element == Element::vertex) {
        hit.vertex = vertex_number(primitive.number, 0);
        if (splats_of(*shape_) != nullptr)
            hit.splat = hit.vertex;
    }
    return hit;
}

} // namespace raypick::detail
