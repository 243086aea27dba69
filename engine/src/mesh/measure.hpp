// The two passes that check a mesh, as vector code, since they are most of the wait for its first pick.
#pragma once

#include <raypick/geometry/shapes.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace raypick::detail {

/// Nothing in the kernel overflows up to this.
inline constexpr float max_coordinate = 1e28F;

/// Around one or more positions; none if a coordinate is NaN or beyond `max_coordinate`.
std::optional<Box> measure(std::span<const Vec3f> positions);

/// 0 for none.
std::uint32_t greatest_index(std::span<const std::uint32_t> indices);

} // namespace raypick::detail
