#include "scene/instances.hpp"

#include "scene/billboard_data.hpp"

#include <utility>

namespace raypick::detail {
namespace {

bool is_unbounded(const Instance& instance) {
    return extent_of(*instance.shape).is_unbounded && !instance.space.singular;
}

void remove_leaf(SceneData& scene, Instance& instance) {
    DynamicBvh& tree = level_for(scene, *instance.shape).tree;
    tree.remove(std::exchange(instance.leaf, DynamicBvh::Id::none));
    const BillboardData* billboards = billboards_of(*instance.shape);
    if (billboards == nullptr)
        return;
    scene.billboard_roles.remove(instance.role);
    if (tree.size() == 0)
        scene.billboards.erase(reach_class(billboards->layout->reach));
}

void insert_leaf(SceneData& scene, Instance& instance, const Box& box) {
    instance.leaf = level_for(scene, *instance.shape).insert(instance, box);
    if (billboards_of(*instance.shape) != nullptr)
        scene.billboard_roles.add(instance.role);
}

} // namespace

TopLevel& level_for(SceneData& scene, const Shape& shape) {
    const BillboardData* billboards = billboards_of(shape);
    if (billboards == nullptr)
        return scene.bounded;
    BillboardLevel& level = scene.billboards[reach_class(billboards->layout->reach)];
    level.reach = merged(level.reach, billboards->layout->reach);
    return level.centers;
}

void remove_instance(SceneData& scene, Instance& instance) {
    if (instance.leaf != DynamicBvh::Id::none)
        remove_leaf(scene, instance);
    if (is_unbounded(instance)) {
        scene.unbounded.back()->unbounded_place = instance.unbounded_place;
        scene.unbounded[instance.unbounded_place] = scene.unbounded.back();
        scene.unbounded.pop_back();
    }
    instance.space.singular = true;
}

void place_instance(SceneData& scene, Instance& instance, const Placement& placement) {
    const bool stays = placement.box ? instance.leaf != DynamicBvh::Id::none
                                     : is_unbounded(instance) && !placement.space.singular;
    if (!stays)
        remove_instance(scene, instance);
    instance.space = placement.space;
    instance.mesh = mesh_of(*instance.shape);
    if (!placement.box) {
        if (!stays && is_unbounded(instance)) {
            instance.unbounded_place = static_cast<std::uint32_t>(scene.unbounded.size());
            scene.unbounded.push_back(&instance);
        }
        return;
    }
    instance.offsets = placement.offsets;
    if (stays)
        level_for(scene, *instance.shape).tree.move(instance.leaf, *placement.box);
    else
        insert_leaf(scene, instance, *placement.box);
}

} // namespace raypick::detail
