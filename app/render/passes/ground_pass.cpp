#include "render/passes/ground_pass.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::render {
namespace {

constexpr PixelSize shadow_size{160, 160};
/// More would slow each frame of a drag, for a shadow that they mostly hide.
constexpr std::size_t most_casters = 5000;
constexpr std::size_t most_casting_splats = 20'000;

int up_axis(const draw::Grid& grid) {
    const Vec3 up = glm::abs(grid.up);
    if (up.y >= up.x && up.y >= up.z)
        return 1;
    return up.z >= up.x ? 2 : 0;
}

Vec3 unit_along(int axis) {
    Vec3 unit{0};
    unit[axis % 3] = 1;
    return unit;
}

bool casts_shadow(const Instance& instance) {
    return instance.geometry != nullptr && !instance.billboard &&
           (instance.role == Role::solid || instance.role == Role::backdrop);
}

std::optional<RenderView> view_from_below(std::span<const Instance> all, const draw::Grid& grid) {
    Vec3 low{Ray::endless};
    Vec3 high{-Ray::endless};
    for (const Instance& instance : all) {
        if (casts_shadow(instance)) {
            low = glm::min(low, instance.bounds.center - instance.bounds.radius);
            high = glm::max(high, instance.bounds.center + instance.bounds.radius);
        }
    }
    const int axis = up_axis(grid);
    Vec3 extent = high - low;
    extent[axis] = 0;
    const double side = 1.2 * std::max({extent.x, extent.y, extent.z});
    Vec3 middle = (low + high) / 2.0;
    middle[axis] = grid.point[axis];
    if (!(side > 1e-9 * glm::length(middle)) || !std::isfinite(side * side))
        return std::nullopt;

    const Vec3 up = unit_along(axis) * std::copysign(side, grid.up[axis]);
    const LookAt camera{
        middle, middle + up, Orthographic{side}, {-0.01 * side, 2 * side}, unit_along(axis + 1)};
    const WindowSize size{shadow_size.width, shadow_size.height};
    return make_render_view({camera, {.size = size}}, {shadow_size, size, 0.3});
}

} // namespace

void GroundPass::cast_shadow(const draw::Grid& grid, std::span<const Instance> all,
                             std::span<const Plane> sections) {
    from_below_ = all.size() <= most_casters ? view_from_below(all, grid) : std::nullopt;
    if (!from_below_)
        return;
    const RenderView& eye = *from_below_;
    std::vector<VisibleInstance> visible;
    cull(all, eye, visible);
    std::erase_if(visible, [](const VisibleInstance& one) {
        return !casts_shadow(*one.instance) ||
               !(one.instance->geometry->has_triangles() || one.instance->splats() != nullptr);
    });
    set_frame(frame_, eye, depth_bounds(visible, eye), sections);

    shadow_.begin(shadow_size);
    clear_target();
    set_state(Blend::brightest, DepthUse::ignore);
    drawer_.draw(make_batches(visible, eye, {.tolerance = 1, .dot_radius = 2}));
    for (const VisibleInstance& one : visible)
        if (const SplatTable* table = one.instance->splats())
            splats_.draw(*one.instance, nullptr, {0, std::min(table->size(), most_casting_splats)}, eye);

    set_state(Blend::off, DepthUse::ignore);
    const auto blur = [&](const RenderTarget& from, RenderTarget& to, const Vec3& direction) {
        to.begin(shadow_size);
        bind_texture(TextureUnit::picture, from.color());
        blur_.use().set("direction", direction).cover(eye.viewport);
    };
    blur(shadow_, half_blurred_, {1, 0, 0});
    blur(half_blurred_, shadow_, {0, 1, 0});
}

void GroundPass::draw(const Texture& objects, const std::optional<draw::Grid>& grid, const RenderView& eye) {
    set_state(Blend::off, DepthUse::ignore);
    bind_texture(TextureUnit::picture, objects);
    backdrop_.use().set("has_grid", grid.has_value());
    if (grid)
        set_uniforms(*grid, eye);
    backdrop_.cover(eye.viewport);
}

void GroundPass::set_uniforms(const draw::Grid& grid, const RenderView& eye) {
    const int axis = up_axis(grid);
    const Vec3 u = unit_along(axis + 1);
    const Vec3 v = unit_along(axis + 2);

    // The length of a pixel at the focus, or at the ground if that is further off.
    Vec3 focus = grid.focus - eye.position;
    const double height = grid.point[axis] - eye.position[axis];
    const double pixel =
        eye.pixel_length * (eye.perspective ? std::max(glm::length(focus), std::abs(height)) : 1);
    focus[axis] = height;

    const double decades = std::log10(90 * eye.screen_unit * pixel);
    const double spacing = std::pow(10.0, std::floor(decades));
    const double past_decade = decades - std::floor(decades);
    const glm::dvec2 cells = glm::dvec2{glm::dot(eye.position, u), glm::dot(eye.position, v)} / spacing;
    backdrop_.set("grid_normal", unit_along(axis))
        .set("grid_height", height)
        .set("grid_u", u / spacing)
        .set("grid_v", v / spacing)
        .set("grid_shift", Vec4{glm::mod(cells, 100.0), cells})
        .set("grid_focus", focus)
        .set("grid_fade_radius", 1.25 * pixel * std::max(eye.size.width, eye.size.height))
        .set("grid_fineness", 1 - past_decade * past_decade)
        .set("has_shadow", from_below_.has_value());
    if (!from_below_)
        return;

    const auto texture_form = [&](const Vec4& plane) {
        return Vec4{Vec3{plane}, evaluate(plane, eye.position - from_below_->position) + 1} / 2.0;
    };
    bind_texture(TextureUnit::shadow, shadow_.color());
    backdrop_.set("shadow_u", texture_form(from_below_->x)).set("shadow_v", texture_form(from_below_->y));
}

} // namespace raypick::render
