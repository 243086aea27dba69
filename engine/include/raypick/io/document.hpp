/// What a scene file says, as a plain value: names, colors, paths and transforms as written.
#pragma once

#include <raypick/camera/camera.hpp>
#include <raypick/camera/viewport.hpp>
#include <raypick/mesh/generators.hpp>
#include <raypick/scene/object.hpp>

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace raypick::io {

/// sRGB, each from 0 to 1.
struct Color {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 1;

    friend bool operator==(const Color&, const Color&) = default;
};

/// Scales, then rotates, then translates, as in glTF.
struct Trs {
    Vec3 translation{0, 0, 0};
    Rotation rotation{};
    Vec3 scale{1, 1, 1};
};

/// A transform in either of the ways to write one.
using Placement = std::variant<Trs, Transform>;

[[nodiscard]] Transform to_transform(const Placement& placement);

struct InlineMesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

struct Polyline {
    std::vector<Vec3> vertices;
};

struct PointCloud {
    std::vector<Vec3> vertices;
};

enum class Generator { sphere, box, grid, torus_knot };

struct GeneratedMesh {
    Generator generator = Generator::sphere;
    /// Without them, the generator's own default. A box has none.
    std::optional<Divisions> divisions{};
};

struct ModelFile {
    /// UTF-8, absolute or relative to the document's `folder`.
    std::string file;
    /// By part number: how that part was moved from where the model has it, in the object's space.
    std::map<std::uint32_t, Placement> moved_parts{};
};

using Geometry = std::variant<Plane, Sphere, Box, InlineMesh, Polyline, PointCloud, GeneratedMesh, ModelFile>;

/// The geometry's `type` in a scene file.
[[nodiscard]] std::string_view type_name(const Geometry& geometry);

struct DocumentObject {
    /// The reader names an object that has none by its type and place, such as "sphere 3".
    std::string name;
    Geometry geometry;
    Placement placement{};
    /// Takes the place of a model's own colors.
    std::optional<Color> color{};
    Visibility visibility{};
};

struct Document {
    std::vector<DocumentObject> objects;
    std::optional<Camera> camera{};
    std::optional<Viewport> viewport{};
    std::optional<Segment> ray{};
    /// As in `Scene::set_sections`.
    std::vector<Plane> sections{};
    /// Where relative model paths start; when empty, the working directory. It is not written.
    std::filesystem::path folder{};
};

/// What was odd about a file but did not stop it from being read, a sentence each.
using Warnings = std::vector<std::string>;

} // namespace raypick::io
