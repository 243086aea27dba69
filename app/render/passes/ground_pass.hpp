/// The background, the ground grid, and a contact shadow: the scene drawn from below, then blurred.
#pragma once

#include "render/scene/batch_drawer.hpp"
#include "render/splats/splat_drawer.hpp"

namespace raypick::render {

class GroundPass {
public:
    /// The shadow falls straight down, so it needs drawing only when the scene or the ground changes. This
    /// takes over the `Frame` block and the target.
    void cast_shadow(const draw::Grid& grid, std::span<const Instance> all, std::span<const Plane> sections);

    /// Fills the current target with the background and the ground, behind a picture of the objects.
    void draw(const Texture& objects, const std::optional<draw::Grid>& grid, const RenderView& eye);

private:
    void set_uniforms(const draw::Grid& grid, const RenderView& eye);

    /// The view from under the ground. There is none if nothing casts a shadow.
    std::optional<RenderView> from_below_;
    Buffer frame_;
    RenderTarget shadow_{{}};
    RenderTarget half_blurred_{{}};
    BatchDrawer drawer_{"shadow_caster.frag"};
    SplatDrawer splats_{"SHADOW"};
    Program blur_{{"rect.vert", "shadow_blur.frag"}};
    Program backdrop_{{"rect.vert", "backdrop.frag"}};
};

} // namespace raypick::render
