/// From the state to what a frame shows.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

/// The findings must be fresh.
[[nodiscard]] DrawList draw(const State& state);

/// The segment, its handles, and its hits or its miss.
void draw_segment(const State& state, DrawList& list);

/// The last click: its marker or its gap, and seen from elsewhere, its ray.
void draw_click(const State& state, DrawList& list);

/// The vertex or edge that a pick snapped to.
void draw_snap(const SceneHit& hit, DrawList& list);

/// The way from a ray to the object that it missed. `from` is the view of a click.
void draw_gap(const State& state, const Explanation& miss, std::string words, const View* from,
              DrawList& list);

/// Where the marker of a hit is drawn. In the sphere scene that is short of the surface, and is never
/// reported.
[[nodiscard]] Vec3 marker_position(const Workspace& workspace, const Click& click);

} // namespace raypick::editor
