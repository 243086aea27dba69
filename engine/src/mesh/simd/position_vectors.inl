// Loads positions as SIMD vectors of x, y and z. Highway includes this once for each instruction set, so it
// has no guard.

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::CappedTag<float, 16>;
inline constexpr std::size_t widest = 16;

/// A long loop calls a function for each run of this many. WebAssembly starts as slow code, and a function is
/// replaced by its optimised form only between calls.
inline constexpr std::size_t longest_run = 8192;

/// Calls `take(first, x, y, z)` for each vector of positions. The last is filled up with the last position.
template <typename Take>
HWY_INLINE void for_each_position_vector(std::span<const Vec3f> positions, const Take& take) {
    const Wide d;
    const std::size_t lanes = hn::Lanes(d);
    std::array<float, 3 * widest> tail{};
    for (std::size_t first = 0; first < positions.size(); first += lanes) {
        const float* source = &positions[first].x;
        if (HWY_UNLIKELY(first + lanes > positions.size())) {
            for (std::size_t lane = 0; lane < lanes; ++lane)
                std::memcpy(&tail[3 * lane], &positions[std::min(first + lane, positions.size() - 1)],
                            sizeof(Vec3f));
            source = tail.data();
        }
        auto x = hn::Zero(d);
        auto y = x;
        auto z = x;
        hn::LoadInterleaved3(d, source, x, y, z);
        take(first, x, y, z);
    }
}
