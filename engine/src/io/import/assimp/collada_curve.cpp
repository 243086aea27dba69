#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/collada_curve.hpp"

#include "geometry/math.hpp"
#include "io/animation/channel.hpp"
#include "io/import/assimp/collada_nodes.hpp"
#include "io/text.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace raypick::io::collada {
namespace {

std::vector<double> finite_input(const Document& document, Element sampler, const char* semantic) {
    std::vector<double> numbers =
        numbers_in(document.find("source", input_url(sampler, semantic)).child("float_array"));
    if (!std::ranges::all_of(numbers, [](double number) { return detail::is_finite(number); }))
        throw Error{"a curve holds a number that is not finite"};
    return numbers;
}

void refuse_extrapolation(Element sampler) {
    std::vector<std::string_view> modes{sampler.attribute("pre_behavior").value(),
                                        sampler.attribute("post_behavior").value()};
    // Before version 1.5, Maya's exporters put them with the keys.
    for (const Element source : sampler.parent().children("source"))
        for (const Element technique : source.children("technique"))
            for (const char* kind : {"pre_infinity", "post_infinity"})
                modes.emplace_back(technique.child_value(kind));
    for (const std::string_view mode : modes)
        if (!mode.empty() && mode != "CONSTANT" && mode != "UNDEFINED")
            refuse(fmt::format("a curve that goes on past its keys as {}", in_quotes(mode)));
}

double cubic_bezier(const std::array<double, 4>& points, double s) {
    const double r = 1 - s;
    return r * r * (r * points[0] + 3 * s * points[1]) + s * s * (3 * r * points[2] + s * points[3]);
}

/// Returns the rotation that is left when scale and shear are taken out, by the Gram-Schmidt process.
detail::Mat3 rotation_in(const detail::Mat3& matrix) {
    const Vec3 x = detail::unit(matrix[0]) * (glm::determinant(matrix) < 0 ? -1.0 : 1.0);
    const Vec3 z = detail::unit(glm::cross(x, matrix[1]));
    return {x, glm::cross(z, x), z};
}

/// Turns a blend of two matrices, number by number, into one that rotates and does not shrink on the way.
void blend_rotations(const detail::Mat3& from, const detail::Mat3& to, double t, std::span<double> rows) {
    const detail::Mat3 start = rotation_in(from);
    const detail::Mat3 end = rotation_in(to);
    const detail::Mat3 blend = glm::mat3_cast(glm::slerp(glm::quat_cast(start), glm::quat_cast(end), t)) *
                               (glm::transpose(start) * from * (1 - t) + glm::transpose(end) * to * t);
    // A matrix that flattens its node has no rotation.
    if (detail::is_finite(Mat4{blend}))
        for (int i = 0; i < 9; ++i)
            rows[i / 3 * 4 + i % 3] = blend[i % 3][i / 3];
}

} // namespace

Curve::Curve(const Document& document, Element sampler)
    : times_{finite_input(document, sampler, "INPUT")}, values_{finite_input(document, sampler, "OUTPUT")},
      in_tangents_{finite_input(document, sampler, "IN_TANGENT")},
      out_tangents_{finite_input(document, sampler, "OUT_TANGENT")} {
    check_keyframe_count(times_.size());
    if (!std::ranges::is_sorted(times_) || values_.size() != width() * times_.size())
        throw Error{"a curve needs times that do not fall, and a value for each"};
    refuse_extrapolation(sampler);
    read_segments(document.find("source", input_url(sampler, "INTERPOLATION")).child("Name_array"));
}

void Curve::read_segments(Element names) {
    // Exporters that bake every frame may still call their keys Bezier, and give no tangents.
    const bool has_tangents = !in_tangents_.empty() || !out_tangents_.empty();
    for (const std::string_view name : words_in(names))
        if (name == "STEP")
            segments_.push_back(Segment::step);
        else if (name == "LINEAR" || (name == "BEZIER" && !has_tangents))
            segments_.push_back(Segment::linear);
        else if (name != "BEZIER")
            refuse(fmt::format("keys with the interpolation {}", in_quotes(name)));
        else if (in_tangents_.size() != 2 * values_.size() || out_tangents_.size() != 2 * values_.size())
            refuse("Bezier keys whose tangents are not pairs of a time and a value");
        else
            segments_.push_back(Segment::bezier);
    const Segment last = segments_.empty() ? Segment::linear : segments_.back();
    segments_.resize(times_.size(), last);
}

double Curve::bezier(std::size_t key, std::size_t component, double time) const {
    const std::size_t from = key * width() + component;
    const std::size_t to = from + width();
    // Control points within the segment make time rise along the curve, so that bisection finds it.
    const auto within = [&](double control) { return std::clamp(control, times_[key], times_[key + 1]); };
    const std::array times{times_[key], within(out_tangents_[2 * from]), within(in_tangents_[2 * to]),
                           times_[key + 1]};
    constexpr int bits = 40;
    double s = 0;
    for (int bit = 1; bit <= bits; ++bit)
        if (const double further = s + std::ldexp(1.0, -bit); cubic_bezier(times, further) <= time)
            s = further;
    return cubic_bezier({values_[from], out_tangents_[2 * from + 1], in_tangents_[2 * to + 1], values_[to]},
                        s);
}

std::vector<double> Curve::at(double time) const {
    const auto value = [&](std::size_t key) { return std::span{values_}.subspan(key * width(), width()); };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
    const std::size_t key = next == 0 ? 0 : next - 1;
    std::vector<double> result{value(key).begin(), value(key).end()};
    if (next == 0 || next == times_.size() || segments_[key] == Segment::step)
        return result;
    const double t = (time - times_[key]) / (times_[next] - times_[key]);
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i] = segments_[key] == Segment::bezier ? bezier(key, i, time)
                                                      : std::lerp(result[i], value(next)[i], t);
    if (constexpr std::size_t matrix = 16; result.size() == matrix && segments_[key] == Segment::linear)
        blend_rotations(detail::Mat3{matrix_from_rows(value(key))},
                        detail::Mat3{matrix_from_rows(value(next))}, t, result);
    return result;
}

} // namespace raypick::io::collada

#endif
