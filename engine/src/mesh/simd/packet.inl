// Packet traversal, with a ray in each lane. Intervals round all the rays rule out most of a node's boxes at
// once, as in Wald, Boulos and Shirley, "Ray tracing deformable scenes using dynamic bounding volume
// hierarchies" (2007). Highway includes this once for each instruction set, so it has no guard.

inline constexpr std::size_t packet_size = 16;

/// Whether the rays from `first` on agree in their signs and main axis, and are likely to meet the same
/// boxes.
HWY_INLINE bool is_coherent(const KernelStream& stream, std::size_t first, const MeshData& mesh) {
    const std::size_t last = first + packet_size - 1;
    const auto size = static_cast<float>(mesh.magnitude);
    const float reach = size + std::abs(stream.origin[stream.axis[first]][first]);
    float width = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        width += std::abs(stream.origin[axis][first] - stream.origin[axis][last]) +
                 reach * std::abs(stream.direction[axis][first] - stream.direction[axis][last]);
    // A surface's triangles are about as wide as the quotient. Only the speed depends on this.
    if (!(width <= 200 * size / std::sqrt(static_cast<float>(mesh.tree.order.size()))))
        return false;
    std::uint32_t differences = 0;
    for (std::size_t n = first; n <= last; ++n) {
        const auto signs = [&](std::size_t axis) {
            return std::bit_cast<std::uint32_t>(stream.reciprocal[axis][n]) ^
                   std::bit_cast<std::uint32_t>(stream.reciprocal[axis][first]);
        };
        // A ray that is not in the stream has a negative t_max.
        differences |= (stream.axis[n] ^ stream.axis[first]) |
                       (signs(0) | signs(1) | signs(2) | static_cast<std::uint32_t>(stream.t_max[n])) >> 31;
    }
    return differences == 0;
}

class Packet {
public:
    /// The rays must be coherent. Those that stray from the rest are left to `wavefront`.
    HWY_INLINE Packet(KernelStream& stream, std::size_t first, const MeshData& mesh, Wavefront& wavefront)
        : stream_{stream}, first_{first}, mesh_{mesh}, wavefront_{wavefront}, shear_{stream.shear(first)},
          longest_{greatest(stream.t_max)} {
        for (std::size_t axis = 0; axis < 3; ++axis)
            prepare_axis(axis);
    }

    /// Bit n of `rays` is set if ray n has entered the node.
    void enter(Child parent, unsigned rays) {
        const Node& node = node_in(mesh_, parent);
        OpenNode open;
        enter_node(parent.byte_offset(), around_all_, longest_, open);
        for (BoxKey key = least_key_from(open, 0); key <= (longest_ | slot_bits);) {
            const std::size_t slot = key & slot_bits;
            const Child child = node.children[slot];
            key = least_key_from(open, key + 1);
            prefetch_child(mesh_, node.children[key & slot_bits]);
            alignas(64) std::array<BoxKey, packet_size> entries;
            const unsigned entering =
                rays & rays_entering(parent.byte_offset() + slot * sizeof(float), entries);
            if (entering == 0)
                continue;
            // A ray on its own is quicker there.
            if (const int lane = std::countr_zero(entering); std::has_single_bit(entering))
                wavefront_.add(first_ + lane, entries[lane], child);
            else if (child.is_leaf())
                enter_leaf(child, entering);
            else
                enter(child, entering);
        }
    }

private:
    template <typename Number>
    HWY_INLINE auto load(const PerRay<Number>& numbers, std::size_t lane) const {
        return hn::Load(hn::Rebind<Number, Sixteen>{}, &numbers[first_ + lane]);
    }

    HWY_INLINE float least(const PerRay<float>& numbers) const {
        const Sixteen d;
        auto extreme = load(numbers, 0);
        for (std::size_t lane = hn::Lanes(d); lane < packet_size; lane += hn::Lanes(d))
            extreme = hn::Min(extreme, load(numbers, lane));
        return hn::GetLane(hn::MinOfLanes(d, extreme));
    }

    template <typename Number>
    HWY_INLINE Number greatest(const PerRay<Number>& numbers) const {
        const hn::Rebind<Number, Sixteen> d;
        auto extreme = load(numbers, 0);
        for (std::size_t lane = hn::Lanes(d); lane < packet_size; lane += hn::Lanes(d))
            extreme = hn::Max(extreme, load(numbers, lane));
        return hn::GetLane(hn::MaxOfLanes(d, extreme));
    }

