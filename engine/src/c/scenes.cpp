// Scenes and their edits.
#include "c/values.hpp"

namespace raypick::c {
namespace {

Transform transform_from(const double* numbers) {
    return Transform::from_array(&required(numbers, "transform"));
}

/// A matrix that is a struct's member, where zero is the default.
Transform transform_or_identity(std::span<const double, 16> numbers) {
    return is_unset(numbers) ? Transform{} : transform_from(numbers.data());
}

Role role_from(std::int32_t role) {
    constexpr std::array roles{Role::solid, Role::overlay, Role::volume, Role::backdrop};
    return constant(roles, role, "role", "RAYPICK_ROLE");
}

Object object_from(const raypick_object_desc& desc) {
    Object object{.transform = transform_or_identity(desc.transform),
                  .name = desc.name != nullptr ? desc.name : "",
                  .tag = desc.tag,
                  .visibility = {.visible = desc.hidden == 0, .layer = desc.layer},
                  .role = role_from(desc.role)};
    for (std::size_t i = 0; i < checked_count(desc.part_count, "part_count"); ++i) {
        const raypick_part part = input(desc.parts, "parts", i);
        object.parts.push_back({.shape = required(part.shape, "a part's shape").shape,
                                .transform = transform_or_identity(part.transform),
                                .pickable = part.unpickable == 0});
    }
    return object;
}

Pose pose_from(const raypick_pose& given) {
    const std::size_t joints = checked_count(given.joint_count, "joint_count");
    const std::span<const float> numbers = array_of(given.joint_matrices, 16 * joints, "joint_matrices");
    Pose pose;
    for (std::size_t joint = 0; joint < joints; ++joint)
        pose.joints.values.push_back(Transform::from_array(&numbers[16 * joint]));
    const std::span<const float> weights = array_of(
        given.morph_weights, checked_count(given.morph_weight_count, "morph_weight_count"), "morph_weights");
    pose.morph_weights.assign(weights.begin(), weights.end());
    return pose;
}

const Shape& part_shape(const Scene& scene, ObjectId id, std::uint32_t part) {
    const std::vector<Part>& parts = scene.object(id).parts;
    if (part >= parts.size())
        throw Error{"there is no part " + std::to_string(part) + " in an object of " +
                    std::to_string(parts.size())};
    return parts[part].shape;
}

template <typename Make>
raypick_status add_object(raypick_scene* handle, raypick_object* object, const Make& make) {
    return guarded([&] {
        const ObjectId id = required(handle, "scene").scene.add(make());
        if (object != nullptr)
            *object = to_c(id);
    });
}

template <typename Edit>
raypick_status edit_object(raypick_scene* handle, raypick_object object, const Edit& edit) {
    return guarded([&] {
        Scene& scene = required(handle, "scene").scene;
        edit(scene, object_id(scene, object));
    });
}

} // namespace
} // namespace raypick::c

using namespace raypick;
using namespace raypick::c;

raypick_status raypick_scene_create(raypick_scene** scene) {
    return guarded([&] {
        raypick_scene*& made = required(scene, "scene");
        made = new raypick_scene;
    });
}

void raypick_scene_destroy(raypick_scene* scene) {
    delete scene;
}

raypick_status raypick_scene_add(raypick_scene* scene, const raypick_shape* shape, const double* transform,
                                 uint64_t tag, raypick_object* object) {
    return add_object(scene, object, [&] {
        return Object{.parts = {{required(shape, "shape").shape}},
                      .transform = transform != nullptr ? transform_from(transform) : Transform{},
                      .tag = tag};
    });
}

raypick_status raypick_scene_add_object(raypick_scene* scene, const raypick_object_desc* desc,
                                        raypick_object* object) {
    return add_object(scene, object, [&] { return object_from(input(desc, "desc")); });
}

raypick_status raypick_scene_put_object(raypick_scene* scene, raypick_object object,
                                        const raypick_object_desc* desc) {
    return guarded([&] {
        Scene& in = required(scene, "scene").scene;
        if (object == 0)
            throw Error{"the scene never had an object with id 0"};
        in.put(static_cast<ObjectId>(object), object_from(input(desc, "desc")));
    });
}

raypick_status raypick_scene_remove(raypick_scene* scene, raypick_object object) {
    return edit_object(scene, object, [](Scene& in, ObjectId id) { in.remove(id); });
}

