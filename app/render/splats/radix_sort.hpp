/// A sort whose time grows in step with the count, however the keys are spread.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace raypick::render {

struct Keyed {
    float key = 0;
    std::uint32_t value = 0;
};

/// By rising key, and stable. It sorts on all of a float's bits, so a few distant splats cost the rest no
/// precision.
inline void radix_sort(std::vector<Keyed>& list) {
    constexpr unsigned digit_bits = 11;
    std::vector<Keyed> sorted(list.size());
    for (unsigned shift = 0; shift < 32; shift += digit_bits) {
        const auto digit_of = [shift](const Keyed& entry) {
            // With these bits flipped, floats are in the order of unsigned integers.
            const auto bits = std::bit_cast<std::uint32_t>(entry.key);
            return ((bits >> 31U != 0 ? ~bits : bits | 1U << 31U) >> shift) & ((1U << digit_bits) - 1);
        };
        std::array<std::uint32_t, 1U << digit_bits> places{};
        for (const Keyed& entry : list)
            ++places[digit_of(entry)];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const Keyed& entry : list)
            sorted[places[digit_of(entry)]++] = entry;
        list.swap(sorted);
    }
}

} // namespace raypick::render
