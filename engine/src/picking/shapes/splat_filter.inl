// The SIMD test of a line against a leaf's splats. Highway includes this once for each instruction set, so it
// has no guard.
//
// It is `densest_point` in float, and names every splat whose cutoff the line could enter. With S for the
// size of a splat's axes and R for its distance, rounding moves the two lengths that it compares by less than
// E = 2^-19 S R in all. It has no root to take, since (a + E)^2 <= (1 + 1/64) a^2 + 65 E^2.

/// A line in the splats' space.
struct FilterLine {
    /// Its nearest point to the origin, so that a distant eye costs no digits.
    Vec3f point;
    /// Unit.
    Vec3f direction;
    /// The part of R^2 that is the same for all splats.
    float squared_magnitude;
};

HWY_INLINE FilterLine filter_line(const BoundedRay& ray) {
    const Vec3 direction = unit(ray.direction);
    const Vec3 point = ray.origin - glm::dot(ray.origin, direction) * direction;
    const double magnitude = norm(point) + 0x1p-24 * norm(ray.origin);
    return {Vec3f{point}, Vec3f{direction}, static_cast<float>(magnitude * magnitude)};
}

/// Returns bit n set if the line may meet the splat in lane n.
HWY_INLINE unsigned possible_splats(const SplatRows& rows, std::size_t count, const FilterLine& line) {
    const Eight d;
    using Floats = hn::Vec<Eight>;
    const Floats dx = hn::Set(d, line.direction.x);
    const Floats dy = hn::Set(d, line.direction.y);
    const Floats dz = hn::Set(d, line.direction.z);
    unsigned missed = 0;
    for (std::size_t lane = 0; lane < leaf_capacity; lane += hn::Lanes(d)) {
        const auto row = [&](std::size_t n) { return hn::LoadU(d, rows.first + n * rows.row_length + lane); };
        const auto squares = [](Floats a, Floats b, Floats c, Floats sum) {
            return hn::MulAdd(a, a, hn::MulAdd(b, b, hn::MulAdd(c, c, sum)));
        };
        const Floats x = row(0) - hn::Set(d, line.point.x);
        const Floats y = row(1) - hn::Set(d, line.point.y);
        const Floats z = row(2) - hn::Set(d, line.point.z);
        const Floats l00 = row(3), l10 = row(4), l11 = row(5), l20 = row(6), l21 = row(7), l22 = row(8);

        const Floats mx = hn::MulSub(y, dz, z * dy);
        const Floats my = hn::MulSub(z, dx, x * dz);
        const Floats mz = hn::MulSub(x, dy, y * dx);
        const Floats offset = squares(hn::MulAdd(l00, mx, hn::MulAdd(l10, my, l20 * mz)),
                                      hn::MulAdd(l11, my, l21 * mz), l22 * mz, hn::Zero(d));
        const Floats across = hn::MulSub(l00, dy, l10 * dx);
        const Floats heading =
            squares(l11 * l22 * dx, l22 * across,
                    hn::MulSub(l11, hn::MulSub(l00, dz, l20 * dx), l21 * across), hn::Zero(d));
        const Floats size = squares(l00, l10, l11, squares(l20, l21, l22, hn::Zero(d)));
        const Floats distance = squares(x, y, z, size + hn::Set(d, line.squared_magnitude));
        // The least normal float covers what underflows. What overflows is not greater, and so passes.
        const Floats error = hn::MulAdd(size, distance * hn::Set(d, 66 * 0x1p-38F),
                                        hn::Set(d, std::numeric_limits<float>::min()));
        constexpr auto cutoff = static_cast<float>(Splat::cutoff * Splat::cutoff * (1 + 1.0 / 63));
        missed |= bits_of(d, hn::Gt(offset, hn::MulAdd(heading, hn::Set(d, cutoff), error))) << lane;
    }
    return ~missed & ((1U << count) - 1);
}
