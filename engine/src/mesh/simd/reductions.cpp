#include "mesh/simd/reductions.hpp"

#include "geometry/aabb.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/simd/reductions.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {

#include "mesh/simd/position_vectors.inl"

HWY_NOINLINE std::optional<Box> bounds_of_run(std::span<const Vec3f> positions) {
    const Wide d;
    const hn::RebindToSigned<Wide> di;
    auto low_x = hn::Set(d, max_coordinate);
    auto low_y = low_x;
    auto low_z = low_x;
    auto high_x = hn::Neg(low_x);
    auto high_y = high_x;
    auto high_z = high_x;
    // As bits, magnitudes keep their order and NaN is above them all.
    auto magnitude = hn::Zero(di);
    for_each_position_vector(positions, [&](std::size_t, auto x, auto y, auto z) {
        low_x = hn::Min(low_x, x);
        low_y = hn::Min(low_y, y);
        low_z = hn::Min(low_z, z);
        high_x = hn::Max(high_x, x);
        high_y = hn::Max(high_y, y);
        high_z = hn::Max(high_z, z);
        magnitude = hn::Max(hn::Max(magnitude, hn::BitCast(di, hn::Abs(x))),
                            hn::Max(hn::BitCast(di, hn::Abs(y)), hn::BitCast(di, hn::Abs(z))));
    });
    if (hn::GetLane(hn::MaxOfLanes(di, magnitude)) > std::bit_cast<std::int32_t>(max_coordinate))
        return std::nullopt;
    const auto least = [&](auto v) { return hn::GetLane(hn::MinOfLanes(d, v)); };
    const auto greatest = [&](auto v) { return hn::GetLane(hn::MaxOfLanes(d, v)); };
    return Box{{least(low_x), least(low_y), least(low_z)},
               {greatest(high_x), greatest(high_y), greatest(high_z)}};
}

HWY_NOINLINE std::uint32_t greatest_of_run(std::span<const std::uint32_t> indices) {
    const hn::RebindToUnsigned<Wide> d;
    auto greatest = hn::Zero(d);
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= indices.size(); i += hn::Lanes(d))
        greatest = hn::Max(greatest, hn::LoadU(d, &indices[i]));
    std::uint32_t result = hn::GetLane(hn::MaxOfLanes(d, greatest));
    for (; i < indices.size(); ++i)
        result = std::max(result, indices[i]);
    return result;
}

std::optional<Box> bounds_of_positions(std::span<const Vec3f> positions) {
    std::optional<Box> all;
    for (std::size_t first = 0; first < positions.size(); first += longest_run) {
        const std::optional<Box> run =
            bounds_of_run(positions.subspan(first, std::min(longest_run, positions.size() - first)));
        if (!run)
            return std::nullopt;
        include(all, run);
    }
    return all;
}

std::uint32_t greatest_of_indices(std::span<const std::uint32_t> indices) {
    std::uint32_t greatest = 0;
    for (std::size_t first = 0; first < indices.size(); first += longest_run)
        greatest = std::max(
            greatest, greatest_of_run(indices.subspan(first, std::min(longest_run, indices.size() - first))));
    return greatest;
}

} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(bounds_of_positions);
HWY_EXPORT(greatest_of_indices);

std::optional<Box> bounds_of(std::span<const Vec3f> positions) {
    return HWY_DYNAMIC_DISPATCH(bounds_of_positions)(positions);
}

std::uint32_t greatest_index(std::span<const std::uint32_t> indices) {
    return HWY_DYNAMIC_DISPATCH(greatest_of_indices)(indices);
}

} // namespace raypick::detail
#endif
