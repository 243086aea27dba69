/// Poses, moves, hides and shows the parts of a model, as a scene file's `model` object asks.
#pragma once

#include <raypick/io/material_pose.hpp>
#include <raypick/io/model.hpp>
#include <raypick/scene/scene.hpp>

namespace raypick::io {

/// Returns the index in `Model::animations` of the one that `playback` asks for, if the model has it.
[[nodiscard]] std::optional<std::uint32_t> find_animation(const Model& model, const Playback& playback);

/// Returns a part's shape in the file's own pose, even if the file hides it.
[[nodiscard]] const Shape& shown_shape(const Model& model, std::uint32_t part);

/// Whether a model's part is hidden. Such a part keeps its number and name, and its shape is an empty `Mesh`.
[[nodiscard]] bool is_hidden(const Part& part);

/// Returns the model's parts posed, then moved, then shown, then hidden. Throws `Error` for an animation or a
/// part that the model lacks, and for an animation that would move hits in a way that raypick cannot follow.
[[nodiscard]] std::vector<Part> arrange_parts(const Model& model, const ModelFile& file);

/// Brings an object that was built from `file` to its present `playback.time`. Only the parts that the
/// animation changes are touched, and a mesh with a tree has no vertex skinned, so call it every frame.
void set_pose(Scene& scene, ObjectId id, const Model& model, const ModelFile& file);

/// Returns, by part number, the materials that the animation changes. Picking needs none of it, since posed
/// parts have their alpha masks.
[[nodiscard]] std::map<std::uint32_t, MaterialPose> pose_materials(const Model& model,
                                                                   const Playback& playback);

/// Renumbers the moved, hidden and shown parts by their paths, in case the model was exported again. Those
/// that are gone move to `unmatched_parts`, with a warning. All that remain have their paths, so call it
/// before saving too.
[[nodiscard]] ModelFile match_parts(const Model& model, ModelFile file, Warnings& warnings);

} // namespace raypick::io
