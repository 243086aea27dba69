#include <raypick/io/trees.hpp>

#include "io/load_step.hpp"

#include <raypick/io/parts.hpp>
#include <raypick/overloaded.hpp>

namespace raypick::io {
namespace {

template <typename Kind>
concept HasTree = OneOf<Kind, Mesh, Lines, Points, Splats>;
template <typename Kind>
concept NeedsNoTree = OneOf<Kind, Plane, Sphere, Box, Billboards>;

/// What copies of one handle have in common; null for a shape that lacks no tree.
const void* treeless_identity(const Shape& shape) {
    return std::visit(Overloaded{[](const HasTree auto& kind) -> const void* {
                                     return kind.has_tree() ? nullptr : &kind.detail_data();
                                 },
                                 [](const NeedsNoTree auto&) -> const void* { return nullptr; }},
                      shape);
}

Shape shape_with_tree(const Shape& shape, const BuildOptions& options) {
    return std::visit(Overloaded{[&](const HasTree auto& kind) -> Shape { return kind.with_tree(options); },
                                 [](const NeedsNoTree auto& kind) -> Shape { return kind; }},
                      shape);
}

std::size_t build_effort(const Shape& shape) {
    return std::visit(Overloaded{[](const Mesh& mesh) { return mesh.triangle_count(); },
                                 [](const Lines& lines) { return lines.segment_count(); },
                                 [](const Points& points) { return points.point_count(); },
                                 [](const Splats& splats) { return splats.size(); },
                                 [](const NeedsNoTree auto&) { return std::size_t{0}; }},
                      shape);
}

} // namespace

Trees::Trees(const Scene& scene) {
    for (const ObjectId id : scene.ids())
        for (const Part& part : scene.object(id).parts)
            note(part.shape);
}

Trees::Trees(const Scene& scene, const ModelCache& cache) : Trees{scene} {
    for (const auto& [file, model] : cache.files_)
        for (std::uint32_t part = 0; part < model->parts.size(); ++part)
            note(shown_shape(*model, part));
}

void Trees::note(const Shape& shape) {
    if (const void* identity = treeless_identity(shape))
        shapes_.try_emplace(identity, Entry{shape, std::nullopt});
}

void Trees::build(const LoadOptions& options) {
    BuildOptions build = options.build;
    build.tree = Tree::build;
    std::size_t total = 0;
    for (const auto& [identity, entry] : shapes_)
        total += build_effort(entry.noted);
    const LoadStep step{options, "Building trees"};
    std::size_t done = 0;
    for (auto& [identity, entry] : shapes_) {
        step.report(done, total);
        if (!entry.built) {
            Shape built = shape_with_tree(entry.noted, build);
            stop_if_cancelled(build);
            entry.built = std::move(built);
        }
        done += build_effort(entry.noted);
    }
    step.report(1);
}

const Shape* Trees::built_for(const Shape& shape) const {
    const auto found = shapes_.find(treeless_identity(shape));
    return found != shapes_.end() && found->second.built ? &*found->second.built : nullptr;
}

void Trees::install(Scene& scene) const {
    for (const ObjectId id : scene.ids())
        for (std::uint32_t part = 0; part < scene.object(id).parts.size(); ++part)
            if (const Shape* built = built_for(scene.object(id).parts[part].shape))
                scene.set_part_shape(id, part, *built);
}

void Trees::install(ModelCache& cache) const {
    const auto update = [this](std::shared_ptr<const Model>& shared) {
        Model model = *shared;
        for (Part& part : model.parts)
            if (const Shape* built = built_for(part.shape))
                part.shape = *built;
        for (auto& [part, shape] : model.hidden_shapes)
            if (const Shape* built = built_for(shape))
                shape = *built;
        shared = std::make_shared<const Model>(std::move(model));
    };
    for (auto& [file, model] : cache.files_)
        update(model);
    for (auto& [key, model] : cache.generated_)
        update(model);
}

} // namespace raypick::io
