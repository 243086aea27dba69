// The walk down the tree. Highway includes this once for each instruction set, so it has no guard.

/// The slab test as one multiply-add a side, with the ray's margin folded into the constants.
struct Slabs {
    std::array<unsigned, 3> near_row;
    std::array<float, 3> near_offset;
    std::array<float, 3> far_offset;
};

HWY_INLINE Slabs slabs_of(const KernelRay& ray) {
    Slabs slabs{};
    for (unsigned axis = 0; axis < 3; ++axis) {
        const float offset = ray.origin[axis] * ray.reciprocal[axis];
        const float margin = ray.margin * std::abs(ray.reciprocal[axis]);
        slabs.near_row[axis] = 2 * axis + (ray.reciprocal[axis] < 0 ? 1 : 0);
        slabs.near_offset[axis] = offset + margin;
        slabs.far_offset[axis] = offset - margin;
    }
    return slabs;
}

/// Distances that are not negative order as their bits do, and integers compare sooner than floats.
using DistanceBits = std::int32_t;

/// Bit n is set if the ray enters box n within `length`, and `entries[n]` then says where.
HWY_INLINE unsigned entered_boxes(const Node& node, const KernelRay& ray, const Slabs& slabs,
                                  DistanceBits length, std::array<DistanceBits, tree_width>& entries) {
    const Eight d;
    const hn::RebindToSigned<Eight> di;
    unsigned missed = 0;
    for (std::size_t lane = 0; lane < tree_width; lane += hn::Lanes(d)) {
        const auto distance = [&](unsigned axis, unsigned row, float offset) {
            return hn::BitCast(di, hn::MulSub(hn::Load(d, node.sides[row].data() + lane),
                                              hn::Set(d, ray.reciprocal[axis]), hn::Set(d, offset)));
        };
        const auto in = [&](unsigned axis) {
            return distance(axis, slabs.near_row[axis], slabs.near_offset[axis]);
        };
        const auto out = [&](unsigned axis) {
            return distance(axis, slabs.near_row[axis] ^ 1, slabs.far_offset[axis]);
        };
        const auto entry = hn::Max(hn::Max(in(0), in(1)), hn::Max(in(2), hn::Zero(di)));
        const auto exit = hn::Min(hn::Min(out(0), out(1)), hn::Min(out(2), hn::Set(di, length)));
        hn::StoreU(entry, di, entries.data() + lane);
        missed |= bits_of(hn::RebindMask(d, hn::Gt(entry, exit))) << lane;
    }
    return missed ^ ((1U << tree_width) - 1);
}

/// A box waiting to be entered. The distance is in the upper half, so these order by it.
enum class Pending : std::uint64_t {};

HWY_INLINE Pending pending(DistanceBits entry, Child child) {
    return Pending{static_cast<std::uint64_t>(static_cast<std::uint32_t>(entry)) << 32 | child.bits};
}
HWY_INLINE DistanceBits entry_of(Pending box) {
    return static_cast<DistanceBits>(static_cast<std::uint64_t>(box) >> 32);
}
HWY_INLINE Child child_of(Pending box) {
    return {static_cast<std::uint32_t>(box)};
}

HWY_INLINE void prefetch_child(const MeshData& mesh, Child child) {
    constexpr std::size_t floats_per_line = 16;
    const float* start = child.is_leaf() ? mesh.leaf_corners.data() + std::size_t{9} * child.first()
                                         : mesh.tree.nodes[child.number()].sides[0].data();
    for (std::size_t line = 0; line < 4; ++line)
        hwy::Prefetch(start + line * floats_per_line);
}

/// Returns the nearest of the entered boxes and stacks the others, the farthest lowest.
HWY_INLINE Child nearest_box(const MeshData& mesh, const Node& node, unsigned bits,
                             const std::array<DistanceBits, tree_width>& entries, Pending*& top) {
    const auto next = [&] {
        const auto slot = static_cast<std::size_t>(std::countr_zero(bits));
        bits &= bits - 1;
        return pending(entries[slot], node.children[slot]);
    };
    Pending nearest = next();
    const Pending* const base = top;
    while (bits != 0) {
        Pending other = next();
        const Pending farther = std::max(nearest, other);
        nearest = std::min(nearest, other);
        other = farther;
        prefetch_child(mesh, child_of(other));
        for (Pending* place = top; place != base; --place) {
            *place = std::min(place[-1], other);
            other = std::max(place[-1], other);
        }
        top[base - top] = other;
        ++top;
    }
    return child_of(nearest);
}

void traverse_tree(const MeshData& mesh, const KernelRay& given, CandidateSink& sink) {
    const KernelRay ray = given;
    const Slabs slabs = slabs_of(ray);
    const Shear shear = shear_of(ray);
    TreeWatcher* const watcher = sink.watcher;
    const Node* const nodes = mesh.tree.nodes.data();
    std::array<Pending, max_tree_depth*(tree_width - 1)> stack;
    Pending* top = stack.data();
    auto length = std::bit_cast<DistanceBits>(ray.length);
    Child child = Child::node(0);
    while (true) {
        if (HWY_UNLIKELY(watcher != nullptr))
            watcher->enter(child);
        if (child.is_leaf()) {
            const std::uint32_t* numbers = mesh.tree.order.data() + child.first();
            hwy::Prefetch(numbers);
            length = std::bit_cast<DistanceBits>(
                offer_triangles(mesh.leaf_corners.data() + std::size_t{9} * child.first(), child.count(),
                                numbers, ray, shear, sink, std::bit_cast<float>(length)));
        } else {
            const Node& node = nodes[child.number()];
            std::array<DistanceBits, tree_width> entries;
            if (const unsigned bits = entered_boxes(node, ray, slabs, length, entries); bits != 0) {
                child = nearest_box(mesh, node, bits, entries, top);
                continue;
            }
        }
        do {
            if (top == stack.data())
                return;
        } while (entry_of(*--top) > length);
        child = child_of(*top);
    }
}
