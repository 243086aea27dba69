/// Defines the neutral model that every reader gives, and assembles it into parts.
#pragma once

#include "io/animation/armature.hpp"
#include "io/load_step.hpp"

#include <array>
#include <functional>
#include <memory>
#include <span>

namespace raypick::io {

enum class ColorSpace { srgb, linear };

/// Each attribute is either empty, or given for every position.
struct ImportedVertices {
    std::vector<Vec3> positions{};
    std::vector<std::vector<Vec2f>> uv_sets{};
    std::vector<Vec4f> colors{};
    ColorSpace color_space = ColorSpace::srgb;
    /// Every vertex has the same number of joints, and a weight for each.
    std::vector<std::uint32_t> joints{};
    std::vector<float> weights{};
    /// Each holds offsets from the positions.
    std::vector<std::vector<Vec3f>> morph_targets{};
    /// As in `Rig`.
    std::vector<std::optional<Indices>> morph_vertices{};
};

/// Holds polygons, segments and points as vertex indices, which the reader has checked.
struct Primitives {
    std::vector<std::uint32_t> corners{};
    /// How many of `corners` each polygon takes.
    std::vector<std::uint32_t> polygon_sizes{};
    /// Two to a segment.
    std::vector<std::uint32_t> segment_ends{};
    std::vector<std::uint32_t> points{};
    /// One for each of `corners`, in a format that does not keep UVs with the vertices.
    std::vector<Vec2f> corner_uvs{};
    /// One for each polygon, where they do not all have their mesh's material.
    std::vector<std::uint32_t> polygon_materials{};

    [[nodiscard]] bool empty() const { return corners.empty() && segment_ends.empty() && points.empty(); }

    /// Adds a polygon, or with fewer than three indices a segment or a point that holds a polygon's number.
    /// Throws `Error` for an index out of range.
    void add_face(std::span<const std::uint32_t> indices, std::size_t vertex_count);

    /// Makes a point of every vertex.
    [[nodiscard]] static Primitives point_cloud(std::size_t vertex_count);
};

/// How the vertices of a part are numbered.
enum class Numbering {
    keep,     ///< as in the primitives
    renumber, ///< only those that the part uses, in their order: for pieces of a long list
    weld,     ///< equal positions are one vertex, in order of first appearance
};

/// Gaussian splats. They get their tree when the model is assembled, unless they have one.
struct ImportedSplats {
    Splats splats;
    /// In sRGB, one for each splat. A load that skips appearances needs none.
    std::vector<Vec4f> colors{};
};

/// It becomes up to three parts: a mesh, lines and points, in that order. Or it is one part of splats.
struct ImportedMesh {
    std::shared_ptr<const ImportedVertices> vertices{};
    Primitives primitives{};
    Numbering numbering = Numbering::keep;
    std::optional<std::uint32_t> material{};
    /// It names the parts of a node that has no name.
    std::string name{};
    /// A mesh that has these has no vertices and no primitives.
    std::optional<ImportedSplats> splats{};
};

struct ImportedImage {
    /// It stands in messages.
    std::string name{};
    /// Returns the bytes of an image file, or throws `Error`. It is called only if they are needed.
    std::function<std::string()> read{};
};

/// Every format but glTF has v = 0 at the bottom of an image.
inline constexpr UvTransform flip_v{1, 0, 0, -1, 0, 1};

/// Which of an image's channels gives opacity. `automatic` takes alpha if that is in use, and else `grey`.
enum class OpacityChannel { automatic, red, green, blue, alpha, grey };

/// A texture that gives only opacity, in the formats that keep it apart from the color.
struct OpacityMap {
    std::uint32_t image = 0;
    std::uint32_t uv_set = 0;
    UvTransform uv_transform = flip_v;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    OpacityChannel channel = OpacityChannel::automatic;
    /// The opacity is `base + gain * channel`, so 1 and -1 read a map of transparency.
    double base = 0;
    double gain = 1;
};

struct ImportedMaterial {
    /// Its texture, if any, has no image yet.
    Material material{};
    std::uint32_t image = 0;
    std::uint32_t uv_set = 0;
    UvTransform uv_transform = flip_v;
    /// It stands for the whole material in `Model::colors`.
    std::optional<Color> flat_color{};
    std::string name{};
    std::optional<OpacityMap> opacity_map{};
    /// In glTF, what `uv_transform` was made from.
    TextureTransform texture_transform{};
    /// Whether an animation changes it. Its parts then need an appearance and, unless it is opaque, an alpha
    /// mask.
    bool animated = false;
};

struct MeshUse {
    std::uint32_t mesh = 0;
    std::optional<std::uint32_t> skin{};
};

enum class NodeRole {
    ordinary,
    instance, ///< a GPU instance, which takes its parent's morph weights
    helper,   ///< only a transform, which is left out of `Model::nodes`
};

struct ImportedNode {
    std::string name{};
    std::optional<std::uint32_t> parent{};
    NodeState state{};
    std::vector<MeshUse> meshes{};
    NodeRole role = NodeRole::ordinary;
};

struct ImportedAnimation {
    std::string name{};
    std::vector<Channel> channels{};
    std::optional<NodeSampler> sampler{};
    /// As in `AnimationClip`.
    std::optional<std::string> refusal{};
};

/// The reader has checked every index from one of these lists into another.
struct ImportedModel {
    std::vector<ImportedMesh> meshes{};
    /// In depth-first order.
    std::vector<ImportedNode> nodes{};
    std::vector<ImportedMaterial> materials{};
    std::vector<ImportedImage> images{};
    std::vector<Skin> skins{};
    std::vector<ImportedAnimation> animations{};
    Warnings warnings{};
    /// For a format whose nodes had other names in the paths that 0.2 saved.
    std::shared_ptr<const detail::FormerTree> former_tree{};

    /// Adds a mesh in a root node of its own, for the formats that have no tree.
    void add_root(std::string name, ImportedMesh mesh);
};

/// Builds each mesh once, and makes parts of it in each node that uses it.
[[nodiscard]] Model assemble(ImportedModel imported, const LoadStep& step);

/// Each throws `Error` past its limit.
void check_part_count(std::size_t parts);
void check_instance_count(std::size_t instances);

} // namespace raypick::io
