/// LOD selection, and the grouping of instances into one draw call for each LOD in use.
#pragma once

#include "render/scene/instances.hpp"

#include <limits>

namespace raypick::render {

struct LodSettings {
    /// How many pixels a drawn surface may stray from the true one.
    double tolerance = 0.3;
    /// An instance with a smaller radius in pixels is drawn as a dot.
    double dot_radius = 1.5;
    /// Whether a mesh is drawn with all its triangles, unindexed, so that the shaders can number them and
    /// find their edges. The lit pass draws such a mesh with its wireframe.
    bool exact_meshes = false;
    /// MSAA brings SSAO with it.
    Antialiasing antialiasing = Antialiasing::msaa;
    /// The share of each part's splats that is drawn.
    double splat_share = 1;

    friend bool operator==(const LodSettings&, const LodSettings&) = default;
};

/// How much work a picture of the scene may take.
struct Budget {
    std::size_t triangles = 0;
    Antialiasing antialiasing = Antialiasing::msaa;
    std::size_t splats = std::numeric_limits<std::size_t>::max();
};

/// The finest detail that takes no more than that, within reason.
[[nodiscard]] LodSettings settings_within(std::span<const VisibleInstance> visible, const RenderView& eye,
                                          Budget budget);

/// How many more triangles it takes to draw the meshes exactly.
[[nodiscard]] std::size_t cost_of_exact_meshes(std::span<const VisibleInstance> visible,
                                               const RenderView& eye, LodSettings settings);

/// The inputs of instance.vert that belong to an instance.
struct GpuInstance {
    /// Of the matrix from the geometry's space to offsets from the eye. A billboard has its center, size and
    /// anchor here instead.
    std::array<glm::vec4, 3> rows;
    std::array<std::uint8_t, 4> color;
    std::uint32_t id;
    std::uint32_t flags;
};

struct Batch {
    /// Null for dots, whose `rows[0]` is a sphere: its offset and radius.
    const Lod* lod = nullptr;
    DrawRange range;
    std::vector<GpuInstance> instances;
    bool clipped = false;
    /// The rest have its role and, but for dots, its geometry. One with a pose is alone.
    const Instance* first = nullptr;
};

/// All of a LOD that was made from the instance's geometry, for that instance alone.
[[nodiscard]] Batch batch_for(const Instance& instance, const Lod& lod, const RenderView& eye);

/// In triangles, or the like of them.
[[nodiscard]] std::size_t cost_of(const Batch& batch);

/// A batch is kept small enough to be drawn within a frame. Splats are left out.
[[nodiscard]] std::vector<Batch> make_batches(std::span<const VisibleInstance> visible, const RenderView& eye,
                                              const LodSettings& settings);

} // namespace raypick::render
