// A ray against a mesh with no BVH, culled by outcodes. Highway includes this once for each instruction set,
// so it has no guard.

/// For each vertex, four bits: whether it is surely left of the ray, right of it, above it and below it. A
/// triangle whose corners share a bit is missed. To stay on the stack, a large mesh's neighbouring vertices
/// share an entry, with the bits that all of them have.
struct SideCodes {
    static constexpr std::size_t capacity = 1 << 16;

    std::array<std::uint8_t, capacity + widest> entries;
    unsigned shift = 0;
};

HWY_NOINLINE void write_side_codes(std::span<const Vec3f> positions, const KernelRay& ray, float margin,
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
    const std::span<const Vec3f> positions = scanned_positions(mesh);
    const float margin = ray.margin + box_margin * static_cast<float>(mesh.magnitude);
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

/// The corners of the first triangle that the codes let through, or else `end`.
HWY_NOINLINE const std::uint32_t* first_unculled(const std::uint8_t* codes, unsigned shift,
                                                 const std::uint32_t* corner, const std::uint32_t* end) {
    while (corner != end &&
           (codes[corner[0] >> shift] & codes[corner[1] >> shift] & codes[corner[2] >> shift]) != 0)
        corner += 3;
    return corner;
}

template <typename Retest>
HWY_NOINLINE void scan(const MeshData& mesh, const KernelRay& ray, const Retest& retest) {
    SideCodes table;
    fill_side_codes(table, mesh, ray);
    const std::span<const std::uint32_t> indices = mesh.topology->indices;
    const Shear shear = shear_of(ray);

    // What the codes let through is gathered into a leaf of its own.
    std::array<std::uint32_t, leaf_capacity> numbers{};
    LeafRows rows{};
    const std::span<const Vec3f> positions = scanned_positions(mesh);
    const auto wants_more_after = [&](std::size_t count) {
        write_leaf_rows(count, rows.data(), [&](std::size_t n) {
            return positions[indices[std::size_t{3} * numbers[n / 3] + n % 3]];
        });
        for (unsigned bits = possible_triangles(rows.data(), count, ray, shear); bits != 0;
             bits &= bits - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
            if (retest(LeafTriangle{&rows[lane], count, numbers[lane],
                                    &indices[std::size_t{3} * numbers[lane]]}) < 0)
                return false;
        }
        return true;
    };
    std::size_t gathered = 0;
    for (const std::uint32_t *corner = indices.data(), *end = corner + indices.size(); corner != end;) {
        const std::uint32_t* stop = corner + std::min<std::size_t>(end - corner, 3 * longest_run);
        corner = first_unculled(table.entries.data(), table.shift, corner, stop);
        if (corner == stop)
            continue;
        numbers[gathered++] = static_cast<std::uint32_t>((corner - indices.data()) / 3);
        corner += 3;
        if (gathered == leaf_capacity && !wants_more_after(std::exchange(gathered, 0)))
            return;
    }
    wants_more_after(gathered);
}
