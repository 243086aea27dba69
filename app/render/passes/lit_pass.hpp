/// The forward pass: the lit scene with MSAA and SSAO.
#pragma once

#include "render/scene/batch_drawer.hpp"
#include "render/splats/splat_picture.hpp"

namespace raypick::render {

class LitPass {
public:
    explicit LitPass(SplatSorter& sorter) : splats_{sorter} {}

    /// Begins a picture of the objects alone, in place of any unfinished one. What `visible` points to and
    /// the `Frame` block must stay as they are until it is finished.
    void start(std::span<const VisibleInstance> visible, const RenderView& eye, const LodSettings& settings);

    /// Draws about so many more triangles of it, and says whether that finished it. Until an MSAA picture is
    /// finished or has come to its splats, the last one stays.
    bool advance(std::size_t triangles);

    [[nodiscard]] const RenderTarget& picture() { return objects_.result(); }

private:
    struct Work {
        /// The solid ones, then the translucent ones.
        std::vector<Batch> batches;
        std::size_t solid = 0;
        std::size_t drawn = 0;
        RenderView eye{};
        bool linear_depth = false;
        /// These come after MSAA and SSAO, which would slow and darken them. Tinted glass then waits for
        /// them.
        std::vector<const Instance*> splats{};
        double splat_share = 1;
        std::vector<Batch> after_splats{};
        bool resolved = false;
    };

    void apply_ssao(PixelSize size, const PixelRect& rect);

    Work work_;
    MsaaTarget objects_{{.depth = true}};
    RenderTarget occlusion_{{}};
    SplatPicture splats_;

    BatchDrawer drawer_{"lit.frag"};
    BatchDrawer linear_drawer_{"lit.frag", "#define LINEAR_DEPTH\n"};
    Program ssao_{{"rect.vert", "ssao.frag"}};
    Program ssao_blur_{{"rect.vert", "ssao_blur.frag"}};
};

} // namespace raypick::render
