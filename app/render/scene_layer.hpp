/// The lit scene with its background and grid.
#pragma once

#include "render/batches.hpp"

namespace raypick::render {

/// How much work a picture of the scene may take.
struct Effort {
    std::size_t triangles = 0;
    bool multisampled = true;
};

class SceneLayer {
public:
    /// Draws the objects alone, into a picture and a depth buffer that are kept.
    void draw_objects(std::span<const Seen> seen, std::span<const Instance> all, const Eye& eye,
                      std::size_t sections, const Detail& detail, bool multisampled);

    /// Fills the current target with the background, the grid and the kept picture.
    void compose(const Eye& eye, const std::optional<editor::Grid>& grid);

    [[nodiscard]] const Texture& depth() const { return objects_.depth(); }

private:
    Canvas sampled_{{.depth = true, .samples = 4}};
    Canvas objects_{{.depth = true}};
    BatchPainter painter_{"lit.frag"};
    Program backdrop_{{"rect.vert", "backdrop.frag"}};
};

} // namespace raypick::render
