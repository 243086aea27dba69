/// The groups of widgets that the panels of several lessons and tools show.
#pragma once

#include "editor/edit_context.hpp"
#include "editor/wording.hpp"
#include "panels/widgets/widgets.hpp"

namespace raypick::panels {

using editor::EditContext;
using editor::short_number;
using editor::TrsMember;

/// The first of `placement_fields` alone.
std::optional<TrsMember> position_field(io::Placement& placement, double speed, const char* label,
                                        draw::Color color = draw::palette::muted);
/// Position, rotation and scale, or for a bare matrix only the position. Returns the member that the user
/// changed.
std::optional<TrsMember> placement_fields(io::Placement& placement, double speed, const char* position_label,
                                          draw::Color color = draw::palette::muted);

/// The fields for A and B, and the banner for the segment's hit or miss.
void segment_fields(const EditContext& context);
void segment_verdict(const EditContext& context);
/// The banner for a last click that missed.
void miss_verdict(const EditContext& context);
/// What the last click hit, or why it missed. There must have been one.
void click_verdict(const EditContext& context);
/// How opacity builds up along the last click's ray, if that met any splats.
void opacity_plot(const EditContext& context);
/// Turns the view over, as many scans need.
void upside_down_toggle(const EditContext& context, float width = 0);
/// The size, triangles, material and sides of the one object or part that is selected.
void chosen_rows(const EditContext& context);
/// The camera's numbers, folded away.
void camera_fold(const EditContext& context);

/// How much a field for a position changes for each unit dragged.
[[nodiscard]] double drag_speed(const EditContext& context);
/// "840 ns", "12.5 µs", "3.1 ms".
[[nodiscard]] std::string duration(double seconds);
/// The one selected thing's name, or such as "2 objects, 14 faces".
[[nodiscard]] std::string selection_words(const editor::OpenDocument& document);

} // namespace raypick::panels
