#include "render/scene/instances.hpp"

#include "draw/palette.hpp"

#include <raypick/overloaded.hpp>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace raypick::render {
namespace {

/// Makes the cache's geometry for a shape into that shape, in the world.
Mat4 geometry_to_world(const Shape& shape, const Mat4& shape_to_world) {
    const auto placed = [&](const Vec3& center, const Vec3& half) -> Mat4 {
        return shape_to_world * Transform::from_trs(center, {}, half).matrix;
    };
    return std::visit(
        Overloaded{
            [&](const Sphere& sphere) { return placed(sphere.center, Vec3{sphere.radius}); },
            [&](const Box& box) { return placed((box.min + box.max) / 2.0, (box.max - box.min) / 2.0); },
            [&](const Plane& plane) {
                const Vec3 normal = glm::transpose(glm::inverse(glm::dmat3{shape_to_world})) * plane.normal;
                return Mat4{Vec4{0}, Vec4{0}, Vec4{glm::normalize(normal), 0},
                            shape_to_world * Vec4{plane.point, 1}};
            },
            [&](const OneOf<Mesh, Lines, Points, Billboards, Splats> auto&) { return shape_to_world; }},
        shape);
}

void measure(Instance& instance) {
    const glm::dmat3 axes{instance.to_world};
    const Box box = instance.geometry_box();
    const Vec3 half = (box.max - box.min) / 2.0;
    double squared_stretch = 0;
    double squared_radius = 0;
    double shear = 0;
    double weighted_shear = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const int next = (axis + 1) % 3;
        const double squared = glm::dot(axes[axis], axes[axis]);
        squared_stretch = std::max(squared_stretch, squared);
        squared_radius += squared * half[axis] * half[axis];
        const double skew = std::abs(glm::dot(axes[axis], axes[next]));
        shear += skew;
        weighted_shear += 2 * skew * half[axis] * half[next];
    }
    const bool is_sphere = std::holds_alternative<Sphere>(instance.geometry->source);
    // A sprite's matrix is singular. Its determinant is then only the rounding of six products, each of which
    // is at most the product of the axes' lengths, and it does not count as mirrored.
    constexpr double rounding = 24 * std::numeric_limits<double>::epsilon();
    if (glm::determinant(axes) <
        -rounding * glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]))
        instance.flags |= flag::mirrored;
    instance.max_scale = std::sqrt(squared_stretch + shear);
    instance.bounds = {instance.to_world * Vec4{box.min + half, 1},
                       is_sphere ? instance.max_scale : std::sqrt(squared_radius + weighted_shear)};
}

std::array<std::uint8_t, 4> to_rgba8(const draw::Color& color) {
    const auto byte = [](float value) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255));
    };
    return {byte(color.red), byte(color.green), byte(color.blue), byte(color.alpha)};
}

void paint(Instance& instance, const draw::SceneDrawing& drawing) {
    const io::Appearance* appearance =
        instance.geometry != nullptr ? instance.geometry->appearance.get() : nullptr;
    if (appearance != nullptr && drawing.material_pose_of)
        if (const io::MaterialPose* pose = drawing.material_pose_of(instance.object, instance.part))
            instance.material_pose = std::make_shared<const io::MaterialPose>(*pose);
    if (appearance != nullptr && !(drawing.has_own_color && drawing.has_own_color(instance.object))) {
        instance.color = to_rgba8(instance.geometry->mean_color); // This is for when it is drawn as a dot.
        return;
    }
    instance.color = to_rgba8(drawing.color_of ? drawing.color_of(instance.object, instance.part)
                                               : draw::palette::surface);
    instance.flags |= flag::own_color;
}

/// A hidden object keeps its geometry, and so does a part that an animation hides, so that it shows again at
/// once.
const Geometry* geometry_of(const draw::SceneDrawing& drawing, ObjectId id, std::uint32_t part,
                            const Shape& shape, MeshCache& cache) {
    const auto appearance = drawing.appearance_of ? drawing.appearance_of(id, part) : nullptr;
    const Geometry* geometry = cache.find_or_add(shape, appearance);
    if (geometry == nullptr && drawing.hidden_shape_of)
        if (const Shape* hidden = drawing.hidden_shape_of(id, part))
            return cache.find_or_add(*hidden, appearance);
    return geometry;
}

