// A stream of rays in float, and the triangles that they may hit. Highway includes this once for each
// instruction set, so it has no guard.
//
// A retest would stall the traversal, so all of them wait until it is done. Meanwhile each ray's t_max is a
// guess, from its candidates' distances in float. Whoever retests them must check that it was long enough.

/// Nothing scalar runs between these vectors, so the widest pay.
using Sixteen = hn::CappedTag<float, 16>;
using SixteenKeys = hn::RebindToSigned<Sixteen>;

template <typename Number>
using PerRay = std::array<Number, stream_size>;

/// Most rays have candidates in one leaf or none.
inline constexpr std::size_t max_candidates = 4 * stream_size;

/// The triangles of a leaf that a ray may hit.
struct Candidates {
    Child leaf;
    /// Bit n stands for triangle n.
    std::uint8_t triangles;
    std::uint8_t ray;
};

/// The members of `KernelRay` and `Slab`, with a ray in each lane.
struct KernelStream {
    static constexpr std::uint32_t row_bytes = sizeof(Node::sides[0]);

    alignas(64) std::array<PerRay<float>, 3> origin;
    std::array<PerRay<float>, 3> direction;
    std::array<PerRay<float>, 3> reciprocal;
    std::array<PerRay<float>, 3> near_offset;
    std::array<PerRay<float>, 3> far_offset;
    /// As in `Slab`, but in bytes from the start of a node.
    std::array<PerRay<std::uint32_t>, 3> near_row;
    PerRay<std::uint32_t> axis;
    PerRay<float> margin;
    PerRay<BoxKey> t_max;

    std::array<Candidates, max_candidates> candidates;
    std::size_t candidate_count = 0;

    HWY_INLINE void set(std::size_t n, const KernelRay& ray) {
        const auto set_axis = [&](std::size_t a) {
            origin[a][n] = ray.origin[a];
            direction[a][n] = ray.direction[a];
            reciprocal[a][n] = ray.reciprocal[a];
            const SlabOffsets offsets = slab_offsets(ray.origin[a], ray.reciprocal[a], ray.margin);
            near_row[a][n] = row_bytes * static_cast<std::uint32_t>(near_row_of(a, ray.reciprocal[a]));
            near_offset[a][n] = offsets.near_offset;
            far_offset[a][n] = offsets.far_offset;
        };
        set_axis(0);
        set_axis(1);
        set_axis(2);
        axis[n] = ray.axis;
        margin[n] = ray.margin;
        t_max[n] = std::bit_cast<BoxKey>(ray.length);
    }

    [[nodiscard]] HWY_INLINE std::array<Slab, 3> slabs(std::size_t n, const Node& node) const {
        const auto* rows = reinterpret_cast<const std::byte*>(node.sides.data());
        const auto along = [&](std::size_t a) {
            return Slab{rows + near_row[a][n], rows + (near_row[a][n] ^ row_bytes),
                        reciprocal[a][n],      reciprocal[a][n],
                        near_offset[a][n],     far_offset[a][n]};
        };
        return {along(0), along(1), along(2)};
    }

    [[nodiscard]] HWY_INLINE Shear shear(std::size_t n) const {
        return shear_of(axis[n], [&](unsigned a) { return direction[a][n]; });
    }

    /// It has no branch on whether there are any.
    HWY_INLINE void add_candidates(Child leaf, unsigned triangles, std::size_t n) {
        if (HWY_UNLIKELY(candidate_count == max_candidates))
            return give_up(n);
        candidates[candidate_count] = {leaf, static_cast<std::uint8_t>(triangles),
                                       static_cast<std::uint8_t>(n)};
        candidate_count += triangles != 0 ? 1 : 0;
    }

    /// Stops a ray, with a t_max that fails the check.
    HWY_INLINE void give_up(std::size_t n) { t_max[n] = std::bit_cast<BoxKey>(-2.0F); }
};

/// Unlike a subscript, this takes no division.
HWY_INLINE const Node& node_in(const MeshData& mesh, Child node) {
    return *reinterpret_cast<const Node*>(reinterpret_cast<const std::byte*>(mesh.tree.nodes.data()) +
                                          node.byte_offset());
}

/// A little past each possible triangle that is ahead, and else `no_box`.
template <typename Tag>
HWY_INLINE auto guessed_t_max(Tag d, hn::Mask<Tag> possible, hn::Vec<Tag> distance, hn::Vec<Tag> margin) {
    const hn::RebindToSigned<Tag> di;
    const auto past = hn::MulAdd(distance, hn::Set(d, 1 + 0x1p-13F), hn::Mul(margin, hn::Set(d, 64)));
    return hn::IfThenElse(hn::RebindMask(di, hn::And(possible, hn::Gt(distance, hn::Zero(d)))),
                          hn::BitCast(di, past), hn::Set(di, no_box));
}

/// Tests one ray against a leaf, and shortens its t_max. Bit n of the result is set if triangle n is
/// possible.
HWY_INLINE unsigned filter_and_guess(KernelStream& stream, std::size_t n, const MeshData& mesh, Child leaf) {
    const Shear shear = stream.shear(n);
    const auto origin = [&](unsigned axis) { return stream.origin[axis][n]; };
    const Eight d;
    const hn::RebindToSigned<Eight> di;
    unsigned triangles = 0;
    auto guesses = hn::Set(di, stream.t_max[n]);
    for (std::size_t lane = 0; lane < leaf_capacity; lane += hn::Lanes(d)) {
        const auto [misses, z] = filter_leaf(&mesh.leaf_corners[std::size_t{9} * leaf.first()], leaf.count(),
                                             lane, origin, stream.margin[n], shear);
        const auto possible =
            hn::AndNot(misses, hn::FirstN(d, leaf.count() - std::min<std::size_t>(leaf.count(), lane)));
        triangles |= bits_of(d, possible) << lane;
        const auto distance = hn::Mul(z, hn::Set(d, stream.direction[shear.z][n]));
        guesses = hn::Min(guesses, guessed_t_max(d, possible, distance, hn::Set(d, stream.margin[n])));
    }
    stream.t_max[n] = hn::GetLane(hn::MinOfLanes(di, guesses));
    return triangles;
}
