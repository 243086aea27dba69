// Best-first traversal by many rays, which each take one step in turn. The steps are sorted by kind, as in
// Laine, Karras and Aila, "Megakernels considered harmful" (2013), so the loops have no branch to mispredict,
// and what a step reads is prefetched several steps before. Highway includes this once for each instruction
// set, so it has no guard.

/// For each mask of eight lanes, the numbers of those that are set.
alignas(32) inline constexpr auto set_lanes = [] {
    std::array<std::array<std::int32_t, 8>, 256> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask)
        for (unsigned bits = mask, n = 0; bits != 0; bits &= bits - 1)
            table[mask][n++] = std::countr_zero(bits);
    return table;
}();

/// `hn::Compress`. Without AVX-512, Highway 1.0 has GCC copy its whole table to the stack for each call.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> compressed(Tag d, hn::Vec<Tag> lanes, hn::Mask<Tag> kept) {
    if constexpr (hn::MaxLanes(Tag{}) > 8)
        return hn::Compress(lanes, kept);
    else
        return hn::TableLookupLanes(lanes, hn::SetTableIndices(d, set_lanes[bits_of(d, kept)].data()));
}

class Wavefront {
public:
    HWY_INLINE Wavefront(KernelStream& stream, const MeshData& mesh) : stream_{stream}, mesh_{mesh} {}

    /// Has the rays from `first` to `end` enter the root, but for those that are not in the stream.
    HWY_INLINE void start(std::size_t first, std::size_t end) {
        for (std::size_t ray = first; ray < end; ++ray) {
            at_nodes_.steps[at_nodes_.size] = {Child::node(0), static_cast<std::uint32_t>(ray)};
            active_[active_size_] = static_cast<std::uint32_t>(ray);
            const std::size_t is_in_stream = stream_.t_max[ray] >= 0 ? 1 : 0;
            at_nodes_.size += is_in_stream;
            active_size_ += is_in_stream;
        }
    }

    /// Has a ray that was not started enter a node or leaf, whose box it reaches no sooner than `entry`.
    HWY_INLINE void add(std::size_t ray, BoxKey entry, Child child) {
        const std::size_t queued = queued_[ray];
        active_[active_size_] = static_cast<std::uint32_t>(ray);
        active_size_ += queued == 0 ? 1 : 0;
        queues_[ray].keys[queued] = entry;
        queues_[ray].children[queued] = child.bits;
        set_queued(ray, queued + 1);
    }

    HWY_INLINE void run() {
        while (active_size_ != 0) {
            enter_nodes();
            enter_leaves();
            find_nearest_boxes();
            choose_children();
        }
    }

private:
    /// A ray that needs more is given up. It takes a ray that grazes much of a mesh.
    static constexpr std::size_t queue_capacity = 16;
    static constexpr BoxKey place_bits = queue_capacity - 1;
    static constexpr std::size_t steps_ahead = 12;

    /// The boxes that a ray has yet to enter, in no order, with room for a whole node past the end.
    struct Queue {
        alignas(64) std::array<BoxKey, queue_capacity + tree_width> keys;
        std::array<std::uint32_t, queue_capacity + tree_width> children;
    };

    struct Step {
        Child child;
        std::uint32_t ray;
    };

    struct Steps {
        PerRay<Step> steps;
        std::size_t size = 0;
    };

    HWY_INLINE void set_queued(std::size_t ray, std::size_t queued) {
        if (HWY_LIKELY(queued <= queue_capacity))
            queued_[ray] = static_cast<BoxKey>(queued);
        else
            stream_.give_up(ray);
    }

    /// Leaves the rays that have a box in range, each with the place of the nearest in its queue.
    HWY_INLINE void find_nearest_boxes() {
        const SixteenKeys d;
        const std::size_t size = active_size_;
        for (std::size_t n = 0; n < size; ++n) {
            const std::size_t ray = active_[n];
            auto least = hn::Set(d, no_box);
            for (std::size_t lane = 0; lane < queue_capacity; lane += hn::Lanes(d)) {
                const auto places = hn::Iota(d, static_cast<BoxKey>(lane));
                const auto keys =
                    hn::Or(hn::AndNot(hn::Set(d, place_bits), hn::Load(d, &queues_[ray].keys[lane])), places);
                least = hn::IfThenElse(hn::Lt(places, hn::Set(d, queued_[ray])), hn::Min(least, keys), least);
            }
            nearest_[ray] = hn::GetLane(hn::MinOfLanes(d, least));
        }
        std::size_t active = 0;
        for (std::size_t n = 0; n < size; ++n) {
            const std::uint32_t ray = active_[active] = active_[n];
            active += nearest_[ray] <= (stream_.t_max[ray] | place_bits) ? 1 : 0;
        }
        active_size_ = active;
    }

