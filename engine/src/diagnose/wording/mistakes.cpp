#include <raypick/explain/mistakes.hpp>

#include "diagnose/wording/remedies.hpp"

#include <algorithm>

namespace raypick {
namespace {

using detail::Remedy;

struct MistakeWords {
    std::string_view id;
    /// What to tell the users of an engine, who write no matrix algebra.
    Remedy remedy = Remedy::unprojection;
    std::string_view what;
    std::string_view fix;
    /// Where code with row vectors needs other advice.
    std::string_view fix_for_rows{};
};

/// With no default, the compiler reports a mistake that has no row. The advice is for columns and OpenGL.
constexpr MistakeWords words_of(Mistake mistake) {
    switch (mistake) {
    case Mistake::viewport_offset:
        return {"viewport_offset", Remedy::offset, "does not subtract the viewport's offset",
                "Subtract the viewport's top left corner from the cursor before dividing by its size."};
    case Mistake::pixel_scale:
        return {"pixel_scale", Remedy::units, "mixes window units and framebuffer pixels",
                "Take the cursor and the viewport in the same units: both window units, or both framebuffer "
                "pixels."};
    case Mistake::y_flipped:
        return {"y_flipped", Remedy::ndc, "has y upside down",
                "Use y = 1 - 2 * y / height: the cursor's y runs down, and clip space's runs up."};
    case Mistake::no_w_divide:
        return {"no_w_divide", Remedy::unprojection, "uses the unprojected points without dividing by w",
                "Divide each unprojected point by its w: vec3(p) / p.w.",
                "Divide each unprojected point by its w: XMVector3TransformCoord does, XMVector3Transform "
                "does not."};
    case Mistake::fov_degrees:
        return {"fov_degrees", Remedy::lens, "passes degrees where radians are expected",
                "Build the picking projection with glm::radians(fov), or reuse the one that you draw with.",
                "Build the picking projection with XMConvertToRadians(fov), or reuse the one that you draw "
                "with."};
    case Mistake::integer_aspect:
        return {"integer_aspect", Remedy::lens, "divides width by height as integers",
                "Use float(width) / float(height) for the aspect."};
    case Mistake::transposed:
        return {
            "transposed", Remedy::unprojection, "uses the inverse matrix transposed",
            "Put the point on the right, inverse * point, and do not transpose the matrix.",
            "Put the point on the left, point * inverse, and do not use the copy transposed for the shader."};
    case Mistake::matrix_order:
        return {"matrix_order", Remedy::unprojection,
                "inverts view * projection in place of projection * view",
                "With column vectors, use inverse(projection * view).",
                "With row vectors, use inverse(view * projection)."};
    case Mistake::view_left_out:
        return {"view_left_out", Remedy::unprojection, "leaves the ray in view space",
                "Unproject through inverse(projection * view), not inverse(projection) alone.",
                "Unproject through inverse(view * projection), not inverse(projection) alone."};
    case Mistake::reversed:
        return {"reversed", Remedy::direction, "subtracts the far point from the near one",
                "The direction is far - near."};
    case Mistake::origin_at_eye:
        return {"origin_at_eye", Remedy::origin, "starts an orthographic ray at the eye",
                "Orthographic rays are parallel: start at the unprojected near point, and go toward the far "
                "one."};
    case Mistake::depth_range:
        return {"depth_range", Remedy::unprojection, "unprojects at another convention's depths",
                "Unproject the near point at depth -1 and the far point at depth 1."};
    case Mistake::float_precision:
        return {"float_precision", Remedy::unprojection,
                "is right on paper, but float gives noise or NaN with this camera",
                "Unproject two depths short of the far plane through the projection alone, then turn the "
                "direction by the view and start at the eye; or work in double."};
    case Mistake::far_root:
        return {"far_root", Remedy::hit_test, "takes the far root, where the ray leaves the sphere",
                "Take the smaller root, and the larger one only when the smaller is negative."};
    case Mistake::hit_behind_start:
        return {"hit_behind_start", Remedy::hit_test, "accepts a hit behind the ray's start",
                "Refuse a negative distance."};
    case Mistake::hit_past_end:
        return {"hit_past_end", Remedy::hit_test, "accepts a hit past the ray's end",
                "Refuse a distance beyond the far point's."};
    case Mistake::not_normalized:
        return {"not_normalized", Remedy::hit_test, "takes the direction for a unit vector, which it is not",
                "Normalize the direction once, and use that same vector to find the distance and to place "
                "the point."};
    case Mistake::plane_sign:
        return {"plane_sign", Remedy::hit_test, "has the sign of d wrong",
                "For a plane through P, the distance is dot(N, P - origin) / dot(N, direction); in dot(N, x) "
                "+ d = 0, d is -dot(N, P)."};
    case Mistake::model_ignored:
        return {
            "model_ignored", Remedy::hit_test, "ignores the model matrix",
            "Carry the ray into the shape's space by inverse(model), with w = 1 for the origin and 0 for the "
            "direction."};
    case Mistake::point_as_direction:
        return {
            "point_as_direction", Remedy::direction, "uses a point on the ray as its direction",
            "Subtract the ray's origin from the point. A direction goes through a matrix with w = 0, not 1."};
    case Mistake::direction_as_point:
        return {"direction_as_point", Remedy::end_point, "uses the direction as the ray's end point",
                "Add the origin: the end is origin + direction * length."};
    case Mistake::view_not_inverted:
        return {"view_not_inverted", Remedy::unprojection,
                "carries the ray from view space through the view matrix, not its inverse",
                "Use inverse(view): the view matrix goes from the world to the camera, and the ray goes the "
                "other way."};
    case Mistake::not_inverted:
        return {"not_inverted", Remedy::unprojection,
                "unprojects through the camera's matrix without inverting it",
                "Use inverse(projection * view).", "Use inverse(view * projection)."};
    case Mistake::integer_division:
        return {"integer_division", Remedy::ndc, "divides the cursor by the viewport's size as integers",
                "Use 2.0f * x / width and 2.0f * y / height."};
    case Mistake::size_swapped:
        return {"size_swapped", Remedy::ndc, "divides x by the height and y by the width",
                "Divide x by the width, and y by the height."};
    case Mistake::ndc_0_to_1:
        return {"ndc_0_to_1", Remedy::ndc, "has x and y run from 0 to 1, where NDC run from -1 to 1",
                "Double each and subtract 1, as in x = 2 * x / width - 1."};
    case Mistake::zero_direction:
        return {"zero_direction", Remedy::direction, "gives a direction of no length",
                "Unproject the two points at different depths, and check that the direction is assigned."};
    case Mistake::wrong_origin:
        return {"wrong_origin", Remedy::origin, "starts every ray at one point that is not the eye",
                "Start at the unprojected near point, or at the camera's position in the world: the "
                "translation of inverse(view)."};
    }
    return {};
}

constexpr int mistake_bits = 32;

constexpr bool ray_mistakes_is_complete() {
    for (int number = 0; number < mistake_bits; ++number) {
        const auto mistake = static_cast<Mistake>(number);
        const MistakeWords words = words_of(mistake);
        if ((!words.id.empty() && words.remedy != Remedy::hit_test) !=
            (std::ranges::count(ray_mistakes, mistake) == 1))
            return false;
    }
    return words_of(static_cast<Mistake>(mistake_bits)).id.empty();
}
static_assert(ray_mistakes_is_complete(),
              "a mistake is missing from ray_mistakes, or Mistakes has no bit for it");

std::string_view depth_advice(Convention convention) {
    if (convention.depth == Depth::reversed)
        return convention.clip == Clip::opengl
                   ? "Depth is reversed: unproject the near point at depth 1 and the far point at depth -1."
                   : "Depth is reversed: unproject the near point at depth 1 and the far point at depth 0.";
    return convention.clip == Clip::opengl
               ? words_of(Mistake::depth_range).fix
               : "Unproject the near point at depth 0 and the far point at depth 1.";
}

} // namespace

std::vector<Mistake> Mistakes::list() const {
    std::vector<Mistake> members;
    for (int number = 0; number < mistake_bits; ++number)
        if (const auto mistake = static_cast<Mistake>(number); contains(mistake))
            members.push_back(mistake);
    std::sort(members.begin(), members.end(), [](Mistake a, Mistake b) { return id_of(a) < id_of(b); });
    return members;
}

std::string_view id_of(Mistake mistake) {
    return words_of(mistake).id;
}

std::string_view describe(Mistake mistake, Vectors vectors) {
    if (mistake == Mistake::matrix_order && vectors == Vectors::rows)
        return "inverts projection * view in place of view * projection";
    return words_of(mistake).what;
}

std::string_view advise(Mistake mistake, Vectors vectors, Convention convention, GameEngine engine) {
    const MistakeWords words = words_of(mistake);
    if (engine == GameEngine::three && mistake == Mistake::not_normalized)
        return "Call direction.normalize() before raycaster.set(origin, direction), or let "
               "raycaster.setFromCamera(pointer, camera) make the ray.";
    if (engine != GameEngine::none)
        return detail::advice_on(words.remedy, engine);
    if (mistake == Mistake::depth_range)
        return depth_advice(convention);
    if (mistake == Mistake::y_flipped && convention.clip == Clip::vulkan)
        return "Use y = 2 * y / height - 1: in Vulkan, clip space's y runs down as the cursor's does.";
    return vectors == Vectors::rows && !words.fix_for_rows.empty() ? words.fix_for_rows : words.fix;
}

} // namespace raypick
