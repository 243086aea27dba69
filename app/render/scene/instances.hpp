/// The scene as a flat list of instances, and frustum culling by their bounding spheres.
#pragma once

#include "draw/draw_list.hpp"
#include "render/scene/mesh_cache.hpp"
#include "render/scene/render_view.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace raypick::render {

/// The bits of `Instance::flags`, which instance.glsl reads.
namespace flag {
/// `to_world` turns its triangles over.
inline constexpr std::uint32_t mirrored = 1;
inline constexpr std::uint32_t double_sided = 2;
/// `color` takes the place of the appearance's.
inline constexpr std::uint32_t own_color = 4;
} // namespace flag

/// One part of a visible object, or one of a part's billboards.
struct Instance {
    /// Its place in the list of instances, plus 1.
    std::uint32_t id = 0;
    ObjectId object{};
    std::uint32_t part = 0;
    /// Null for a plane.
    const Geometry* geometry = nullptr;
    /// From the geometry's space to the world. A plane passes through its origin, facing along its z.
    glm::dmat4x3 to_world{1.0};
    /// An upper bound on the largest singular value of `to_world`.
    double max_scale = 1;
    /// Its bounding sphere, in the world.
    Sphere bounds;
    std::array<std::uint8_t, 4> color{};
    /// Its layer as a bit, or none if no ray can hit it.
    std::uint32_t pickable_on = 0;
    /// Whether a section plane may cut it.
    bool sectioned = false;
    Role role = Role::solid;
    std::uint32_t flags = 0;
    /// Only a mesh with a pose has this; its geometry is the rest shape.
    std::optional<Mesh> posed{};
    /// Null unless its material is animated. It is held apart, so that a crowd's instances stay small.
    std::shared_ptr<const io::MaterialPose> material_pose{};
    /// Null for any other shape. Its `bounds` hold only its center, as the rest depends on the view.
    std::shared_ptr<const Billboard> billboard{};

    /// Null for any other shape.
    [[nodiscard]] const Mesh* mesh() const {
        return geometry != nullptr ? std::get_if<Mesh>(&geometry->source) : nullptr;
    }
    /// Null for any other shape, and until they are in the GPU's memory.
    [[nodiscard]] const SplatTable* splats() const {
        return geometry != nullptr && geometry->complete ? geometry->splats.get() : nullptr;
    }
    [[nodiscard]] Box geometry_box() const;
    /// From the geometry's space to offsets from the eye.
    [[nodiscard]] glm::dmat4x3 to_offset(const RenderView& eye) const {
        return {to_world[0], to_world[1], to_world[2], to_world[3] - eye.position};
    }
};

/// In the order of objects, then parts.
[[nodiscard]] std::vector<Instance> gather_instances(const draw::SceneDrawing& drawing, MeshCache& cache);

/// Call it when splats have arrived, for only then is it known how far they reach.
void measure_splats(std::span<Instance> instances);

/// The instances of an object or a part, which are neighbors in the list.
[[nodiscard]] std::span<const Instance> instances_of(std::span<const Instance> all,
                                                     const draw::ObjectRef& ref);

/// An instance in view.
struct VisibleInstance {
    const Instance* instance = nullptr;
    /// Pixels per world unit, where it is nearest.
    double magnification = 0;
    /// Whether its fragments have to be tested against the near, far and section planes.
    bool clipped = false;
};

/// Adds those that have geometry and may show in the viewport.
void cull(std::span<const Instance> instances, const RenderView& eye, std::vector<VisibleInstance>& visible);

/// The ranges of a LOD that may show in the viewport: all of it, if it has no chunks.
[[nodiscard]] std::vector<DrawRange> ranges_in_view(const Instance& instance, const Lod& lod,
                                                    const RenderView& eye);

[[nodiscard]] DepthBounds depth_bounds(std::span<const VisibleInstance> visible, const RenderView& eye);

/// The part of the viewport that they may cover, with a margin in pixels.
[[nodiscard]] PixelRect rect_around(const RenderView& eye, std::span<const VisibleInstance> visible,
                                    double margin);

} // namespace raypick::render
