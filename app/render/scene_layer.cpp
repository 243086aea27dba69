#include "render/scene_layer.hpp"

#include <algorithm>

namespace raypick::render {

void SceneLayer::draw_objects(std::span<const Seen> seen, std::span<const Instance> all, const Eye& eye,
                              std::size_t sections, const Detail& detail) {
    std::vector<Seen> solid;
    std::vector<Seen> translucent;
    for (const Seen& one : seen)
        (one.instance->color[3] == 255 ? solid : translucent).push_back(one);
    // From far to near.
    std::stable_sort(translucent.begin(), translucent.end(), [&](const Seen& a, const Seen& b) {
        return depth_of(eye, a.instance->bounds.center) > depth_of(eye, b.instance->bounds.center);
    });

    const PixelRect rect = rect_around(eye, seen, 4 * eye.screen_unit);
    objects_.paint(eye.size, rect, detail.finish, [&] {
        set_blend(Blend::off);
        set_depth(DepthUse::test_and_write);
        painter_.draw(make_batches(solid, all, eye, detail), sections);
        set_blend(Blend::premultiplied);
        set_depth(DepthUse::test);
        painter_.draw(make_batches(translucent, all, eye, detail), sections);
    });

    if (detail.finish == Finish::smooth && !rect.empty())
        shade_hollows(eye.size, rect);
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
