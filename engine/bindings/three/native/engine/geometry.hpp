// The engine's copy of a three.js geometry. src/engine.ts describes the exports that make and pose one.
#pragma once

#include <raypick/mesh/tree_builder.hpp>
#include <raypick/scene/object.hpp>

#include <optional>
#include <variant>

/// Exports a function from the WebAssembly module.
#define RAYPICK_EXPORT extern "C" [[gnu::used, gnu::visibility("default")]]

namespace raypick::three {

struct Geometry {
    /// A `Mesh`, `Lines`, `Points` or `Splats`.
    Shape rest;
    /// The mesh in the pose that it was last prepared in.
    std::optional<Shape> posed{};
    /// How far a vertex's weights may be from summing to one. The engine scales them, and three.js does not.
    double weight_error = 0;
    /// How far a posed vertex may be from where three.js computes it.
    double pose_error = 0;
    /// How many queries have had to scan it.
    std::size_t scans = 0;
    /// At work on `rest`, once it has earned a tree.
    std::variant<std::monostate, TreeBuilder<Mesh>, TreeBuilder<Lines>, TreeBuilder<Points>,
                 TreeBuilder<Splats>>
        builder{};

    [[nodiscard]] const Shape& shape() const { return posed ? *posed : rest; }
};

} // namespace raypick::three
