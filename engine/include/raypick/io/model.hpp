/// Model import: OBJ through tinyobjloader, every other format through Assimp.
#pragma once

#include <raypick/error.hpp>
#include <raypick/io/document.hpp>

#include <functional>

namespace raypick::io {

struct Progress {
    /// Such as "Reading bunny.obj". Valid during the call only.
    std::string_view step;
    /// Of the whole load, from 0 to 1. It never falls.
    double fraction = 0;
};

struct LoadOptions {
    /// `Tree::skip` makes a model pickable as soon as it is read. `cancel` stops the reading too.
    BuildOptions build{};
    /// Called on the loading thread.
    std::function<void(const Progress&)> progress{};
    /// Asked about each model file before a reader sees it; it refuses one by throwing `Error`. The readers
    /// are not hardened against damaged files, so a program with unsaved work tries the file in a process of
    /// its own here.
    std::function<void(const std::filesystem::path&)> vet_model{};
};

/// What a load throws once `cancel` is set.
class Cancelled : public Error {
public:
    Cancelled() : Error{"cancelled"} {}
};

struct Model {
    /// In the file's order, with its node transforms. A mesh that the file repeats is shared. Vertices far
    /// from the origin are moved near it before they are rounded to float, and the transform moves them back.
    std::vector<Part> parts;
    /// One for each part, where the file gives one.
    std::vector<std::optional<Color>> colors;
    Warnings warnings;
};

/// Throws `Error` with the file, the place and the cause, also for a file with nothing in it to pick.
[[nodiscard]] Model read_model(const std::filesystem::path& path, const LoadOptions& options = {});

} // namespace raypick::io
