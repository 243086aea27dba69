/// The median depth of the picture: at each pixel, the splat at which the sorted blend passes one half.
#pragma once

#include "render/splats/splat_drawer.hpp"

namespace raypick::render {

/// Blending cannot stop at a threshold, so each pixel searches the order instead. A pass blends the nearest
/// splats up to four different ranks, one in each channel, which narrows the search to a fifth.
class SplatMedian {
public:
    explicit SplatMedian(SplatSorter& sorter) : sorter_{sorter} {}

    /// Writes that splat and its depth into the ID buffer, within the eye's viewport, and leaves the buffer
    /// as the target.
    void draw(const Instance& instance, const RenderView& eye, RenderTarget& ids);

private:
    static constexpr TargetFormat rank_format{{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, GL_NEAREST}};

    SplatSorter& sorter_;
    RenderTarget opacities_{{}};
    /// For each pixel, how many of the nearest splats are known to stay within one half.
    RenderTarget ranks_{rank_format};
    RenderTarget next_ranks_{rank_format};
    SplatDrawer search_{"SEARCH"};
    SplatDrawer found_{"FOUND"};
    Program narrow_{{"rect.vert", "splat_narrow.frag"}};
};

} // namespace raypick::render
