/// Samples keyframes by the interpolations of glTF 2.0, appendix C: step, lerp or slerp, and cubic Hermite.
#pragma once

#include <raypick/io/document.hpp>

#include <memory>

namespace raypick::io {

enum class Property {
    // These are a node's.
    translation,
    rotation,
    scale,
    morph_weights,
    morph_weight,
    visible,
    selectable,
    // These are a material's.
    base_color,
    alpha_cutoff,
    texture_offset,
    texture_rotation,
    texture_scale,
};

[[nodiscard]] constexpr bool is_of_material(Property property) {
    return property >= Property::base_color;
}

enum class Interpolation { step, linear, cubic_spline };

/// Channels often share their keyframes.
using SharedNumbers = std::shared_ptr<const std::vector<double>>;

struct Channel {
    /// The index of a node or of a material, as the property says.
    std::uint32_t target = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    /// In seconds.
    SharedNumbers times{};
    /// A cubic spline has an in-tangent, a value and an out-tangent at each time.
    SharedNumbers values{};
    /// Which weight `Property::morph_weight` sets.
    std::uint32_t morph_target = 0;
};

/// Throws `Error` past the limit.
void check_keyframe_count(std::size_t keyframes);

/// Throws `Error` unless `sample` can take the channel. Its numbers must be known to be finite.
void check_channel(const Channel& channel);

/// Returns the components of the value at `time`, which is held at the first and last keyframes.
[[nodiscard]] std::vector<double> sample(const Channel& channel, double time);

} // namespace raypick::io
