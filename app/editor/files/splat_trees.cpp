#include "editor/files/splat_trees.hpp"

#include "editor/document/selection.hpp"

namespace raypick::editor {
namespace {

/// This takes some tens of milliseconds in a browser.
constexpr std::size_t splats_per_step = 20'000;

const draw::ObjectRef* first_without_tree(const EditableScene& document) {
    for (const draw::ObjectRef& ref : document.splat_parts())
        if (!splats_of(document.scene(), ref.object, *ref.part)->has_tree())
            return &ref;
    return nullptr;
}

} // namespace

bool SplatTrees::step(EditableScene& document) {
    if (const draw::ObjectRef* next = build_ ? nullptr : first_without_tree(document))
        build_.emplace(Build{std::get<io::ModelFile>(*document.item(next->object).geometry).file, *next->part,
                             TreeBuilder<Splats>{*splats_of(document.scene(), next->object, *next->part)}});
    if (const std::optional<Splats> built = build_ ? build_->builder.step(splats_per_step) : std::nullopt) {
        document.install(build_->file, build_->part, *built);
        build_.reset();
    }
    return build_ || first_without_tree(document) != nullptr;
}

} // namespace raypick::editor
