// Lower bounds in float on the distances from a point to a node's boxes and to a leaf's triangles. Highway
// includes this once for each instruction set, so it has no guard.

using Floats = hn::CappedTag<float, 8>;
using FloatLanes = hn::Vec<Floats>;

/// The bits of a squared distance, which order as it does, with a lane's number in the lowest four.
using DistanceKey = std::uint32_t;
inline constexpr DistanceKey no_key = std::numeric_limits<std::int32_t>::max();
inline constexpr DistanceKey lane_bits = tree_width - 1;

/// A point in a mesh's space. Distances are the world's, in units of about the mesh's size there, so that
/// their fourth powers stay within float.
struct FloatProbe {
    Vec3f point;
    /// An offset that is scaled by these is no longer than its distance.
    Vec3f weights;
    /// The rows of the map that gives an offset its length.
    std::array<Vec3f, 3> map;
    /// Bounds the rounding of a triangle's distance, as a multiple of the largest offset of a corner.
    float error;
};

HWY_INLINE auto keys_of(FloatLanes squared, std::size_t lane) {
    const hn::RebindToUnsigned<Floats> d;
    return hn::Or(hn::And(hn::BitCast(d, squared), hn::Set(d, no_key & ~lane_bits)),
                  hn::Iota(d, static_cast<DistanceKey>(lane)));
}

/// An empty slot is infinitely far.
HWY_INLINE void write_box_keys(const Node& node, const FloatProbe& probe, DistanceKey* keys) {
    const Floats d;
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(d)) {
        const auto gap = [&](std::size_t axis, float at, float weight) {
            const auto below = hn::Sub(hn::Load(d, &node.sides[2 * axis][lane]), hn::Set(d, at));
            const auto above = hn::Sub(hn::Set(d, at), hn::Load(d, &node.sides[2 * axis + 1][lane]));
            return hn::Mul(hn::Max(hn::Max(below, above), hn::Zero(d)), hn::Set(d, weight));
        };
        const auto x = gap(0, probe.point.x, probe.weights.x);
        const auto y = gap(1, probe.point.y, probe.weights.y);
        const auto z = gap(2, probe.point.z, probe.weights.z);
        hn::StoreU(keys_of(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z))), lane),
                   hn::RebindToUnsigned<Floats>{}, keys + lane);
    }
}

/// A vector for each triangle.
struct Vectors {
    FloatLanes x;
    FloatLanes y;
    FloatLanes z;
};

HWY_INLINE Vectors everywhere(const Vec3f& v) {
    const Floats d;
    return {hn::Set(d, v.x), hn::Set(d, v.y), hn::Set(d, v.z)};
}
HWY_INLINE Vectors difference(const Vectors& a, const Vectors& b) {
    return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}
