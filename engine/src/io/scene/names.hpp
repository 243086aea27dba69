/// Lists the keywords of a scene file, in the order of the types and enumerators that they stand for.
#pragma once

#include <array>
#include <string_view>

namespace raypick::io {

inline constexpr int scene_version = 1;

inline constexpr auto geometry_names = std::to_array<std::string_view>(
    {"plane", "sphere", "box", "mesh", "polyline", "points", "generated", "model", "billboard"});
inline constexpr std::array<std::string_view, 2> billboard_unit_names{"window", "world"};
inline constexpr std::array<std::string_view, 4> generator_names{"sphere", "box", "grid", "torus_knot"};
inline constexpr std::array<std::string_view, 3> clip_names{"opengl", "direct3d", "vulkan"};

} // namespace raypick::io
