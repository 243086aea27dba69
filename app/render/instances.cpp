#include "render/instances.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::render {
namespace {

constexpr editor::Color default_gray{0.72F, 0.74F, 0.78F, 1};

Mat4 scaled_at(const Vec3& center, const Vec3& half_size) {
    return {Vec4{half_size.x, 0, 0, 0}, Vec4{0, half_size.y, 0, 0}, Vec4{0, 0, half_size.z, 0},
            Vec4{center, 1}};
}

/// Makes the store's geometry for a shape into that shape, in the world.
Mat4 geometry_to_world(const Shape& shape, const Mat4& shape_to_world) {
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return shape_to_world * scaled_at(sphere->center, Vec3{sphere->radius});
    if (const auto* box = std::get_if<Box>(&shape))
        return shape_to_world * scaled_at((box->min + box->max) / 2.0, (box->max - box->min) / 2.0);
    if (const auto* plane = std::get_if<Plane>(&shape)) {
        const Vec3 normal = glm::transpose(glm::inverse(glm::dmat3{shape_to_world})) * plane->normal;
        return {Vec4{0}, Vec4{0}, Vec4{glm::normalize(normal), 0}, shape_to_world * Vec4{plane->point, 1}};
    }
    return shape_to_world;
}

void measure(Instance& instance) {
    const glm::dmat3 axes{instance.to_world};
    const Box& box = instance.geometry->bounds;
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
    instance.stretch = std::sqrt(squared_stretch + shear);
    instance.bounds = {instance.to_world * Vec4{box.min + half, 1},
                       is_sphere ? instance.stretch : std::sqrt(squared_radius + weighted_shear)};
}

std::array<std::uint8_t, 4> to_bytes(const editor::Color& color) {
    const auto byte = [](float value) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255));
    };
    return {byte(color.red), byte(color.green), byte(color.blue), byte(color.alpha)};
}

using ViewWalls = std::array<Vec4, 6>;

ViewWalls walls_of(const Eye& eye) {
    const std::array<Vec4, 4> sides = sides_of(eye, eye.viewport);
    return {sides[0], sides[1], sides[2], sides[3], eye.near_side, eye.far_side};
}

bool may_touch(const ViewWalls& walls, const Vec3& offset, double radius) {
    return std::all_of(walls.begin(), walls.end(),
                       [&](const Vec4& wall) { return evaluate(wall, offset) >= -radius; });
}

} // namespace

std::vector<Instance> gather_instances(const editor::SceneDrawing& drawing, GeometryStore& store) {
    std::vector<Instance> instances;
    const std::vector<ObjectId> ids =
        drawing.scene != nullptr ? drawing.scene->ids() : std::vector<ObjectId>{};
    instances.reserve(ids.size());
    for (const ObjectId id : ids) {
        const Object& object = drawing.scene->object(id);
        for (std::uint32_t number = 0; number < object.parts.size(); ++number) {
            const Part& part = object.parts[number];
            // A hidden object keeps its geometry, so that it shows again at once.
            const Geometry* geometry = store.find_or_add(part.shape);
            const Mat4 shape_to_world = (object.transform * part.transform).matrix;
            const bool flattened = glm::determinant(glm::dmat3{shape_to_world}) == 0;
            const bool is_plane = std::holds_alternative<Plane>(part.shape) && !flattened;
            if (!object.visibility.visible || (geometry == nullptr && !is_plane))
                continue;

            Instance instance{
                .object = id,
                .part = number,
                .geometry = geometry,
                .to_world = glm::dmat4x3{geometry_to_world(part.shape, shape_to_world)},
                .color = to_bytes(drawing.color_of ? drawing.color_of(id, number) : default_gray),
                .pickable_on = object.visibility.pickable && !flattened ? 1U << object.visibility.layer : 0};
            if (geometry != nullptr)
                measure(instance);
            instances.push_back(instance);
        }
    }
    store.drop_unused();
    return instances;
}

std::span<const Instance> instances_of(std::span<const Instance> all, const editor::Target& target) {
    const auto before = [&](const Instance& instance) {
        return std::pair{instance.object, instance.part} < std::pair{target.object, target.part.value_or(0)};
    };
    const auto within = [&](const Instance& instance) {
        return instance.object == target.object && instance.part == target.part.value_or(instance.part);
    };
    const auto first = std::partition_point(all.begin(), all.end(), before);
    return {first, std::find_if_not(first, all.end(), within)};
}

void cull(std::span<const Instance> instances, const Eye& eye, std::vector<Seen>& seen) {
    const ViewWalls walls = walls_of(eye);
    for (const Instance& instance : instances) {
        if (instance.geometry == nullptr || instance.geometry->levels.empty())
            continue;
        const Vec3 offset = instance.bounds.center - eye.position;
        const double radius = instance.bounds.radius;
        if (!may_touch(walls, offset, radius))
            continue;
        const double w = eye.perspective ? std::max(evaluate(eye.w, offset) - radius, eye.near_depth) : 1;
        seen.push_back({&instance, 1 / (eye.pixel_length * w)});
    }
}

std::vector<Run> runs_in_view(const Instance& instance, const Level& level, const Eye& eye) {
    // Neighbors are joined, but a picture can be interrupted only between runs.
    constexpr std::size_t longest = 12 * chunk_triangles;
    const ViewWalls walls = walls_of(eye);
    std::vector<Run> runs;
    for (std::size_t i = 0; i < level.chunks.size(); ++i) {
        const Sphere& chunk = level.chunks[i];
        if (!may_touch(walls, instance.to_world * Vec4{chunk.center, 1} - eye.position,
                       chunk.radius * instance.stretch))
            continue;
        const std::size_t first = i * chunk_triangles;
        if (runs.empty() || runs.back().first + runs.back().count != first || runs.back().count >= longest)
            runs.push_back({first, 0});
        runs.back().count += std::min(chunk_triangles, level.count - first);
    }
    return runs;
}

DepthSpan depth_span(std::span<const Seen> seen, const Eye& eye) {
    if (seen.empty())
        return {};
    DepthSpan span{Ray::endless, -Ray::endless};
    for (const Seen& one : seen) {
        const double depth = depth_of(eye, one.instance->bounds.center - eye.position);
        span.nearest = std::min(span.nearest, depth - one.instance->bounds.radius);
        span.farthest = std::max(span.farthest, depth + one.instance->bounds.radius);
    }
    // An oblique near plane comes closer toward one side than it is in the middle.
    const bool oblique = glm::dot(Vec3{eye.near_side}, eye.forward) < 0.999999;
    if (eye.perspective)
        span.nearest = std::max(span.nearest, eye.near_depth * (oblique ? 0.05 : 1));
    span.linear = eye.perspective && span.farthest > 2000 * span.nearest;
    return span;
}

PixelRect rect_around(const Eye& eye, std::span<const Seen> seen, double margin) {
    // Among many, finding the rectangle would take longer than it saves.
    if (seen.size() > 1000)
        return eye.viewport;
    PixelRect rect;
    for (const Seen& one : seen) {
        const Box& box = one.instance->geometry->bounds;
        std::array<Vec3, 8> corners{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec4 corner{((i & 1U) != 0 ? box.max : box.min).x, ((i & 2U) != 0 ? box.max : box.min).y,
                              ((i & 4U) != 0 ? box.max : box.min).z, 1};
            corners[i] = one.instance->to_world * corner - eye.position;
        }
        rect = around_both(rect, rect_around(eye, corners, margin));
    }
    return rect;
}

} // namespace raypick::render
