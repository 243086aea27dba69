#include "diagnose/parse/pasted_camera.hpp"

#include "diagnose/print_precision.hpp"
#include "diagnose/search/picker_model.hpp"

namespace raypick::detail {
namespace {

bool has_affine_form(const Mat4& m) {
    return m[0][3] == 0 && m[1][3] == 0 && m[2][3] == 0 && m[3][3] == 1;
}

/// w is the depth, in either handedness.
bool has_perspective_form(const Mat4& m) {
    return m[0][3] == 0 && m[1][3] == 0 && std::abs(m[2][3]) == 1 && m[3][3] == 0;
}

bool has_camera_form(const Mat4& m) {
    return has_affine_form(m) || has_perspective_form(m);
}

enum class Layout { plain, transposed, either };

Layout layout_of(const Mat4& m) {
    if (!has_camera_form(glm::transpose(m)))
        return Layout::plain;
    return has_camera_form(m) ? Layout::either : Layout::transposed;
}

void unswap(CameraMatrices& camera, std::vector<Note>& notes) {
    if (camera.view.matrix[3][3] == 0 && camera.projection.matrix[3][3] == 1) {
        std::swap(camera.view, camera.projection);
        notes.emplace_back(Remark::matrices_swapped);
    }
}

/// A matrix that would do either way, such as a view from the origin, goes with the other one.
void untranspose(CameraMatrices& camera, std::vector<Note>& notes) {
    const Layout of_view = layout_of(camera.view.matrix);
    const Layout of_projection = layout_of(camera.projection.matrix);
    const auto mend = [&](Mat4& matrix, Layout own, Layout other, Remark remark) {
        const Mat4 transposed = glm::transpose(matrix);
        if ((own == Layout::either ? other : own) == Layout::transposed && matrix != transposed) {
            matrix = transposed;
            notes.emplace_back(remark);
        }
    };
    mend(camera.view.matrix, of_view, of_projection, Remark::view_transposed);
    mend(camera.projection.matrix, of_projection, of_view, Remark::projection_transposed);
}

void match_depth(CameraMatrices& camera, std::vector<Note>& notes) {
    const Mat4& projection = camera.projection.matrix;
    Convention& convention = camera.convention;
    if (!has_perspective_form(projection))
        return;
    // In perspective, depth is `constant + slope / distance`, so the slope's sign says which way it runs.
    const Depth actual = projection[3][2] > 0 ? Depth::reversed : Depth::standard;
    if (projection[3][2] != 0 && actual != convention.depth) {
        convention.depth = actual;
        notes.emplace_back(actual == Depth::reversed ? Remark::read_as_reversed : Remark::read_as_standard);
    }
    // Reversed depth is made for 0 to 1, and then comes to 0, not -1, at the far plane or at infinity.
    if (convention == Convention{Clip::opengl, Depth::reversed} &&
        projection[2][2] * projection[2][3] >= -0.5) {
        convention.clip = Clip::direct3d;
        notes.emplace_back(Remark::read_as_direct3d);
    }
}

/// The distance at which a projection gives a depth, signed if it is orthographic.
double distance_at(const Mat4& projection, double depth) {
    if (has_perspective_form(projection))
        return projection[3][2] / (depth - projection[2][2] * projection[2][3]);
    return (depth - projection[3][2]) / std::abs(projection[2][2]);
}

/// Any projection is valid for both depth ranges, with another near plane. But people choose round ones.
bool suits_better(const CameraMatrices& camera, double other_near, double stated_near, double far_plane) {
    const Mat4& projection = camera.projection.matrix;
    if (!has_perspective_form(projection)) {
        // People put an orthographic near plane within the first twentieth of the range.
        const auto is_usual = [&](double near_plane) {
            return near_plane > 0 && near_plane < far_plane / 20;
        };
        const bool starts_at_eye = projection[3][2] == 0 || projection[3][2] == -1;
        return is_usual(other_near) && !is_usual(stated_near) && !starts_at_eye;
    }
    const PrintPrecision printed = precision_of(camera);
    // The near plane is a quotient of two printed entries, each made by a few operations in float.
    const double relative_error = 2 * (printed.error_of(projection[3][2]) / std::abs(projection[3][2]) +
                                       printed.error_of(projection[2][2])) +
                                  3e-7;
    return other_near > 0 && stated_near > 0 &&
           significant_digits(other_near, relative_error * other_near) <= 2 &&
           significant_digits(stated_near, relative_error * stated_near) >= 3;
}

void check_depth_range(const CameraMatrices& camera, std::vector<Note>& notes) {
    const Mat4& projection = camera.projection.matrix;
    if (!has_camera_form(projection) || camera.convention.depth == Depth::reversed)
        return;
    const Clip other = with_other_depths(camera.convention.clip);
    const double stated_near = distance_at(projection, depths_of(camera.convention).near_side);
    const double other_near = distance_at(projection, depths_of({other}).near_side);
    if (suits_better(camera, other_near, stated_near, distance_at(projection, 1)))
        notes.emplace_back(LikelierClip{other, other_near, stated_near});
}

void check_y_direction(const CameraMatrices& camera, std::vector<Note>& notes) {
    const bool flips_y = camera.projection.matrix[1][1] < 0;
    const bool is_vulkan = camera.convention.clip == Clip::vulkan;
    if (is_vulkan && !flips_y)
        notes.emplace_back(Remark::y_not_flipped_for_vulkan);
    // Orthographic projections often flip y so as to count pixels from the top.
    if (!is_vulkan && flips_y && has_perspective_form(camera.projection.matrix))
        notes.emplace_back(Remark::y_flipped_as_for_vulkan);
}

} // namespace

UnderstoodCamera understand(const Camera::Description& given) {
    if (const auto* look_at = std::get_if<LookAt>(&given))
        return {*look_at, {}};
    CameraMatrices camera = std::get<CameraMatrices>(given);
    std::vector<Note> notes;
    unswap(camera, notes);
    untranspose(camera, notes);
    match_depth(camera, notes);
    check_depth_range(camera, notes);
    check_y_direction(camera, notes);
    return {camera, std::move(notes)};
}

} // namespace raypick::detail
