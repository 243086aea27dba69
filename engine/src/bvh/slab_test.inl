// The SIMD slab test of a ray against a wide node. Highway includes this once for each instruction set, so it
// has no guard.
//
// The order of a node's boxes cannot be predicted, so nothing branches on it and nothing is sorted. A node
// keeps a key for each box, and the least is taken whenever one is needed.

namespace hn = hwy::HWY_NAMESPACE;

/// On Intel's CPUs wider vectors slow the scalar code around them, by more than they save.
using Eight = hn::CappedTag<float, 8>;

template <typename Tag, typename Mask>
HWY_INLINE unsigned bits_of(Tag d, Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(d, mask, bytes.data());
    return bytes[0] | unsigned{bytes[1]} << 8;
}

/// The bits of the distance at which the ray enters a box, which order as the distance does, with the box's
/// slot in the lowest four.
using BoxKey = std::int32_t;
inline constexpr BoxKey no_box = std::numeric_limits<BoxKey>::max();
inline constexpr BoxKey slot_bits = tree_width - 1;

/// A node with boxes still to be entered.
struct OpenNode {
    alignas(64) std::array<BoxKey, tree_width> keys;
    const Node* node;
    /// The least key that is still to come, found ahead of time.
    BoxKey next;
};

/// Returns the least key that is not below `floor`, or `no_box`. In unsigned arithmetic the keys below it
/// wrap round to the top, so none need be struck out.
HWY_INLINE BoxKey least_key_from(const OpenNode& open, BoxKey floor) {
    const hn::RebindToSigned<Eight> di;
    const hn::RebindToUnsigned<Eight> d;
    const auto offsets = [&](std::size_t lane) {
        return hn::Sub(hn::BitCast(d, hn::Load(di, open.keys.data() + lane)),
                       hn::BitCast(d, hn::Set(di, floor)));
    };
    auto least = offsets(0);
    for (std::size_t lane = hn::Lanes(d); lane < tree_width; lane += hn::Lanes(d))
        least = hn::Min(least, offsets(lane));
    const std::uint32_t offset = hn::GetLane(hn::MinOfLanes(d, least));
    return floor + static_cast<BoxKey>(std::min(offset, static_cast<std::uint32_t>(no_box - floor)));
}

/// The slab test along one axis, as one multiply-add a side with the ray's margin folded in.
struct Slab {
    /// The rows of the root that the ray meets first and last; another node's are at its byte offset.
    const std::byte* near_row;
    const std::byte* far_row;
    /// They differ only for a packet of rays, whose least and greatest they are.
    float near_reciprocal;
    float far_reciprocal;
    float near_offset;
    float far_offset;
};

struct SlabOffsets {
    float near_offset;
    float far_offset;
};

HWY_INLINE SlabOffsets slab_offsets(float origin, float reciprocal, float ray_margin) {
    const float offset = origin * reciprocal;
    const float margin = ray_margin * std::abs(reciprocal);
    return {offset + margin, offset - margin};
}

HWY_INLINE std::size_t near_row_of(std::size_t axis, float reciprocal) {
    return 2 * axis + (std::bit_cast<std::uint32_t>(reciprocal) >> 31);
}

HWY_INLINE Slab slab_of(const Node& root, std::size_t axis, float origin, float reciprocal,
                        float ray_margin) {
    const std::size_t near_row = near_row_of(axis, reciprocal);
    const auto [near_offset, far_offset] = slab_offsets(origin, reciprocal, ray_margin);
    return {reinterpret_cast<const std::byte*>(&root.sides[near_row]),
            reinterpret_cast<const std::byte*>(&root.sides[near_row ^ 1]),
            reciprocal,
            reciprocal,
            near_offset,
            far_offset};
}

/// Sets the distances at which a ray enters and leaves a node's boxes, from `lane` on. They are the bits of
/// floats.
template <typename Tag, typename Keys>
HWY_INLINE void clip_to_boxes(Tag d, std::size_t byte_offset, std::size_t lane,
                              const std::array<Slab, 3>& slabs, BoxKey t_max, Keys& entry, Keys& exit) {
    const hn::RebindToSigned<Tag> di;
    const auto distance = [&](const std::byte* row, float reciprocal, float offset) {
        const auto sides = hn::Load(d, reinterpret_cast<const float*>(row + byte_offset) + lane);
        return hn::BitCast(di, hn::MulSub(sides, hn::Set(d, reciprocal), hn::Set(d, offset)));
    };
    const auto in = [&](const Slab& slab) {
        return distance(slab.near_row, slab.near_reciprocal, slab.near_offset);
    };
    const auto out = [&](const Slab& slab) {
        return distance(slab.far_row, slab.far_reciprocal, slab.far_offset);
    };
    entry = hn::Max(hn::Max(in(slabs[0]), in(slabs[1])), hn::Max(in(slabs[2]), hn::Zero(di)));
    exit = hn::Min(hn::Min(out(slabs[0]), out(slabs[1])), hn::Min(out(slabs[2]), hn::Set(di, t_max)));
}

/// Writes a node's keys, and returns bit n set if the ray enters box n.
HWY_INLINE unsigned enter_node(std::size_t byte_offset, const std::array<Slab, 3>& slabs, BoxKey t_max,
                               OpenNode& open) {
    const Eight d;
    const hn::RebindToSigned<Eight> di;
    unsigned missed = 0;
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(d)) {
        hn::Vec<hn::RebindToSigned<Eight>> entry;
        hn::Vec<hn::RebindToSigned<Eight>> exit;
        clip_to_boxes(d, byte_offset, lane, slabs, t_max, entry, exit);
        const auto misses = hn::Gt(entry, exit);
        const auto keys =
            hn::Or(hn::AndNot(hn::Set(di, slot_bits), entry), hn::Iota(di, static_cast<BoxKey>(lane)));
        hn::Store(hn::IfThenElse(misses, hn::Set(di, no_box), keys), di, open.keys.data() + lane);
        missed |= bits_of(d, hn::RebindMask(d, misses)) << lane;
    }
    return missed ^ ((1U << tree_width) - 1);
}
