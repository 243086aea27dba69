/// The flat part of a draw list: labels, and paths on the screen.
#pragma once

#include "editor/draw_list.hpp"
#include "render/pixels.hpp"

struct ImDrawList;

namespace raypick::sandbox {

/// Within a Dear ImGui frame, in its current font.
void draw_overlay(const editor::DrawList& list, const render::Surface& surface, ImDrawList& canvas);

} // namespace raypick::sandbox
