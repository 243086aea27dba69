/// The contents of the cards, a function to each.
#pragma once

#include "editor/state.hpp"

namespace raypick::panels {

// The left card.
void plane_panel(editor::State& state);
void sphere_panel(editor::State& state);
void mesh_panel(editor::State& state);
void camera_fields(editor::State& state);

// The right card.
void objects_panel(editor::State& state);
void object_fields(editor::State& state, const editor::Target& target);
void picking_panel(editor::State& state);
void filters_panel(editor::State& state);
void speed_panel(editor::State& state);

// Windows of their own.
void hint_line(const editor::State& state);
void messages(editor::State& state);
void prompts(editor::State& state);

/// The fields for A and B, and the banner for the segment's hit or miss.
void segment_fields(editor::State& state);
void segment_verdict(const editor::State& state);
/// The banner for a click that missed.
void miss_verdict(const editor::State& state);
void orthographic_toggle(editor::State& state);

/// How much a field for a position changes for each unit dragged.
[[nodiscard]] double drag_speed(const editor::State& state);
/// "840 ns", "12.5 µs", "3.1 ms".
[[nodiscard]] std::string duration(double seconds);

} // namespace raypick::panels
