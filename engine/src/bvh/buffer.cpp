#include "bvh/buffer.hpp"

#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace raypick::detail {

void prefer_large_pages([[maybe_unused]] std::span<std::byte> memory) {
#if defined(MADV_HUGEPAGE)
    constexpr std::size_t page = std::size_t{2} << 20;
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory.data()) % page;
    if (memory.size() >= skipped + page)
        madvise(memory.data() + skipped, (memory.size() - skipped) / page * page, MADV_HUGEPAGE);
#endif
}

} // namespace raypick::detail