HWY_INLINE FloatLanes dot(const Vectors& a, const Vectors& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}
HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {hn::MulSub(a.y, b.z, hn::Mul(a.z, b.y)), hn::MulSub(a.z, b.x, hn::Mul(a.x, b.z)),
            hn::MulSub(a.x, b.y, hn::Mul(a.y, b.x))};
}
HWY_INLINE Vectors chosen(hn::Mask<Floats> mask, const Vectors& yes, const Vectors& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

/// From the probe to corner `n` of the triangles that start at `lane` in a leaf's rows.
HWY_INLINE Vectors offsets_to(const float* rows, std::size_t count, std::size_t lane, std::size_t n,
                              const FloatProbe& probe) {
    const Floats d;
    const float* x = rows + 3 * n * count + lane;
    return difference({hn::LoadU(d, x), hn::LoadU(d, x + count), hn::LoadU(d, x + 2 * count)},
                      everywhere(probe.point));
}

/// A quick test that rules out most leaves, by each triangle's shadow on the line to its first corner. That
/// is nearly its distance if it is small or far.
HWY_INLINE bool is_out_of_reach(const float* rows, std::size_t count, const FloatProbe& probe,
                                float squared_reach) {
    const Floats d;
    for (std::size_t lane = 0; lane < leaf_capacity; lane += hn::Lanes(d)) {
        const auto corner = [&](std::size_t n) {
            const Vectors offset = offsets_to(rows, count, lane, n, probe);
            const Vectors weights = everywhere(probe.weights);
            return Vectors{hn::Mul(offset.x, weights.x), hn::Mul(offset.y, weights.y),
                           hn::Mul(offset.z, weights.z)};
        };
        const Vectors a = corner(0);
        const Vectors b = corner(1);
        const Vectors c = corner(2);
        const auto squared = dot(a, a);
        // A dot product is off by a dozen roundings of the product of two lengths, which their squares
        // exceed.
        const auto shadow =
            hn::NegMulAdd(hn::Add(squared, hn::Add(dot(b, b), dot(c, c))), hn::Set(d, box_margin),
                          hn::Min(squared, hn::Min(dot(a, b), dot(a, c))));
        const auto is_out =
            hn::Gt(hn::Mul(shadow, hn::Abs(shadow)), hn::Mul(squared, hn::Set(d, squared_reach)));
        if (!hn::AllFalse(d, hn::AndNot(is_out, hn::FirstN(d, count - std::min(count, lane)))))
            return false;
    }
    return true;
}

/// The point of an edge that is nearest to the origin.
HWY_INLINE Vectors nearest_on_edge(const Vectors& start, const Vectors& along) {
    const Floats d;
    const auto squared = hn::Max(dot(along, along), hn::Set(d, std::numeric_limits<float>::min()));
    const auto back = hn::Max(hn::Min(hn::Div(dot(start, along), squared), hn::Zero(d)), hn::Set(d, -1));
    return {hn::NegMulAdd(back, along.x, start.x), hn::NegMulAdd(back, along.y, start.y),
            hn::NegMulAdd(back, along.z, start.z)};
}

/// The line from the origin to a triangle's nearest point, either way and of any length. For a sliver it may
/// be far out.
HWY_INLINE Vectors nearest_direction(const Vectors& a, const Vectors& b, const Vectors& c) {
    const Vectors ab = difference(b, a);
    const Vectors bc = difference(c, b);
    const Vectors ca = difference(a, c);
    const auto nearer = [](const Vectors& p, const Vectors& q) {
        return chosen(hn::Lt(dot(p, p), dot(q, q)), p, q);
    };
    const Vectors on_edge =
        nearer(nearer(nearest_on_edge(a, ab), nearest_on_edge(b, bc)), nearest_on_edge(c, ca));
    const Vectors normal = cross(ab, bc);
    const auto least_area =
        hn::Min(hn::Min(dot(cross(a, ab), normal), dot(cross(b, bc), normal)), dot(cross(c, ca), normal));
    return chosen(hn::Gt(least_area, hn::Zero(Floats{})), normal, on_edge);
}

/// A triangle is no nearer than its shadow on any line through the point. So a poor direction only loosens
/// the bound, and all the rounding that counts is that of the corners and their dot products: a dozen
/// roundings, each on three axes, and under the 32 of `FloatProbe::error`.
HWY_INLINE void write_triangle_keys(const float* rows, std::size_t count, const FloatProbe& probe,
                                    DistanceKey* keys) {
    const Floats d;
    const hn::RebindToUnsigned<Floats> du;
    for (std::size_t lane = 0; lane < leaf_capacity; lane += hn::Lanes(d)) {
        auto extent = hn::Zero(d);
        const auto corner = [&](std::size_t n) {
            const Vectors v = offsets_to(rows, count, lane, n, probe);
            extent = hn::Max(hn::Max(extent, hn::Abs(v.x)), hn::Max(hn::Abs(v.y), hn::Abs(v.z)));
            return Vectors{dot(v, everywhere(probe.map[0])), dot(v, everywhere(probe.map[1])),
                           dot(v, everywhere(probe.map[2]))};
        };
        const Vectors a = corner(0);
        const Vectors b = corner(1);
        const Vectors c = corner(2);
        const Vectors line = nearest_direction(a, b, c);
        const auto at_a = dot(a, line);
        const auto at_b = dot(b, line);
        const auto at_c = dot(c, line);
        const auto shadow =
            hn::Max(hn::Min(hn::Min(at_a, at_b), at_c), hn::Neg(hn::Max(hn::Max(at_a, at_b), at_c)));
        const auto length = hn::Sqrt(hn::Add(dot(line, line), hn::Set(d, std::numeric_limits<float>::min())));
        const auto distance =
            hn::Max(hn::NegMulAdd(extent, hn::Set(d, probe.error), hn::Div(shadow, length)), hn::Zero(d));
        const auto is_triangle = hn::FirstN(du, count - std::min(count, lane));
        hn::StoreU(
            hn::IfThenElse(is_triangle, keys_of(hn::Mul(distance, distance), lane), hn::Set(du, no_key)), du,
            keys + lane);
    }
}
