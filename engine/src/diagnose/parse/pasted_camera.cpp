#include "diagnose/parse/pasted_camera.hpp"

#include "diagnose/print_precision.hpp"
#include "diagnose/search/picker_model.hpp"
#include "text/wording.hpp"

#include <glm/matrix.hpp>

#include <cmath>
#include <utility>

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

void unswap(UnderstoodCamera& camera) {
    Mat4& view = camera.matrices.view.matrix;
    Mat4& projection = camera.matrices.projection.matrix;
    if (view[3][3] == 0 && projection[3][3] == 1) {
        std::swap(view, projection);
        camera.notes.emplace_back(
            "The view and projection matrices look swapped, and were read the other way round.");
    }
}

/// A matrix that would do either way, such as a view from the origin, goes with the other one.
void untranspose(UnderstoodCamera& camera) {
    Mat4& view = camera.matrices.view.matrix;
    Mat4& projection = camera.matrices.projection.matrix;
    const Layout of_view = layout_of(view);
    const Layout of_projection = layout_of(projection);
    const auto mend = [&](Mat4& matrix, Layout own, Layout other, const std::string& name) {
        const bool is_transposed =
            own == Layout::transposed || (own == Layout::either && other == Layout::transposed);
        if (!is_transposed || matrix == glm::transpose(matrix))
            return;
        matrix = glm::transpose(matrix);
        camera.notes.push_back("The " + name +
                               " matrix looks transposed, and was read so. Give it in memory order, " +
                               "before any transposing for a shader.");
    };
    mend(view, of_view, of_projection, "view");
    mend(projection, of_projection, of_view, "projection");
}

/// In perspective, depth is `constant + slope / distance`, so the slope's sign says which way it runs.
void match_depth_direction(UnderstoodCamera& camera) {
    const Mat4& projection = camera.matrices.projection.matrix;
    const Depth actual = projection[3][2] > 0 ? Depth::reversed : Depth::standard;
    if (!has_perspective_form(projection) || projection[3][2] == 0 ||
        actual == camera.matrices.convention.depth)
        return;
    camera.matrices.convention.depth = actual;
    camera.notes.emplace_back(
        actual == Depth::reversed
            ? "The projection's depth is reversed, which was not stated. It was read as reversed."
            : "The projection's depth is not reversed, as was stated. It was read as standard.");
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

void check_depth_range(UnderstoodCamera& camera) {
    const Mat4& projection = camera.matrices.projection.matrix;
    const Convention stated = camera.matrices.convention;
    if (!has_camera_form(projection) || stated.depth == Depth::reversed)
        return;
    const Convention other{stated.clip == Clip::opengl ? Clip::direct3d : Clip::opengl, stated.depth};
    const double stated_near = distance_at(projection, depths_of(stated).near_side);
    const double other_near = distance_at(projection, depths_of(other).near_side);
    if (suits_better(camera.matrices, other_near, stated_near, distance_at(projection, 1)))
        camera.notes.push_back(
            "The projection does not seem to fit the stated clip. It looks made for depths from " +
            std::string{other.clip == Clip::opengl ? "-1 to 1 (opengl)" : "0 to 1 (direct3d, vulkan)"} +
            ", with its near plane at " + roughly(other_near) + "; as stated, that is at about " +
            roughly(stated_near) + ".");
}

/// Reversed depth is made for 0 to 1, and then comes to 0, not -1, at the far plane or at infinity.
void check_reversed_range(UnderstoodCamera& camera) {
    const Mat4& projection = camera.matrices.projection.matrix;
    Convention& convention = camera.matrices.convention;
    if (!has_perspective_form(projection) || convention != Convention{Clip::opengl, Depth::reversed} ||
        projection[2][2] * projection[2][3] < -0.5)
        return;
    convention.clip = Clip::direct3d;
    camera.notes.emplace_back(
        "The projection does not fit the stated clip: its depth never comes to -1. It was read "
        "with depths from 1 to 0 (direct3d).");
}

void check_y_direction(UnderstoodCamera& camera) {
    const bool flips_y = camera.matrices.projection.matrix[1][1] < 0;
    const bool is_vulkan = camera.matrices.convention.clip == Clip::vulkan;
    if (is_vulkan && !flips_y)
        camera.notes.emplace_back(
            "The projection does not seem to fit the stated clip: for vulkan it usually flips "
            "y. If you draw with a negative viewport height, state direct3d.");
    // Orthographic projections often flip y so as to count pixels from the top.
    if (!is_vulkan && flips_y && has_perspective_form(camera.matrices.projection.matrix))
        camera.notes.emplace_back(
            "The projection does not seem to fit the stated clip: it flips y, as for vulkan.");
}

} // namespace

UnderstoodCamera understand(const CameraMatrices& pasted) {
    UnderstoodCamera camera{pasted, {}};
    unswap(camera);
    untranspose(camera);
    match_depth_direction(camera);
    check_reversed_range(camera);
    check_depth_range(camera);
    check_y_direction(camera);
    return camera;
}

} // namespace raypick::detail
