#include "bvh/tree.hpp"
#include "scene/scene_data.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

namespace {

/// Areas of world boxes must not overflow.
constexpr double max_world_coordinate = 1e100;

void check_visibility(const Visibility& visibility) {
    if (visibility.layer > 31)
        throw Error{"the layer must be 0 to 31, not " + std::to_string(visibility.layer)};
}

void check_transform(const Transform& transform) {
    if (const std::string fault = fault_of(transform); !fault.empty())
        throw Error{"the transform " + fault};
}

void check_part(const Shape& shape, const Transform& own, const Transform& of_object) {
    if (const std::string fault = fault_of(shape); !fault.empty())
        throw Error{fault};
    check_transform(own);
    const Transform to_world = of_object * own;
    check_transform(to_world);
    if (const std::optional<Box> box = local_bounds(shape))
        if (const Vec3 reach = reach_of(bounds(*box, to_world));
            !is_finite(reach) || largest(reach) > max_world_coordinate)
            throw Error{"the object reaches past the limit of " + number_text(max_world_coordinate)};
}

void check_parts(const std::vector<Part>& parts, const Transform& of_object) {
    check_transform(of_object);
    for (const Part& part : parts)
        check_part(part.shape, part.transform, of_object);
}

/// Larger than the part by all that the shape tests forgive.
Box box_with_margin(const Box& local, const Space& space) {
    const Box box = space.box_to_world(
        grown(local, box_margin * largest(local.max - local.min) + 16 * rounding * largest(reach_of(local))));
    return grown(box,
                 16 * rounding * std::max(largest(reach_of(box)), largest(magnitudes(space.translation))));
}

void place_part(SceneData& scene, SceneEntry& entry, ObjectId id, std::uint32_t number) {
    const Object& object = entry.object;
    const Part& part = object.parts[number];
    PlacedPart& placed = entry.parts[number];
    placed = {&part.shape,      space_of(object.transform * part.transform), id, number, object.tag,
              object.visibility};
    if (placed.space.flat)
        return;
    if (const std::optional<Box> box = local_bounds(part.shape)) {
        placed.leaf = scene.tree.insert(box_with_margin(*box, placed.space));
        const auto slot = static_cast<std::size_t>(placed.leaf);
        scene.leaves.resize(std::max(scene.leaves.size(), slot + 1));
        scene.leaves[slot] = &placed;
    } else if (std::holds_alternative<Plane>(part.shape)) {
        scene.unbounded.push_back(&placed);
    }
}

void lift_part(SceneData& scene, const PlacedPart& placed) {
    if (placed.leaf != DynamicTree::Id::none)
        scene.tree.remove(placed.leaf);
    else if (std::holds_alternative<Plane>(*placed.shape))
        std::erase(scene.unbounded, &placed);
}

void place_parts(SceneData& scene, SceneEntry& entry, ObjectId id) {
    entry.parts.resize(entry.object.parts.size());
    for (std::uint32_t number = 0; number < entry.parts.size(); ++number)
        place_part(scene, entry, id, number);
}

void lift_parts(SceneData& scene, const SceneEntry& entry) {
    for (const PlacedPart& placed : entry.parts)
        lift_part(scene, placed);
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

void store_object(SceneData& scene, ObjectId id, Object object) {
    check_visibility(object.visibility);
    check_parts(object.parts, object.transform);
    SceneEntry& entry = scene.entries[id];
    lift_parts(scene, entry);
    entry.object = std::move(object);
    place_parts(scene, entry, id);
}

} // namespace

const SceneEntry& detail::entry_of(const Scene& scene, ObjectId id) {
    return find_entry(scene.detail_data(), id);
}

Scene::Scene() : data_{std::make_unique<SceneData>()} {}

Scene::Scene(const Scene& other) : data_{std::make_unique<SceneData>(*other.data_)} {
    // The copied pointers still lead into the original.
    for (auto& [id, entry] : data_->entries)
        for (PlacedPart& placed : entry.parts) {
            placed.shape = &entry.object.parts[placed.part].shape;
            if (placed.leaf != DynamicTree::Id::none)
                data_->leaves[static_cast<std::size_t>(placed.leaf)] = &placed;
        }
    for (const PlacedPart*& plane : data_->unbounded)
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
    lift_parts(*data_, find_entry(*data_, id));
    data_->entries.erase(id);
}

void Scene::put(ObjectId id, Object object) {
    if (static_cast<std::uint64_t>(id) >= data_->next_id)
        throw Error{"the scene never had an object with id " +
                    std::to_string(static_cast<std::uint64_t>(id))};
    store_object(*data_, id, std::move(object));
}

void Scene::set_transform(ObjectId id, const Transform& transform) {
    SceneEntry& entry = find_entry(*data_, id);
    check_parts(entry.object.parts, transform);
    lift_parts(*data_, entry);
    entry.object.transform = transform;
    place_parts(*data_, entry, id);
}

void Scene::set_visibility(ObjectId id, Visibility visibility) {
    SceneEntry& entry = find_entry(*data_, id);
    check_visibility(visibility);
    entry.object.visibility = visibility;
    for (PlacedPart& placed : entry.parts)
        placed.visibility = visibility;
}

void Scene::set_part_transform(ObjectId id, std::uint32_t part, const Transform& transform) {
    SceneEntry& entry = find_entry(*data_, id);
    Part& changed = find_part(entry, part);
    check_part(changed.shape, transform, entry.object.transform);
    lift_part(*data_, entry.parts[part]);
    changed.transform = transform;
    place_part(*data_, entry, id, part);
}

void Scene::set_part_shape(ObjectId id, std::uint32_t part, Shape shape) {
    SceneEntry& entry = find_entry(*data_, id);
    Part& changed = find_part(entry, part);
    check_part(shape, changed.transform, entry.object.transform);
    lift_part(*data_, entry.parts[part]);
    changed.shape = std::move(shape);
    place_part(*data_, entry, id, part);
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

std::optional<Box> Scene::bounds() const {
    std::optional<Box> sum;
    for (const auto& [id, entry] : data_->entries)
        include(sum, raypick::bounds(entry.object));
    return sum;
}

} // namespace raypick
