#pragma once

// The viewer's own data and renderer, which know nothing of raypick.

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <vector>

struct Vertex {
    glm::vec2 uv;
    glm::vec3 position;
};

struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
};

/// Uploads and binds the one geometry, and the program that draws it.
void prepare_drawing(const Geometry& geometry);

/// Draws it as a chequerboard, with a red spot at the texture coordinates `spot`.
void draw(const Geometry& geometry, const glm::mat4& to_clip, std::optional<glm::vec2> spot);
