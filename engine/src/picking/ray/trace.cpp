#include "mesh/simd/kernel.hpp"
#include "picking/ray/collector.hpp"

#include <raypick/picking/trace.hpp>

#include <unordered_map>

namespace raypick {

using namespace detail;

namespace {

/// Follows a cast through the scene's tree, as its query, and through each mesh's, as its observer.
class Tracer final : public TraversalObserver {
public:
    Tracer(Collector& collector, const QueryOptions& options, Trace& trace)
        : search_{collector, options}, options_{options}, trace_{trace} {
        collector.observer = this;
    }

    double rank(const Box& box) { return search_.rank(box); }
    [[nodiscard]] double limit() const { return search_.limit(); }

    void visit(const Instance& part) {
        if (!admits(options_, part))
            return;
        part_ = &part;
        if (const MeshData* mesh = mesh_of(*part.shape); mesh != nullptr && mesh->has_tree)
            waiting_ = {{Child::node(0).bits, {*mesh->bounds, part.space.transform(), depth_ + 1}}};
        else if (mesh != nullptr)
            trace_.triangles_tested += ShapePrimitives{*part.shape}.size();
        search_.visit(part);
    }

    void enter(Child child) override {
        const TracedBox entered = waiting_.at(child.bits);
        trace_.boxes.push_back(entered);
        if (child.is_leaf()) {
            trace_.triangles_tested += child.count();
            return;
        }
        ++trace_.nodes_visited;
        Node scratch;
        const Node& node = ShapePrimitives{*part_->shape}.node(child, scratch);
        for (unsigned slot = 0; slot < node.child_count(); ++slot)
            waiting_[node.children[slot].bits] = {node.box(slot), entered.transform, entered.depth + 1};
    }

    friend void traverse_nodes(const TopLevel& level, Tracer& tracer) {
        if (const Box all = level.tree.bounds(DynamicBvh::root()); tracer.rank(all) < infinity)
            tracer.follow(level, DynamicBvh::root(), all);
    }

private:
    void follow(const TopLevel& level, Child child, const Box& box) {
        trace_.boxes.push_back({box, {}, depth_});
        if (child.is_leaf())
            return visit(*level.leaves[child.first()]);
        ++trace_.nodes_visited;
        ++depth_;
        const Node& node = level.tree.node(child);
        const auto box_of = [&](unsigned slot) { return level.tree.box(child, slot); };
        for_each_ranked(node, *this, box_of,
                        [&](unsigned slot) { follow(level, node.children[slot], box_of(slot)); });
        --depth_;
    }

    RaySearch search_;
    const QueryOptions& options_;
    Trace& trace_;
    /// In the scene's tree.
    unsigned depth_ = 0;
    const Instance* part_ = nullptr;
    /// The children of the current mesh's entered nodes, by `Child::bits`.
    std::unordered_map<std::uint32_t, TracedBox> waiting_;
};

} // namespace

Trace trace(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    Trace result;
    if (const std::optional<BoundedRay> line = bounded_ray(ray)) {
        const Filters filters = filters_of(scene, options);
        Collector collector{*line, line->range(), filters, HitMode::nearest};
        Tracer tracer{collector, options, result};
        traverse(scene.detail_data(), options.view, tracer);
        result.hit = collector.hit();
    }
    return result;
}

std::optional<TracedNode> root_of(const Mesh& mesh) {
    const MeshData& data = mesh.detail_data();
    if (data.tree.empty())
        return std::nullopt;
    const Child root = Child::node(0);
    const std::optional<Box> box = data.vertices->to_own(data.rest_bounds);
    return TracedNode{box.value(), data.tree.primitives_under(root), root.bits};
}

std::vector<TracedNode> children_of(const Mesh& mesh, const TracedNode& node) {
    const MeshData& data = mesh.detail_data();
    std::vector<TracedNode> children;
    if (const Child own{node.id}; !own.is_leaf()) {
        const Node& wide = data.tree.nodes[own.number()];
        for (unsigned slot = 0; slot < wide.child_count(); ++slot)
            children.push_back({data.vertices->to_own(wide.box(slot)).value(),
                                data.tree.primitives_under(wide.children[slot]), wide.children[slot].bits});
    }
    return children;
}

} // namespace raypick
