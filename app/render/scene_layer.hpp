/// The lit scene with its background and ground.
#pragma once

#include "render/batches.hpp"
#include "render/ground.hpp"

namespace raypick::render {

class SceneLayer {
public:
    /// Begins a picture of the objects alone, in place of any unfinished one. What `seen` points to and the
    /// `Frame` block must stay as they are until it is finished.
    void start(std::span<const Seen> seen, std::span<const Instance> all, const Eye& eye,
               const Detail& detail);

    /// Draws about so many more triangles of it, and says whether that finished it. Until a smooth picture is
    /// finished, the last one stays.
    bool advance(std::size_t triangles, std::size_t sections);

    /// Fills the current target with the background, the ground and the kept picture.
    void compose(const Eye& eye, const std::optional<editor::Grid>& grid, const Ground& ground);

    [[nodiscard]] const Texture& depth() const { return objects_.result().depth(); }

private:
    struct Work {
        /// The solid ones, then the translucent ones.
        std::vector<Batch> batches;
        std::size_t solid = 0;
        std::size_t drawn = 0;
        PixelSize size;
        PixelRect rect;
        Finish finish = Finish::rough;
        bool linear_depth = false;
    };

    void shade_hollows(PixelSize size, const PixelRect& rect);

    Work work_;
    SmoothCanvas objects_{{.depth = true}};
    Canvas occlusion_{{}};

    BatchPainter painter_{"lit.frag"};
    BatchPainter linear_painter_{"lit.frag", "#define LINEAR_DEPTH\n"};
    Program occlude_{{"rect.vert", "occlusion.frag"}};
    Program darken_{{"rect.vert", "occlusion_blur.frag"}};
    Program backdrop_{{"rect.vert", "backdrop.frag"}};
};

} // namespace raypick::render
