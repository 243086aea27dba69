/// Camera-relative rendering: the engine's frustum, normalised and laid over the whole framebuffer.
///
/// Positions reach the GPU as offsets from the eye, subtracted in double, so a scene far from the origin
/// does not shake. The picture always spans the whole framebuffer; the viewport is a scissor.
#pragma once

#include "render/gl/objects.hpp"

#include <raypick/camera/view.hpp>

#include <array>
#include <span>

namespace raypick::render {

/// Each `Vec4` is a plane equation over offsets.
struct RenderView {
    Vec3 position{0, 0, 0};
    bool perspective = true;
    /// Unit. An offset's depth is its dot product with `forward`.
    Vec3 forward{0, 0, -1};
    Vec3 right{1, 0, 0};
    Vec3 up{0, 1, 0};
    /// Clip coordinates. `w` is the depth, or 1 in an orthographic view.
    Vec4 x{0};
    Vec4 y{0};
    Vec4 w{0};
    /// Not negative between the camera's near and far planes.
    Vec4 near_side{0};
    Vec4 far_side{0};
    /// The depth of the near plane; under perspective, its distance from the eye, which serves if it is
    /// oblique.
    double near_depth = 0;
    /// Whether the near plane is that of clip space, so that the shaders need not test it.
    bool near_in_clip_space = false;
    /// The world length of a pixel where `w` is 1.
    double pixel_length = 1;
    /// Pixels per unit of the draw list's screen sizes.
    double screen_unit = 1;
    /// The framebuffer, in pixels and in window units.
    PixelSize size;
    WindowSize window;
    PixelRect viewport;

    /// Pixels per window unit.
    [[nodiscard]] double scale() const { return size.width / window.width; }

    friend bool operator==(const RenderView&, const RenderView&) = default;
};

[[nodiscard]] RenderView make_render_view(const View& view, const Surface& surface);

[[nodiscard]] inline double evaluate(const Vec4& plane, const Vec3& offset) {
    return plane.x * offset.x + plane.y * offset.y + plane.z * offset.z + plane.w;
}

[[nodiscard]] double depth_of(const RenderView& eye, const Vec3& offset);

/// The world length of a pixel at an offset's depth. It is not positive behind the eye.
[[nodiscard]] inline double pixel_length_at(const RenderView& eye, const Vec3& offset) {
    return eye.pixel_length * evaluate(eye.w, offset);
}

/// In pixels from the bottom left, for an offset in front of the eye.
[[nodiscard]] glm::dvec2 to_pixels(const RenderView& eye, const Vec3& offset);

/// The four sides of the frustum behind a rectangle, as signed distances that are positive inside.
[[nodiscard]] std::array<Vec4, 4> side_planes(const RenderView& eye, const PixelRect& rect);

/// The part of the viewport that a box may cover, with a margin in pixels.
[[nodiscard]] PixelRect rect_around(const RenderView& eye, const Box& box, const glm::dmat4x3& to_offset,
                                    double margin);

/// The depths that the scene's depth buffer has to span.
struct DepthBounds {
    double nearest = 1;
    double farthest = 2;
    /// The usual reciprocal of the depth is too coarse at the far end of a deep span, so the shader then
    /// writes the depth itself, which is slower.
    bool linear = false;
};

/// Fills common.glsl's `Frame` block and binds it.
void set_frame(const Buffer& buffer, const RenderView& eye, DepthBounds span,
               std::span<const Plane> sections);

} // namespace raypick::render
