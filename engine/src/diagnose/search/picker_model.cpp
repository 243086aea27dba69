#include "diagnose/search/picker_model.hpp"

#include <glm/trigonometric.hpp>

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

Vec4 picker_ndc(const Picker& picker, const Unprojection& through, WindowPoint cursor) {
    const Viewport& viewport = through.viewport;
    const WindowPoint offset =
        picker.mistakes.contains(Mistake::viewport_offset) ? WindowPoint{} : viewport.offset;
    const double offset_factor = picker.scaled == Scaled::offset_cursor ? picker.scale_factor : 1;
    const double x = (cursor.x + picker.pixel_offset.x) * picker.scale_factor - offset.x * offset_factor;
    const double y = (cursor.y + picker.pixel_offset.y) * picker.scale_factor - offset.y * offset_factor;
    Vec2 size{viewport.size.width, viewport.size.height};
    if (picker.mistakes.contains(Mistake::size_swapped))
        size = {size.y, size.x};
    Vec2 doubled = 2.0 * Vec2{x, y} / size;
    if (picker.mistakes.contains(Mistake::integer_division))
        doubled = {std::trunc(doubled.x), std::trunc(doubled.y)};
    const bool y_runs_down = (through.clip == Clip::vulkan) != picker.mistakes.contains(Mistake::y_flipped);
    const Vec2 ndc{doubled.x - 1, y_runs_down ? doubled.y - 1 : 1 - doubled.y};
    return {picker.mistakes.contains(Mistake::ndc_0_to_1) ? (ndc + 1.0) / 2.0 : ndc, 0, 1};
}

Vec4 unproject(const Unprojection& through, Vec4 ndc, double depth) {
    ndc.z = depth;
    if (through.arithmetic == Arithmetic::in_float)
        return Vec4{FloatMat4{through.inverse} * FloatVec4{ndc}};
    return through.inverse * ndc;
}

Vec3 divided(const Vec4& point, Arithmetic arithmetic) {
    if (arithmetic == Arithmetic::in_float)
        return Vec3{Vec3f{point} / static_cast<float>(point.w)};
    return Vec3{point} / point.w;
}

/// The line through the two unprojected points.
struct UnprojectedLine {
    Vec4 ndc;
    Vec3 near_point;
    Vec3 far_point;
    Vec3 direction;
    /// Its point at a depth of 0.
    Vec3 base;
};

Vec3 start_of(const Picker& picker, const Unprojection& through, const UnprojectedLine& line) {
    if (picker.mistakes.contains(Mistake::wrong_origin))
        return picker.origin;
    if (picker.mistakes.contains(Mistake::origin_at_eye))
        return through.eye;
    const Vec3 own = picker.start == Start::near_plane || picker.start == Start::real_near_plane
                         ? line.near_point
                         : line.base;
    return picker.start == Start::near_plane || picker.start == Start::eye
               ? own
               : Vec3{through.own_to_real * Vec4{own, 1}};
}

Vec3 point_on(const UnprojectedLine& line, RayPoint point, const Unprojection& through) {
    switch (point.measure) {
    case PointMeasure::far_plane:
        return line.far_point;
    case PointMeasure::near_plane:
        return line.near_point;
    case PointMeasure::ndc_depth:
        return divided(unproject(through, line.ndc, point.value), through.arithmetic);
    case PointMeasure::depth:
        return line.base +
               line.direction * (point.value / std::abs(glm::dot(line.direction, through.own_axis)));
    case PointMeasure::from_eye:
        return line.base + line.direction * point.value;
    case PointMeasure::from_near:
        break;
    }
    return line.near_point + line.direction * point.value;
}

/// The direction of a picker that mixes up points and directions, or aims from a wrong origin.
Vec3 aim_of(const Picker& picker, const Unprojection& through, const UnprojectedLine& line,
            const Vec3& origin) {
    const Vec3 point = point_on(line, *picker.point, through);
    if (picker.mistakes.contains(Mistake::point_as_direction))
        return point;
    if (!picker.mistakes.contains(Mistake::direction_as_point))
        return point - origin;
    const Vec3 direction =
        point - (picker.point->measure == PointMeasure::far_plane ? line.near_point : line.base);
    return direction - origin;
}

