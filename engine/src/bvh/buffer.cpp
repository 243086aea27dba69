#include "bvh/buffer.hpp"

#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace raypick::detail {

#if defined(MADV_HUGEPAGE)

namespace {

/// Advises on the large pages that lie wholly in `memory` and end past `from`.
void advise_on_pages(std::span<std::byte> memory, std::size_t from, int advice) {
    constexpr std::size_t page = std::size_t{2} << 20;
    std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory.data()) % page;
    if (from > skipped)
        skipped += (from - skipped) / page * page;
    if (memory.size() >= skipped + page)
        madvise(memory.data() + skipped, (memory.size() - skipped) / page * page, advice);
}

} // namespace

void prefer_large_pages(std::span<std::byte> memory) {
    advise_on_pages(memory, 0, MADV_HUGEPAGE);
}

void discard_pages(std::span<std::byte> memory, std::size_t from) {
    advise_on_pages(memory, from, MADV_DONTNEED);
}

#else

void prefer_large_pages(std::span<std::byte>) {}
void discard_pages(std::span<std::byte>, std::size_t) {}

#endif

} // namespace raypick::detail
