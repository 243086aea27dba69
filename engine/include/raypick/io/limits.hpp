/// Input past these is refused with an `Error` that names the limit. Later versions may raise them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace raypick::io::limits {

inline constexpr std::uint64_t scene_file_bytes = std::uint64_t{256} << 20;
inline constexpr std::uint64_t model_file_bytes = std::uint64_t{4} << 30;
/// Of one row of a ray list or an XYZ file.
inline constexpr std::size_t table_row_bytes = std::size_t{1} << 16;
/// Of arrays and objects in a scene file or a glTF file.
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t objects = 1'000'000;
/// In all the objects of a scene together.
inline constexpr std::size_t parts = 4'000'000;
inline constexpr std::size_t sections = 64;
/// In all the different generated meshes of a scene together.
inline constexpr std::uint64_t generated_triangles = 50'000'000;
/// Gaussian splats in one part.
inline constexpr std::size_t splats = 50'000'000;
/// Of the width and the height of a texture, in pixels.
inline constexpr std::uint32_t image_side = 16'384;
/// In all the textures of a model that are decoded.
inline constexpr std::uint64_t image_pixels = std::uint64_t{1} << 30;
/// In one skin.
inline constexpr std::size_t joints = 65'536;
/// Of a model's skinned parts, each counted once for every joint of its skin.
inline constexpr std::size_t joint_matrices = 4'000'000;
/// In one model: glTF's GPU instances, 3MF's components, and nodes that have a second parent.
inline constexpr std::size_t instances = 1'000'000;
/// In one channel of an animation.
inline constexpr std::size_t keyframes = 10'000'000;

} // namespace raypick::io::limits
