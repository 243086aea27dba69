/// The ground grid, and the soft shadow that the scene casts on it.
#pragma once

#include "render/batches.hpp"

namespace raypick::render {

class Ground {
public:
    /// The shadow falls straight down, so it needs drawing only when the scene or the ground changes. This
    /// takes over the `Frame` block and the target.
    void cast_shadow(const editor::Grid& grid, std::span<const Instance> all,
                     std::span<const Plane> sections);

    /// Gives backdrop.frag, which must be in use, its grid and shadow.
    void describe(Program& backdrop, const editor::Grid& grid, const Eye& eye) const;

private:
    /// The view from under the ground. There is none if nothing casts a shadow.
    std::optional<Eye> from_below_;
    Buffer frame_;
    Canvas shadow_{{}};
    Canvas half_blurred_{{}};
    BatchPainter painter_{"shadow_caster.frag"};
    Program blur_{{"rect.vert", "shadow_blur.frag"}};
};

} // namespace raypick::render
