/// Poses, moves and hides the parts of a model, as a scene file's `model` object asks.
#pragma once

#include <raypick/io/model.hpp>
#include <raypick/scene/scene.hpp>

namespace raypick::io {

/// Returns the index in `Model::animations` of the one that `playback` asks for, if the model has it.
[[nodiscard]] std::optional<std::uint32_t> find_animation(const Model& model, const Playback& playback);

/// Returns the model's parts posed, then moved, then hidden. A hidden part keeps its number and name, and
/// its shape is an empty `Mesh`. Throws `Error` for an animation or a part that the model lacks.
[[nodiscard]] std::vector<Part> arrange_parts(const Model& model, const ModelFile& file);

/// Brings an object that was built from `file` to its present `playback.time`. Only the parts that the
/// animation moves are touched, and a mesh with a tree has no vertex skinned, so call it every frame.
void set_pose(Scene& scene, ObjectId id, const Model& model, const ModelFile& file);

/// Renumbers the moved and hidden parts by their paths, in case the model was exported again. Those that are
/// gone move to `unmatched_parts`, with a warning. All that remain have their paths, so call it before saving
/// too.
[[nodiscard]] ModelFile match_parts(const Model& model, ModelFile file, Warnings& warnings);

} // namespace raypick::io
