/// The cursor-to-ray code that most programs have, with a switch for each mistake.
#pragma once

#include "geometry/numbers.hpp"

#include <raypick/explain/mistakes.hpp>

#include <span>

namespace raypick::detail {

/// The depths that stand for the near and far planes.
struct Depths {
    double near_side = -1;
    double far_side = 1;
};

[[nodiscard]] Depths depths_of(Convention convention);

/// What `pixel_scale` multiplies by the wrong factor.
enum class Scaled { offset_cursor, bare_cursor };

/// What `origin_at_eye` makes of the direction.
enum class Aim { near_to_far, eye_to_near, eye_to_far };

/// Where the ray starts. None of these is a mistake.
enum class Start {
    near_plane,
    eye,        ///< beside the eye, if orthographic
    space_zero, ///< the eye of view space, for code that leaves the view out
};

/// One way to write the code: its mistakes, and the form that each takes.
struct Code {
    Mistakes mistakes{};
    double scale_factor = 1;
    Scaled scaled = Scaled::offset_cursor;
    Depths depths{};
    Aim aim = Aim::near_to_far;
    Start start = Start::near_plane;
    /// A harmless habit, such as aiming at the pixel's centre.
    WindowPoint nudge{};
};

/// Each form that these mistakes can take with this camera, the commonest first. There is none if one of them
/// cannot be made with it.
[[nodiscard]] std::vector<Code> forms_of(Mistakes mistakes, const View& view, Convention convention);

/// Every set of up to three of `mistakes`, the smaller first.
[[nodiscard]] std::vector<Mistakes> small_sets(std::span<const Mistake> mistakes);

enum class Arithmetic { on_paper, in_float };

/// The half of the code that does not depend on the cursor.
struct Unprojection {
    Mat4 inverse{1.0};
    Vec3 eye{0, 0, 0};
    Viewport viewport{};
    Clip clip = Clip::opengl;
    bool orthographic = false;
    Arithmetic arithmetic = Arithmetic::on_paper;
};

/// The mistakes that change an `Unprojection`.
inline constexpr std::array matrix_mistakes{Mistake::fov_degrees, Mistake::integer_aspect,
                                            Mistake::view_left_out, Mistake::matrix_order,
                                            Mistake::transposed};

[[nodiscard]] Unprojection unprojection(const CameraMatrices& camera, const Viewport& viewport,
                                        Mistakes mistakes, Arithmetic arithmetic);

/// Any of it may be NaN.
struct MadeRay {
    Vec3 origin{0, 0, 0};
    /// Unit.
    Vec3 direction{0, 0, 0};
    double length = 0;
    /// What the far point was divided by. Where rounding can reach zero, the ray turns round or is lost.
    double far_w = 1;
};

[[nodiscard]] MadeRay run(const Code& code, const Unprojection& through, WindowPoint cursor);

} // namespace raypick::detail
