#include "render/passes/helper_pass.hpp"

#include "render/passes/line_projector.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace raypick::render {
namespace {

using draw::Behind;

/// The inputs of fill.vert.
struct GpuCorner {
    glm::vec3 offset;
    draw::Color color;
    float hidden_opacity;
};

/// A ball or a cone, as solid.frag takes it.
struct Solid {
    Vec3 center;
    double size;
    /// Zero for a ball.
    Vec3 axis;
    double taper;
    draw::Color color;
    float glow;
    Behind behind;
};

double world_per(draw::SizeIn unit, const RenderView& eye, const Vec3& offset) {
    return unit == draw::SizeIn::world ? 1 : eye.screen_unit * pixel_length_at(eye, offset);
}

Solid to_solid(const draw::Ball& ball, const RenderView& eye) {
    const Vec3 center = ball.center - eye.position;
    return {center,     ball.radius * world_per(ball.unit, eye, center), Vec3{0}, 0, ball.color, ball.glow,
            ball.behind};
}

Solid to_solid(const draw::Cone& cone, const RenderView& eye) {
    const Vec3 tip = cone.tip - eye.position;
    const Vec3 axis = glm::normalize(cone.direction);
    const double size = cone.length / 2 * world_per(cone.unit, eye, tip);
    return {tip - axis * size, size, axis, cone.radius / cone.length, cone.color, cone.glow, cone.behind};
}

/// 1, 2 or 5 times a power of ten, and at least `least`.
double round_spacing(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double step : {1.0, 2.0, 5.0})
        if (step * decade >= least)
            return step * decade;
    return 10 * decade;
}

} // namespace

HelperPass::Tier HelperPass::tier_of(Behind behind) {
    return behind == Behind::shown ? Tier::on_top : Tier::in_scene;
}

void HelperPass::draw(const draw::DrawList& list, const RenderView& eye, std::span<const DrawnInset> insets) {
    // The pictures leave no depth, so that a ray can be seen to pass through one.
    set_state(Blend::premultiplied, DepthUse::ignore);
    draw_inset_pictures(list, eye, insets);
    set_state(Blend::premultiplied, DepthUse::test_and_write);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthFunc(GL_LEQUAL);
    draw_solids(list, eye, Tier::in_scene);
    // Lines leave no depth, for they would notch each other where they cross or join.
    set_state(Blend::premultiplied, DepthUse::test);
    draw_patches(list, eye);
    draw_fills(list, eye, Tier::in_scene);
    draw_lines(list, eye, Tier::in_scene);
    glDepthFunc(GL_LESS);

    set_state(Blend::premultiplied, DepthUse::ignore);
    draw_fills(list, eye, Tier::on_top);
    draw_lines(list, eye, Tier::on_top);
    draw_solids(list, eye, Tier::on_top);
}

void HelperPass::draw_solids(const draw::DrawList& list, const RenderView& eye, Tier tier) {
    std::vector<Solid> solids;
    solids.reserve(list.cones.size() + list.balls.size());
    for (const draw::Cone& cone : list.cones)
        solids.push_back(to_solid(cone, eye));
    for (const draw::Ball& ball : list.balls)
        solids.push_back(to_solid(ball, eye));
    std::erase_if(solids, [&](const Solid& solid) {
        return tier_of(solid.behind) != tier || !(solid.size > 0) ||
               !std::isfinite(depth_of(eye, solid.center));
    });
    std::ranges::sort(solids, std::greater{},
                      [&](const Solid& solid) { return depth_of(eye, solid.center); });

    for (const Solid& solid : solids) {
        const Vec3 reach{solid.size * std::hypot(1.0, 2 * solid.taper)};
        (solid.axis == Vec3{0} ? ball_ : cone_)
            .use()
            .set("center", solid.center)
            .set("size", solid.size)
            .set("axis", solid.axis)
            .set("taper", solid.taper)
            .set("color", solid.color)
            .set("glow", solid.glow)
            .set("hidden_opacity", hidden_opacity(solid.behind))
            .cover(rect_around(eye, {-reach, reach}, {eye.right, eye.up, eye.forward, solid.center},
                               10 * eye.screen_unit));
    }
}

