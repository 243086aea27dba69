#include "explain/usual_code.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::detail {
namespace {

using FloatMat4 = glm::mat<4, 4, float, glm::packed_highp>;
using FloatVec4 = glm::vec<4, float, glm::packed_highp>;

bool has_perspective(const Mat4& projection) {
    return projection[2][3] != 0;
}

/// The projection that their picking code builds for itself.
Mat4 rebuilt(Mat4 projection, const Viewport& viewport, Mistakes mistakes) {
    if (mistakes.contains(Mistake::fov_degrees) && has_perspective(projection)) {
        const double tangent = std::abs(projection[2][3] / projection[1][1]);
        const double zoom = tangent / std::tan(glm::degrees(std::atan(tangent)));
        projection[0][0] *= zoom;
        projection[1][1] *= zoom;
    }
    if (mistakes.contains(Mistake::integer_aspect)) {
        const double aspect = viewport.size.width / viewport.size.height;
        projection[0][0] *= aspect / std::floor(aspect);
    }
    return projection;
}

Mat4 exact_inverse(const Mat4& matrix) {
    return glm::inverse(matrix);
}

Vec4 device_point(const Code& code, const Unprojection& through, WindowPoint cursor) {
    const Viewport& viewport = through.viewport;
    const WindowPoint offset =
        code.mistakes.contains(Mistake::viewport_offset) ? WindowPoint{} : viewport.offset;
    const double offset_factor = code.scaled == Scaled::offset_cursor ? code.scale_factor : 1;
    const double x = (cursor.x + code.nudge.x) * code.scale_factor - offset.x * offset_factor;
    const double y = (cursor.y + code.nudge.y) * code.scale_factor - offset.y * offset_factor;
    const double down = 2 * y / viewport.size.height - 1;
    const bool y_runs_down = (through.clip == Clip::vulkan) != code.mistakes.contains(Mistake::y_flipped);
    return {2 * x / viewport.size.width - 1, y_runs_down ? down : -down, 0, 1};
}

Vec4 unproject(const Unprojection& through, Vec4 device, double depth) {
    device.z = depth;
    if (through.arithmetic == Arithmetic::in_float)
        return Vec4{FloatMat4{through.inverse} * FloatVec4{device}};
    return through.inverse * device;
}

Vec3 divided(const Vec4& point, Arithmetic arithmetic) {
    if (arithmetic == Arithmetic::in_float)
        return Vec3{Vec3f{point} / static_cast<float>(point.w)};
    return Vec3{point} / point.w;
}

Vec3 start_of(const Code& code, const Unprojection& through, const Vec3& near_point, const Vec3& direction) {
    if (code.start == Start::near_plane)
        return near_point;
    const Vec3 eye = code.start == Start::eye ? through.eye : Vec3{0, 0, 0};
    return through.orthographic ? near_point - direction * glm::dot(near_point - eye, direction) : eye;
}

std::vector<double> scale_factors(const Viewport& viewport) {
    const std::vector<double> scales = viewport.scale != 1 && viewport.scale > 0
                                           ? std::vector{viewport.scale}
                                           : std::vector<double>{2, 1.5, 1.25, 1.75, 3, 2.5, 2.25};
    std::vector<double> factors;
    for (const double scale : scales)
        factors.insert(factors.end(), {1 / scale, scale});
    return factors;
}

std::vector<Depths> wrong_depths(Convention right) {
    const Clip other = right.clip == Clip::opengl ? Clip::direct3d : Clip::opengl;
    if (right.depth == Depth::standard)
        return {depths_of({other, Depth::standard})};
    return {depths_of({right.clip, Depth::standard}), depths_of({other, Depth::reversed}),
            depths_of({other, Depth::standard})};
}

/// Each of `codes` with each of `values` for one member.
template <typename Value>
void branch(std::vector<Code>& codes, Value Code::*member, const std::vector<Value>& values) {
    std::vector<Code> branched;
    branched.reserve(codes.size() * values.size());
    for (const Code& code : codes)
        for (const Value& value : values)
            branched.emplace_back(code).*member = value;
    codes = std::move(branched);
}

bool can_be_made(Mistake mistake, const View& view) {
    const Viewport& viewport = view.viewport();
    switch (mistake) {
    case Mistake::viewport_offset:
        return viewport.offset != WindowPoint{};
    case Mistake::integer_aspect:
        return std::fmod(viewport.size.width, viewport.size.height) != 0;
    case Mistake::fov_degrees:
        return !view.is_orthographic();
    case Mistake::origin_at_eye:
        return view.is_orthographic();
    default:
        return true;
    }
}

} // namespace

Depths depths_of(Convention convention) {
    const double lowest = convention.clip == Clip::opengl ? -1 : 0;
    return convention.depth == Depth::standard ? Depths{lowest, 1} : Depths{1, lowest};
}

