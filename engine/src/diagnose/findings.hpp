/// What a diagnosis can find out, as plain values. Only wording/ puts them into words.
#pragma once

#include "geometry/math.hpp"

#include <raypick/explain/mistakes.hpp>

#include <variant>

namespace raypick::detail {

// Slips, which account for wrong rays in other terms than the known mistakes.

/// Those that have no number to tell.
enum class Pattern {
    same_ray,
    same_ray_through_center,
    same_ray_through_corner,
    pixels_as_ndc,
    pixels_as_fractions,
    fractions_as_pixels,
    x_ignored,
    y_ignored,
    only_mirrored, ///< as `Reading::mirror` says
    forward_negated,
    cursor_as_origin,
    arguments_swapped,
    one_click_late,
    parallel_in_perspective,
    x_and_y_swapped,
    world_axes,
    linear_in_angle,
    mirror_image,
    only_origins_right,
    only_column_right,
    only_row_right,
};

struct ConstantCursor {
    WindowPoint cursor;
};

/// The NDC `factor * cursor / size + constant`.
struct AxisFormula {
    double factor;
    double constant;
};

struct NdcFormula {
    AxisFormula x;
    AxisFormula y;
    AxisFormula right_y;
};

struct ShiftedCursor {
    enum class Cause { corner_subtracted_twice, border_kept, needless_offset };
    Vec2 by;
    Cause cause;
};

struct ScaledCursor {
    double factor;
};

/// The rays barely follow the cursor, and are elsewhere.
struct SwampedCursor {
    double factor;
};

struct OtherViewport {
    enum class Cause { stale_size, stale_size_and_projection, window, window_and_projection };
    Viewport theirs;
    Cause cause;
};

struct Compared {
    double theirs;
    double right;
};

struct OtherLens {
    enum class Cause { no_aspect, aspect_inverted, extents_swapped, whole_angle, no_tangent, stale };
    /// Each only where it differs. In perspective, the height is at a depth of 1.
    std::optional<Compared> half_height{};
    std::optional<Compared> aspect{};
    Cause cause;
};

/// How their camera differs from the right one. A part that is too small to tell is zero.
struct CameraMove {
    /// To the right, up and forward.
    Vec3 step;
    double turn_degrees;
};

struct MoveAndLens {
    CameraMove move;
    double half_height;
};

/// The origins do not go with the directions.
struct TurnedDirections {
    CameraMove move;
};

/// Their direction is the right one times this matrix of -1, 0 and 1.
struct PermutedAxes {
    Mat3 matrix;
};

/// The lines are right.
struct WrongStart {
    Compared depth;
};

/// The directions are right.
struct WrongOrigins {
    Vec3 first;
};

/// Each ray meets the right one, though at no common depth.
struct AimedFromElsewhere {
    Vec3 first_origin;
};

/// The lines meet in a point, but the angles between them are not those of any camera.
struct OtherApex {
    Vec3 point;
};

using Slip = std::variant<Pattern, ConstantCursor, NdcFormula, ShiftedCursor, ScaledCursor, SwampedCursor,
                          OtherViewport, OtherLens, CameraMove, MoveAndLens, TurnedDirections, PermutedAxes,
                          WrongStart, WrongOrigins, AimedFromElsewhere, OtherApex>;

enum class Mirror { none, left_right, up_down, both };
enum class Sense { forward, backward };

/// One way to read wrong rays: the slip that is left once they are unmirrored and turned forward.
struct Reading {
    Slip slip;
    Mirror mirror = Mirror::none;
    Sense sense = Sense::forward;
};

// The numbers of each kind of `RayFit`.

struct IgnoredCursorFit {};

struct CursorMapFit {
    Vec2 scale;
    Vec2 shift;
};

struct CameraFit {
    double turn_degrees;
    std::optional<Vec3> eye;
};

using Fit = std::variant<IgnoredCursorFit, CursorMapFit, CameraFit>;

// Notes, which stand beside the verdict.

/// Those that have no number to tell.
enum class Remark {
    // On the pasted camera.
    matrices_swapped,
    view_transposed,
    projection_transposed,
    read_as_reversed,
    read_as_standard,
    read_as_direct3d,
    y_not_flipped_for_vulkan,
    y_flipped_as_for_vulkan,
    right_if_view_is_inverted,
    // On the samples.
    several_cameras,
    keep_camera_still,
    cursor_outside,
    right_if_y_runs_up,
    not_a_ray,
    origin_needed,
    origin_unchecked,
    hit_needs_target,
    hit_needs_exact_ray,
    // On their code.
    harmless_noise,
    noise_hides_mistakes,
    no_divide_hides_mistakes,
};

/// The projection looks made for another range of depths than the stated one.
struct LikelierClip {
    Clip clip;
    double near_plane;
    double stated_near_plane;
};

struct HarmlessOffset {
    WindowPoint by;
};

struct FewDigits {
    double tolerance_in_pixels;
};

/// A mistake that gives the same rays only with this camera.
struct Coincidence {
    Mistake mistake;
};

/// three.js takes the direction's length for 1.
struct NotUnitLength {
    double length;
};

/// The last samples are right, and an earlier one is not.
struct LatestAreRight {
    std::size_t count;
};

/// The verdict's cause is that of the samples from the latest camera alone.
struct OnlyLatestExplained {
    std::size_t count;
};

/// A `Reading` among the notes fits as well as the verdict does.
using Note = std::variant<Remark, LikelierClip, HarmlessOffset, FewDigits, Coincidence, NotUnitLength,
                          LatestAreRight, OnlyLatestExplained, Reading>;

} // namespace raypick::detail
