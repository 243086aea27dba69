/// The tree of an FBX file's models, with all that a curve can change about them.
#pragma once

#include "io/animation/armature.hpp"
#include "io/import/fbx/transform_stack.hpp"

namespace raypick::io::fbx {

/// A model at one place in the tree. One that has two parents is two nodes.
struct Node {
    std::optional<std::uint32_t> parent{};
    TransformStack stack{};
    /// It is the identity unless the node has geometry.
    Transform geometric{};
    /// Zero hides it, and the descendants that inherit.
    double visibility = 1;
    bool inherits_visibility = true;
    /// The visibility of a LOD group's level tells only where the author's camera was, and is ignored.
    bool is_level = false;
    /// Whether no curve can show it: a coarser level of detail, or a member of a hidden display layer.
    bool is_switched_off = false;
    /// Without it, the node's own geometry is hidden, but not its children.
    bool shows_geometry = true;
    /// These index `SceneState::channels`, in the order of the morph targets.
    std::vector<std::uint32_t> channels{};
};

/// One slider of a blend shape. It passes through its shapes in turn.
struct BlendChannel {
    double percent = 0;
    /// For each shape, the percent at which it applies in full.
    std::vector<double> full_percents{};
};

/// It outlives the file, for the animations to change.
struct SceneState {
    /// In depth-first order.
    std::vector<Node> nodes{};
    std::vector<BlendChannel> channels{};
};

struct Hierarchy {
    SceneState rest{};
    /// One for each node.
    std::vector<const Object*> models{};
    /// The nodes of each model.
    std::map<const Object*, std::vector<std::uint32_t>> copies{};
    /// The channels whose percent each property sets, by its object and name.
    std::map<std::pair<const Object*, std::string_view>, std::vector<std::uint32_t>> sliders{};
};

/// Leaves the geometric transforms and the channels to those who read the geometry.
[[nodiscard]] Hierarchy read_hierarchy(ObjectGraph& graph);

/// Returns the state of every node. Its placement is that of its geometry, in the model's space.
[[nodiscard]] std::vector<NodeState> node_states(const SceneState& scene);

} // namespace raypick::io::fbx
