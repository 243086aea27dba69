#include "editor/files/splat_trees.hpp"

#include "editor/document/selection.hpp"

namespace raypick::editor {
namespace {

/// This takes some tens of milliseconds in a browser.
constexpr std::size_t splats_per_step = 20'000;

const Splats* first_without_tree(const EditableScene& document) {
    for (const draw::ObjectRef& ref : document.splat_parts())
        if (const Splats* splats = splats_of(document.scene(), ref.object, *ref.part); !splats->has_tree())
            return splats;
    return nullptr;
}

} // namespace

bool SplatTrees::step(EditableScene& document) {
    if (const Splats* next = build_ ? nullptr : first_without_tree(document))
        build_.emplace(Build{*next, TreeBuilder<Splats>{*next}});
    if (const std::optional<Splats> built = build_ ? build_->builder.step(splats_per_step) : std::nullopt) {
        document.install(build_->splats, *built);
        build_.reset();
    }
    return build_ || first_without_tree(document) != nullptr;
}

} // namespace raypick::editor
