#include "mesh/rig_bounds.hpp"

#include "mesh/leaves.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace raypick::detail {
namespace {

constexpr float float_infinity = std::numeric_limits<float>::infinity();

/// Gathers a node's joints from the samples in each slot: a leaf's vertices, or the boxes of the node below.
class JointGatherer {
public:
    explicit JointGatherer(std::uint32_t joint_count) : places_(joint_count + 1, absent) {}

    void add(unsigned slot, std::uint32_t joint, float weight) {
        if (places_[joint] == absent) {
            places_[joint] = joints_.size();
            joints_.push_back({{}, joint});
            joints_.back().least_weight.fill(-float_infinity);
            samples_.push_back(0);
        }
        float& least = joints_[places_[joint]].least_weight[slot];
        least = samples_[places_[joint]]++ == 0 ? weight : std::min(least, weight);
    }

    /// A joint that some of the slot's samples lack has a least weight of zero.
    void finish_slot(unsigned slot, std::size_t sample_count) {
        for (std::size_t place = 0; place < joints_.size(); ++place)
            if (const std::size_t seen = std::exchange(samples_[place], 0); seen != 0 && seen < sample_count)
                joints_[place].least_weight[slot] = 0;
    }

    std::vector<RigBounds::Joint> finish_node() {
        std::vector<RigBounds::Joint> joints = joints_;
        for (const RigBounds::Joint& joint : joints)
            places_[joint.number] = absent;
        joints_.clear();
        samples_.clear();
        return joints;
    }

private:
    static constexpr std::size_t absent = std::numeric_limits<std::size_t>::max();

    std::vector<std::size_t> places_;
    std::vector<RigBounds::Joint> joints_;
    std::vector<std::size_t> samples_;
};

std::vector<RigBounds::Joint> joints_of(const MeshData& mesh, const Node& node, const RigBounds& bounds,
                                        JointGatherer& gatherer) {
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const Child child = node.children[slot];
        if (child.is_leaf()) {
            for (const std::uint32_t vertex : vertices_in(mesh, child))
                for_each_influence(*mesh.rig, vertex, [&](std::uint32_t joint, float weight) {
                    gatherer.add(slot, joint, weight);
                });
            gatherer.finish_slot(slot, vertices_in(mesh, child).size());
            continue;
        }
        for (const RigBounds::Joint& joint : bounds.nodes[child.number()].joints)
            for (const float weight : joint.least_weight)
                if (weight >= 0)
                    gatherer.add(slot, joint.number, weight);
        gatherer.finish_slot(slot, mesh.tree.nodes[child.number()].child_count());
    }
    return gatherer.finish_node();
}

PackedAabb slot_box(const std::array<SlotRow, 6>& sides, unsigned n) {
    const auto& [x0, x1, y0, y1, z0, z1] = sides;
    return {{x0[n], y0[n], z0[n], 0, -x1[n], -y1[n], -z1[n], 0}};
}

/// Gathers the ranges of a node's offsets. Each starts as zero, which is right for a target that is absent.
class MorphGatherer {
public:
    void set(unsigned slot, std::uint32_t target, const PackedAabb& box) {
        if (box.lanes == PackedAabb{}.lanes)
            return;
        std::array<SlotRow, 6>& sides = sides_[target];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            sides[2 * axis][slot] = box.least(axis);
            sides[2 * axis + 1][slot] = box.greatest(axis);
        }
    }

    void widen(unsigned slot, const SparseOffset& sparse) {
        PackedAabb box = slot_box(sides_[sparse.target], slot);
        box.include(PackedAabb::around(sparse.offset));
        set(slot, sparse.target, box);
    }

    [[nodiscard]] std::vector<RigBounds::Morph> morphs() const {
        std::vector<RigBounds::Morph> morphs;
        morphs.reserve(sides_.size());
        for (const auto& [target, sides] : sides_)
            morphs.push_back({sides, target});
        return morphs;
    }

private:
    std::map<std::uint32_t, std::array<SlotRow, 6>> sides_;
};

void add_leaf_offsets(const RigData& rig, std::span<const std::uint32_t> vertices, unsigned slot,
                      MorphGatherer& gatherer) {
    for (const std::uint32_t target : rig.dense_targets) {
        PackedAabb box = PackedAabb::empty();
        for (const std::uint32_t vertex : vertices)
            box.include(PackedAabb::around(rig.rig.morph_targets[target].values[vertex]));
        gatherer.set(slot, target, box);
    }
    for (const std::uint32_t vertex : vertices)
        for (const SparseOffset& sparse : rig.sparse_offsets_of(vertex))
            gatherer.widen(slot, sparse);
}

std::vector<RigBounds::Morph> morphs_of(const MeshData& mesh, const Node& node, const RigBounds& bounds) {
    MorphGatherer gatherer;
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const Child child = node.children[slot];
        if (child.is_leaf()) {
            add_leaf_offsets(*mesh.rig, vertices_in(mesh, child), slot, gatherer);
            continue;
        }
        for (const RigBounds::Morph& morph : bounds.nodes[child.number()].morphs) {
            PackedAabb box = PackedAabb::empty();
            for (unsigned n = 0, count = mesh.tree.nodes[child.number()].child_count(); n < count; ++n)
                box.include(slot_box(morph.sides, n));
            gatherer.set(slot, morph.target, box);
        }
    }
    return gatherer.morphs();
}

std::vector<std::uint32_t> loose_vertices_of(const MeshData& mesh) {
    if (mesh.topology->is_submesh)
        return {};
    std::vector<bool> is_used(mesh.vertices->size());
    for (const std::uint32_t vertex : mesh.topology->indices)
        is_used[vertex] = true;
    std::vector<std::uint32_t> loose;
    for (std::uint32_t vertex = 0; vertex < is_used.size(); ++vertex)
        if (!is_used[vertex])
            loose.push_back(vertex);
    return loose;
}

} // namespace

std::size_t RigBounds::bytes() const {
    std::size_t sum = loose_vertices.size() * sizeof(std::uint32_t);
    for (const OfNode& node : nodes)
        sum += sizeof node + node.joints.size() * sizeof(Joint) + node.morphs.size() * sizeof(Morph);
    return sum;
}

std::shared_ptr<const RigBounds> build_rig_bounds(const MeshData& mesh) {
    auto bounds = std::make_shared<RigBounds>();
    bounds->nodes.resize(mesh.tree.nodes.size());
    bounds->loose_vertices = loose_vertices_of(mesh);
    JointGatherer gatherer{mesh.rig->joint_count};
    for (std::size_t number = mesh.tree.nodes.size(); number-- > 0;) {
        const Node& node = mesh.tree.nodes[number];
        if (mesh.rig->influences != 0)
            bounds->nodes[number].joints = joints_of(mesh, node, *bounds, gatherer);
        bounds->nodes[number].morphs = morphs_of(mesh, node, *bounds);
    }
    return bounds;
}

std::vector<JointBox> joint_boxes_of(const MeshData& mesh) {
    std::vector<JointBox> boxes;
    for (const RigBounds::Joint& joint : mesh.rig_bounds->nodes[0].joints) {
        PackedAabb box = PackedAabb::empty();
        for (unsigned slot = 0; slot < tree_width; ++slot)
            if (joint.least_weight[slot] >= 0)
                box.include(slot_box(mesh.tree.nodes[0].sides, slot));
        JointBox& added = boxes.emplace_back(JointBox{{}, {}, joint.number});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            added.center[axis] = box.twice_center(axis) / 2;
            added.half_size[axis] = (box.greatest(axis) - box.least(axis)) / 2;
        }
    }
    return boxes;
}

} // namespace raypick::detail
