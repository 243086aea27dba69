#include "render/scene/render_view.hpp"

#include "render/gl/program.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace raypick::render {
namespace {

constexpr std::size_t most_sections = 256;

/// The `Frame` block of common.glsl, in the std140 layout.
struct FrameBlock {
    glm::mat4 to_clip;
    glm::mat3x4 to_ray_origin;
    glm::mat3x4 to_ray_step;
    glm::vec4 near_side;
    glm::vec4 far_side;
    glm::vec3 forward;
    float perspective;
    glm::vec3 right;
    float handedness;
    glm::vec3 up;
    float pixel_length;
    glm::vec2 screen_size;
    glm::vec2 depth_to_clip;
    float screen_unit;
    float near_depth;
    float depth_unit;
    GLint section_count;
    float linear_depth;
    float padding;
    glm::vec2 window_size;
    std::array<glm::vec4, most_sections> sections;
};

/// Scaled so that it gives distances, unless it is a constant.
Vec4 as_distance(const Vec4& plane) {
    const double length = glm::length(Vec3{plane});
    return length > 0 ? plane / length : plane;
}

int to_column(double pixels, int limit) {
    return static_cast<int>(pixels > 0 ? std::min<double>(pixels, limit) : 0);
}

PixelRect viewport_pixels(const Viewport& viewport, const Surface& surface) {
    const PixelSize size = surface.pixels;
    const auto column = [&](double x) { return to_column(std::round(x * surface.scale()), size.width); };
    const auto row = [&](double y) {
        return size.height - to_column(std::round(y * size.height / surface.size.height), size.height);
    };
    return {column(viewport.offset.x), row(viewport.offset.y + viewport.size.height),
            column(viewport.offset.x + viewport.size.width), row(viewport.offset.y)};
}

/// A perspective view gets an infinite far plane, which costs no precision. It is pulled in by a few float
/// roundings, lest distant points be clipped (Upchurch and Desbrun, 2012).
glm::dvec2 depth_to_clip(const RenderView& eye, DepthBounds span) {
    if (eye.perspective)
        return {1 - 1e-6, -2 * span.nearest};
    const double half = 0.55 * (span.farthest - span.nearest) + eye.pixel_length;
    return {1 / half, -0.5 * (span.nearest + span.farthest) / half};
}

} // namespace

RenderView make_render_view(const View& view, const Surface& surface) {
    const Viewport& viewport = view.viewport();
    const auto& frustum = view.frustum();

    RenderView eye;
    eye.position = view.eye();
    eye.perspective = !view.is_orthographic();
    eye.size = surface.pixels;
    eye.window = surface.size;
    eye.viewport = viewport_pixels(viewport, surface);
    eye.screen_unit = surface.scale() * surface.interface_scale;

    // Scaled so that `w` is the depth, or 1.
    const double w_scale = eye.perspective ? glm::length(Vec3{frustum.w}) : frustum.w.w;
    eye.w = frustum.w / w_scale;
    eye.near_side = as_distance(frustum.near_side);
    eye.far_side = as_distance(frustum.far_side);
    const Ray middle = ray_through(view, center_of(viewport));
    eye.forward = eye.perspective ? Vec3{eye.w} : middle.direction;
    eye.near_depth = eye.perspective ? -eye.near_side.w : depth_of(eye, middle.origin - eye.position);
    // Two unit normals that are meant to be equal differ by a float matrix's rounding, about 1e-7.
    eye.near_in_clip_space = eye.perspective && glm::distance(Vec3{eye.near_side}, eye.forward) < 1e-6;

    const WindowSize window = eye.window;
    eye.x = (frustum.x / w_scale * viewport.size.width +
             eye.w * (2 * viewport.offset.x + viewport.size.width - window.width)) /
            window.width;
    eye.y = (frustum.y / w_scale * viewport.size.height -
             eye.w * (2 * viewport.offset.y + viewport.size.height - window.height)) /
            window.height;

    const auto across = [&](const Vec4& plane) {
        return Vec3{plane} - eye.forward * glm::dot(Vec3{plane}, eye.forward);
    };
    eye.right = glm::normalize(across(eye.x));
    eye.up = glm::normalize(across(eye.y));
    eye.pixel_length = 2 / (glm::length(across(eye.y)) * eye.size.height);
    return eye;
}

double depth_of(const RenderView& eye, const Vec3& offset) {
    return glm::dot(eye.forward, offset);
}

