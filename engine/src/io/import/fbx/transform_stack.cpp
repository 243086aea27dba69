#include "io/import/fbx/transform_stack.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io::fbx {
namespace {

constexpr std::array<std::pair<std::string_view, StackMember>, 9> stack_properties{
    {{"Lcl Translation", &TransformStack::translation},
     {"Lcl Rotation", &TransformStack::rotation},
     {"Lcl Scaling", &TransformStack::scaling},
     {"PreRotation", &TransformStack::pre_rotation},
     {"PostRotation", &TransformStack::post_rotation},
     {"RotationOffset", &TransformStack::rotation_offset},
     {"RotationPivot", &TransformStack::rotation_pivot},
     {"ScalingOffset", &TransformStack::scaling_offset},
     {"ScalingPivot", &TransformStack::scaling_pivot}}};

/// Reads a property that picks one of `count` choices.
std::size_t read_choice(const Object& model, std::string_view key, std::size_t fallback, std::size_t count) {
    const double choice = model.number(key, static_cast<double>(fallback));
    if (!(choice >= 0 && choice < static_cast<double>(count)))
        throw Error{fmt::format("it has the {} {}, which raypick does not read", key, choice)};
    return static_cast<std::size_t>(choice);
}

/// `motion` is "Translation", "Rotation" or "Scaling".
Limits read_limits(const Object& model, const std::string& motion) {
    Limits limits;
    if (!model.flag(motion + "Active"))
        return limits;
    for (const auto& [bound, key] : {std::pair{&limits.min, motion + "Min"}, {&limits.max, motion + "Max"}})
        for (int axis = 0; axis < 3; ++axis)
            if (model.flag(key + "XYZ"[axis]))
                (*bound)[axis] = model.vector(key, Vec3(0))[axis];
    return limits;
}

Vec3 limited(const Vec3& value, const Limits& limits) {
    return detail::lower(detail::upper(value, limits.min), limits.max);
}

Transform rigid(const Vec3& translation, const Quaternion& rotation) {
    Transform transform{glm::mat4_cast(rotation)};
    transform.matrix[3] = Vec4{translation, 1};
    return transform;
}

} // namespace

StackMember stack_member(std::string_view property) {
    for (const auto& [name, member] : stack_properties)
        if (name == property)
            return member;
    return nullptr;
}

TransformStack read_transform_stack(const Object& model) {
    constexpr std::array<RotationOrder, 6> orders{
        {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    TransformStack stack;
    for (const auto& [name, member] : stack_properties)
        stack.*member = model.vector(name, stack.*member);
    stack.rotation_active = model.flag("RotationActive", true) && !model.flag("RotationSpaceForLimitOnly");
    if (stack.rotation_active) {
        stack.order = orders[read_choice(model, "RotationOrder", 0, orders.size())];
        stack.rotation_limits = read_limits(model, "Rotation");
    }
    stack.inheritance = static_cast<ScaleInheritance>(read_choice(model, "InheritType", 1, 3));
    stack.translation_limits = read_limits(model, "Translation");
    stack.scaling_limits = read_limits(model, "Scaling");
    return stack;
}

Transform read_geometric_transform(const Object& model) {
    return Frame{rigid(model.vector("GeometricTranslation", Vec3(0)),
                       from_euler(model.vector("GeometricRotation", Vec3(0)))),
                 model.vector("GeometricScaling", Vec3(1))}
        .transform();
}

Transform Frame::transform() const {
    Transform scaled = unscaled;
    for (int axis = 0; axis < 3; ++axis)
        scaled.matrix[axis] *= scale[axis];
    return scaled;
}

Frame place(const TransformStack& stack, const Frame& parent) {
    const Vec3 scaling = limited(stack.scaling, stack.scaling_limits);
    Quaternion rotation = from_euler(limited(stack.rotation, stack.rotation_limits), stack.order);
    if (stack.rotation_active)
        rotation =
            from_euler(stack.pre_rotation) * rotation * glm::conjugate(from_euler(stack.post_rotation));
    const Vec3 origin =
        limited(stack.translation, stack.translation_limits) + stack.rotation_offset + stack.rotation_pivot +
        rotation * (stack.scaling_offset + (1.0 - scaling) * stack.scaling_pivot - stack.rotation_pivot);
    if (stack.inheritance == ScaleInheritance::as_matrix)
        return {parent.transform() * rigid(origin, rotation), scaling};
    const Vec3 inherited =
        stack.inheritance == ScaleInheritance::compensated ? parent.inherited_scale : parent.scale;
    return {parent.unscaled * rigid(parent.scale * origin, rotation), inherited * scaling, inherited};
}

} // namespace raypick::io::fbx
