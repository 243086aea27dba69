/// Holds a model's nodes, skins and animation channels, and poses its parts by the rules of glTF 2.0.
#pragma once

#include "io/animation/material_state.hpp"

#include <raypick/io/model.hpp>

#include <functional>
#include <map>

namespace raypick::io {

struct Skin {
    /// These are node indices.
    std::vector<std::uint32_t> joints{};
    /// Each takes the mesh's space to its joint's, in the bind pose.
    std::vector<Transform> inverse_binds{};
};

/// What a node takes from its parent.
enum class Inheritance {
    all,  ///< its transform, visibility and selectability, as in glTF
    none, ///< the reader has applied its format's own rules, and the placement is in the model's space
};

struct NodeState {
    Placement placement{};
    std::vector<float> morph_weights{};
    bool visible = true;
    Inheritance inheritance = Inheritance::all;
    /// Whether a click can land on it.
    bool selectable = true;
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
    /// Why it cannot be played rightly, if it cannot.
    std::optional<std::string> refusal{};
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
    std::optional<std::uint32_t> material{};
};

} // namespace raypick::io

namespace raypick::detail {

struct Armature {
    /// A parent comes before its children.
    std::vector<std::optional<std::uint32_t>> parents{};
    std::vector<io::NodeState> nodes{};
    std::vector<io::Skin> skins{};
    std::vector<io::MaterialState> materials{};
    /// There is one for each part.
    std::vector<io::Binding> bindings{};
    std::vector<io::AnimationClip> animations{};
};

} // namespace raypick::detail

namespace raypick::io {

struct PosedPart {
    std::uint32_t index = 0;
    Transform transform{};
    /// A part that moves rigidly keeps its shape. One that is not visible has the shape that it would show.
    std::optional<Shape> shape{};
    bool visible = true;
    bool selectable = true;
    /// Given in place of `shape` for a mesh that only needs posing. Parts in a row that have one pose share
    /// it.
    std::shared_ptr<const Pose> pose{};

    /// `shown` is the part's shape in the model.
    [[nodiscard]] Shape shape_from(const Shape& shown) const {
        return pose ? std::get<Mesh>(shown).with_pose(*pose) : shape.value_or(shown);
    }
};

/// Returns all the parts as the file has them, with no animation.
[[nodiscard]] std::vector<PosedPart> default_pose(const detail::Armature& armature, const Model& model);

/// Returns the parts that an animation changes, as they are at `time`.
[[nodiscard]] std::vector<PosedPart> pose_parts(const Model& model, const AnimationClip& clip, double time);

/// Returns the materials that an animation changes, as they are at `time`.
[[nodiscard]] std::map<std::uint32_t, MaterialState>
animated_materials(const detail::Armature& armature, const AnimationClip& clip, double time);

} // namespace raypick::io