bool may_cut(std::span<const Plane> sections, const Sphere& bounds) {
    return std::ranges::any_of(sections, [&](const Plane& section) {
        return glm::dot(glm::normalize(section.normal), bounds.center - section.point) > -bounds.radius;
    });
}

void add_billboards(const Billboards& billboards, Instance instance, std::vector<Instance>& instances) {
    const glm::dmat4x3 to_world = instance.to_world;
    for (const Billboard& billboard : billboards.all()) {
        instance.id = static_cast<std::uint32_t>(instances.size()) + 1;
        instance.bounds = {to_world * Vec4{billboard.center, 1}, 0};
        instance.billboard = std::make_shared<const Billboard>(billboard);
        instances.push_back(instance);
    }
}

/// How far a billboard reaches from its center in the world, along the picture's right and up.
glm::dvec2 reach_of(const Billboard& billboard, const Vec3& offset, const RenderView& eye) {
    const glm::dvec2 reach{billboard.size.width * (0.5 + std::abs(billboard.anchor.u - 0.5)),
                           billboard.size.height * (0.5 + std::abs(billboard.anchor.v - 0.5))};
    if (billboard.units == BillboardUnits::world)
        return reach;
    const glm::dvec2 units_per_length{glm::dot(Vec3{eye.x}, eye.right) * eye.window.width / 2,
                                      glm::dot(Vec3{eye.y}, eye.up) * eye.window.height / 2};
    return reach * std::abs(evaluate(eye.w, offset)) / units_per_length;
}

PixelRect rect_of(const Instance& instance, const RenderView& eye, double margin) {
    if (!instance.billboard)
        return rect_around(eye, instance.geometry_box(), instance.to_offset(eye), margin);
    const Vec3 offset = instance.bounds.center - eye.position;
    const glm::dvec2 reach = reach_of(*instance.billboard, offset, eye);
    return rect_around(eye, Box{}, {reach.x * eye.right, reach.y * eye.up, Vec3{0}, offset}, margin);
}

using FrustumPlanes = std::array<Vec4, 6>;

FrustumPlanes planes_of(const RenderView& eye) {
    const std::array<Vec4, 4> sides = side_planes(eye, eye.viewport);
    return {sides[0], sides[1], sides[2], sides[3], eye.near_side, eye.far_side};
}

bool may_touch(const FrustumPlanes& planes, const Vec3& offset, double radius) {
    return std::ranges::all_of(planes, [&](const Vec4& plane) { return evaluate(plane, offset) >= -radius; });
}

} // namespace

Box Instance::geometry_box() const {
    if (splats() != nullptr)
        return splats()->reach();
    return *(posed ? posed->bounds() : geometry_bounds(geometry->source));
}

std::vector<Instance> gather_instances(const draw::SceneDrawing& drawing, MeshCache& cache) {
    std::vector<Instance> instances;
    const std::vector<ObjectId> ids =
        drawing.scene != nullptr ? drawing.scene->ids() : std::vector<ObjectId>{};
    instances.reserve(ids.size());
    for (const ObjectId id : ids) {
        const Object& object = drawing.scene->object(id);
        for (std::uint32_t number = 0; number < object.parts.size(); ++number) {
            const Part& part = object.parts[number];
            const Geometry* geometry = geometry_of(drawing, id, number, part.shape, cache);
            const Mat4 shape_to_world = (object.transform * part.transform).matrix;
            // What no ray can hit is not drawn, so that a click never goes through something that looks
            // solid.
            if (!object.visibility.visible || is_degenerate(part.shape, shape_to_world))
                continue;

            Instance instance{.id = static_cast<std::uint32_t>(instances.size()) + 1,
                              .object = id,
                              .part = number,
                              .geometry = geometry,
                              .to_world = glm::dmat4x3{geometry_to_world(part.shape, shape_to_world)},
                              .pickable_on = object.visibility.pickable && part.pickable
                                                 ? 1U << object.visibility.layer
                                                 : 0,
                              .role = object.role};
            const auto* mesh = std::get_if<Mesh>(&part.shape);
            if (mesh != nullptr && mesh->pose() != nullptr)
                instance.posed = *mesh;
            if (mesh != nullptr && mesh->sides() == Sides::both)
                instance.flags |= flag::double_sided;
            paint(instance, drawing);
            if (const auto* billboards = std::get_if<Billboards>(&part.shape)) {
                instance.sectioned = !drawing.scene->sections().empty();
                add_billboards(*billboards, std::move(instance), instances);
                continue;
            }
            if (geometry != nullptr)
                measure(instance);
            instance.sectioned = may_cut(drawing.scene->sections(), instance.bounds);
            instances.push_back(std::move(instance));
        }
    }
    cache.drop_unused();
    return instances;
}

