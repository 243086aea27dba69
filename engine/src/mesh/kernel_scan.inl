// Passes over a whole mesh. Highway includes this once for each instruction set, so it has no guard.

using Wide = hn::CappedTag<float, 16>;
inline constexpr std::size_t widest = 16;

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

std::optional<Box> measure_positions(std::span<const Vec3f> positions) {
    const Wide d;
    const hn::RebindToSigned<Wide> di;
    auto low_x = hn::Set(d, max_coordinate);
    auto low_y = low_x;
    auto low_z = low_x;
    auto high_x = hn::Neg(low_x);
    auto high_y = high_x;
    auto high_z = high_x;
    // As bits, magnitudes keep their order and NaN is above them all.
    auto reach = hn::Zero(di);
    for_each_position_vector(positions, [&](std::size_t, auto x, auto y, auto z) {
        low_x = hn::Min(low_x, x);
        low_y = hn::Min(low_y, y);
        low_z = hn::Min(low_z, z);
        high_x = hn::Max(high_x, x);
        high_y = hn::Max(high_y, y);
        high_z = hn::Max(high_z, z);
        reach = hn::Max(hn::Max(reach, hn::BitCast(di, hn::Abs(x))),
                        hn::Max(hn::BitCast(di, hn::Abs(y)), hn::BitCast(di, hn::Abs(z))));
    });
    if (hn::GetLane(hn::MaxOfLanes(di, reach)) > std::bit_cast<std::int32_t>(max_coordinate))
        return std::nullopt;
    const auto least = [&](auto v) { return hn::GetLane(hn::MinOfLanes(d, v)); };
    const auto greatest = [&](auto v) { return hn::GetLane(hn::MaxOfLanes(d, v)); };
    return Box{{least(low_x), least(low_y), least(low_z)},
               {greatest(high_x), greatest(high_y), greatest(high_z)}};
}

std::uint32_t greatest_of_indices(std::span<const std::uint32_t> indices) {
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

/// For each vertex, four bits: whether it is surely left of the ray, right of it, above it and below it. A
/// triangle whose corners share a bit is missed. To stay on the stack, a large mesh's neighbouring vertices
/// share an entry, with the bits that all of them have.
struct SideCodes {
    static constexpr std::size_t capacity = 1 << 16;

    std::array<std::uint8_t, capacity + widest> entries;
    unsigned shift = 0;
};

HWY_INLINE void write_side_codes(std::span<const Vec3f> positions, const KernelRay& ray, float margin,
                                 std::uint8_t* codes) {
    const Wide d;
    const hn::RebindToSigned<Wide> di;
    const hn::Rebind<std::uint8_t, Wide> bytes;
    const Shear shear = shear_of(ray);
    std::array<float, 3> right{};
    std::array<float, 3> up{};
    right[shear.x] = up[shear.y] = 1;
    right[shear.z] = -shear.x_per_z;
    up[shear.z] = -shear.y_per_z;
    const std::array<float, 3> origin = ray.origin;
    for_each_position_vector(positions, [&](std::size_t first, auto x, auto y, auto z) {
        const auto sides = [&](const std::array<float, 3>& along, std::int32_t bit) {
            const float start = along[0] * origin[0] + along[1] * origin[1] + along[2] * origin[2];
            const auto offset = hn::MulAdd(
                hn::Set(d, along[0]), x,
                hn::MulAdd(hn::Set(d, along[1]), y, hn::MulSub(hn::Set(d, along[2]), z, hn::Set(d, start))));
            return hn::Or(
                hn::IfThenElseZero(hn::RebindMask(di, hn::Lt(offset, hn::Set(d, -margin))), hn::Set(di, bit)),
                hn::IfThenElseZero(hn::RebindMask(di, hn::Gt(offset, hn::Set(d, margin))),
                                   hn::Set(di, 2 * bit)));
        };
        hn::StoreU(hn::DemoteTo(bytes, hn::Or(sides(right, 1), sides(up, 4))), bytes, codes + first);
    });
}

/// Joins each pair of neighbouring codes, in place.
HWY_INLINE void halve_side_codes(std::uint8_t* codes, std::size_t count) {
    const hn::CappedTag<std::uint8_t, widest> d;
    for (std::size_t i = 0; i < count; i += 2 * hn::Lanes(d)) {
        auto even = hn::Zero(d);
        auto odd = even;
        hn::LoadInterleaved2(d, codes + i, even, odd);
        hn::StoreU(hn::And(even, odd), d, codes + i / 2);
    }
}

HWY_INLINE void fill_side_codes(SideCodes& table, const MeshData& mesh, const KernelRay& ray) {
    const std::span<const Vec3f> positions = mesh.vertices->positions;
    const float margin = ray.margin + box_margin * static_cast<float>(largest(reach_of(*mesh.bounds)));
    while ((positions.size() - 1) >> table.shift >= SideCodes::capacity)
        ++table.shift;
    if (table.shift == 0) {
        write_side_codes(positions, ray, margin, table.entries.data());
        return;
    }
    constexpr unsigned batch_bits = 13;
    constexpr std::size_t batch = std::size_t{1} << batch_bits;
    constexpr std::uint8_t all_sides = 0xF;
    const unsigned halvings = std::min(table.shift, batch_bits);
    std::fill_n(table.entries.begin(), SideCodes::capacity, all_sides);
    std::array<std::uint8_t, batch> codes;
    for (std::size_t first = 0; first < positions.size(); first += batch) {
        codes.fill(all_sides);
        write_side_codes(positions.subspan(first, std::min(batch, positions.size() - first)), ray, margin,
                         codes.data());
        for (unsigned i = 0; i < halvings; ++i)
            halve_side_codes(codes.data(), batch >> i);
        for (std::size_t i = 0; i < batch >> halvings; ++i)
            table.entries[(first >> table.shift) + i] &= codes[i];
    }
}

void scan_triangles(const MeshData& mesh, const KernelRay& ray, CandidateSink& sink) {
    SideCodes table;
    fill_side_codes(table, mesh, ray);
    const unsigned shift = table.shift;
    const std::span<const std::uint32_t> indices = mesh.topology->indices;
    const Shear shear = shear_of(ray);

    // What the codes let through is gathered into a leaf of its own.
    std::array<std::uint32_t, leaf_capacity> numbers{};
    std::array<float, 9 * leaf_capacity + leaf_capacity> rows{};
    const auto wants_more_after = [&](std::size_t count) {
        write_leaf_corners(mesh, {numbers.data(), count}, rows.data());
        return offer_triangles(rows.data(), count, numbers.data(), ray, shear, sink, ray.length) >= 0;
    };
    std::size_t gathered = 0;
    for (const std::uint32_t *corner = indices.data(), *end = corner + indices.size(); corner != end;
         corner += 3) {
        if (HWY_LIKELY((table.entries[corner[0] >> shift] & table.entries[corner[1] >> shift] &
                        table.entries[corner[2] >> shift]) != 0))
            continue;
        numbers[gathered++] = static_cast<std::uint32_t>((corner - indices.data()) / 3);
        if (gathered == leaf_capacity && !wants_more_after(std::exchange(gathered, 0)))
            return;
    }
    wants_more_after(gathered);
}
