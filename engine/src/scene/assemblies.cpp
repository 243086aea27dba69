#include "scene/assemblies.hpp"

#include <utility>

namespace raypick::detail {
namespace {

std::optional<Box> leaf_box_of(const SceneData& scene, const Instance& part) {
    if (part.leaf == DynamicBvh::Id::none || std::holds_alternative<Billboards>(*part.shape))
        return std::nullopt;
    return scene.bounded.tree.box(part.leaf);
}

} // namespace

void fit_assembly(SceneData& scene, SceneEntry& entry) {
    std::optional<Box> box;
    if (entry.parts.size() > 1)
        for (const Instance& part : entry.parts)
            include(box, leaf_box_of(scene, part));
    if (entry.assembly == DynamicBvh::Id::none) {
        if (box)
            entry.assembly = scene.assemblies.insert(entry.parts.front(), *box);
    } else if (box) {
        scene.assemblies.tree.move(entry.assembly, *box);
    } else {
        scene.assemblies.tree.remove(std::exchange(entry.assembly, DynamicBvh::Id::none));
    }
    entry.edits_since_fit = 0;
}

void grow_assembly(SceneData& scene, SceneEntry& entry, std::uint32_t part) {
    if (entry.assembly == DynamicBvh::Id::none || ++entry.edits_since_fit >= entry.parts.size()) {
        fit_assembly(scene, entry);
        return;
    }
    const Box whole = scene.assemblies.tree.box(entry.assembly);
    if (const std::optional<Box> box = leaf_box_of(scene, entry.parts[part]); box && !encloses(whole, *box))
        scene.assemblies.tree.move(entry.assembly, merged(whole, *box));
}

} // namespace raypick::detail
