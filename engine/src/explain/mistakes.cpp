#include <raypick/explain/mistakes.hpp>

#include <algorithm>
#include <bit>

namespace raypick {
namespace {

struct MistakeWords {
    std::string_view id;
    std::string_view what;
    std::string_view fix;
};

/// In the order of `Mistake`, for column vectors and OpenGL.
constexpr std::array<MistakeWords, 19> mistake_words{{
    {"viewport_offset", "does not subtract the viewport's offset",
     "Subtract the viewport's top left corner from the cursor before dividing by its size."},
    {"pixel_scale", "mixes window units and framebuffer pixels",
     "Take the cursor and the viewport in the same units: both window units, or both framebuffer pixels."},
    {"y_flipped", "has y upside down",
     "Use y = 1 - 2 * y / height: the cursor's y runs down, and clip space's runs up."},
    {"no_w_divide", "uses the unprojected points without dividing by w",
     "Divide each unprojected point by its w: vec3(p) / p.w."},
    {"fov_degrees", "passes degrees where radians are expected",
     "Build the picking projection with glm::radians(fov), or reuse the one that you draw with."},
    {"integer_aspect", "divides width by height as integers",
     "Use float(width) / float(height) for the aspect."},
    {"transposed", "uses the inverse matrix transposed",
     "Put the point on the right, inverse * point, and do not transpose the matrix."},
    {"matrix_order", "inverts view * projection in place of projection * view",
     "With column vectors, use inverse(projection * view)."},
    {"view_left_out", "leaves the ray in view space",
     "Unproject through inverse(projection * view), not inverse(projection) alone."},
    {"reversed", "subtracts the far point from the near one", "The direction is far - near."},
    {"origin_at_eye", "starts an orthographic ray at the eye",
     "Orthographic rays are parallel: start at the unprojected near point, and go toward the far one."},
    {"depth_range", "unprojects at another convention's depths",
     "Unproject the near point at depth -1 and the far point at depth 1."},
    {"float_precision", "is right on paper, but float gives noise or NaN with this camera",
     "Unproject two depths short of the far plane through the projection alone, then turn the direction by "
     "the view and start at the eye; or work in double."},
    {"far_root", "takes the far root, where the ray leaves the sphere",
     "Take the smaller root, and the larger one only when the smaller is negative."},
    {"hit_behind_start", "accepts a hit behind the ray's start", "Refuse a negative distance."},
    {"hit_past_end", "accepts a hit past the ray's end", "Refuse a distance beyond the far point's."},
    {"not_normalized", "takes the direction for a unit vector, which it is not",
     "Normalize the direction once, and use that same vector to find the distance and to place the point."},
    {"plane_sign", "has the sign of d wrong",
     "For a plane through P, the distance is dot(N, P - origin) / dot(N, direction); in dot(N, x) + d = 0, "
     "d is -dot(N, P)."},
    {"model_ignored", "ignores the model matrix",
     "Carry the ray into the shape's space by inverse(model), with w = 1 for the origin and 0 for the "
     "direction."},
}};
static_assert(mistake_words.size() == static_cast<std::size_t>(Mistake::model_ignored) + 1);

const MistakeWords& words_of(Mistake mistake) {
    return mistake_words.at(static_cast<std::size_t>(mistake));
}

std::uint32_t bit_of(Mistake mistake) {
    return std::uint32_t{1} << static_cast<unsigned>(mistake);
}

std::string_view depth_advice(Convention convention) {
    if (convention.depth == Depth::reversed)
        return convention.clip == Clip::opengl
                   ? "Depth is reversed: unproject the near point at depth 1 and the far point at depth -1."
                   : "Depth is reversed: unproject the near point at depth 1 and the far point at depth 0.";
    return convention.clip == Clip::opengl
               ? words_of(Mistake::depth_range).fix
               : "Unproject the near point at depth 0 and the far point at depth 1.";
}

std::string_view row_vector_advice(Mistake mistake) {
    switch (mistake) {
    case Mistake::no_w_divide:
        return "Divide each unprojected point by its w: XMVector3TransformCoord does, XMVector3Transform "
               "does not.";
    case Mistake::fov_degrees:
        return "Build the picking projection with XMConvertToRadians(fov), or reuse the one that you draw "
               "with.";
    case Mistake::transposed:
        return "Put the point on the left, point * inverse, and do not use the copy transposed for the "
               "shader.";
    case Mistake::matrix_order:
        return "With row vectors, use inverse(view * projection).";
    case Mistake::view_left_out:
        return "Unproject through inverse(view * projection), not inverse(projection) alone.";
    default:
        return words_of(mistake).fix;
    }
}

} // namespace

Mistakes::Mistakes(std::initializer_list<Mistake> mistakes) {
    for (const Mistake mistake : mistakes)
        insert(mistake);
}

void Mistakes::insert(Mistake mistake) {
    bits_ |= bit_of(mistake);
}

void Mistakes::erase(Mistake mistake) {
    bits_ &= ~bit_of(mistake);
}

bool Mistakes::contains(Mistake mistake) const {
    return (bits_ & bit_of(mistake)) != 0;
}

bool Mistakes::empty() const {
    return bits_ == 0;
}

std::size_t Mistakes::size() const {
    return static_cast<std::size_t>(std::popcount(bits_));
}

std::vector<Mistake> Mistakes::list() const {
    std::vector<Mistake> members;
    for (std::size_t number = 0; number < mistake_words.size(); ++number)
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

std::string_view advise(Mistake mistake, Vectors vectors, Convention convention) {
    if (mistake == Mistake::depth_range)
        return depth_advice(convention);
    if (mistake == Mistake::y_flipped && convention.clip == Clip::vulkan)
        return "Use y = 2 * y / height - 1: in Vulkan, clip space's y runs down as the cursor's does.";
    return vectors == Vectors::rows ? row_vector_advice(mistake) : words_of(mistake).fix;
}

} // namespace raypick
