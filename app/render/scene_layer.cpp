#include "render/scene_layer.hpp"

#include <algorithm>

namespace raypick::render {

void SceneLayer::start(std::span<const Seen> seen, std::span<const Instance> all, const Eye& eye,
                       const Detail& detail) {
    std::vector<Seen> solid;
    std::vector<Seen> translucent;
    for (const Seen& one : seen)
        (one.instance->color[3] == 255 ? solid : translucent).push_back(one);
    // From far to near.
    std::sort(translucent.begin(), translucent.end(), [&](const Seen& a, const Seen& b) {
        return depth_of(eye, a.instance->bounds.center) > depth_of(eye, b.instance->bounds.center);
    });

    work_ = {.batches = make_batches(solid, all, eye, detail),
             .size = eye.size,
             .rect = rect_around(eye, seen, 4 * eye.screen_unit),
             .finish = detail.finish,
             .linear_depth = depth_span(seen, eye).linear};
    work_.solid = work_.batches.size();
    for (Batch& batch : make_batches(translucent, all, eye, detail))
        work_.batches.push_back(std::move(batch));
    objects_.start(work_.size, work_.rect, work_.finish);
}

bool SceneLayer::advance(std::size_t triangles, std::size_t sections) {
    const std::span<const Batch> batches = work_.batches;
    const std::size_t first = work_.drawn;
    for (std::size_t cost = 0; work_.drawn < batches.size() && cost < triangles; ++work_.drawn)
        cost += cost_of(batches[work_.drawn]);
    const std::size_t solid_end = std::clamp(work_.solid, first, work_.drawn);

    BatchPainter& painter = work_.linear_depth ? linear_painter_ : painter_;
    objects_.resume();
    set_blend(Blend::off);
    set_depth(DepthUse::test_and_write);
    painter.draw(batches.subspan(first, solid_end - first), sections);
    set_blend(Blend::premultiplied);
    set_depth(DepthUse::test);
    painter.draw(batches.subspan(solid_end, work_.drawn - solid_end), sections);
    if (work_.drawn < batches.size())
        return false;

    objects_.end();
    if (work_.finish == Finish::smooth && !work_.rect.empty())
        shade_hollows(work_.size, work_.rect);
    work_ = Work{};
    return true;
}

void SceneLayer::shade_hollows(PixelSize size, const PixelRect& rect) {
    occlusion_.begin(size);
    clear_target();
    set_blend(Blend::off);
    set_depth(DepthUse::ignore);
    bind_texture(Unit::scene_depth, depth());
    occlude_.use().cover(rect);

    objects_.result().begin(size);
    set_blend(Blend::multiplied);
    bind_texture(Unit::mask, occlusion_.color());
    darken_.use().cover(rect);
}

void SceneLayer::compose(const Eye& eye, const std::optional<editor::Grid>& grid, const Ground& ground) {
    set_blend(Blend::off);
    set_depth(DepthUse::ignore);
    bind_texture(Unit::picture, objects_.result().color());
    backdrop_.use().set("has_grid", grid ? 1 : 0);
    if (grid)
        ground.describe(backdrop_, *grid, eye);
    backdrop_.cover(eye.viewport);
}

} // namespace raypick::render
