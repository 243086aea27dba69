/// Asking the engine: clicks, the segment, regions and hover.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

/// A press and a release nearer than this, in window units, are a click.
inline constexpr double click_reach = 4;

/// The filters alone, as for the segment and for regions.
[[nodiscard]] QueryOptions filter_options(const State& state);
/// With the radius and snapping too. Measuring always snaps.
[[nodiscard]] QueryOptions pick_options(const State& state);

/// Finding the gap to a large mesh with no tree would stall the window, so that waits for the tree.
[[nodiscard]] bool can_explain(const Workspace& workspace);

[[nodiscard]] bool shows_mistakes(const State& state);
/// `view` is the state's, and must outlive the result.
[[nodiscard]] MistakesContext mistakes_context(const State& state, const View& view);

/// A click by the chosen method. It cycles, selects or measures, as the spot and the tool say.
void click(State& state, WindowPoint cursor, Modifiers modifiers);
/// Only places the marker.
void pick_at(State& state, WindowPoint cursor);
/// Fills in its hit, or its closest call.
void answer_by_ray(const State& state, Click& click);
void answer_gpu_click(State& state, const GpuPicked& answer);

void select_region(State& state, const Region& region);

/// Prints the segment and its hit.
void report_segment(State& state);

void refresh_hover(State& state);

} // namespace raypick::editor
