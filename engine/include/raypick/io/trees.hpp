/// Adding the trees to a scene that was loaded with `Tree::skip`.
#pragma once

#include <raypick/io/load.hpp>

namespace raypick::io {

/// Three steps, of which only `build` is slow. It touches no scene, so it can run on a thread of your own
/// while the scene is picked and edited. A shape that many parts share is built once and stays shared.
class Trees {
public:
    /// Notes the scene's shapes that have no tree.
    explicit Trees(const Scene& scene);
    /// Also notes those of the cache's models, which an animation or `shown_parts` may bring into the scene.
    Trees(const Scene& scene, const ModelCache& cache);

    [[nodiscard]] bool empty() const { return shapes_.empty(); }

    /// Throws `Cancelled` once `options.build.cancel` is set.
    void build(const LoadOptions& options = {});

    /// Swaps the built shapes in wherever the noted ones stand now.
    void install(Scene& scene) const;
    void install(ModelCache& cache) const;

private:
    struct Entry {
        Shape noted;
        std::optional<Shape> built;
    };

    void note(const Shape& shape);
    [[nodiscard]] const Shape* built_for(const Shape& shape) const;

    std::map<const void*, Entry> shapes_;
};

} // namespace raypick::io
