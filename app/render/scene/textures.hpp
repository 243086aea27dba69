/// Base color and opacity images, and the data textures from which instance.vert morphs and skins.
#pragma once

#include "render/gl/program.hpp"

#include <raypick/io/appearance.hpp>
#include <raypick/io/material_pose.hpp>
#include <raypick/mesh/mesh.hpp>

namespace raypick::render {

/// Each is null if the material has no such texture.
struct MaterialImages {
    std::shared_ptr<const Texture> color{};
    std::shared_ptr<const Texture> opacity{};
};

/// Each of these returns the number of bytes that it sent.
std::size_t upload(const Texture& texture, const io::Image& image);
std::size_t upload(const Texture& texture, const AlphaTexture& opacity);
std::size_t upload(const Texture& texture, const Rig& rig);

/// Gives the program in use a material. `animated` is null if that is at rest.
void set_material(Program& program, const io::Material& material, const MaterialImages& images,
                  const io::MaterialPose* animated);

/// Gives the program in use a mesh's rig and its pose, which goes into `scratch`.
void set_pose(Program& program, const Mesh& posed, const Texture& rig, const Texture& scratch);

/// About the color that it has from far away.
[[nodiscard]] draw::Color mean_color(const io::Appearance& appearance);

} // namespace raypick::render
