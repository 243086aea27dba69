/// Reads a model file into parts, with its node tree, animations and materials.
#pragma once

#include <raypick/error.hpp>
#include <raypick/io/appearance.hpp>
#include <raypick/io/document.hpp>

#include <functional>
#include <memory>

namespace raypick::detail {
struct Armature;
struct FormerTree;
} // namespace raypick::detail

namespace raypick::io {

struct Progress {
    /// Such as "Reading bunny.obj". Valid during the call only.
    std::string_view step;
    /// Of the whole load, from 0 to 1. It never falls.
    double fraction = 0;
};

enum class Appearances {
    skip, ///< only the textures that cut holes are decoded
    read, ///< fills `Model::appearances`
};

struct LoadOptions {
    /// `Tree::skip` makes a model pickable as soon as it is read, though a skinned or morphed mesh always
    /// gets its tree, which all its poses share. `cancel` stops the reading too.
    BuildOptions build{};
    /// Called on the loading thread.
    std::function<void(const Progress&)> progress{};
    /// Asked about each model file before a reader sees it; it refuses one by throwing `Error`.
    std::function<void(const std::filesystem::path&)> vet_model{};
    Appearances appearances = Appearances::skip;
    /// The same, for only the files that are about to go to Assimp. That is not hardened against damaged
    /// files, so a program with unsaved work tries them here in a process of its own.
    std::function<void(const std::filesystem::path&)> vet_assimp_model{};
    /// A model is refused if a texture that cuts holes in it cannot be decoded. If this is set, it is told
    /// which texture and why instead, and unless it throws `Error`, that surface loads with no holes.
    std::function<void(const std::string& cause)> allow_undecoded_cut_out{};
};

/// What a load throws once `cancel` is set.
class Cancelled : public Error {
public:
    Cancelled() : Error{"cancelled"} {}
};

/// A node of the model's tree.
struct Node {
    std::string name{};
    std::optional<std::uint32_t> parent{};
    /// The range of its own parts, followed by those of its descendants. It is empty for a bare joint.
    std::uint32_t first_part = 0;
    std::uint32_t end_part = 0;
};

struct Animation {
    /// It may be empty, or shared with another.
    std::string name{};
    /// In seconds: the time of its last keyframe, or the length of an FBX take.
    double duration = 0;
};

struct Model {
    /// In the file's order and its own pose. A mesh that the file repeats is shared. Vertices far
    /// from the origin are moved near it before they are rounded to float, and the transform moves them back.
    /// The shape of a part that the file hides is an empty `Mesh`.
    std::vector<Part> parts;
    /// One for each part, where the file gives one. Splats have one only with `Appearances::read`.
    std::vector<std::optional<Color>> colors;
    Warnings warnings;
    /// In depth-first order. A generated mesh has none.
    std::vector<Node> nodes{};
    /// Each part's index in `nodes`.
    std::vector<std::uint32_t> part_nodes{};
    std::vector<Animation> animations{};
    /// With `Appearances::read`, one for each part. It is null where `colors` says all, and shared by the
    /// parts that share a mesh.
    std::vector<std::shared_ptr<const Appearance>> appearances{};
    /// With `Appearances::read`, the names of each part's materials.
    std::vector<SharedSpan<std::string>> material_names{};
    /// By part number, the shapes that the parts which the file hides have when they are shown.
    std::map<std::uint32_t, Shape> hidden_shapes{};
    /// Not part of the interface.
    std::shared_ptr<const detail::Armature> detail_armature{};
    std::shared_ptr<const detail::FormerTree> detail_former_tree{};
};

/// Throws `Error` with the file, the place and the cause, also for a file with nothing in it to pick.
[[nodiscard]] Model read_model(const std::filesystem::path& path, const LoadOptions& options = {});

/// Whether `read_model` would hand the file to Assimp. It parses a glTF file to see its version, which
/// `LoadOptions::vet_assimp_model` avoids.
[[nodiscard]] bool needs_assimp(const std::filesystem::path& path);

} // namespace raypick::io
