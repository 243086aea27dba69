#include "camera/frustum.hpp"

#include <glm/ext/matrix_clip_space.hpp>

namespace raypick {

using namespace detail;

namespace {

Mat4 view_matrix_of(const LookAt& camera) {
    const Basis basis = basis_of(camera);
    const Mat3 rotation = glm::transpose(Mat3{basis.right, basis.up, basis.back});
    Mat4 view{rotation};
    view[3] = {-(rotation * camera.eye), 1};
    return view;
}

Mat4 projection_of(const LookAt& camera, double aspect) {
    const auto [near_plane, far_plane] = camera.depth;
    if (const auto* lens = std::get_if<Perspective>(&camera.lens)) {
        const bool endless = far_plane >= Ray::endless;
        Mat4 projection = glm::perspectiveRH_NO(to_radians(lens->fov_y_degrees), aspect, near_plane,
                                                endless ? 2 * near_plane : far_plane);
        if (endless) { // GLM 0.9.9 has no infinite projection whose depth range is in its name
            projection[2][2] = -1;
            projection[3][2] = -2 * near_plane;
        }
        return projection;
    }
    const double half = half_height_at(camera.lens, 1);
    return glm::orthoRH_NO(-half * aspect, half * aspect, -half, half, near_plane, far_plane);
}

} // namespace

CameraMatrices matrices(const View& view) {
    if (const auto* camera = std::get_if<LookAt>(&view.camera().description()))
        return {view_matrix_of(*camera), projection_of(*camera, aspect_of(view.viewport())), {}};
    return std::get<CameraMatrices>(view.camera().description());
}

CameraMatrices matrices(const View& view, Convention convention) {
    CameraMatrices result = matrices(view);
    const Convention from = result.convention;
    Mat4 rows = glm::transpose(result.projection.matrix);
    if ((from.clip == Clip::vulkan) != (convention.clip == Clip::vulkan))
        rows[1] = -rows[1];
    if (from.depth != convention.depth)
        rows[2] = from.clip == Clip::opengl ? -rows[2] : rows[3] - rows[2];
    if (from.clip == Clip::opengl && convention.clip != Clip::opengl)
        rows[2] = (rows[2] + rows[3]) / 2.0;
    if (from.clip != Clip::opengl && convention.clip == Clip::opengl)
        rows[2] = 2.0 * rows[2] - rows[3];
    result.projection = glm::transpose(rows);
    result.convention = convention;
    return result;
}

} // namespace raypick
