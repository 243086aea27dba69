/// Holds a model's nodes, skins and animation channels, and poses its parts by the rules of glTF 2.0.
#pragma once

#include "io/animation/channel.hpp"

#include <functional>
#include <map>
#include <span>

namespace raypick::io {

struct Skin {
    /// These are node indices.
    std::vector<std::uint32_t> joints{};
    /// Each takes the mesh's space to its joint's, in the bind pose.
    std::vector<Transform> inverse_binds{};
};

/// What a node takes from its parent.
enum class Inheritance {
    all,  ///< its transform and its visibility, as in glTF
    none, ///< the reader has applied its format's own rules, and the placement is in the model's space
};

struct NodeState {
    Placement placement{};
    std::vector<float> morph_weights{};
    bool visible = true;
    Inheritance inheritance = Inheritance::all;
};

/// By node. It holds the same nodes at every time of one animation.
using AnimatedNodes = std::map<std::uint32_t, NodeState>;

/// Stands in for channels, in a format whose curves are not glTF's.
struct NodeSampler {
    double duration = 0;
    std::function<AnimatedNodes(double time)> sample{};
};

struct AnimationClip {
    std::vector<Channel> channels{};
    std::optional<NodeSampler> sampler{};
};

/// Ties a part to what moves it.
struct Binding {
    std::uint32_t node = 0;
    /// The node whose morph weights apply: its own, or for a GPU instance the parent.
    std::uint32_t morph_node = 0;
    std::optional<std::uint32_t> skin{};
    /// It takes the shape's space to the node's.
    Transform offset{};
    /// Lines and points have no rig, so this mesh of their vertices is posed for them.
    std::optional<Mesh> carrier{};
};

} // namespace raypick::io

namespace raypick::detail {

struct Armature {
    /// A parent comes before its children.
    std::vector<std::optional<std::uint32_t>> parents{};
    std::vector<io::NodeState> nodes{};
    std::vector<io::Skin> skins{};
    /// There is one for each part.
    std::vector<io::Binding> bindings{};
    std::vector<io::AnimationClip> animations{};
};

} // namespace raypick::detail

namespace raypick::io {

struct PosedPart {
    std::uint32_t index = 0;
    Transform transform{};
    /// A part that moves rigidly keeps its shape.
    std::optional<Shape> shape{};
};

/// Places all the parts as the file has them, with no animation.
void apply_default_pose(const detail::Armature& armature, std::span<Part> parts);

/// Returns the parts that an animation moves, as they are at `time`.
[[nodiscard]] std::vector<PosedPart> pose_parts(const detail::Armature& armature, std::span<const Part> parts,
                                                std::uint32_t animation, double time);

} // namespace raypick::io
