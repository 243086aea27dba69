// The triangles that both sides are measured on, and the rays that are cast at them.
#pragma once

#include <raypick/mesh/mesh.hpp>
#include <raypick/scene/scene.hpp>

#include <filesystem>
#include <string>

namespace raypick::bench {

/// `bunny`, `engine`, `knot:TRIANGLES` or a file, as one mesh with no tree.
Mesh load_subject(const std::string& name);

void save_as_obj(const Mesh& mesh, const std::filesystem::path& path);

/// Where the one instance stands: moved, turned and scaled, so that neither side can skip a transform.
Transform instance_transform();

/// Through random cursors of eight cameras that frame the box.
std::vector<Ray> camera_rays(const Box& framed, std::size_t count);

/// From a point inside the scene's one mesh, toward its vertices and edges. None if the mesh is not closed.
std::vector<Ray> rays_from_inside(const Scene& scene, std::size_t count);

} // namespace raypick::bench
