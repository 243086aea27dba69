// Best-first traversal by many rays, which each take one step in turn. The steps are sorted by kind, as in
// Laine, Karras and Aila, "Megakernels considered harmful" (2013), so the loops have no branch to mispredict,
// and what a step reads was prefetched a whole loop before. Highway includes this once for each instruction
// set, so it has no guard.

class Wavefront {
public:
    HWY_INLINE Wavefront(KernelStream& stream, const MeshData& mesh) : stream_{stream}, mesh_{mesh} {}

    /// Has a ray enter a node or leaf, whose box it reaches no sooner than `entry`.
    HWY_INLINE void add(std::size_t number, BoxKey entry, Child child) {
        Walker& walker = walkers_[number];
        if ((added_ >> number & 1) == 0) {
            added_ |= std::uint64_t{1} << number;
            active_.walkers[active_.size++] = &walker;
            walker.number = number;
            walker.queued = 0;
            walker.ray = stream_.ray(number);
            walker.shear = shear_of(walker.ray);
            walker.slabs = slabs_of(walker.ray, mesh_.tree.nodes[0]);
        }
        walker.keys[walker.queued] = entry;
        walker.children[walker.queued] = child.bits;
        set_queued(walker, walker.queued + 1);
    }

    HWY_INLINE void run() {
        while (active_.size != 0) {
            find_nearest_boxes();
            choose_children();
            enter_leaves();
            enter_nodes();
        }
    }

private:
    /// A ray that needs more is given up. It takes a ray that grazes much of a mesh.
    static constexpr std::size_t queue_capacity = 16;
    static constexpr BoxKey place_bits = queue_capacity - 1;

    struct Walker {
        /// The boxes that it has yet to enter, in no order, with room for a whole node past the end.
        alignas(64) std::array<BoxKey, queue_capacity + tree_width> keys;
        std::array<std::uint32_t, queue_capacity + tree_width> children;
        std::size_t queued;
        std::size_t number;
        /// The least key in the queue, with its place there in the lowest bits.
        BoxKey nearest;
        /// What its next step enters.
        Child child;
        /// If that is a leaf, bit n is set once its triangle n is found to be possible.
        unsigned triangles;
        KernelRay ray;
        Shear shear;
        std::array<Slab, 3> slabs;
    };

    struct Walkers {
        PerRay<Walker*> walkers;
        std::size_t size = 0;

        [[nodiscard]] HWY_INLINE std::span<Walker* const> all() const { return {walkers.data(), size}; }
    };

    HWY_INLINE void set_queued(Walker& walker, std::size_t queued) {
        if (HWY_LIKELY(queued <= queue_capacity))
            walker.queued = queued;
        else
            stream_.give_up(walker.number);
    }

    HWY_INLINE void find_nearest_boxes() {
        const SixteenKeys d;
        for (Walker* walker : active_.all()) {
            auto least = hn::Set(d, no_box);
            for (std::size_t lane = 0; lane < queue_capacity; lane += hn::Lanes(d)) {
                const auto places = hn::Iota(d, static_cast<BoxKey>(lane));
                const auto keys =
                    hn::Or(hn::AndNot(hn::Set(d, place_bits), hn::Load(d, &walker->keys[lane])), places);
                least = hn::IfThenElse(hn::Lt(places, hn::Set(d, static_cast<BoxKey>(walker->queued))),
                                       hn::Min(least, keys), least);
            }
            walker->nearest = hn::GetLane(hn::MinOfLanes(d, least));
        }
    }

    /// Takes each ray's nearest box out of its queue. A ray that has none in range is done.
    HWY_INLINE void choose_children() {
        std::size_t active = 0;
        std::size_t nodes = 0;
        std::size_t leaves = 0;
        for (Walker* walker : active_.all()) {
            const BoxKey key = walker->nearest;
            const std::size_t goes_on = key <= (stream_.t_max[walker->number] | place_bits) ? 1 : 0;
            const std::size_t place = key & place_bits & (0 - goes_on);
            const Child child{walker->children[place]};
            const std::size_t last = walker->queued -= goes_on;
            walker->keys[place] = walker->keys[last & (0 - goes_on)];
            walker->children[place] = walker->children[last & (0 - goes_on)];
            walker->child = child;
            active_.walkers[active] = at_nodes_.walkers[nodes] = at_leaves_.walkers[leaves] = walker;
            active += goes_on;
            nodes += goes_on & ~child.bits;
            leaves += goes_on & child.bits;
        }
        active_.size = active;
        at_nodes_.size = nodes;
        at_leaves_.size = leaves;
        for (const Walker* walker : at_leaves_.all())
            prefetch_all(&mesh_.leaf_corners[std::size_t{9} * walker->child.first()], 9 * leaf_capacity);
        for (const Walker* walker : at_nodes_.all())
            prefetch_all(&node_in(mesh_, walker->child));
    }

    HWY_INLINE void enter_nodes() {
        const Sixteen d;
        const SixteenKeys di;
        const hn::RebindToUnsigned<Sixteen> du;
        for (Walker* walker : at_nodes_.all()) {
            const Node& node = node_in(mesh_, walker->child);
            std::size_t queued = walker->queued;
            for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(d)) {
                hn::Vec<SixteenKeys> entry;
                hn::Vec<SixteenKeys> exit;
                clip_to_boxes(d, walker->child.byte_offset(), lane, walker->slabs,
                              stream_.t_max[walker->number], entry, exit);
                const auto enters = hn::Not(hn::Gt(entry, exit));
                const auto children = hn::Load(du, &node.children[lane].bits);
                hn::StoreU(hn::Compress(entry, enters), di, &walker->keys[queued]);
                hn::StoreU(hn::Compress(children, hn::RebindMask(du, enters)), du, &walker->children[queued]);
                queued += hn::CountTrue(di, enters);
            }
            set_queued(*walker, queued);
        }
    }

    HWY_INLINE void enter_leaves() {
        const Eight d;
        const hn::RebindToSigned<Eight> di;
        for (Walker* walker : at_leaves_.all()) {
            const Child leaf = walker->child;
            const KernelRay& ray = walker->ray;
            unsigned triangles = 0;
            auto t_max = hn::Set(di, stream_.t_max[walker->number]);
            for (std::size_t lane = 0; lane < leaf_capacity; lane += hn::Lanes(d)) {
                const auto [misses, z] = filter_leaf(&mesh_.leaf_corners[std::size_t{9} * leaf.first()],
                                                     leaf.count(), lane, ray, walker->shear);
                const auto possible = hn::AndNot(
                    misses, hn::FirstN(d, leaf.count() - std::min<std::size_t>(leaf.count(), lane)));
                triangles |= bits_of(d, possible) << lane;
                const auto distance = hn::Mul(z, hn::Set(d, ray.direction[ray.axis]));
                t_max = hn::Min(t_max, guessed_t_max(d, possible, distance, hn::Set(d, ray.margin)));
            }
            stream_.t_max[walker->number] = hn::GetLane(hn::MinOfLanes(di, t_max));
            walker->triangles = triangles;
        }
        for (const Walker* walker : at_leaves_.all())
            stream_.add_candidates(walker->child, walker->triangles, walker->number);
    }

    KernelStream& stream_;
    const MeshData& mesh_;
    /// Bit n is set once walker n is in use.
    std::uint64_t added_ = 0;
    Walkers active_;
    Walkers at_nodes_;
    Walkers at_leaves_;
    PerRay<Walker> walkers_;
};
