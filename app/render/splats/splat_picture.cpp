#include "render/splats/splat_picture.hpp"

#include <algorithm>

namespace raypick::render {

void SplatPicture::add_slices(const Instance& instance, const SplatOrder& order, const RenderView& eye,
                              std::size_t most) {
    const double origin = depth_of(eye, instance.to_offset(eye) * Vec4{instance.splats()->origin(), 1});
    const std::size_t runs = order.depths.size();
    const std::size_t runs_per_slice = (runs + most - 1) / most;
    for (std::size_t run = 0; run < runs; run += runs_per_slice) {
        const std::size_t first = run * SplatOrder::run;
        slices_.push_back({&instance,
                           &order,
                           {first, std::min(runs_per_slice * SplatOrder::run, order.count - first)},
                           origin + order.depths[std::min(run + runs_per_slice / 2, runs - 1)]});
    }
}

void SplatPicture::start(std::span<const Instance* const> instances, double share, const RenderView& eye) {
    // Slices of all parts are drawn in turn, so that an object can stand inside a scanned room.
    const std::size_t slices_each =
        instances.size() <= 1 ? 1 : std::max<std::size_t>(1024 / instances.size(), 1);
    slices_.clear();
    for (const Instance* instance : instances)
        add_slices(*instance, sorter_.order(*instance, splats_drawn(*instance, share), eye), eye,
                   slices_each);
    std::ranges::sort(slices_, {}, [](const Slice& slice) {
        return std::tuple{slice.instance->role == Role::overlay, -slice.depth, slice.instance->id,
                          slice.range.first};
    });
    for (const Instance* instance : instances)
        if (instance->role != Role::volume)
            slices_.push_back({instance, nullptr, {0, splats_drawn(*instance, share)}});
}

bool SplatPicture::advance(std::size_t splats, const RenderView& eye) {
    while (!slices_.empty() && splats > 0) {
        Slice& slice = slices_.front();
        const DrawRange range{slice.range.first, std::min(slice.range.count, splats)};
        if (slice.order != nullptr) {
            set_state(Blend::premultiplied, DepthUse::test);
            colors_.draw(*slice.instance, slice.order, range, eye);
        } else {
            set_state(Blend::off, DepthUse::test_and_write);
            glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            cores_.draw(*slice.instance, nullptr, range, eye);
            glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        }
        splats -= range.count;
        slice.range = {range.first + range.count, slice.range.count - range.count};
        if (slice.range.count == 0)
            slices_.pop_front();
    }
    return slices_.empty();
}

} // namespace raypick::render
