/// A camera in a viewport: from the cursor to a ray, and from a point to the screen.
#pragma once

#include <raypick/camera/camera.hpp>
#include <raypick/camera/viewport.hpp>

#include <optional>

namespace raypick {

/// Cheap to make every frame; it allocates nothing.
class View {
public:
    /// Any camera as five plane equations in camera-relative space, `point - eye`.
    struct Frustum {
        Vec3 eye{0, 0, 0};
        /// Normalised device coordinates (NDC), y up, are `x / w` and `y / w`. In front of the eye, `w` is
        /// positive.
        Vec4 x{0, 0, 0, 0};
        Vec4 y{0, 0, 0, 0};
        Vec4 w{0, 0, 0, 0};
        /// Not negative between the planes. With no far plane, `far_side` is a positive constant.
        Vec4 near_side{0, 0, 0, 0};
        Vec4 far_side{0, 0, 0, 0};
    };

    /// Throws `Error` for a viewport with a negative size or scale, or a number that is not finite.
    View(const Camera& camera, const Viewport& viewport);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const Viewport& viewport() const { return viewport_; }

    /// Where the rays of a perspective view meet; in an orthographic one, the origin of view space.
    [[nodiscard]] const Vec3& eye() const { return frustum_.eye; }
    [[nodiscard]] bool is_orthographic() const;
    [[nodiscard]] const Frustum& frustum() const { return frustum_; }

private:
    Camera camera_;
    Viewport viewport_;
    Frustum frustum_;
};

/// The ray under the cursor, from the near plane to the far plane, with a unit direction. There is none
/// outside the viewport.
[[nodiscard]] std::optional<Ray> cursor_ray(const View& view, WindowPoint cursor);

/// The same, also outside the viewport, for a drag that has left it.
[[nodiscard]] Ray ray_through(const View& view, WindowPoint cursor);

/// Where a point is drawn, which may be outside the viewport. Nowhere, if it is not in front of a
/// perspective camera's eye.
[[nodiscard]] std::optional<WindowPoint> project(const View& view, const Xyz& point);

/// The length in the world of one window unit at a point's depth, for handles of a constant size on screen.
[[nodiscard]] double world_per_window_unit(const View& view, const Xyz& point);

/// The camera's matrices: the caller's own, or right-handed ones in OpenGL's convention.
[[nodiscard]] CameraMatrices matrices(const View& view);

/// The same camera with its projection rewritten for another convention.
[[nodiscard]] CameraMatrices matrices(const View& view, Convention convention);

} // namespace raypick
