// Starts loading memory that is wanted soon, so that several cache misses can overlap.
#pragma once

#include "geometry/math.hpp"

#include <hwy/cache_control.h>

#include <atomic>
#include <cstddef>

namespace raypick::detail {

inline constexpr std::size_t cache_line = 64;

/// `count` must not be zero.
template <typename T>
RAYPICK_INLINE void prefetch_all(const T* first, std::size_t count = 1) {
    const auto* bytes = reinterpret_cast<const std::byte*>(first);
    const std::size_t size = count * sizeof(T);
    for (std::size_t offset = 0; offset < size; offset += cache_line)
        hwy::Prefetch(bytes + offset);
    hwy::Prefetch(bytes + size - 1);
    // GCC takes a function that only prefetches for one with no effect, and drops every call to it. The fence
    // is an effect that costs no instruction.
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

} // namespace raypick::detail
