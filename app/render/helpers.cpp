#include "render/helpers.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::render {
namespace {

using editor::Behind;

/// The inputs of line.vert.
struct GpuLine {
    glm::vec4 ends;
    editor::Color color;
    glm::vec4 stroke;
    glm::vec2 depths;
};

/// The inputs of fill.vert.
struct GpuCorner {
    glm::vec3 offset;
    editor::Color color;
    float hidden_opacity;
};

/// A ball or a cone, as solid.frag takes it.
struct Solid {
    Vec3 center;
    double size;
    /// Zero for a ball.
    Vec3 axis;
    double taper;
    editor::Color color;
    float glow;
    Behind behind;
};

float hidden_opacity(Behind behind) {
    return behind == Behind::shown ? 1.0F : behind == Behind::dimmed ? 0.38F : 0.0F;
}

double world_per(editor::SizeIn unit, const Eye& eye, const Vec3& offset) {
    return unit == editor::SizeIn::world ? 1 : eye.screen_unit * pixel_length_at(eye, offset);
}

Solid to_solid(const editor::Ball& ball, const Eye& eye) {
    const Vec3 center = ball.center - eye.position;
    return {center,     ball.radius * world_per(ball.unit, eye, center), Vec3{0}, 0, ball.color, ball.glow,
            ball.behind};
}

Solid to_solid(const editor::Cone& cone, const Eye& eye) {
    const Vec3 tip = cone.tip - eye.position;
    const Vec3 axis = glm::normalize(cone.direction);
    const double size = cone.length / 2 * world_per(cone.unit, eye, tip);
    return {tip - axis * size, size, axis, cone.radius / cone.length, cone.color, cone.glow, cone.behind};
}

/// Clipped and projected in double: a float could not place a line whose ends are far outside the picture.
std::optional<GpuLine> project_line(const editor::Line& line, const Eye& eye, std::span<const Vec4> walls) {
    const Vec3 start = line.from - eye.position;
    Vec3 from = start;
    Vec3 to = line.to - eye.position;
    for (const Vec4& wall : walls) {
        const double from_inside = evaluate(wall, from);
        const double to_inside = evaluate(wall, to);
        if (!(from_inside >= 0 || to_inside >= 0))
            return std::nullopt;
        // Measured from the end that is nearer to the wall, which keeps its digits.
        const Vec3 crossing = std::abs(from_inside) < std::abs(to_inside)
                                  ? from + (to - from) * (from_inside / (from_inside - to_inside))
                                  : to + (from - to) * (to_inside / (to_inside - from_inside));
        if (from_inside < 0)
            from = crossing;
        else if (to_inside < 0)
            to = crossing;
    }

    const double width = line.width * eye.screen_unit;
    const double period = line.stroke == editor::Stroke::dashed ? 7 * eye.screen_unit + 2.5 * width : 0;
    const glm::dvec2 first = to_pixels(eye, from);
    // Dashes are counted from the true start, so that they stay put while it leaves the picture.
    const double phase = period > 0 && evaluate(eye.w, start) > 0
                             ? std::fmod(glm::distance(to_pixels(eye, start), first), period)
                             : 0;
    return GpuLine{glm::vec4{first, to_pixels(eye, to)}, line.color,
                   glm::vec4{width / 2, period, phase, hidden_opacity(line.behind)},
                   glm::vec2{depth_of(eye, from), depth_of(eye, to)}};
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

Helpers::Tier Helpers::tier_of(Behind behind) {
    return behind == Behind::shown ? Tier::on_top : Tier::in_scene;
}

void Helpers::draw(const editor::DrawList& list, const Eye& eye) {
    set_blend(Blend::premultiplied);
    set_depth(DepthUse::test_and_write);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthFunc(GL_LEQUAL);
    draw_solids(list, eye, Tier::in_scene);
    // Lines leave no depth, for they would notch each other where they cross or join.
    set_depth(DepthUse::test);
    draw_patches(list, eye);
    draw_fills(list, eye, Tier::in_scene);
    draw_lines(list, eye, Tier::in_scene);
    glDepthFunc(GL_LESS);

    set_depth(DepthUse::ignore);
    draw_fills(list, eye, Tier::on_top);
    draw_lines(list, eye, Tier::on_top);
    draw_solids(list, eye, Tier::on_top);
}

void Helpers::draw_solids(const editor::DrawList& list, const Eye& eye, Tier tier) {
    std::vector<Solid> solids;
    for (const editor::Cone& cone : list.cones)
        solids.push_back(to_solid(cone, eye));
    for (const editor::Ball& ball : list.balls)
        solids.push_back(to_solid(ball, eye));
    std::erase_if(solids, [&](const Solid& solid) {
        return tier_of(solid.behind) != tier || !(solid.size > 0) ||
               !std::isfinite(depth_of(eye, solid.center));
    });
    std::stable_sort(solids.begin(), solids.end(), [&](const Solid& a, const Solid& b) {
        return depth_of(eye, a.center) > depth_of(eye, b.center);
    });

    for (const Solid& solid : solids) {
        const double radius = solid.size * std::hypot(1.0, 2 * solid.taper);
        (solid.axis == Vec3{0} ? ball_ : cone_)
            .use()
            .set("center", solid.center)
            .set("size", solid.size)
            .set("axis", solid.axis)
            .set("taper", solid.taper)
            .set("color", solid.color)
            .set("glow", solid.glow)
            .set("hidden_opacity", hidden_opacity(solid.behind))
            .cover(rect_around(eye, solid.center, radius, 10 * eye.screen_unit));
    }
}

void Helpers::draw_lines(const editor::DrawList& list, const Eye& eye, Tier tier) {
    constexpr int spare = 64;
    const PixelRect& shown = eye.viewport;
    const auto sides =
        sides_of(eye, {shown.left - spare, shown.bottom - spare, shown.right + spare, shown.top + spare});
    const Vec4 before_eye = eye.w - Vec4{0, 0, 0, eye.perspective ? eye.near_depth / 1000 : 0};
    const std::array walls{before_eye, sides[0], sides[1], sides[2], sides[3]};

    std::vector<GpuLine> lines;
    for (const editor::Line& line : list.lines)
        if (tier_of(line.behind) == tier)
            if (const auto projected = project_line(line, eye, walls))
                lines.push_back(*projected);
    if (lines.empty())
        return;

    line_.use();
    glBindVertexArray(line_inputs_.get());
    stream_into(vertices_, std::as_bytes(std::span{lines}));
    for (const Attribute& attribute : {Attribute{0, 4, GL_FLOAT, offsetof(GpuLine, ends)},
                                       Attribute{1, 4, GL_FLOAT, offsetof(GpuLine, color)},
                                       Attribute{2, 4, GL_FLOAT, offsetof(GpuLine, stroke)},
                                       Attribute{3, 2, GL_FLOAT, offsetof(GpuLine, depths)}})
        feed(attribute, sizeof(GpuLine), Rate::per_instance);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(lines.size()));
}

void Helpers::draw_fills(const editor::DrawList& list, const Eye& eye, Tier tier) {
    std::vector<GpuCorner> corners;
    for (const editor::Fill& fill : list.fills)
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
        feed(attribute, sizeof(GpuCorner), Rate::per_vertex);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
}

void Helpers::draw_patches(const editor::DrawList& list, const Eye& eye) {
    for (const editor::PlanePatch& patch : list.patches) {
        const Vec3 center = patch.plane.point - eye.position;
        const Vec3 normal = glm::normalize(patch.plane.normal);
        // The x axis, laid into the plane, so that the square does not spin as the plane is tilted.
        const Vec3 guide = std::abs(normal.x) < 0.999 ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
        const Vec3 u = glm::normalize(guide - normal * glm::dot(guide, normal));
        const Vec3 v = glm::cross(normal, u);
        const double half = patch.half_size;
        const std::array corners{center + (u + v) * half, center + (u - v) * half, center - (u + v) * half,
                                 center - (u - v) * half};
        patch_.use()
            .set("center", center)
            .set("axis_u", u)
            .set("axis_v", v)
            .set("half_size", half)
            .set("spacing", round_spacing(half / 8))
            .set("color", patch.color)
            .set("glow", patch.glow)
            .set("sectioned", patch.sectioned ? 1 : 0)
            .cover(rect_around(eye, corners, 3 * eye.screen_unit));
    }
}

} // namespace raypick::render
