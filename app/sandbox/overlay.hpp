/// A draw list's paths, which lie flat on the screen.
#pragma once

#include "draw/draw_list.hpp"
#include "render/gl/pixels.hpp"

struct ImDrawList;

namespace raypick::sandbox {

/// Within a Dear ImGui frame.
void draw_overlay(const draw::DrawList& list, const render::Surface& surface, ImDrawList& canvas);

} // namespace raypick::sandbox
