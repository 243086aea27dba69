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
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace raypick::io {

/// A key of a scene file that raypick does not know. It is kept, and written again where it stood.
struct UnknownKey {
    std::string name;
    /// As JSON.
    std::string value;
};

using UnknownKeys = std::vector<UnknownKey>;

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
    /// As in `Lines::with_pick_radius`.
    double pick_radius = 0;
};

struct PointCloud {
    std::vector<Vec3> vertices;
    /// As in `Points::with_pick_radius`.
    double pick_radius = 0;
};

enum class Generator { sphere, box, grid, torus_knot };

struct GeneratedMesh {
    Generator generator = Generator::sphere;
    /// Without them, the generator's own default. A box has none.
    std::optional<Divisions> divisions{};
};

/// Names a part in a way that outlasts another export of its model, as its number may not.
struct PartPath {
    /// The nodes from the root to the part's own. Siblings that share a name have their position added.
    /// Of a very long path, one label stands for all but the last few.
    std::vector<std::string> nodes{};
    /// The part's place among those of its node.
    std::uint32_t primitive = 0;

    friend bool operator==(const PartPath&, const PartPath&) = default;
};

/// Those of a part's entries in `moved_parts`, `hidden_parts` and `shown_parts`.
struct PartKeys {
    UnknownKeys moved{};
    UnknownKeys hidden{};
    UnknownKeys shown{};
};

/// What a scene file says of a part that its model no longer has. It is not applied, but it is saved again.
struct UnmatchedPart {
    /// The number that it once had.
    std::uint32_t part = 0;
    PartPath path{};
    std::optional<Placement> move{};
    bool hidden = false;
    PartKeys unknown_keys{};
    bool shown = false;
};

/// A moment of an animation. With neither member, a model stands as its file has it.
struct Playback {
    /// A name, or a number from 0. Digits that name no animation are a number. The default is the first.
    std::optional<std::variant<std::string, std::uint32_t>> animation{};
    /// In seconds, held at the animation's ends. The default is 0.
    std::optional<double> time{};

    friend bool operator==(const Playback&, const Playback&) = default;
};

struct ModelFile {
    /// UTF-8, absolute or relative to the document's `folder`.
    std::string file;
    /// By part number: how that part was moved from where the model has it, in the object's space.
    std::map<std::uint32_t, Placement> moved_parts{};
    /// These are neither drawn nor picked.
    std::set<std::uint32_t> hidden_parts{};
    /// Which part each of those numbers stood for when it was saved; see `match_parts`.
    std::map<std::uint32_t, PartPath> part_paths{};
    Playback playback{};
    /// By part number.
    std::map<std::uint32_t, PartKeys> unknown_keys{};
    std::vector<UnmatchedPart> unmatched_parts{};
    /// These are drawn and picked even if the model or its animation hides them. `hidden_parts` outranks it.
    std::set<std::uint32_t> shown_parts{};
};

using Geometry =
    std::variant<Plane, Sphere, Box, InlineMesh, Polyline, PointCloud, GeneratedMesh, ModelFile, Billboard>;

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
    UnknownKeys unknown_keys{};
    Role role = Role::solid;
};

/// Those of a scene file outside its objects.
struct SceneKeys {
    UnknownKeys top{};
    UnknownKeys camera{};
    UnknownKeys viewport{};
    UnknownKeys ray{};
    /// In the order of `Document::sections`. It may be shorter.
    std::vector<UnknownKeys> sections{};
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
    SceneKeys unknown_keys{};
};

/// What was odd about a file but did not stop it from being read, a sentence each.
using Warnings = std::vector<std::string>;

} // namespace raypick::io
