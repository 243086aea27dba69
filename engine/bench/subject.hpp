// The triangles that both sides are measured on, and the rays that are cast at them.
#pragma once

#include "character.hpp"

#include <raypick/mesh/mesh.hpp>
#include <raypick/scene/scene.hpp>

#include <filesystem>
#include <string>

namespace raypick::bench {

struct Subject {
    /// `bunny`, `engine`, `knot:TRIANGLES`, `character:TRIANGLES` or a file.
    std::string name;
    /// All its triangles in world space, with no BVH.
    Mesh mesh;
    /// For both sides' BVH builds.
    unsigned threads = 1;
    /// If it has a skin.
    std::optional<Character> character{};
    /// A file's own objects and parts, with no BVHs.
    std::optional<Scene> scene{};
};

Subject load_subject(const std::string& name, unsigned threads);

void save_as_obj(const Mesh& mesh, const std::filesystem::path& path);

/// Where the one instance stands: moved, turned and scaled, so that neither side can skip a transform.
Transform instance_transform();

/// Rays through random cursors of eight cameras that frame the box.
std::vector<Ray> camera_rays(const Box& framed, std::size_t count);

/// Rays from a point inside the scene's one mesh toward its vertices and edges, to test watertightness.
/// There are none if the mesh is not closed.
std::vector<Ray> rays_from_inside(const Scene& scene, std::size_t count);

} // namespace raypick::bench
