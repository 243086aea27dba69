#include "scene/placement.hpp"

#include "mesh/mesh_data.hpp"
#include "scene/scene_data.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

namespace raypick::detail {
namespace {

/// The least and greatest product of a direction and a point of a node's boxes. Their own margin covers the
/// rounding of these sums.
RAYPICK_INLINE Range extent_along(const Node& node, const Vec3& direction) {
    const double scale = largest(magnitudes(direction));
    // Zero times an empty slot's infinite side would not be a number.
    const auto weight = [inverse = 1 / scale](double x) {
        return std::copysign(std::max(static_cast<float>(std::abs(x) * inverse), 0x1p-40F),
                             static_cast<float>(x));
    };
    const std::array<float, 3> weights{weight(direction.x), weight(direction.y), weight(direction.z)};
    const auto corners = [&](unsigned side) {
        const auto row = [&](unsigned axis) -> const auto& {
            return node.sides[2 * axis + (side ^ std::bit_cast<std::uint32_t>(weights[axis]) >> 31)];
        };
        const auto &x = row(0), &y = row(1), &z = row(2);
        std::array<float, tree_width> sums;
        for (unsigned n = 0; n < tree_width; ++n)
            sums[n] = weights[0] * x[n] + weights[1] * y[n] + weights[2] * z[n];
        return sums;
    };
    return {scale * extreme(corners(0), std::less{}), scale * extreme(corners(1), std::greater{})};
}

/// The box round a turned cube has up to five times its volume. The one round the turned boxes of a mesh's
/// root is nearly as tight as the vertices'.
Box turned_box(const Node& root, const Mat3& linear) {
    const Mat3 rows = glm::transpose(linear);
    const Range x = extent_along(root, rows[0]);
    const Range y = extent_along(root, rows[1]);
    const Range z = extent_along(root, rows[2]);
    return {{x.from, y.from, z.from}, {x.to, y.to, z.to}};
}

void check_reach(const Box& box) {
    const Vec3 magnitude = magnitudes(box);
    if (!is_finite(magnitude) || largest(magnitude) > max_world_coordinate)
        throw Error{"the object reaches past the limit of " + number_text(max_world_coordinate)};
}

} // namespace

/// The padding is all that the shape tests forgive: a mesh's rounding to float, and on each side of the
/// transform 16 `rounding`s, which is twice the 8 by which the ray kernel widens a ray's error.
Box offsets_of(const Shape& shape, const Box& local, const InstanceTransform& space) {
    const double margin =
        box_margin * largest(local.max - local.min) + 16 * rounding * largest(magnitudes(local));
    const Box box = transformed(grown(local, margin), space.linear);
    const MeshData* mesh = mesh_of(shape);
    if (mesh == nullptr || !mesh->has_tree || mesh->pose || space.singular || is_diagonal(space.linear))
        return box;
    const Box tight = grown(turned_box(mesh->tree.nodes[0], space.linear), space.gain * margin);
    return {upper(box.min, tight.min), lower(box.max, tight.max)};
}

void check_transform(const Transform& transform) {
    if (const std::string fault = fault_of(transform); !fault.empty())
        throw Error{"the transform " + fault};
}

Placement checked_placement(const Shape& shape, const Transform& to_world) {
    Placement placement{instance_transform(shape, to_world), extent_of(shape).reach};
    if (placement.space.singular) // as is any with a fault
        check_transform(to_world);
    if (!placement.box)
        return placement;
    placement.offsets =
        offsets_of(shape, *placement.box,
                   std::holds_alternative<Billboards>(shape) ? instance_transform(from_local(shape, to_world))
                                                             : placement.space);
    placement.box = world_box(placement.offsets, placement.space.translation);
    check_reach(*placement.box);
    if (placement.space.singular)
        placement.box.reset();
    return placement;
}

bool can_shift(const Instance& instance, const Transform& to_world) {
    // The space of a flat mesh, or of billboards, is not simply their transform.
    return instance.leaf != DynamicBvh::Id::none && Mat3{to_world.matrix} == instance.space.linear &&
           is_affine(to_world.matrix);
}

Box shift(Instance& instance, const Transform& to_world) {
    const Vec3 translation{from_local(*instance.shape, to_world).matrix[3]};
    const Box box = world_box(instance.offsets, translation);
    check_reach(box);
    instance.space.translation = translation;
    instance.space.translation_magnitude = largest(magnitudes(translation));
    return box;
}

} // namespace raypick::detail
