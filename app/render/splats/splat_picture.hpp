/// The picture of the splats: sorted, blended and unlit.
#pragma once

#include "render/splats/splat_drawer.hpp"

namespace raypick::render {

class SplatPicture {
public:
    explicit SplatPicture(SplatSorter& sorter) : sorter_{sorter} {}

    /// Blends this share of each instance's splats into the current target, behind what its depth holds.
    /// Their dense cores are then added to that depth, for what is drawn later.
    void draw(std::span<const Instance* const> instances, double share, const RenderView& eye);

private:
    SplatSorter& sorter_;
    SplatDrawer colors_{"COLOR"};
    SplatDrawer cores_{"CORE"};
};

} // namespace raypick::render
