/// Places an FBX node in its parent, by the formula in the FBX SDK's "Computing Transformation Matrices".
#pragma once

#include "geometry/math.hpp"
#include "io/import/fbx/euler.hpp"
#include "io/import/fbx/object_graph.hpp"

#include <raypick/geometry/transform.hpp>

namespace raypick::io::fbx {

/// How a node takes on its parent's scale. The values are the file's own.
enum class ScaleInheritance {
    along_own_axes, ///< it never shears
    as_matrix,      ///< as in glTF
    compensated,    ///< the parent's own scale moves it, but does not stretch it
};

struct Limits {
    Vec3 min{-detail::infinity};
    Vec3 max{detail::infinity};
};

/// Angles are in degrees.
struct TransformStack {
    Vec3 translation{0};
    Vec3 rotation{0};
    Vec3 scaling{1};
    Vec3 pre_rotation{0};
    Vec3 post_rotation{0};
    Vec3 rotation_offset{0};
    Vec3 rotation_pivot{0};
    Vec3 scaling_offset{0};
    Vec3 scaling_pivot{0};
    RotationOrder order = xyz_order;
    /// Without it, the order, the limits of the rotation, and the rotations before and after it do not apply.
    bool rotation_active = true;
    ScaleInheritance inheritance = ScaleInheritance::as_matrix;
    Limits translation_limits{};
    Limits rotation_limits{};
    Limits scaling_limits{};
};

using StackMember = Vec3 TransformStack::*;

/// Returns the member that a model's property sets, or null.
[[nodiscard]] StackMember stack_member(std::string_view property);

[[nodiscard]] TransformStack read_transform_stack(const Object& model);

/// It moves a model's own geometry, but not its children.
[[nodiscard]] Transform read_geometric_transform(const Object& model);

/// A node in the model's space, with its scale kept apart for its children to inherit.
struct Frame {
    Transform unscaled{};
    Vec3 scale{1};
    /// The factor of `scale` that comes from its ancestors.
    Vec3 inherited_scale{1};

    [[nodiscard]] Transform transform() const;
};

[[nodiscard]] Frame place(const TransformStack& stack, const Frame& parent);

} // namespace raypick::io::fbx
