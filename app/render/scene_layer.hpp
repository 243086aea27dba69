/// The lit scene with its background and ground.
#pragma once

#include "render/batches.hpp"
#include "render/ground.hpp"

namespace raypick::render {

class SceneLayer {
public:
    /// Draws the objects alone, into a picture and a depth buffer that are kept.
    void draw_objects(std::span<const Seen> seen, std::span<const Instance> all, const Eye& eye,
                      std::size_t sections, const Detail& detail);

    /// Fills the current target with the background, the ground and the kept picture.
    void compose(const Eye& eye, const std::optional<editor::Grid>& grid, const Ground& ground);

    [[nodiscard]] const Texture& depth() const { return objects_.result().depth(); }

private:
    void shade_hollows(PixelSize size, const PixelRect& rect);

    SmoothCanvas objects_{{.depth = true}};
    Canvas occlusion_{{}};

    BatchPainter painter_{"lit.frag"};
    Program occlude_{{"rect.vert", "occlusion.frag"}};
    Program darken_{{"rect.vert", "occlusion_blur.frag"}};
    Program backdrop_{{"rect.vert", "backdrop.frag"}};
};

} // namespace raypick::render
