#include "io/animation/channel.hpp"

#include <raypick/error.hpp>
#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

namespace raypick::io {
namespace {

using Components = std::span<const double>;

std::size_t values_per_key(const Channel& channel) {
    return channel.interpolation == Interpolation::cubic_spline ? 3 : 1;
}

/// Returns none where the count depends on the mesh.
std::optional<std::size_t> component_count(Property property) {
    switch (property) {
    case Property::morph_weight:
    case Property::visible:
    case Property::selectable:
    case Property::alpha_cutoff:
    case Property::texture_rotation:
        return 1;
    case Property::texture_offset:
    case Property::texture_scale:
        return 2;
    case Property::translation:
    case Property::scale:
        return 3;
    case Property::rotation:
    case Property::base_color:
        return 4;
    case Property::morph_weights:
        break;
    }
    return std::nullopt;
}

double dot_product(Components a, Components b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Returns the weights of two quaternions on the shorter arc between them.
std::array<double, 2> slerp_weights(Components a, Components b, double t) {
    // Quantized quaternions are not quite of unit length.
    const double length_a = std::sqrt(dot_product(a, a));
    const double length_b = std::sqrt(dot_product(b, b));
    const double cosine = dot_product(a, b) / (length_a * length_b);
    const double sign = cosine < 0 ? -1 : 1;
    if (!(std::abs(cosine) < 1))
        return {1 - t, sign * t};
    // The usual division by the angle's sine is left out, since a rotation may have any length.
    const double angle = std::acos(std::abs(cosine));
    return {std::sin((1 - t) * angle) / length_a, sign * std::sin(t * angle) / length_b};
}

} // namespace

void check_keyframe_count(std::size_t keyframes) {
    if (keyframes > limits::keyframes)
        throw Error{fmt::format("there are more keyframes than the limit of {}", limits::keyframes)};
}

void check_channel(const Channel& channel) {
    const std::vector<double>& times = *channel.times;
    check_keyframe_count(times.size());
    if (times.empty() || !std::is_sorted(times.begin(), times.end()))
        throw Error{"a channel needs keyframes, with times that do not fall"};
    const std::size_t values = times.size() * values_per_key(channel);
    const std::size_t width = component_count(channel.property).value_or(channel.values->size() / values);
    if (channel.values->size() != values * width)
        throw Error{fmt::format("a channel's {} numbers do not fit its {} keyframes", channel.values->size(),
                                times.size())};
}

std::vector<double> sample(const Channel& channel, double time) {
    const std::vector<double>& times = *channel.times;
    const std::size_t stride = values_per_key(channel);
    const std::size_t width = channel.values->size() / (times.size() * stride);
    const auto element = [&](std::size_t index) {
        return Components{*channel.values}.subspan(index * width, width);
    };
    const auto value = [&](std::size_t key) { return element(key * stride + stride / 2); };

    const auto next =
        static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
    const std::size_t key = next == 0 ? 0 : next - 1;
    std::vector<double> result{value(key).begin(), value(key).end()};
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::step)
        return result;

    const double interval = times[next] - times[key];
    const double t = (time - times[key]) / interval;
    if (channel.interpolation == Interpolation::cubic_spline) {
        const Components out_tangent = element(3 * key + 2);
        const Components in_tangent = element(3 * next);
        const double ease = t * t * (3 - 2 * t);
        for (std::size_t i = 0; i < width; ++i)
            result[i] += ease * (value(next)[i] - result[i]) +
                         interval * t * (1 - t) * ((1 - t) * out_tangent[i] - t * in_tangent[i]);
        return result;
    }
    const std::array<double, 2> weights = channel.property == Property::rotation
                                              ? slerp_weights(value(key), value(next), t)
                                              : std::array{1 - t, t};
    for (std::size_t i = 0; i < width; ++i)
        result[i] = weights[0] * result[i] + weights[1] * value(next)[i];
    return result;
}

} // namespace raypick::io
