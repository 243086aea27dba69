/// The picture of the splats: sorted, blended and unlit.
#pragma once

#include "render/splats/splat_drawer.hpp"

#include <deque>

namespace raypick::render {

/// It is blended into the current target, behind what its depth holds. The splats' dense cores are then added
/// to that depth, for what is drawn later.
class SplatPicture {
public:
    explicit SplatPicture(SplatSorter& sorter) : sorter_{sorter} {}

    /// Begins a picture of this share of each instance's splats, in place of any unfinished one.
    void start(std::span<const Instance* const> instances, double share, const RenderView& eye);
    /// Draws up to so many more splats, and says whether that finished it.
    bool advance(std::size_t splats, const RenderView& eye);

private:
    /// Consecutive splats of one part's order. With no order, it stands for their cores.
    struct Slice {
        const Instance* instance = nullptr;
        const SplatOrder* order = nullptr;
        DrawRange range;
        double depth = 0;
    };

    void add_slices(const Instance& instance, const SplatOrder& order, const RenderView& eye,
                    std::size_t most);

    SplatSorter& sorter_;
    std::deque<Slice> slices_;
    SplatDrawer colors_{"COLOR"};
    SplatDrawer cores_{"CORE"};
};

} // namespace raypick::render