void measure_splats(std::span<Instance> instances) {
    for (Instance& instance : instances)
        if (instance.splats() != nullptr)
            measure(instance);
}

std::span<const Instance> instances_of(std::span<const Instance> all, const draw::ObjectRef& ref) {
    const auto before = [&](const Instance& instance) {
        return std::pair{instance.object, instance.part} < std::pair{ref.object, ref.part.value_or(0)};
    };
    const auto within = [&](const Instance& instance) {
        return instance.object == ref.object && instance.part == ref.part.value_or(instance.part);
    };
    const auto first = std::partition_point(all.begin(), all.end(), before);
    return {first, std::find_if_not(first, all.end(), within)};
}

void cull(std::span<const Instance> instances, const RenderView& eye, std::vector<VisibleInstance>& visible) {
    const FrustumPlanes planes = planes_of(eye);
    for (const Instance& instance : instances) {
        if (instance.geometry == nullptr || (instance.geometry->lods.empty() && instance.splats() == nullptr))
            continue;
        const Vec3 offset = instance.bounds.center - eye.position;
        const double radius = instance.billboard ? glm::length(reach_of(*instance.billboard, offset, eye))
                                                 : instance.bounds.radius;
        if (!may_touch(planes, offset, radius))
            continue;
        const double w = eye.perspective ? std::max(evaluate(eye.w, offset) - radius, eye.near_depth) : 1;
        const bool clipped = instance.sectioned || evaluate(eye.far_side, offset) < radius ||
                             (!eye.near_in_clip_space && evaluate(eye.near_side, offset) < radius);
        visible.push_back({&instance, 1 / (eye.pixel_length * w), clipped});
    }
}

std::vector<DrawRange> ranges_in_view(const Instance& instance, const Lod& lod, const RenderView& eye) {
    if (lod.chunks.empty())
        return {{0, lod.count}};
    // Neighbors are joined, but a picture can be interrupted only between ranges.
    constexpr std::size_t longest = 12 * chunk_triangles;
    const FrustumPlanes planes = planes_of(eye);
    std::vector<DrawRange> ranges;
    for (std::size_t i = 0; i < lod.chunks.size(); ++i) {
        const Sphere& chunk = lod.chunks[i];
        if (!may_touch(planes, instance.to_world * Vec4{chunk.center, 1} - eye.position,
                       chunk.radius * instance.max_scale))
            continue;
        const std::size_t first = i * chunk_triangles;
        if (ranges.empty() || ranges.back().first + ranges.back().count != first ||
            ranges.back().count >= longest)
            ranges.push_back({first, 0});
        ranges.back().count += std::min(chunk_triangles, lod.count - first);
    }
    return ranges;
}

DepthBounds depth_bounds(std::span<const VisibleInstance> visible, const RenderView& eye) {
    if (visible.empty())
        return {};
    DepthBounds span{Ray::endless, -Ray::endless};
    for (const VisibleInstance& one : visible) {
        const double depth = depth_of(eye, one.instance->bounds.center - eye.position);
        span.nearest = std::min(span.nearest, depth - one.instance->bounds.radius);
        span.farthest = std::max(span.farthest, depth + one.instance->bounds.radius);
    }
    // An oblique near plane comes to a twentieth of its distance in depth only 87 degrees off the axis.
    if (eye.perspective)
        span.nearest = std::max(0.9 * span.nearest, eye.near_depth * (eye.near_in_clip_space ? 1 : 0.05));
    span.linear = eye.perspective && span.farthest > 2000 * span.nearest;
    return span;
}

PixelRect rect_around(const RenderView& eye, std::span<const VisibleInstance> visible, double margin) {
    // Among many, finding the rectangle would take longer than it saves.
    if (visible.size() > 1000)
        return eye.viewport;
    PixelRect rect;
    for (const VisibleInstance& one : visible)
        rect = bounding_rect(rect, rect_of(*one.instance, eye, margin));
    return rect;
}

} // namespace raypick::render
