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
    Tracer(const SceneData& scene, Collector& collector, const QueryOptions& options, Trace& trace)
        : scene_{scene}, search_{collector, options}, options_{options}, trace_{trace} {
        collector.observer = this;
    }

    double rank(const Box& box) {
        // The traversal ranks both children of each node that it visits.
        trace_.nodes_visited += ++ranked_ % 2;
        return search_.rank(box);
    }
    [[nodiscard]] double limit() const { return search_.limit(); }

    void visit(const Instance& part) {
        if (!admits(options_, part))
            return;
        part_ = &part;
        const unsigned depth = part.leaf == DynamicBvh::Id::none ? 0 : record_path_to(part.leaf);
        if (const MeshData* mesh = mesh_of(*part.shape); mesh != nullptr && mesh->has_tree)
            waiting_ = {{Child::node(0).bits, {*mesh->bounds, part.space.transform(), depth + 1}}};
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

private:
    /// Records the scene's boxes down to one that are not recorded yet, and returns its depth.
    unsigned record_path_to(DynamicBvh::Id id) {
        if (const auto known = depths_.find(id); known != depths_.end())
            return known->second;
        const DynamicBvh::Entry& entry = scene_.tree[id];
        const unsigned depth = entry.parent == DynamicBvh::Id::none ? 0 : record_path_to(entry.parent) + 1;
        trace_.boxes.push_back({entry.box, {}, depth});
        return depths_[id] = depth;
    }

    const SceneData& scene_;
    RaySearch search_;
    const QueryOptions& options_;
    Trace& trace_;
    std::size_t ranked_ = 0;
    const Instance* part_ = nullptr;
    std::unordered_map<DynamicBvh::Id, unsigned> depths_;
    /// The children of the current mesh's entered nodes, by `Child::bits`.
    std::unordered_map<std::uint32_t, TracedBox> waiting_;
};

} // namespace

Trace trace(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    Trace result;
    if (const std::optional<BoundedRay> line = bounded_ray(ray)) {
        const Filters filters = filters_of(scene, options);
        Collector collector{*line, line->range(), filters, HitMode::nearest};
        Tracer tracer{scene.detail_data(), collector, options, result};
        traverse(scene.detail_data(), tracer);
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
