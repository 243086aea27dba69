/// The drawings of rays, hits and misses that lessons and tools share.
#pragma once

#include "draw/figures.hpp"
#include "draw/palette.hpp"
#include "editor/edit_context.hpp"

namespace raypick::editor {

namespace palette = draw::palette;

/// The line from A to B, if the scene has a segment.
void draw_segment(const EditContext& context, draw::DrawList& list);
/// The gap to the segment's closest call, while that is the last ray.
void draw_segment_miss(const EditContext& context, draw::DrawList& list);

/// A click's ray up to its hit, unless it is seen from where it was made.
void draw_ray_of(const EditContext& context, const ClickResult& click, draw::Color color, float width,
                 draw::DrawList& list);
/// The last click's ray, seen from elsewhere, if it missed or the BVH's boxes are shown.
void draw_click_ray(const EditContext& context, draw::DrawList& list);
/// Where the last click missed, and the gap to its closest call.
void draw_click_miss(const EditContext& context, draw::DrawList& list);

void draw_hit_triangle(const Scene& scene, const SceneHit& hit, draw::DrawList& list);
/// Three rings round its ellipsoid, at the distance within which a ray meets it.
void draw_hit_splat(const Scene& scene, const SceneHit& hit, draw::DrawList& list);
/// The vertex or edge that a pick snapped to.
void draw_snap(const SceneHit& hit, draw::DrawList& list);

/// The way from a ray to the object that it missed. `click` is null for the segment.
void draw_gap(const EditContext& context, const Explanation& miss, std::string words,
              const ClickResult* click, draw::DrawList& list);

} // namespace raypick::editor
