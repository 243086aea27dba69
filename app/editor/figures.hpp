/// Small drawings that several tools use.
#pragma once

#include "editor/draw_list.hpp"

namespace raypick::editor {

/// A camera seen from outside: its eye, its near and far rectangles, and the edges between them. A far plane
/// beyond `reach` from the near one is left out, and the edges end there, dashed.
void draw_frustum(DrawList& list, const View& camera, double reach);

void draw_box(DrawList& list, const Box& box, const Transform& transform, Color color, float width);

/// A line over everything, edged in black so that it shows on a pale surface too. Of no length, it is a dot.
void draw_mark(DrawList& list, const Segment& line, Color color, float width, Stroke stroke = Stroke::solid);

/// A line with a head of constant size on screen.
void draw_arrow(DrawList& list, const Segment& shaft, Color color);

/// A ring on the screen, such as a pick's radius.
void draw_circle(DrawList& list, WindowPoint center, double radius, Color color);

} // namespace raypick::editor
