/// Opening, saving and closing. Nothing here replaces unsaved work without asking.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

/// Puts a small built-in scene in its place at once.
void install_sample(State& state, Sample sample);
void switch_scene(State& state, SceneKind kind);

/// Loads in the background, into the mesh scene. Until it succeeds, all stays as it is.
void request_open(State& state, const Source& source);
void request_reset(State& state);
void request_quit(State& state);

/// To the scene's own file, or with none, asks for a path.
void request_save(State& state);
/// Adds ".json" to a path with no extension. A failure is a message, and leaves any prompt open.
void save_as(State& state, std::filesystem::path path);
[[nodiscard]] std::filesystem::path completed_save_path(std::filesystem::path path);

/// Each opens a prompt, with a path to start from.
void ask_open_path(State& state);
void ask_save_path(State& state);

/// The answers to `Prompt::unsaved`, with `request_save`.
void discard_changes(State& state);
void dismiss_prompt(State& state);

void start_trees(State& state);
/// Stops the load, or else the building of trees, after which picks go on by scanning.
void cancel_background_work(State& state);

enum class Wait { no, yes };
/// Takes in the background work that has ended.
void collect_background_work(State& state, Wait wait);

} // namespace raypick::editor
