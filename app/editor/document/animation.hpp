/// Playing the models' animations, and carrying a hit along with its surface.
#pragma once

#include "editor/document/open_document.hpp"

namespace raypick::editor {

/// The model that the player's controls are for: the chosen one if it has animations, else the first that
/// has.
[[nodiscard]] std::optional<ObjectId> player_model(const OpenDocument& document);

/// Starts one of a model's animations from its beginning. With none, the model takes its file's own pose.
void choose_animation(OpenDocument& document, ObjectId id, std::optional<std::uint32_t> animation);
void set_time(OpenDocument& document, ObjectId id, double seconds);

/// Whether the document is playing, and some model has an animation to play.
[[nodiscard]] bool is_playing(const OpenDocument& document);
/// Plays or pauses. If the player's model has no animation chosen, playing takes its first.
void toggle_playing(OpenDocument& document);
/// Each model loops through its own animation.
void advance_animations(OpenDocument& document, double seconds);

/// From the space of a hit's part to the world.
[[nodiscard]] Transform transform_of(const Scene& scene, const SceneHit& hit);
/// The same spot of the surface in the scene's present pose. `before` is the part's transform as of `hit`.
[[nodiscard]] SceneHit follow_surface(const Scene& scene, SceneHit hit, const Transform& before);

} // namespace raypick::editor
