#include "mesh/rig_bounds.hpp"

#include "mesh/leaves.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace raypick::detail {
namespace {

constexpr float float_infinity = std::numeric_limits<float>::infinity();

} // namespace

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

namespace {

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

} // namespace

std::size_t RigBounds::bytes() const {
    std::size_t sum = loose_vertices.size() * sizeof(std::uint32_t);
    for (const OfNode& node : nodes)
        sum += sizeof node + node.joints.size() * sizeof(Joint) + node.morphs.size() * sizeof(Morph);
    return sum;
}

RigBoundsBuilder::RigBoundsBuilder(const MeshData& mesh)
    : mesh_{mesh}, bounds_{std::make_shared<RigBounds>()},
      gatherer_{std::make_unique<JointGatherer>(mesh.rig->joint_count)} {}

RigBoundsBuilder::~RigBoundsBuilder() = default;

bool RigBoundsBuilder::find_loose_vertices(Budget& budget) {
    if (mesh_.topology->is_submesh)
        return true;
    constexpr double cost_of_clearing = 0.001;
    constexpr double cost_of_bit = 0.02;
    const std::size_t count = mesh_.vertices->size();
    const std::vector<std::uint32_t>& indices = mesh_.topology->indices;
    const auto clear = [&](std::size_t, std::size_t end) {
        is_used_.reserve(count);
        is_used_.resize(end);
    };
    const auto mark = [&](std::size_t first, std::size_t end) {
        for (const std::uint32_t vertex : std::span{indices}.subspan(first, end - first)) {
            used_count_ += is_used_[vertex] ? 0 : 1;
            is_used_[vertex] = true;
        }
    };
    const auto list = [&](std::size_t first, std::size_t end) {
        bounds_->loose_vertices.reserve(count - used_count_);
        for (std::size_t vertex = first; vertex < end; ++vertex)
            if (!is_used_[vertex])
                bounds_->loose_vertices.push_back(static_cast<std::uint32_t>(vertex));
    };
    return budget.advance(cleared_, count, cost_of_clearing, clear) &&
           budget.advance(marked_, indices.size(), cost_of_bit, mark) &&
           (used_count_ == count || budget.advance(listed_, count, cost_of_bit, list));
}

bool RigBoundsBuilder::bound_nodes(Budget& budget) {
    const RigData& rig = *mesh_.rig;
    constexpr double cost_of_adding = 0.3;
    // A node has some hundreds of corners, and each is read once for each thing that moves it.
    const double cost_of_node = 5 + 5 * static_cast<double>(rig.influences) +
                                5 * static_cast<double>(rig.dense_targets.size()) +
                                30 * static_cast<double>(rig.most_sparse_offsets);
    const std::size_t count = mesh_.tree.nodes.size();
    const auto add = [&](std::size_t, std::size_t end) {
        bounds_->nodes.reserve(count);
        bounds_->nodes.resize(end);
    };
    const auto bound = [&](std::size_t first, std::size_t end) {
        for (std::size_t number = count - first; number-- > count - end;) {
            const Node& node = mesh_.tree.nodes[number];
            if (rig.influences != 0)
                bounds_->nodes[number].joints = joints_of(mesh_, node, *bounds_, *gatherer_);
            bounds_->nodes[number].morphs = morphs_of(mesh_, node, *bounds_);
        }
    };
    return budget.advance(added_, count, cost_of_adding, add) &&
           budget.advance(bounded_, count, cost_of_node, bound);
}

std::shared_ptr<const RigBounds> RigBoundsBuilder::resume(Budget& budget) {
    return find_loose_vertices(budget) && bound_nodes(budget) ? bounds_ : nullptr;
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