void HelperPass::draw_lines(const draw::DrawList& list, const RenderView& eye, Tier tier) {
    const LineProjector projector{eye, list.patches};
    std::vector<GpuLine> lines;
    for (const draw::Line& line : list.lines)
        if (tier_of(line.behind) == tier)
            if (const auto projected = projector.project(line))
                lines.push_back(*projected);
    if (lines.empty())
        return;

    line_.use();
    glBindVertexArray(line_inputs_.get());
    stream_into(vertices_, std::as_bytes(std::span{lines}));
    for (const Attribute& attribute : {Attribute{0, 4, GL_FLOAT, offsetof(GpuLine, ends)},
                                       Attribute{1, 4, GL_FLOAT, offsetof(GpuLine, color)},
                                       Attribute{2, 4, GL_FLOAT, offsetof(GpuLine, stroke)},
                                       Attribute{3, 2, GL_FLOAT, offsetof(GpuLine, depths)},
                                       Attribute{4, 2, GL_FLOAT, offsetof(GpuLine, veiled)}})
        set_attribute(attribute, sizeof(GpuLine), Rate::per_instance);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(lines.size()));
}

void HelperPass::draw_fills(const draw::DrawList& list, const RenderView& eye, Tier tier) {
    std::vector<GpuCorner> corners;
    for (const draw::Fill& fill : list.fills)
        if (tier_of(fill.behind) == tier)
            for (const Vec3& corner : {fill.triangle.a, fill.triangle.b, fill.triangle.c})
                corners.push_back(
                    {glm::vec3{corner - eye.position}, fill.color, hidden_opacity(fill.behind)});
    if (corners.empty())
        return;

    fill_.use();
    glBindVertexArray(fill_inputs_.get());
    stream_into(vertices_, std::as_bytes(std::span{corners}));
    for (const Attribute& attribute : {Attribute{0, 3, GL_FLOAT, offsetof(GpuCorner, offset)},
                                       Attribute{1, 4, GL_FLOAT, offsetof(GpuCorner, color)},
                                       Attribute{2, 1, GL_FLOAT, offsetof(GpuCorner, hidden_opacity)}})
        set_attribute(attribute, sizeof(GpuCorner), Rate::per_vertex);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
}

void HelperPass::draw_patches(const draw::DrawList& list, const RenderView& eye) {
    for (const draw::PlanePatch& patch : list.patches) {
        const Square square = square_of(patch, eye);
        patch_.use()
            .set("center", square.center)
            .set("axis_u", square.u)
            .set("axis_v", square.v)
            .set("half_size", patch.half_size)
            .set("spacing", round_spacing(patch.half_size / 8))
            .set("color", patch.color)
            .set("glow", patch.glow)
            .set("sectioned", patch.sectioned)
            .set("on_top", patch.on_top)
            .cover(rect_around(
                eye, Box{}, {square.u * patch.half_size, square.v * patch.half_size, Vec3{0}, square.center},
                3 * eye.screen_unit));
    }
}

void HelperPass::draw_inset_pictures(const draw::DrawList& list, const RenderView& eye,
                                     std::span<const DrawnInset> insets) {
    for (const draw::InsetPicture& shown : list.inset_pictures) {
        if (shown.inset >= insets.size() || insets[shown.inset].viewport.empty())
            continue;
        const auto& [picture, source] = insets[shown.inset];
        const Vec3 corner = shown.top_left - eye.position;
        const Vec3 across = shown.top_right - shown.top_left;
        const Vec3 down = shown.bottom_left - shown.top_left;
        bind_texture(TextureUnit::picture, *picture);
        inset_.use()
            .set("source", Vec4{source.left, source.bottom, source.right, source.top})
            .set("corner", corner)
            .set("across", across)
            .set("down", down)
            .set("opacity", shown.opacity)
            .cover(rect_around(eye, {Vec3{0}, Vec3{1}}, {across, down, Vec3{0}, corner}, 1));
    }
}

} // namespace raypick::render