glm::dvec2 to_pixels(const RenderView& eye, const Vec3& offset) {
    const double w = evaluate(eye.w, offset);
    return {(evaluate(eye.x, offset) / w + 1) * eye.size.width / 2,
            (evaluate(eye.y, offset) / w + 1) * eye.size.height / 2};
}

std::array<Vec4, 4> side_planes(const RenderView& eye, const PixelRect& rect) {
    const auto past = [&](const Vec4& plane, int pixel, int size) {
        return as_distance(plane - eye.w * (2.0 * pixel / size - 1));
    };
    return {past(eye.x, rect.left, eye.size.width), -past(eye.x, rect.right, eye.size.width),
            past(eye.y, rect.bottom, eye.size.height), -past(eye.y, rect.top, eye.size.height)};
}

PixelRect rect_around(const RenderView& eye, const Box& box, const glm::dmat4x3& to_offset, double margin) {
    glm::dvec2 low{Ray::endless};
    glm::dvec2 high{-Ray::endless};
    int behind = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::bvec3 is_max{corner & 1U, corner & 2U, corner & 4U};
        const Vec3 offset = to_offset * Vec4{glm::mix(box.min, box.max, is_max), 1};
        if (evaluate(eye.w, offset) > 0) {
            low = glm::min(low, to_pixels(eye, offset));
            high = glm::max(high, to_pixels(eye, offset));
        } else {
            ++behind;
        }
    }
    if (behind > 0)
        return behind == 8 ? PixelRect{} : eye.viewport;
    return intersection(eye.viewport, {to_column(low.x - margin, eye.size.width),
                                       to_column(low.y - margin, eye.size.height),
                                       to_column(high.x + margin + 1, eye.size.width),
                                       to_column(high.y + margin + 1, eye.size.height)});
}

void set_frame(const Buffer& buffer, const RenderView& eye, DepthBounds span,
               std::span<const Plane> sections) {
    const glm::dvec2 z = depth_to_clip(eye, span);
    const glm::dmat3 to_offset = glm::inverse(glm::transpose(glm::dmat3{eye.x, eye.y, eye.forward}));
    const Vec3 none{0};
    const glm::dmat3 origin =
        eye.perspective ? glm::dmat3{0.0}
                        : glm::dmat3{to_offset[0], to_offset[1], to_offset * Vec3{-eye.x.w, -eye.y.w, 0}};
    const glm::dmat3 step = eye.perspective ? to_offset : glm::dmat3{none, none, to_offset[2]};

    FrameBlock block{
        .to_clip = glm::mat4{glm::transpose(Mat4{eye.x, eye.y, Vec4{eye.forward * z.x, z.y}, eye.w})},
        .to_ray_origin = glm::mat3x4{glm::mat3{origin}},
        .to_ray_step = glm::mat3x4{glm::mat3{step}},
        .near_side = glm::vec4{eye.near_side},
        .far_side = glm::vec4{eye.far_side},
        .forward = glm::vec3{eye.forward},
        .perspective = eye.perspective ? 1.0F : 0.0F,
        .right = glm::vec3{eye.right},
        .handedness = glm::dot(glm::cross(eye.right, eye.up), eye.forward) < 0 ? 1.0F : -1.0F,
        .up = glm::vec3{eye.up},
        .pixel_length = static_cast<float>(eye.pixel_length),
        .screen_size = glm::vec2{eye.size.width, eye.size.height},
        .depth_to_clip = glm::vec2{z},
        .screen_unit = static_cast<float>(eye.screen_unit),
        .near_depth = static_cast<float>(eye.near_depth),
        .depth_unit =
            static_cast<float>(eye.perspective ? eye.near_depth : eye.pixel_length * eye.size.height),
        .section_count = static_cast<GLint>(std::min(sections.size(), most_sections)),
        .linear_depth = span.linear ? static_cast<float>(0.9 / span.farthest) : 0.0F,
        .padding = 0,
        .window_size = glm::vec2{eye.window.width, eye.window.height},
        .sections = {}};
    for (std::size_t i = 0; i < static_cast<std::size_t>(block.section_count); ++i) {
        const Vec3 normal = glm::normalize(sections[i].normal);
        block.sections[i] = glm::vec4{Vec4{-normal, glm::dot(normal, sections[i].point - eye.position)}};
    }
    stream_into(buffer, std::as_bytes(std::span{&block, 1}));
    glBindBufferBase(GL_UNIFORM_BUFFER, frame_binding, buffer.get());
}

} // namespace raypick::render