    /// Takes each ray's nearest box out of its queue.
    HWY_INLINE void choose_children() {
        std::size_t nodes = 0;
        std::size_t leaves = 0;
        for (const std::uint32_t ray : std::span{active_.data(), active_size_}) {
            Queue& queue = queues_[ray];
            const std::size_t place = nearest_[ray] & place_bits;
            const std::size_t last = --queued_[ray];
            const Child child{queue.children[place]};
            queue.keys[place] = queue.keys[last];
            queue.children[place] = queue.children[last];
            at_nodes_.steps[nodes] = {child, ray};
            at_leaves_.steps[leaves] = {child, ray};
            nodes += ~child.bits & 1;
            leaves += child.bits & 1;
        }
        at_nodes_.size = nodes;
        at_leaves_.size = leaves;
        for (std::size_t step = 0; step < steps_ahead; ++step)
            prefetch_step(step);
    }

    /// The steps into leaves are counted on from those into nodes.
    HWY_INLINE void prefetch_step(std::size_t step) const {
        if (step < at_nodes_.size)
            prefetch_all(&node_in(mesh_, at_nodes_.steps[step].child));
        else if (const std::size_t leaf = step - at_nodes_.size; leaf < at_leaves_.size)
            prefetch_all(&mesh_.leaf_corners[std::size_t{9} * at_leaves_.steps[leaf].child.first()],
                         9 * leaf_capacity);
    }

    HWY_INLINE void enter_nodes() {
        const Sixteen d;
        const SixteenKeys di;
        const hn::RebindToUnsigned<Sixteen> du;
        for (std::size_t step = 0, end = at_nodes_.size; step < end; ++step) {
            prefetch_step(step + steps_ahead);
            const auto [child, ray] = at_nodes_.steps[step];
            const Node& node = node_in(mesh_, child);
            const std::array<Slab, 3> slabs = stream_.slabs(ray, node);
            const BoxKey t_max = stream_.t_max[ray];
            std::size_t queued = queued_[ray];
            for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(d)) {
                hn::Vec<SixteenKeys> entry;
                hn::Vec<SixteenKeys> exit;
                clip_to_boxes(d, 0, lane, slabs, t_max, entry, exit);
                const auto enters = hn::Not(hn::Gt(entry, exit));
                const auto children =
                    compressed(du, hn::Load(du, &node.children[lane].bits), hn::RebindMask(du, enters));
                hn::StoreU(compressed(di, entry, enters), di, &queues_[ray].keys[queued]);
                hn::StoreU(children, du, &queues_[ray].children[queued]);
                queued += hn::CountTrue(di, enters);
            }
            set_queued(ray, queued);
        }
    }

    HWY_INLINE void enter_leaves() {
        PerRay<unsigned> triangles;
        const std::size_t end = at_leaves_.size;
        for (std::size_t step = 0; step < end; ++step) {
            prefetch_step(at_nodes_.size + step + steps_ahead);
            triangles[step] =
                filter_and_guess(stream_, at_leaves_.steps[step].ray, mesh_, at_leaves_.steps[step].child);
        }
        for (std::size_t step = 0; step < end; ++step)
            stream_.add_candidates(at_leaves_.steps[step].child, triangles[step], at_leaves_.steps[step].ray);
    }

    KernelStream& stream_;
    const MeshData& mesh_;
    /// It has room for a number that is written and then not counted.
    std::array<std::uint32_t, stream_size + 1> active_;
    std::size_t active_size_ = 0;
    Steps at_nodes_;
    Steps at_leaves_;
    PerRay<BoxKey> queued_{};
    /// The least key in each queue, with its place there in the lowest bits.
    PerRay<BoxKey> nearest_;
    PerRay<Queue> queues_;
};