    /// No ray enters a slab sooner than one with the foremost origin and the greatest speed, or leaves it
    /// later than one with the hindmost and the least. Those two round as any ray does, within the greatest
    /// margin.
    HWY_INLINE void prepare_axis(std::size_t axis) {
        const std::array origins{least(stream_.origin[axis]), greatest(stream_.origin[axis])};
        const std::array reciprocals{least(stream_.reciprocal[axis]), greatest(stream_.reciprocal[axis])};
        const std::size_t is_backward = std::bit_cast<std::uint32_t>(reciprocals[0]) >> 31;
        const Node& root = mesh_.tree.nodes[0];
        const float margin = greatest(stream_.margin);
        const Slab last = slab_of(root, axis, origins[is_backward], reciprocals[1 - is_backward], margin);
        around_all_[axis] = slab_of(root, axis, origins[1 - is_backward], reciprocals[is_backward], margin);
        around_all_[axis].far_reciprocal = last.far_reciprocal;
        around_all_[axis].far_offset = last.far_offset;
    }

    /// The slab test of `clip_to_boxes`, for each ray and the one box at that offset from the root's first.
    HWY_INLINE unsigned rays_entering(std::size_t box_offset,
                                      std::array<BoxKey, packet_size>& entries) const {
        const Sixteen d;
        const SixteenKeys di;
        unsigned missed = 0;
        for (std::size_t lane = 0; lane < packet_size; lane += hn::Lanes(d)) {
            auto entry = hn::Zero(di);
            auto exit = load(stream_.t_max, lane);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const auto distance = [&](const std::byte* row, const PerRay<float>& offsets) {
                    return hn::BitCast(
                        di, hn::MulSub(hn::Set(d, *reinterpret_cast<const float*>(row + box_offset)),
                                       load(stream_.reciprocal[axis], lane), load(offsets, lane)));
                };
                entry = hn::Max(entry, distance(around_all_[axis].near_row, stream_.near_offset[axis]));
                exit = hn::Min(exit, distance(around_all_[axis].far_row, stream_.far_offset[axis]));
            }
            hn::Store(entry, di, &entries[lane]);
            missed |= bits_of(di, hn::Gt(entry, exit)) << lane;
        }
        return ~missed;
    }

    /// The lanes hold either rays or triangles, whichever takes fewer steps.
    HWY_INLINE void enter_leaf(Child leaf, unsigned entering) {
        if (static_cast<std::size_t>(std::popcount(entering)) * hn::Lanes(Sixteen{}) <= 64) {
            for (; entering != 0; entering &= entering - 1) {
                const std::size_t n = first_ + std::countr_zero(entering);
                stream_.add_candidates(leaf, filter_and_guess(stream_, n, mesh_, leaf), n);
            }
        } else {
            test_each_triangle(leaf, entering);
        }
        longest_ = greatest(stream_.t_max);
    }

    /// Rays that share a vector with one that enters are tested too. That costs at most a retest.
    HWY_INLINE void test_each_triangle(Child leaf, unsigned entering) {
        const Sixteen d;
        const SixteenKeys di;
        const std::size_t count = leaf.count();
        const float* rows = &mesh_.leaf_corners[std::size_t{9} * leaf.first()];
        alignas(64) std::array<BoxKey, packet_size> found;
        unsigned rays = 0;
        for (std::size_t lane = 0; lane < packet_size; lane += hn::Lanes(d)) {
            if ((entering >> lane & ((1U << hn::Lanes(d)) - 1)) == 0)
                continue;
            const auto forward = load(stream_.direction[shear_.z], lane);
            const auto x_per_z = hn::Mul(load(stream_.direction[shear_.x], lane), forward);
            const auto y_per_z = hn::Mul(load(stream_.direction[shear_.y], lane), forward);
            const auto margin = load(stream_.margin, lane);
            const std::array origin{load(stream_.origin[0], lane), load(stream_.origin[1], lane),
                                    load(stream_.origin[2], lane)};
            auto triangles = hn::Zero(di);
            auto t_max = load(stream_.t_max, lane);
            for (std::size_t triangle = 0; triangle < count; ++triangle) {
                const auto from_origin = [&](std::size_t corner, unsigned axis) {
                    return hn::Sub(hn::Set(d, rows[(3 * corner + axis) * count + triangle]), origin[axis]);
                };
                const auto [misses, z] = filter_triangles(d, shear_, from_origin, x_per_z, y_per_z, margin);
                triangles = hn::Or(
                    triangles, hn::IfThenZeroElse(hn::RebindMask(di, misses), hn::Set(di, 1 << triangle)));
                t_max = hn::Min(t_max, guessed_t_max(d, hn::Not(misses), hn::Mul(z, forward), margin));
            }
            hn::Store(t_max, di, &stream_.t_max[first_ + lane]);
            hn::Store(triangles, di, &found[lane]);
            rays |= bits_of(di, hn::Gt(triangles, hn::Zero(di))) << lane;
        }
        for (; rays != 0; rays &= rays - 1)
            stream_.add_candidates(leaf, found[std::countr_zero(rays)], first_ + std::countr_zero(rays));
    }

    KernelStream& stream_;
    std::size_t first_;
    const MeshData& mesh_;
    Wavefront& wavefront_;
    /// Only its axes are those of all the rays.
    Shear shear_;
    BoxKey longest_;
    std::array<Slab, 3> around_all_;
};
