// A skinned model and some frames of its animation, as a game holds them.
#pragma once

#include <raypick/io/load.hpp>

#include <optional>

namespace raypick::bench {

struct Character {
    /// Rigged, with no BVH. They share one skin.
    std::vector<Mesh> parts;
    /// The joint matrices of each frame.
    std::vector<std::vector<glm::mat4>> frames;

    /// All the parts as one mesh, with four joints to a vertex or more.
    [[nodiscard]] Mesh joined() const;
    /// The joined mesh cut into parts, each a run of its triangles with vertices of its own.
    [[nodiscard]] std::vector<Mesh> split(std::size_t count) const;
};

/// A figure with a trunk and four limbs of eight joints each, four of which pull on every vertex.
Character make_character(double triangles);

/// The parts that share the skin of the first object's largest skinned part. It plays the first animation.
std::optional<Character> character_in(io::LoadedScene& loaded);

} // namespace raypick::bench