/// The points that need no number to be fitted.
std::vector<std::optional<RayPoint>> fixed_points(Mistakes mistakes) {
    using enum PointMeasure;
    if (mistakes.contains(Mistake::direction_as_point))
        return {RayPoint{depth}, RayPoint{from_eye}, RayPoint{far_plane}};
    if (mistakes.contains(Mistake::point_as_direction)) {
        std::vector<std::optional<RayPoint>> points{RayPoint{depth}, RayPoint{from_eye}, RayPoint{far_plane},
                                                    RayPoint{near_plane}};
        // Unity's ScreenToWorldPoint gives the eye for a mouse position, whose z is 0.
        if (mistakes.size() == 1)
            points.emplace_back(RayPoint{depth, 0});
        return points;
    }
    if (mistakes.contains(Mistake::origin_at_eye))
        return {std::nullopt, RayPoint{near_plane}, RayPoint{far_plane}, RayPoint{depth}};
    return {std::nullopt};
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
    const Clip other = with_other_depths(right.clip);
    if (right.depth == Depth::standard)
        return {depths_of({other, Depth::standard})};
    return {depths_of({right.clip, Depth::standard}), depths_of({other, Depth::reversed}),
            depths_of({other, Depth::standard})};
}

/// Each of `pickers` with each of `values` for one member.
template <typename Value>
void branch(std::vector<Picker>& pickers, Value Picker::* member, const std::vector<Value>& values) {
    std::vector<Picker> branched;
    branched.reserve(pickers.size() * values.size());
    for (const Picker& picker : pickers)
        for (const Value& value : values)
            branched.emplace_back(picker).*member = value;
    pickers = std::move(branched);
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

std::vector<Picker> forms_of(Mistakes mistakes, const View& view, Convention convention) {
    for (const Mistake mistake : ray_mistakes)
        if (mistakes.contains(mistake) && !can_be_made(mistake, view))
            return {};
    std::vector<Picker> pickers{Picker{.mistakes = mistakes, .depths = depths_of(convention)}};
    if (mistakes.contains(Mistake::pixel_scale)) {
        branch(pickers, &Picker::scale_factor, scale_factors(view.viewport()));
        if (can_be_made(Mistake::viewport_offset, view) && !mistakes.contains(Mistake::viewport_offset))
            branch(pickers, &Picker::scaled, {Scaled::offset_cursor, Scaled::bare_cursor});
    }
    if (mistakes.contains(Mistake::depth_range))
        branch(pickers, &Picker::depths, wrong_depths(convention));
    branch(pickers, &Picker::point, fixed_points(mistakes));
    // Here the start shows in the direction, even if no origin is given.
    if (mistakes.contains(Mistake::direction_as_point))
        branch(pickers, &Picker::start, {Start::eye, Start::near_plane});
    return pickers;
}

std::vector<Mistakes> small_sets(std::span<const Mistake> mistakes) {
    std::vector<Mistakes> sets{Mistakes{}};
    for (std::size_t place = 0; place < sets.size() && sets[place].size() < 3; ++place) {
        // Each set grows only by mistakes after its last, so that none is made twice.
        const auto is_member = [&](Mistake mistake) { return sets[place].contains(mistake); };
        for (auto next = std::find_if(mistakes.rbegin(), mistakes.rend(), is_member).base();
             next != mistakes.end(); ++next)
            sets.emplace_back(Mistakes{sets[place]}).insert(*next);
    }
    return sets;
}

Unprojection unprojection(const CameraMatrices& camera, const Viewport& viewport, Mistakes mistakes,
                          Arithmetic arithmetic) {
    const Mat4 camera_to_world = exact_inverse(camera.view.matrix);
    Mat4 first = mistakes.contains(Mistake::view_not_inverted) ? camera_to_world : camera.view.matrix;
    if (mistakes.contains(Mistake::view_left_out))
        first = Mat4{1.0};
    const Mat4 own_camera = exact_inverse(first);
    const Mat4 own_to_real = camera_to_world * first;
    Mat4 second = rebuilt(camera.projection.matrix, viewport, mistakes);
    if (mistakes.contains(Mistake::matrix_order))
        std::swap(first, second);
    Mat4 inverse = second * first;
    // Inverting the factors apart keeps the digits that their product loses.
    if (!mistakes.contains(Mistake::not_inverted))
        inverse = arithmetic == Arithmetic::in_double
                      ? exact_inverse(first) * exact_inverse(second)
                      : Mat4{glm::inverse(FloatMat4{second} * FloatMat4{first})};
    return {.inverse = mistakes.contains(Mistake::transposed) ? glm::transpose(inverse) : inverse,
            .eye = Vec3{camera_to_world[3]},
            .own_eye = Vec3{own_camera[3]},
            .own_axis = glm::normalize(Vec3{own_camera[2]}),
            .own_to_real = own_to_real,
            .viewport = viewport,
            .clip = camera.convention.clip,
            .orthographic = !has_perspective(camera.projection.matrix),
            .arithmetic = arithmetic};
}

ModelRay run(const Picker& picker, const Unprojection& through, WindowPoint cursor) {
    const Vec4 ndc = picker_ndc(picker, through, cursor);
    Vec4 near_side = unproject(through, ndc, picker.depths.near_side);
    Vec4 far_side = unproject(through, ndc, picker.depths.far_side);
    if (picker.mistakes.contains(Mistake::no_w_divide))
        near_side.w = far_side.w = 1;
    const Vec3 near_point = divided(near_side, through.arithmetic);
    const Vec3 far_point = divided(far_side, through.arithmetic);

    // A far point at infinity still has a direction. Its w is then zero but for the rounding of a matrix
    // inverse and a product, which is some tens of double's last places.
    const bool is_at_infinity =
        through.arithmetic == Arithmetic::in_double && std::abs(far_side.w) <= 1e-14 * std::abs(near_side.w);
    Vec3 along = is_at_infinity ? Vec3{far_side} / near_side.w : far_point - near_point;
    const Vec3 direction = along / glm::length(along);
    // So far off that nothing beside it shows in a direction.
    constexpr double distant = 1e18;
    const UnprojectedLine line{
        ndc, near_point, is_at_infinity ? near_point + direction * distant : far_point, direction,
        through.orthographic ? near_point - direction * glm::dot(near_point - through.own_eye, direction)
                             : through.own_eye};

    const Vec3 origin = start_of(picker, through, line);
    if (picker.point)
        along = aim_of(picker, through, line, origin);
    if (picker.mistakes.contains(Mistake::reversed))
        along = -along;
    if (picker.mistakes.contains(Mistake::zero_direction))
        along = {0, 0, 0};
    const double length = glm::length(along);
    return {.origin = origin,
            .direction = along / length,
            .length = is_at_infinity && !picker.point ? Ray::endless : length,
            .far_w = is_at_infinity ? 0 : far_side.w};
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
        mistakes.contains(Mistake::float_precision) ? Arithmetic::in_float : Arithmetic::in_double;
    const ModelRay made = run(forms_of(mistakes, view, camera.convention).front(),
                              unprojection(camera, view.viewport(), mistakes, arithmetic), cursor);
    if (!is_finite(made.origin) || !is_finite(made.direction) || made.direction == Vec3{0, 0, 0})
        return std::nullopt;
    // These scramble the two points, so their distance says nothing of how far the code would look.
    const bool is_scrambled = std::ranges::any_of(
        std::array{Mistake::no_w_divide, Mistake::transposed, Mistake::matrix_order, Mistake::not_inverted,
                   Mistake::point_as_direction, Mistake::direction_as_point},
        [&](Mistake mistake) { return mistakes.contains(mistake); });
    return Ray{made.origin, made.direction, is_scrambled ? Ray::endless : made.length};
}

} // namespace raypick
