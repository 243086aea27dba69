// A conservative SIMD edge-function test of eight triangles. Highway includes this once for each instruction
// set, so it has no guard.

/// The map that makes the ray the z axis, from Woop, Benthin and Wald, "Watertight ray/triangle
/// intersection" (2013).
struct Shear {
    unsigned x;
    unsigned y;
    unsigned z;
    float x_per_z;
    float y_per_z;
};

/// `z` is the ray's main axis, and `direction(axis)` a component of its direction.
template <typename Direction>
HWY_INLINE Shear shear_of(unsigned z, const Direction& direction) {
    const unsigned x = (1U << z) & 3; // 0, 1, 2 give 1, 2, 0
    const unsigned y = (1U << x) & 3;
    const float sign = direction(z);
    return {x, y, z, direction(x) * sign, direction(y) * sign};
}

HWY_INLINE Shear shear_of(const KernelRay& ray) {
    return shear_of(ray.axis, [&](unsigned axis) { return ray.direction[axis]; });
}

template <typename Tag>
struct Filtered {
    /// Set where the triangle surely misses the ray's line.
    hn::Mask<Tag> misses;
    /// About how far along z the line meets the triangle's plane. Its error is not bounded.
    hn::Vec<Tag> z;
};

/// Tests each lane's triangle against its ray. The lanes may differ in either.
/// `from_origin(corner, axis)` gives a corner's offset from the ray's origin.
template <typename Tag, typename Offset>
HWY_INLINE Filtered<Tag> filter_triangles(Tag d, const Shear& shear, const Offset& from_origin,
                                          hn::Vec<Tag> x_per_z, hn::Vec<Tag> y_per_z, hn::Vec<Tag> margin) {
    const auto az = from_origin(0, shear.z);
    const auto bz = from_origin(1, shear.z);
    const auto cz = from_origin(2, shear.z);
    const auto ax = hn::NegMulAdd(x_per_z, az, from_origin(0, shear.x));
    const auto bx = hn::NegMulAdd(x_per_z, bz, from_origin(1, shear.x));
    const auto cx = hn::NegMulAdd(x_per_z, cz, from_origin(2, shear.x));
    const auto ay = hn::NegMulAdd(y_per_z, az, from_origin(0, shear.y));
    const auto by = hn::NegMulAdd(y_per_z, bz, from_origin(1, shear.y));
    const auto cy = hn::NegMulAdd(y_per_z, cz, from_origin(2, shear.y));

    const auto u = hn::MulSub(cx, by, hn::Mul(cy, bx));
    const auto v = hn::MulSub(ax, cy, hn::Mul(ay, cx));
    const auto w = hn::MulSub(bx, ay, hn::Mul(by, ax));

    // Each sheared coordinate is off by less than `shift` and a fraction of `across`, which moves an edge
    // function by less than `error`. The fraction is 8 roundings to float: twice the shear's subtraction,
    // factor and multiply-add, and the edge function's two. An overflow makes `error` infinite, so the
    // triangle stays possible.
    const auto sum = [](auto a, auto b, auto c) {
        return hn::Add(hn::Add(hn::Abs(a), hn::Abs(b)), hn::Abs(c));
    };
    const auto across = hn::Add(sum(ax, bx, cx), sum(ay, by, cy));
    const auto relative = hn::Set(d, box_margin / 2);
    const auto shift = hn::MulAdd(sum(az, bz, cz), relative, margin);
    const auto error = hn::MulAdd(hn::MulAdd(across, relative, shift), across,
                                  hn::MulAdd(shift, shift, hn::Set(d, std::numeric_limits<float>::min())));
    const auto outside = hn::Min(hn::Neg(hn::Min(hn::Min(u, v), w)), hn::Max(hn::Max(u, v), w));
    return {hn::Gt(outside, error),
            hn::Div(hn::MulAdd(u, az, hn::MulAdd(v, bz, hn::Mul(w, cz))), hn::Add(hn::Add(u, v), w))};
}

/// Tests one ray against the triangles from `lane` on. `rows` is laid out as a leaf's corners are, and eight
/// floats can be read from the start of each row.
template <typename Origin>
HWY_INLINE Filtered<Eight> filter_leaf(const float* rows, std::size_t count, std::size_t lane,
                                       const Origin& origin, float margin, const Shear& shear) {
    const Eight d;
    const auto from_origin = [&](std::size_t corner, unsigned axis) {
        const float* row = rows + axis * count + lane;
        return hn::Sub(hn::LoadU(d, row + corner * 3 * count), hn::Set(d, origin(axis)));
    };
    return filter_triangles(d, shear, from_origin, hn::Set(d, shear.x_per_z), hn::Set(d, shear.y_per_z),
                            hn::Set(d, margin));
}

/// Bit n is set unless triangle n surely misses the ray's line.
HWY_INLINE unsigned possible_triangles(const float* rows, std::size_t count, const KernelRay& ray,
                                       const Shear& shear) {
    const Eight d;
    const auto origin = [&](unsigned axis) { return ray.origin[axis]; };
    unsigned missed = 0;
    for (std::size_t lane = 0; lane < leaf_capacity; lane += hn::Lanes(d))
        missed |= bits_of(d, filter_leaf(rows, count, lane, origin, ray.margin, shear).misses) << lane;
    return ~missed & ((1U << count) - 1);
}
