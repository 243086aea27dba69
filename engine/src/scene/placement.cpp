#include "scene/placement.hpp"

#include "mesh/mesh_data.hpp"
#include "scene/scene_data.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

namespace raypick::detail {
namespace {

/// How far a node's boxes reach along a direction, in multiples of its length. Their own margin covers the
/// rounding of this sum.
double reach_of(const Node& node, const Vec3& direction) {
    const double scale = largest(magnitudes(direction));
    // Zero times an empty slot's infinite side would not be a number.
    const auto weight = [&](double x) {
        return static_cast<float>(std::copysign(std::max(std::abs(x) / scale, 0x1p-40), x));
    };
    const Vec3f weights{weight(direction.x), weight(direction.y), weight(direction.z)};
    const auto& x = node.sides[weights.x > 0 ? 1 : 0];
    const auto& y = node.sides[weights.y > 0 ? 3 : 2];
    const auto& z = node.sides[weights.z > 0 ? 5 : 4];
    std::array<float, tree_width> reaches;
    for (unsigned n = 0; n < tree_width; ++n)
        reaches[n] = weights.x * x[n] + weights.y * y[n] + weights.z * z[n];
    return scale * extreme(reaches, std::greater{});
}

/// The box round a turned box is up to five times its volume. The one round the boxes of a mesh's root is
/// nearly as tight as the vertices'.
Box box_round(const Node& root, const InstanceTransform& space) {
    const Mat3 rows = glm::transpose(space.linear);
    const auto reaches = [&](double sign) {
        return Vec3{reach_of(root, sign * rows[0]), reach_of(root, sign * rows[1]),
                    reach_of(root, sign * rows[2])};
    };
    return {space.translation - reaches(-1), space.translation + reaches(1)};
}

} // namespace

/// The padding is all that the shape tests forgive: a mesh's rounding to float, and on each
/// side of the transform 16 `rounding`s, which is twice the 8 by which the ray kernel widens a ray's error.
Box world_box(const Shape& shape, const Box& local, const InstanceTransform& space) {
    const double margin =
        box_margin * largest(local.max - local.min) + 16 * rounding * largest(magnitudes(local));
    Box box = space.box_to_world(grown(local, margin));
    const auto* mesh = std::get_if<Mesh>(&shape);
    if (mesh != nullptr && mesh->has_tree() && !mesh->detail_data().pose && !space.singular &&
        !is_diagonal(space.linear)) {
        const Box tight = grown(box_round(mesh->detail_data().tree.nodes[0], space), space.gain * margin);
        box = {upper(box.min, tight.min), lower(box.max, tight.max)};
    }
    return grown(box, 16 * rounding * std::max(largest(magnitudes(box)), space.translation_magnitude));
}

void check_transform(const Transform& transform) {
    if (const std::string fault = fault_of(transform); !fault.empty())
        throw Error{"the transform " + fault};
}

Placement checked_placement(const Shape& shape, const Transform& to_world) {
    Placement placement{instance_transform(shape, to_world), extent_of(shape).bounds};
    if (placement.space.singular) // as is any with a fault
        check_transform(to_world);
    if (!placement.box)
        return placement;
    placement.box =
        world_box(shape, *placement.box,
                  std::holds_alternative<Billboards>(shape) ? instance_transform(from_local(shape, to_world))
                                                            : placement.space);
    const Vec3 magnitude = magnitudes(*placement.box);
    if (!is_finite(magnitude) || largest(magnitude) > max_world_coordinate)
        throw Error{"the object reaches past the limit of " + number_text(max_world_coordinate)};
    if (placement.space.singular)
        placement.box.reset();
    return placement;
}

} // namespace raypick::detail