raypick_status raypick_scene_set_transform(raypick_scene* scene, raypick_object object,
                                           const double* transform) {
    return edit_object(scene, object,
                       [&](Scene& in, ObjectId id) { in.set_transform(id, transform_from(transform)); });
}

raypick_status raypick_scene_set_transforms(raypick_scene* scene, const raypick_object* objects,
                                            const raypick_buffer* transforms, size_t count) {
    return guarded([&] {
        const Strided<16> rows = rows_from<16>(required(transforms, "transforms"), count, "transforms");
        std::vector<Transform> matrices(count);
        for (std::size_t i = 0; i < count; ++i)
            matrices[i] = Transform::from_array(rows[i].data());
        required(scene, "scene").scene.set_transforms(ids_from(objects, count, "objects"), matrices);
    });
}

raypick_status raypick_scene_set_visibility(raypick_scene* scene, raypick_object object, int32_t visible,
                                            uint32_t layer) {
    return edit_object(scene, object, [&](Scene& in, ObjectId id) {
        in.set_visibility(id, {.visible = visible != 0, .layer = layer});
    });
}

raypick_status raypick_scene_set_role(raypick_scene* scene, raypick_object object, int32_t role) {
    return edit_object(scene, object, [&](Scene& in, ObjectId id) { in.set_role(id, role_from(role)); });
}

raypick_status raypick_scene_set_pose(raypick_scene* scene, raypick_object object, const raypick_pose* pose) {
    return edit_object(scene, object,
                       [&](Scene& in, ObjectId id) { in.set_pose(id, pose_from(input(pose, "pose"))); });
}

raypick_status raypick_scene_pose_parts(raypick_scene* scene, raypick_object object, const uint32_t* parts,
                                        size_t count, const raypick_pose* pose) {
    return edit_object(scene, object, [&](Scene& in, ObjectId id) {
        in.set_pose(id, pose_from(input(pose, "pose")),
                    array_of(parts, checked_count(count, "count"), "parts"));
    });
}

raypick_status raypick_scene_set_part_transform(raypick_scene* scene, raypick_object object, uint32_t part,
                                                const double* transform) {
    return edit_object(scene, object, [&](Scene& in, ObjectId id) {
        in.set_part_transform(id, part, transform_from(transform));
    });
}

raypick_status raypick_scene_set_part_pickable(raypick_scene* scene, raypick_object object, uint32_t part,
                                               int32_t pickable) {
    return edit_object(scene, object,
                       [&](Scene& in, ObjectId id) { in.set_part_pickable(id, part, pickable != 0); });
}

raypick_status raypick_scene_set_part_shape(raypick_scene* scene, raypick_object object, uint32_t part,
                                            const raypick_shape* shape) {
    return edit_object(scene, object, [&](Scene& in, ObjectId id) {
        in.set_part_shape(id, part, required(shape, "shape").shape);
    });
}

raypick_status raypick_scene_get_part_shape(const raypick_scene* scene, raypick_object object, uint32_t part,
                                            raypick_shape** shape) {
    return give_shape(shape, [&] {
        const Scene& in = required(scene, "scene").scene;
        return part_shape(in, object_id(in, object), part);
    });
}

raypick_status raypick_scene_move_vertices(raypick_scene* scene, raypick_object object, uint32_t part,
                                           const raypick_buffer* indices, const raypick_buffer* positions,
                                           size_t count) {
    return edit_object(scene, object, [&](Scene& in, ObjectId id) {
        in.move_vertices(id, part, indices_from(required(indices, "indices"), count),
                         positions_from(required(positions, "positions"), count));
    });
}

raypick_status raypick_scene_set_sections(raypick_scene* scene, const raypick_section* sections,
                                          size_t count) {
    return guarded([&] {
        std::vector<Plane> planes;
        for (const raypick_section& section : array_of(sections, checked_count(count, "count"), "sections"))
            planes.emplace_back(section.point, section.normal);
        required(scene, "scene").scene.set_sections(std::move(planes));
    });
}

raypick_status raypick_scene_get_bounds(const raypick_scene* scene, raypick_object object, double min[3],
                                        double max[3]) {
    return guarded([&] {
        const Scene& in = required(scene, "scene").scene;
        required(min, "min");
        required(max, "max");
        const Box box = (object == 0 ? in.bounds() : bounds(in.object(object_id(in, object))))
                            .value_or(Box{Vec3{Ray::endless}, Vec3{-Ray::endless}});
        write_vector(box.min, min);
        write_vector(box.max, max);
    });
}
