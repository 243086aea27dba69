/// What splats cover on the screen, for outlines and tints.
#pragma once

#include "render/splats/splat_drawer.hpp"

namespace raypick::render {

/// Each `cover` takes over the target, and `paint` then draws its result into the current one. The scene's
/// depth must be bound.
class SplatMask {
public:
    /// Where the instance is over half opaque, which is where a click hits it. It is not drawn again while
    /// the view stays.
    void cover(const Instance& instance, double share, const RenderView& eye);
    /// As much as these splats of it show.
    void cover(const Instance& instance, const SplatOrder& chosen, const RenderView& eye);
    void paint(const Vec4& shown, const Vec4& hidden, const RenderView& eye);
    /// Call it when the instances have changed.
    void forget() { silhouette_.reset(); }

private:
    struct Silhouette {
        const Instance* instance = nullptr;
        std::size_t count = 0;
        RenderView eye;
    };

    void draw(const Instance& instance, const SplatOrder* order, std::size_t count, const RenderView& eye);

    /// What `covered_` holds, unless that is some chosen splats.
    std::optional<Silhouette> silhouette_;
    RenderTarget covered_{{}};
    SplatDrawer drawer_{"COVER"};
    Program painter_{{"rect.vert", "splat_mask.frag"}};
};

} // namespace raypick::render
