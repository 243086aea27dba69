// Ordered SIMD traversal of a mesh's BVH by a ray. Highway includes this once for each instruction set, so it
// has no guard.

HWY_INLINE std::array<Slab, 3> slabs_of(const KernelRay& ray, const Node& root) {
    const auto along = [&](std::size_t axis) {
        return slab_of(root, axis, ray.origin[axis], ray.reciprocal[axis], ray.margin);
    };
    return {along(0), along(1), along(2)};
}

/// Returns the new t_max.
template <typename Retest>
HWY_INLINE BoxKey enter_leaf(const MeshData& mesh, Child leaf, const float* rows, const KernelRay& ray,
                             const Shear& shear, const Retest& retest, BoxKey t_max) {
    const std::size_t first = leaf.first();
    const std::size_t count = leaf.count();
    const std::uint32_t* numbers = &mesh.tree.order[first];
    const std::uint32_t* indices = &mesh.leaf_indices[3 * first];
    hwy::Prefetch(numbers);
    hwy::Prefetch(numbers + count - 1);
    hwy::Prefetch(indices);
    hwy::Prefetch(indices + 3 * count - 1);
    for (unsigned bits = possible_triangles(rows, count, ray, shear); bits != 0; bits &= bits - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
        t_max = std::bit_cast<BoxKey>(
            retest(LeafTriangle{rows + lane, count, numbers[lane], indices + 3 * lane}));
    }
    return t_max;
}

HWY_INLINE void prefetch_child(const MeshData& mesh, Child child) {
    // A table, so that choosing takes no branch.
    const std::array<const std::byte*, 2> starts{
        reinterpret_cast<const std::byte*>(mesh.tree.nodes.data()),
        reinterpret_cast<const std::byte*>(mesh.leaf_corners.data())};
    const std::size_t leaf = child.is_leaf() ? 1 : 0;
    const std::size_t offset =
        ((9 * sizeof(float) * child.first()) & (0 - leaf)) | (child.byte_offset() & (leaf - 1));
    for (std::size_t line = 0; line < node_bytes / cache_line; ++line)
        hwy::Prefetch(starts[leaf] + offset + line * cache_line);
}

/// Of the boxes entered, returns the nearest, and leaves the node open if there are more. Loading the second
/// nearest too pays; loading the rest, or a branch for a single box, costs more than it saves.
HWY_INLINE Child choose_child(const MeshData& mesh, const Node& node, unsigned entered, OpenNode*& top) {
    const BoxKey first = least_key_from(*top, 0);
    const Child nearest = node.children[first & slot_bits];
    prefetch_child(mesh, nearest);
    top->node = &node;
    top->next = least_key_from(*top, first + 1);
    const BoxKey more = (entered & (entered - 1)) != 0 ? 1 : 0;
    const BoxKey second_or_first = (top->next & -more) | (first & (more - 1));
    prefetch_child(mesh, node.children[second_or_first & slot_bits]);
    top += more;
    return nearest;
}

/// Starts at the node `child`, and calls `observe` with each node and leaf as it is entered.
template <typename Retest, typename Observe>
HWY_INLINE void traverse(const MeshData& mesh, const KernelRay& ray, const Retest& retest,
                         const Observe& observe, Child child = Child::node(0)) {
    const Node& root = mesh.tree.nodes[0];
    const std::array<Slab, 3> slabs = slabs_of(ray, root);
    const Shear shear = shear_of(ray);
    std::array<OpenNode, max_tree_depth + 1> stack;
    OpenNode* top = stack.data();
    auto t_max = std::bit_cast<BoxKey>(ray.length);
    while (true) {
        while (!child.is_leaf()) {
            observe(child);
            assert(top < stack.data() + stack.size());
            const Node& node = *reinterpret_cast<const Node*>(reinterpret_cast<const std::byte*>(&root) +
                                                              child.byte_offset());
            hwy::Prefetch(&node.children); // a cache line of its own
            const unsigned entered = enter_node(child.byte_offset(), slabs, t_max, *top);
            if (entered == 0)
                break;
            child = choose_child(mesh, node, entered, top);
        }
        if (child.is_leaf()) {
            observe(child);
            t_max = enter_leaf(mesh, child, &mesh.leaf_corners[std::size_t{9} * child.first()], ray, shear,
                               retest, t_max);
        }
        while (top != stack.data() && top[-1].next > (t_max | slot_bits))
            --top;
        if (top == stack.data())
            return;
        OpenNode& open = top[-1];
        child = open.node->children[open.next & slot_bits];
        open.next = least_key_from(open, open.next + 1);
        top -= open.next == no_box ? 1 : 0;
    }
}

/// The same for a mesh in a pose, whose nodes and leaves are computed as they are entered. That takes far
/// longer than a call, so this one recurses. Returns the new t_max.
template <typename Retest, typename Observe>
HWY_NOINLINE BoxKey traverse_posed(const MeshData& mesh, Child child, const KernelRay& ray, BoxKey t_max,
                                   const Retest& retest, const Observe& observe) {
    observe(child);
    if (child.is_leaf()) {
        LeafRows rows{};
        return enter_leaf(mesh, child, leaf_rows_at(mesh, child, rows), ray, shear_of(ray), retest, t_max);
    }
    Node scratch;
    const Node& node = node_at(mesh, child, scratch);
    OpenNode open;
    enter_node(0, slabs_of(ray, node), t_max, open);
    for (BoxKey key = least_key_from(open, 0); key <= (t_max | slot_bits);
         key = least_key_from(open, key + 1))
        t_max = traverse_posed(mesh, node.children[key & slot_bits], ray, t_max, retest, observe);
    return t_max;
}