std::vector<Code> forms_of(Mistakes mistakes, const View& view, Convention convention) {
    for (const Mistake mistake : ray_mistakes)
        if (mistakes.contains(mistake) && !can_be_made(mistake, view))
            return {};
    std::vector<Code> codes{Code{.mistakes = mistakes, .depths = depths_of(convention)}};
    if (mistakes.contains(Mistake::pixel_scale)) {
        branch(codes, &Code::scale_factor, scale_factors(view.viewport()));
        if (can_be_made(Mistake::viewport_offset, view) && !mistakes.contains(Mistake::viewport_offset))
            branch(codes, &Code::scaled, {Scaled::offset_cursor, Scaled::bare_cursor});
    }
    if (mistakes.contains(Mistake::depth_range))
        branch(codes, &Code::depths, wrong_depths(convention));
    if (mistakes.contains(Mistake::origin_at_eye))
        branch(codes, &Code::aim, {Aim::near_to_far, Aim::eye_to_near, Aim::eye_to_far});
    return codes;
}

std::vector<Mistakes> small_sets(std::span<const Mistake> mistakes) {
    std::vector<Mistakes> sets{Mistakes{}};
    const std::size_t count = mistakes.size();
    for (const Mistake mistake : mistakes)
        sets.push_back({mistake});
    for (std::size_t a = 0; a < count; ++a)
        for (std::size_t b = a + 1; b < count; ++b)
            sets.push_back({mistakes[a], mistakes[b]});
    for (std::size_t a = 0; a < count; ++a)
        for (std::size_t b = a + 1; b < count; ++b)
            for (std::size_t c = b + 1; c < count; ++c)
                sets.push_back({mistakes[a], mistakes[b], mistakes[c]});
    return sets;
}

Unprojection unprojection(const CameraMatrices& camera, const Viewport& viewport, Mistakes mistakes,
                          Arithmetic arithmetic) {
    Mat4 first = mistakes.contains(Mistake::view_left_out) ? Mat4{1.0} : camera.view.matrix;
    Mat4 second = rebuilt(camera.projection.matrix, viewport, mistakes);
    if (mistakes.contains(Mistake::matrix_order))
        std::swap(first, second);
    // Inverting the factors apart keeps the digits that their product loses.
    const Mat4 inverse = arithmetic == Arithmetic::on_paper
                             ? exact_inverse(first) * exact_inverse(second)
                             : Mat4{glm::inverse(FloatMat4{second} * FloatMat4{first})};
    return {.inverse = mistakes.contains(Mistake::transposed) ? glm::transpose(inverse) : inverse,
            .eye = Vec3{exact_inverse(camera.view.matrix)[3]},
            .viewport = viewport,
            .clip = camera.convention.clip,
            .orthographic = !has_perspective(camera.projection.matrix),
            .arithmetic = arithmetic};
}

MadeRay run(const Code& code, const Unprojection& through, WindowPoint cursor) {
    const Vec4 device = device_point(code, through, cursor);
    Vec4 near_side = unproject(through, device, code.depths.near_side);
    Vec4 far_side = unproject(through, device, code.depths.far_side);
    if (code.mistakes.contains(Mistake::no_w_divide))
        near_side.w = far_side.w = 1;
    const Vec3 near_point = divided(near_side, through.arithmetic);
    const Vec3 far_point = divided(far_side, through.arithmetic);

    // On paper, a far point at infinity still has a direction. Its w is then zero but for rounding.
    const bool is_endless =
        through.arithmetic == Arithmetic::on_paper && std::abs(far_side.w) <= 1e-14 * std::abs(near_side.w);
    Vec3 along = is_endless ? Vec3{far_side} / near_side.w : far_point - near_point;
    if (code.aim != Aim::near_to_far)
        along = (code.aim == Aim::eye_to_near ? near_point : far_point) - through.eye;
    if (code.mistakes.contains(Mistake::reversed))
        along = -along;

    const double length = glm::length(along);
    const Vec3 direction = along / length;
    return {.origin = code.mistakes.contains(Mistake::origin_at_eye)
                          ? through.eye
                          : start_of(code, through, near_point, direction),
            .direction = direction,
            .length = is_endless ? Ray::endless : length,
            .far_w = is_endless ? 0 : far_side.w};
}

} // namespace raypick::detail

namespace raypick {

std::optional<Ray> mistaken_ray(const View& view, WindowPoint cursor, Mistakes mistakes) {
    using namespace detail;
    for (const Mistake mistake : ray_mistakes)
        if (!can_be_made(mistake, view))
            mistakes.erase(mistake);
    const CameraMatrices camera = matrices(view);
    const auto arithmetic =
        mistakes.contains(Mistake::float_precision) ? Arithmetic::in_float : Arithmetic::on_paper;
    const MadeRay made = run(forms_of(mistakes, view, camera.convention).front(),
                             unprojection(camera, view.viewport(), mistakes, arithmetic), cursor);
    if (!is_finite(made.origin) || !is_finite(made.direction) || made.direction == Vec3{0, 0, 0})
        return std::nullopt;
    // These scramble the two points, so their distance says nothing of how far the code would look.
    const bool is_scrambled = mistakes.contains(Mistake::no_w_divide) ||
                              mistakes.contains(Mistake::transposed) ||
                              mistakes.contains(Mistake::matrix_order);
    return Ray{made.origin, made.direction, is_scrambled ? Ray::endless : made.length};
}

} // namespace raypick
