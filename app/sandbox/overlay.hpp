/// The flat part of a draw list: labels, and paths on the screen.
#pragma once

#include "editor/draw_list.hpp"
#include "editor/label_layout.hpp"
#include "render/pixels.hpp"

struct ImDrawList;

namespace raypick::sandbox {

/// Within a Dear ImGui frame, in its current font. Labels keep out from under the cards.
void draw_overlay(const editor::DrawList& list, const std::vector<editor::ScreenArea>& cards,
                  const render::Surface& surface, ImDrawList& canvas);

} // namespace raypick::sandbox
