/// Reads the skin and the blend shapes of an FBX geometry.
#pragma once

#include "io/import/fbx/hierarchy.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io::fbx {

struct Influence {
    std::uint32_t joint = 0;
    float weight = 0;
};

struct ShapeOffset {
    std::uint32_t target = 0;
    Vec3f offset{0};
};

struct Deformers {
    /// Its inverse binds start from the space of the geometry's node, and end in that of each joint's
    /// placement.
    Skin skin{};
    /// These index `SceneState::channels`. Their shapes are the morph targets.
    std::vector<std::uint32_t> channels{};
    std::uint32_t target_count = 0;
    /// Each is empty, or has a list for every control point.
    std::vector<std::vector<Influence>> influences{};
    std::vector<std::vector<ShapeOffset>> offsets{};
};

/// Adds the geometry's blend channels to the hierarchy, whose nodes must have their geometric transforms.
[[nodiscard]] Deformers read_deformers(const Object& geometry, std::size_t point_count, Hierarchy& hierarchy,
                                       ObjectGraph& graph);

/// Rigs vertices that were made from those control points. One with no weight follows a joint after the
/// skin's own, which stands for the geometry's node.
void add_rig(const Deformers& deformers, std::span<const std::uint32_t> points, ImportedVertices& vertices,
             Allowance& allowance);

} // namespace raypick::io::fbx
