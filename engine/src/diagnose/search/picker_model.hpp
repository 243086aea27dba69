/// A model of the usual picker, which unprojects two NDC points, with a switch for each mistake.
#pragma once

#include "geometry/math.hpp"

#include <raypick/explain/mistakes.hpp>

#include <span>

namespace raypick::detail {

/// The NDC depths that stand for the near and far planes.
struct Depths {
    double near_side = -1;
    double far_side = 1;
};

[[nodiscard]] Depths depths_of(Convention convention);

/// A clip whose depths start at -1 if this one's start at 0, and the other way round.
[[nodiscard]] inline Clip with_other_depths(Clip clip) {
    return clip == Clip::opengl ? Clip::direct3d : Clip::opengl;
}

/// What `pixel_scale` multiplies by the wrong factor.
enum class Scaled { offset_cursor, bare_cursor };

/// How a point on the right ray is chosen.
enum class PointMeasure {
    far_plane,
    near_plane,
    ndc_depth,
    depth,     ///< along the line of sight
    from_eye,  ///< along the ray
    from_near, ///< along the ray, from the near plane
};

struct RayPoint {
    PointMeasure measure = PointMeasure::far_plane;
    double value = 1;

    friend bool operator==(const RayPoint&, const RayPoint&) = default;
};

/// Where the ray starts. None of these is a mistake.
enum class Start {
    near_plane,
    eye, ///< beside the eye, if orthographic
    /// Where the view matrix is left out or not inverted, those two are in another place than the real ones.
    real_near_plane,
    real_eye,
};

/// One way to write the code: its mistakes, and the form that each takes.
struct Picker {
    Mistakes mistakes{};
    double scale_factor = 1;
    Scaled scaled = Scaled::offset_cursor;
    Depths depths{};
    /// The point that is taken for a direction, or that a ray from a wrong origin aims at. With none, such a
    /// ray runs parallel to the right one.
    std::optional<RayPoint> point{};
    /// For `wrong_origin`.
    Vec3 origin{0, 0, 0};
    Start start = Start::near_plane;
    /// A harmless habit, such as aiming at the pixel's centre.
    WindowPoint pixel_offset{};
};

/// Each form that these mistakes can take with this camera, the commonest first. There is none if one of them
/// cannot be made with it.
[[nodiscard]] std::vector<Picker> forms_of(Mistakes mistakes, const View& view, Convention convention);

/// Every set of up to three of `mistakes`, the smaller first.
[[nodiscard]] std::vector<Mistakes> small_sets(std::span<const Mistake> mistakes);

enum class Arithmetic { in_double, in_float };

/// The half of the code that does not depend on the cursor.
struct Unprojection {
    Mat4 inverse{1.0};
    Vec3 eye{0, 0, 0};
    /// The eye and the line of sight where this code has them, and the way from there to the real ones.
    Vec3 own_eye{0, 0, 0};
    Vec3 own_axis{0, 0, 1};
    Mat4 own_to_real{1.0};
    Viewport viewport{};
    Clip clip = Clip::opengl;
    bool orthographic = false;
    Arithmetic arithmetic = Arithmetic::in_double;
};

/// The mistakes that change an `Unprojection`.
inline constexpr std::array matrix_mistakes{
    Mistake::fov_degrees, Mistake::integer_aspect,    Mistake::view_left_out, Mistake::matrix_order,
    Mistake::transposed,  Mistake::view_not_inverted, Mistake::not_inverted};

[[nodiscard]] Unprojection unprojection(const CameraMatrices& camera, const Viewport& viewport,
                                        Mistakes mistakes, Arithmetic arithmetic);

/// Any of it may be NaN.
struct ModelRay {
    Vec3 origin{0, 0, 0};
    /// Unit.
    Vec3 direction{0, 0, 0};
    /// Of the vector that the code made, before it was normalised.
    double length = 0;
    /// What the far point was divided by. Where rounding can reach zero, the ray turns round or is lost.
    double far_w = 1;
};

[[nodiscard]] ModelRay run(const Picker& picker, const Unprojection& through, WindowPoint cursor);

} // namespace raypick::detail
