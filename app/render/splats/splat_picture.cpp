#include "render/splats/splat_picture.hpp"

#include <algorithm>

namespace raypick::render {
namespace {

/// Consecutive splats of one part's order.
struct Slice {
    const Instance* instance;
    const SplatOrder* order;
    DrawRange range;
    double depth;
};

/// Slices of all parts are drawn in turn, so that an object can stand inside a scanned room.
void add_slices(const Instance& instance, const SplatOrder& order, const RenderView& eye, std::size_t most,
                std::vector<Slice>& slices) {
    const double origin = depth_of(eye, instance.to_offset(eye) * Vec4{instance.splats()->origin(), 1});
    const std::size_t runs = order.depths.size();
    const std::size_t runs_per_slice = (runs + most - 1) / most;
    for (std::size_t run = 0; run < runs; run += runs_per_slice) {
        const std::size_t first = run * SplatOrder::run;
        slices.push_back({&instance,
                          &order,
                          {first, std::min(runs_per_slice * SplatOrder::run, order.count - first)},
                          origin + order.depths[std::min(run + runs_per_slice / 2, runs - 1)]});
    }
}

} // namespace

void SplatPicture::draw(std::span<const Instance* const> instances, double share, const RenderView& eye) {
    const std::size_t slices_each =
        instances.size() <= 1 ? 1 : std::max<std::size_t>(1024 / instances.size(), 1);
    std::vector<Slice> slices;
    for (const Instance* instance : instances)
        add_slices(*instance, sorter_.order(*instance, splats_drawn(*instance, share), eye), eye, slices_each,
                   slices);
    std::ranges::stable_sort(slices, std::greater{}, [](const Slice& slice) {
        return std::pair{slice.instance->role != Role::overlay, slice.depth};
    });

    set_state(Blend::premultiplied, DepthUse::test);
    for (const Slice& slice : slices)
        colors_.draw(*slice.instance, slice.order, slice.range, eye);

    set_state(Blend::off, DepthUse::test_and_write);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (const Instance* instance : instances)
        if (instance->role != Role::volume)
            cores_.draw(*instance, nullptr, {0, splats_drawn(*instance, share)}, eye);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

} // namespace raypick::render
