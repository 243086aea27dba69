/// What the heading of a ray list says about its columns.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace raypick::cli {

inline constexpr std::size_t ray_numbers = 6;

struct RayColumns {
    /// The columns of the origin's x, y and z, then of the direction's.
    std::array<std::size_t, ray_numbers> places{0, 1, 2, 3, 4, 5};
    std::size_t count = ray_numbers;
};

/// None unless the words name all six, as "ox", "origin x" and "dir_x" do. Throws `Error` where the names
/// that it knows rule out the usual order all the same.
[[nodiscard]] std::optional<RayColumns> columns_named(std::span<const std::string_view> words);

} // namespace raypick::cli
