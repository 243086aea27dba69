#include "editor/lessons/bvh_walk.hpp"

#include "editor/document/placement.hpp"

#include <raypick/picking/intersect.hpp>

#include <algorithm>
#include <limits>

namespace raypick::editor {
namespace {

bool same_box(const Box& a, const Box& b) {
    return a.min == b.min && a.max == b.max;
}

bool enters_box(const Ray& ray, const Box& box, const Transform& transform) {
    // With no end, a ray that starts in a box still crosses it, on its way out.
    const auto crossing = intersect(Ray{ray.origin, ray.direction}, box, transform);
    return crossing && (!crossing->front || crossing->distance <= ray.length);
}

/// Reads the engine's tree, and notes each visit to it.
class WalkRecorder {
public:
    /// The boxes are placed by one transform and the triangles by another.
    WalkRecorder(const Object& object, const Transform& of_boxes)
        : mesh_{std::get<Mesh>(object.parts.front().shape)}, of_boxes_{of_boxes},
          of_triangles_{object.transform} {}

    [[nodiscard]] TracedNode root() const { return root_of(mesh_).value(); }
    [[nodiscard]] std::vector<TracedNode> children(const TracedNode& node) const {
        return children_of(mesh_, node);
    }

    /// Every child counts as skipped until it is entered.
    void enter(const TracedNode& node, unsigned depth) {
        BvhVisit visit{bounds(node.box, of_boxes_), depth};
        visit.triangles_below = node.triangles.size();
        for (const TracedNode& child : children(node))
            visit.skipped.push_back(bounds(child.box, of_boxes_));
        if (visit.skipped.empty()) {
            for (const std::uint32_t triangle : node.triangles) {
                const auto corner = [&](std::size_t i) {
                    return transformed(of_triangles_, Vec3{mesh_.positions()[mesh_.corners(triangle)[i]]});
                };
                visit.tested.emplace_back(corner(0), corner(1), corner(2));
            }
        }
        const auto parent = std::find_if(walk.visits.rbegin(), walk.visits.rend(),
                                         [&](const BvhVisit& earlier) { return earlier.depth < depth; });
        if (parent != walk.visits.rend()) {
            std::erase_if(parent->skipped, [&](const Box& other) { return same_box(other, visit.box); });
            parent->entered.push_back(visit.box);
        }
        walk.boxes_tested += visit.skipped.size();
        walk.triangles_tested += visit.tested.size();
        walk.visits.push_back(std::move(visit));
    }

    /// A plain traversal, with the engine's tests for a box and a triangle.
    void descend(const TracedNode& node, unsigned depth, const Ray& ray, Cull cull) {
        if (!enters_box(ray, node.box, of_boxes_))
            return;
        enter(node, depth);
        for (const Triangle& triangle : walk.visits.back().tested) {
            if (const auto hit = intersect(ray, triangle, {}, cull); hit && hit->distance < nearest_) {
                nearest_ = hit->distance;
                walk.hit = hit->point;
            }
        }
        for (const TracedNode& child : children(node))
            descend(child, depth + 1, ray, cull);
    }

    BvhWalk walk;

private:
    const Mesh& mesh_;
    Transform of_boxes_;
    Transform of_triangles_;
    double nearest_ = std::numeric_limits<double>::infinity();
};

} // namespace

BvhWalk walk_bvh(const Scene& scene, ObjectId id, const Segment& segment, const QueryOptions& filters) {
    const Object& object = scene.object(id);
    const Trace traced = trace(scene, segment, filters);
    WalkRecorder recorder{object, object.transform};
    // In a scene of one object, the engine goes straight to the root's children.
    if (!traced.hit && !enters_box(segment, recorder.root().box, object.transform))
        return {};
    // A trace gives boxes and depths, in the order of a depth-first walk, so each is a child of the last node
    // above it. Depth 0 is the scene's own tree.
    std::vector<TracedNode> path;
    for (const TracedBox& entered : traced.boxes) {
        if (entered.depth == 0)
            continue;
        path.resize(entered.depth - 1);
        TracedNode node = recorder.root();
        if (!path.empty())
            for (const TracedNode& child : recorder.children(path.back()))
                if (same_box(child.box, entered.box))
                    node = child;
        recorder.enter(node, entered.depth - 1);
        path.push_back(node);
    }
    if (traced.hit)
        recorder.walk.hit = traced.hit->point;
    return recorder.walk;
}

BvhWalk walk_stale_bvh(const Object& object, const Transform& before, const Segment& segment, Cull cull) {
    WalkRecorder recorder{object, before};
    recorder.descend(recorder.root(), 0, segment, cull);
    return recorder.walk;
}

} // namespace raypick::editor
