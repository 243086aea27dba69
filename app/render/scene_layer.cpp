#include "render/scene_layer.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::render {
namespace {

void set_grid(Program& program, const Eye& eye, const editor::Grid& grid) {
    const Vec3 up = glm::abs(grid.up);
    const int axis = up.y >= up.x && up.y >= up.z ? 1 : (up.z >= up.x ? 2 : 0);
    const auto unit = [](int i) { return Vec3{i == 0, i == 1, i == 2}; };
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;

    // How much of the world the picture spans at the focus, or at the ground if the focus is far above it.
    Vec3 focus = grid.focus - eye.position;
    const double height = grid.point[axis] - eye.position[axis];
    const double distance = eye.perspective ? std::max(glm::length(focus), std::abs(height)) : 1;
    const double pixel = eye.pixel_length * distance;
    focus[axis] = height;

    const double decades = std::log10(90 * eye.screen_unit * pixel);
    const double spacing = std::pow(10.0, std::floor(decades));
    const glm::dvec2 cells = glm::dvec2{eye.position[u], eye.position[v]} / spacing;
    const double beyond_decade = decades - std::floor(decades);
    program.set("grid_normal", unit(axis))
        .set("grid_height", height)
        .set("grid_u", unit(u) / spacing)
        .set("grid_v", unit(v) / spacing)
        .set("grid_shift", Vec4{glm::mod(cells, 100.0), cells})
        .set("grid_focus", focus)
        .set("grid_reach", 1.25 * pixel * std::max(eye.size.width, eye.size.height))
        .set("grid_fineness", 1 - beyond_decade * beyond_decade);
}

} // namespace

void SceneLayer::draw_objects(std::span<const Seen> seen, std::span<const Instance> all, const Eye& eye,
                              std::size_t sections, const Detail& detail, bool multisampled) {
    std::vector<Seen> solid;
    std::vector<Seen> translucent;
    for (const Seen& one : seen)
        (one.instance->color[3] == 255 ? solid : translucent).push_back(one);
    std::stable_sort(translucent.begin(), translucent.end(),
                     [](const Seen& a, const Seen& b) { return a.magnification < b.magnification; });

    objects_.begin(eye.size);
    clear_target();
    const PixelRect rect = rect_around(eye, seen, 4 * eye.screen_unit);
    if (rect.empty())
        return;
    if (multisampled)
        sampled_.begin(eye.size);
    set_scissor(rect);
    if (multisampled)
        clear_target();

    set_blend(Blend::off);
    set_depth(DepthUse::test_and_write);
    painter_.draw(make_batches(solid, all, eye, detail), sections);
    set_blend(Blend::premultiplied);
    set_depth(DepthUse::test);
    painter_.draw(make_batches(translucent, all, eye, detail), sections);

    if (multisampled) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, objects_.framebuffer());
        glBlitFramebuffer(rect.left, rect.bottom, rect.right, rect.top, rect.left, rect.bottom, rect.right,
                          rect.top, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
}

void SceneLayer::compose(const Eye& eye, const std::optional<editor::Grid>& grid) {
    set_blend(Blend::off);
    set_depth(DepthUse::ignore);
    bind_texture(Unit::picture, objects_.color());
    backdrop_.use().set("has_grid", grid ? 1 : 0);
    if (grid)
        set_grid(backdrop_, eye, *grid);
    backdrop_.cover(eye.viewport);
}

} // namespace raypick::render
