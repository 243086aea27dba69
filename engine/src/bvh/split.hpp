#pragma once

#include "bvh/extent.hpp"

#include <bit>
#include <cstdint>
#include <span>

namespace raypick::detail {

/// The builder keeps a primitive's number in a spare lane of its box. The extra bit makes that lane an
/// ordinary float, since arithmetic on a subnormal one is slow.
inline constexpr std::uint32_t number_marker = 1U << 30;

inline void set_number(Extent& box, std::size_t number) {
    box.lanes[3] = std::bit_cast<float>(static_cast<std::uint32_t>(number) | number_marker);
}
inline std::uint32_t number_of(const Extent& box) {
    return std::bit_cast<std::uint32_t>(box.lanes[3]) & ~number_marker;
}

struct Split {
    /// How many boxes are on the first side: never none, never all.
    std::uint32_t first_side;
    /// Of all the boxes together; an estimate when they are many.
    float half_area;
};

/// Reorders two or more boxes into two sides. Below a certain depth it halves them, which bounds the tree's.
Split split(std::span<Extent> boxes, unsigned depth);

} // namespace raypick::detail
