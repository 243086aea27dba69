// The sort that queries use.
#pragma once

#include <algorithm>
#include <functional>

namespace raypick::detail {

/// Sorts by rising key, with ties in any order. Each use of `std::sort` is 4 KB of WebAssembly, and each
/// heapsort a sixth of that.
template <typename Range, typename Key = std::identity>
void sort_by(Range&& range, Key key = {}) {
#if defined(RAYPICK_LEAST_CODE)
    std::ranges::make_heap(range, std::less{}, key);
    std::ranges::sort_heap(range, std::less{}, key);
#else
    std::ranges::sort(range, std::less{}, key);
#endif
}

} // namespace raypick::detail
