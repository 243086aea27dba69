#include "bvh/prefetch.hpp"
#include "mesh/sculpt.hpp"
#include "scene/assemblies.hpp"
#include "scene/billboard_data.hpp"
#include "scene/instances.hpp"
#include "scene/placement.hpp"
#include "scene/scene_data.hpp"

#include <raypick/error.hpp>

#include <utility>

namespace raypick {

using namespace detail;

namespace {

void check_visibility(const Visibility& visibility) {
    if (visibility.layer > 31)
        throw Error{"the layer must be 0 to 31, not " + std::to_string(visibility.layer)};
}

void check_role(Role role) {
    if (static_cast<std::size_t>(role) >= role_names.size())
        throw Error{"the role must be solid, overlay, volume or backdrop, not the number " +
                    std::to_string(static_cast<unsigned>(role))};
}

Placement checked_part(const Shape& shape, const Transform& own, const Transform& of_object) {
    if (const std::string fault = fault_of(shape); !fault.empty())
        throw Error{fault};
    check_transform(own);
    return checked_placement(shape, of_object * own);
}

void note_pick_radius(SceneData& scene, const Shape& shape) {
    if (const double radius = extent_of(shape).pick_radius; radius > 0)
        scene.pick_radii.insert(radius);
}

void forget_pick_radius(SceneData& scene, const Shape& shape) {
    if (const double radius = extent_of(shape).pick_radius; radius > 0)
        scene.pick_radii.erase(scene.pick_radii.find(radius));
}

void remove_instances(SceneData& scene, SceneEntry& entry) {
    for (Instance& instance : entry.parts) {
        remove_instance(scene, instance);
        forget_pick_radius(scene, *instance.shape);
        scene.roles.remove(instance.role);
    }
    fit_assembly(scene, entry);
}

template <typename Data>
auto& find_entry(Data& scene, ObjectId id) {
    const auto found = scene.entries.find(id);
    if (found == scene.entries.end())
        throw Error{"the scene has no object with id " + std::to_string(static_cast<std::uint64_t>(id))};
    return found->second;
}

Part& find_part(SceneEntry& entry, std::uint32_t part) {
    if (part >= entry.object.parts.size())
        throw Error{"there is no part " + std::to_string(part) + " in an object of " +
                    std::to_string(entry.object.parts.size())};
    return entry.object.parts[part];
}

Visibility part_visibility(const Object& object, std::uint32_t part) {
    Visibility visibility = object.visibility;
    visibility.pickable = visibility.pickable && object.parts[part].pickable;
    return visibility;
}

void store_object(SceneData& scene, ObjectId id, Object object) {
    check_visibility(object.visibility);
    check_role(object.role);
    check_transform(object.transform);
    for (const Part& part : object.parts)
        checked_part(part.shape, part.transform, object.transform);
    SceneEntry& entry = scene.entries[id];
    remove_instances(scene, entry);
    entry.object = std::move(object);
    entry.parts.resize(entry.object.parts.size());
    for (std::uint32_t number = 0; number < entry.parts.size(); ++number) {
        const Part& part = entry.object.parts[number];
        entry.parts[number] = {.shape = &part.shape,
                               .object = id,
                               .part = number,
                               .tag = entry.object.tag,
                               .visibility = part_visibility(entry.object, number),
                               .role = entry.object.role,
                               .space = {.singular = true},
                               .owner = &entry.object};
        scene.roles.add(entry.object.role);
        place_instance(scene, entry.parts[number],
                       checked_placement(part.shape, entry.object.transform * part.transform));
        note_pick_radius(scene, part.shape);
    }
    fit_assembly(scene, entry);
}

enum class Motion { shift, any };

void move_parts(SceneData& scene, SceneEntry& entry, const Transform& transform, Motion motion) {
    for (std::size_t number = 0; number < entry.parts.size(); ++number) {
        Instance& instance = entry.parts[number];
        const Part& part = entry.object.parts[number];
        // In a crowd neither is in the cache, and their lines would be waited for one after another.
        prefetch_all(&instance);
        prefetch_all(&part);
        const Transform to_world = transform * part.transform;
        if (motion == Motion::shift && can_shift(instance, to_world))
            level_for(scene, part.shape).tree.move(instance.leaf, shift(instance, to_world));
        else
            place_instance(scene, instance, checked_placement(part.shape, to_world));
    }
}

void move_object(SceneData& scene, SceneEntry& entry, const Transform& transform) {
    const Transform& before = entry.object.transform;
    if (transform.matrix == before.matrix)
        return;
    check_transform(transform);
    try {
        move_parts(scene, entry, transform,
                   Mat3{transform.matrix} == Mat3{before.matrix} ? Motion::shift : Motion::any);
    } catch (const Error&) {
        move_parts(scene, entry, before, Motion::any);
        throw;
    }
    if (entry.parts.size() > 1)
        fit_assembly(scene, entry);
    entry.object.transform = transform;
}

} // namespace

const SceneEntry& detail::entry_of(const Scene& scene, ObjectId id) {
    return find_entry(scene.detail_data(), id);
}

std::string_view role_name(Role role) {
    check_role(role);
    return role_names[static_cast<std::size_t>(role)];
}

Scene::Scene() : data_{std::make_unique<SceneData>()} {}

Scene::Scene(const Scene& other) : data_{std::make_unique<SceneData>(*other.data_)} {
    // The copied pointers still lead into the original.
    for (auto& [id, entry] : data_->entries) {
        if (entry.assembly != DynamicBvh::Id::none)
            data_->assemblies.leaves[static_cast<std::size_t>(entry.assembly)] = entry.parts.data();
        for (Instance& instance : entry.parts) {
            instance.shape = &entry.object.parts[instance.part].shape;
            instance.owner = &entry.object;
            if (instance.leaf != DynamicBvh::Id::none)
                level_for(*data_, *instance.shape).leaves[static_cast<std::size_t>(instance.leaf)] =
                    &instance;
        }
    }
    for (Instance*& plane : data_->unbounded)
        plane = &data_->entries.at(plane->object).parts[plane->part];
}

Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(const Scene& other) {
    if (this != &other)
        *this = Scene{other};
    return *this;
}

ObjectId Scene::add(Object object) {
    const ObjectId id{data_->next_id};
    store_object(*data_, id, std::move(object));
    ++data_->next_id;
    return id;
}

ObjectId Scene::add(Shape shape, const Transform& transform) {
    Object object{.transform = transform};
    object.parts.push_back({std::move(shape)});
    return add(std::move(object));
}

void Scene::remove(ObjectId id) {
    remove_instances(*data_, find_entry(*data_, id));
    data_->entries.erase(id);
}

void Scene::put(ObjectId id, Object object) {
    if (static_cast<std::uint64_t>(id) >= data_->next_id)
        throw Error{"the scene never had an object with id " +
                    std::to_string(static_cast<std::uint64_t>(id))};
    store_object(*data_, id, std::move(object));
}

void Scene::set_transform(ObjectId id, const Transform& transform) {
    move_object(*data_, find_entry(*data_, id), transform);
}

void Scene::set_transforms(std::span<const ObjectId> ids, std::span<const Transform> transforms) {
    if (ids.size() != transforms.size())
        throw Error{"there are " + std::to_string(transforms.size()) + " transforms for " +
                    std::to_string(ids.size()) + " objects"};
    std::vector<Transform> before;
    before.reserve(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        try {
            SceneEntry& entry = find_entry(*data_, ids[i]);
            before.push_back(entry.object.transform);
            move_object(*data_, entry, transforms[i]);
        } catch (const Error& error) {
            for (std::size_t moved = i; moved-- > 0;)
                set_transform(ids[moved], before[moved]);
            throw Error{"transform " + std::to_string(i) + ": " + error.what()};
        }
    }
}

void Scene::set_visibility(ObjectId id, Visibility visibility) {
    SceneEntry& entry = find_entry(*data_, id);
    check_visibility(visibility);
    entry.object.visibility = visibility;
    for (Instance& instance : entry.parts)
        instance.visibility = part_visibility(entry.object, instance.part);
}

void Scene::set_role(ObjectId id, Role role) {
    SceneEntry& entry = find_entry(*data_, id);
    check_role(role);
    entry.object.role = role;
    for (Instance& instance : entry.parts) {
        if (instance.leaf != DynamicBvh::Id::none && billboards_of(*instance.shape) != nullptr) {
            data_->billboard_roles.remove(instance.role);
            data_->billboard_roles.add(role);
        }
        data_->roles.remove(std::exchange(instance.role, role));
        data_->roles.add(role);
    }
}

void Scene::set_part_transform(ObjectId id, std::uint32_t part, const Transform& transform) {
    SceneEntry& entry = find_entry(*data_, id);
    Part& changed = find_part(entry, part);
    place_instance(*data_, entry.parts[part], checked_part(changed.shape, transform, entry.object.transform));
    grow_assembly(*data_, entry, part);
    changed.transform = transform;
}

void Scene::set_part_pickable(ObjectId id, std::uint32_t part, bool pickable) {
    SceneEntry& entry = find_entry(*data_, id);
    find_part(entry, part).pickable = pickable;
    entry.parts[part].visibility = part_visibility(entry.object, part);
}

void Scene::set_part_shape(ObjectId id, std::uint32_t part, Shape shape) {
    SceneEntry& entry = find_entry(*data_, id);
    Part& changed = find_part(entry, part);
    const Placement placement = checked_part(shape, changed.transform, entry.object.transform);
    // Other billboards may belong in another tree.
    if (shape.index() != changed.shape.index() || std::holds_alternative<Billboards>(shape))
        remove_instance(*data_, entry.parts[part]);
    forget_pick_radius(*data_, changed.shape);
    changed.shape = std::move(shape);
    place_instance(*data_, entry.parts[part], placement);
    grow_assembly(*data_, entry, part);
    note_pick_radius(*data_, changed.shape);
}

void Scene::move_vertices(ObjectId id, std::uint32_t part, const Indices& vertices, const Positions& to) {
    SceneEntry& entry = find_entry(*data_, id);
    Part& changed = find_part(entry, part);
    auto* mesh = std::get_if<Mesh>(&changed.shape);
    if (mesh == nullptr)
        throw Error{"part " + std::to_string(part) +
                    " is not a mesh; give it a new shape with set_part_shape"};
    const Positions before = detail::move_vertices(*mesh, vertices.values, to);
    try {
        place_instance(*data_, entry.parts[part],
                       checked_placement(changed.shape, entry.object.transform * changed.transform));
    } catch (const Error&) {
        detail::move_vertices(*mesh, vertices.values, before);
        entry.parts[part].mesh = &mesh->detail_data(); // It may have been copied.
        throw;
    }
    grow_assembly(*data_, entry, part);
}

void Scene::set_sections(std::vector<Plane> planes) {
    for (const Plane& plane : planes)
        if (const std::string fault = fault_of(Shape{plane}); !fault.empty())
            throw Error{"section: " + fault};
    data_->sections = std::move(planes);
}

std::span<const Plane> Scene::sections() const {
    return data_->sections;
}
bool Scene::contains(ObjectId id) const {
    return data_->entries.contains(id);
}
const Object& Scene::object(ObjectId id) const {
    return entry_of(*this, id).object;
}
std::size_t Scene::size() const {
    return data_->entries.size();
}

std::vector<ObjectId> Scene::ids() const {
    std::vector<ObjectId> result;
    result.reserve(size());
    for (const auto& [id, entry] : data_->entries)
        result.push_back(id);
    std::ranges::sort(result);
    return result;
}

} // namespace raypick
